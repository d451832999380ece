#pragma once

// What choose_move knows of a state, and the arithmetic of its proofs.

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include <winline/detail/numbers.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/alpha_beta/interval.hpp>

namespace winline::detail {

/// A game that is played for 1, 0 and -1 alone, without chance.
template <class G>
concept IsWinOrLose = !HasGain<G> && !HasChance<G>;
/// A game whose scores are integers.
template <class G>
concept HasWholeScores = IsWinOrLose<G> || (HasWholeGain<G> && !HasChance<G>);

template <class G>
using ScoreOf = std::conditional_t<HasWholeScores<G>, std::int64_t, double>;

/// No sum of numbers up to this comes near `no_bound`.
inline constexpr double largest_term = 1e280;

/// At most `gain + lower`, however that rounds or overflows.
inline std::int64_t sum_from_below(std::int64_t gain, std::int64_t lower) {
  return std::min<std::int64_t>(saturated_plus(gain, lower), infinity - 1);
}
inline double sum_from_below(double gain, double lower) {
  if (gain == 0 || lower <= -no_bound<double>()) return lower;
  return gain + lower - 2 * DBL_EPSILON * (std::abs(gain) + std::abs(lower));
}

/// Bounds after a gain is added.
template <class Score>
IntervalOf<Score> after_gain(const IntervalOf<Score>& bounds, Score gain) {
  return {sum_from_below(gain, bounds.low), -sum_from_below(-gain, -bounds.high)};
}

/// Alpha-beta search may stop once it knows on which side of its window a score lies.
enum class BoundKind : std::uint8_t { about, at_least, at_most };

template <class Score>
struct NodeInfo {
  // Proved, whichever way play has come here.
  IntervalOf<Score> proved;
  /// The moves within which the side that is ahead can collect a settled score, or `no_id`.
  Id distance = no_id;

  // Only opinion.
  Id effort = 0;  ///< the playouts behind the estimate, or the depth of its search
  BoundKind kind = BoundKind::about;
  std::uint16_t epoch = 0;  ///< estimates of different epochs do not compare
  double estimate = 0;

  double value() const { return proved.nearest_to(estimate); }

  void add_proofs_of(const NodeInfo& other) {
    proved.narrow(other.proved);
    distance = std::min<Id>(distance, other.distance);
  }
};

/// 1 for the player and for chance, and -1 for the opponent.
constexpr double sign_for(Turn mover) { return mover == Turn::opponent ? -1 : 1; }

}  // namespace winline::detail
