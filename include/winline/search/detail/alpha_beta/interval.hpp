#pragma once

// What alpha-beta search learns of a state.

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include <winline/detail/numbers.hpp>
#include <winline/game.hpp>

namespace winline::detail {

/// In doubles it is finite, so that no proof rests on infinities, which -ffast-math assumes away.
template <class Score>
constexpr Score no_bound() {
  if constexpr (std::integral<Score>) {
    return infinity;
  } else {
    return 1e300;
  }
}

/// Proven bounds on a score.
template <class Score>
struct IntervalOf {
  Score low = -no_bound<Score>();
  Score high = no_bound<Score>();

  /// In doubles, which are rounded outwards, as nearly as `expected_gain` promises.
  bool is_exact() const {
    if constexpr (std::integral<Score>) {
      return low >= high;
    } else {
      constexpr double tolerance = 1e-9;
      return high - low <= tolerance * std::max<double>(low, -low);
    }
  }
  /// Do they tell whether the score is at least `target`?
  bool decides(Score target) const { return low >= target || high < target; }
  /// The one that tells.
  Score verdict(Score target) const { return low >= target ? low : high; }

  void narrow(IntervalOf other) {
    low = std::max<Score>(low, other.low);
    high = std::min<Score>(high, other.high);
  }
  /// As the mover sees it: `low` is what he is sure of, and `high` what he may hope for.
  IntervalOf seen_by(Turn mover) const {
    return mover == Turn::opponent ? IntervalOf{-high, -low} : *this;
  }
  double nearest_to(double guess) const {
    if (is_exact()) return double(low) / 2 + double(high) / 2;
    return std::max<double>(double(low), std::min<double>(guess, double(high)));
  }
  bool operator==(const IntervalOf&) const = default;
};

using Interval = IntervalOf<std::int64_t>;

/// What a test for `target` has proved, if it returned `bound`.
inline Interval proved_by(std::int64_t bound, std::int64_t target) {
  return bound >= target ? Interval{bound, infinity} : Interval{-infinity, bound};
}

/// The bounds after a gain is added. One that leaves the range of scores says nothing.
inline Interval shifted(Interval bounds, std::int64_t gain) {
  const std::int64_t low = saturated_plus(gain, bounds.low);
  const std::int64_t high = saturated_plus(gain, bounds.high);
  return {is_finite(low) == is_finite(bounds.low) ? low : -infinity,
          is_finite(high) == is_finite(bounds.high) ? high : infinity};
}

/// The bounds on a choice between two scores.
inline Interval better_of(Interval a, Interval b, bool maximizes) {
  return {(a.low < b.low) == maximizes ? b.low : a.low,
          (a.high < b.high) == maximizes ? b.high : a.high};
}

struct TableEntry {
  Interval bounds;
  std::uint8_t best_move = 0;  ///< 1 + the position of the move that last decided it, if any did
  std::uint8_t work = 0;       ///< the logarithm of the expansions that it took

  void note_best_move(std::size_t position) {
    best_move = position < 255 ? std::uint8_t(position + 1) : 0;
  }
  void note_work(std::int64_t expansions) {
    work = std::max<std::uint8_t>(work, std::uint8_t(std::bit_width(std::uint64_t(expansions))));
  }
};

}  // namespace winline::detail
