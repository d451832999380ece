#pragma once

// What alpha-beta search learns of a state.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <winline/detail/numbers.hpp>

namespace winline::detail {

/// Proven bounds on a score.
struct Interval {
  std::int64_t low = -infinity;
  std::int64_t high = infinity;

  bool is_exact() const { return low == high; }
  /// Do they tell whether the score is at least `target`?
  bool decides(std::int64_t target) const { return low >= target || high < target; }
  /// The one that tells.
  std::int64_t verdict(std::int64_t target) const { return low >= target ? low : high; }

  void narrow(Interval other) {
    low = std::max<std::int64_t>(low, other.low);
    high = std::min<std::int64_t>(high, other.high);
  }
};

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
