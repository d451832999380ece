#pragma once

// What choose_move knows of a state, and the arithmetic of its proofs.

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <span>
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

// Proves what it can of a state from its moves.
//
// A state's score is the best, or under chance the mean, of each move's gain plus the score after
// it. Each bound here is built by that rule from ends of play and from the game's own bounds, and
// takes no account of repetition. So it is true however play got there, whatever endless play is
// worth, but it never closes a loop.

/// A move, and the state after it.
template <class G>
struct Child {
  State<G> state;
  Identity<G> key;  ///< unless play is over
  ScoreOf<G> gain;
  double odds;
  Id index;      ///< in the order of `moves`
  bool repeats;  ///< the state is one of those that led here
  NodeInfo<ScoreOf<G>> info;

  IntervalOf<ScoreOf<G>> proved() const { return detail::after_gain(info.proved, gain); }
  double value() const { return double(gain) + info.value(); }
};

/// At most the mean of the lower bounds, as `side` sees them.
template <class G>
double mean_from_below(std::span<Child<G>> outcomes, Turn side) {
  double mean = 0;
  double magnitude = 0;
  double least = no_bound<double>();
  for (const Child<G>& outcome : outcomes) {
    const double lower = outcome.proved().seen_by(side).low;
    if (lower <= -no_bound<double>()) return lower;
    mean += outcome.odds * lower;
    magnitude += outcome.odds * std::abs(lower);
    least = std::min<double>(least, lower);
  }
  // Scaling n odds to a sum of 1 and adding n products err by under 2n + 2 roundings of that size.
  const double error = double(2 * outcomes.size() + 2) * DBL_EPSILON * magnitude + DBL_MIN;
  return std::max<double>(least, mean - error);
}

template <class G>
IntervalOf<ScoreOf<G>> bounds_by_moves(std::span<Child<G>> moves, Turn mover) {
  using Score = ScoreOf<G>;
  if constexpr (HasChance<G>) {
    if (mover == Turn::chance) {
      return {detail::mean_from_below(moves, Turn::player),
              -detail::mean_from_below(moves, Turn::opponent)};
    }
  }
  IntervalOf<Score> best{-no_bound<Score>(), -no_bound<Score>()};
  for (const Child<G>& move : moves) {
    const IntervalOf<Score> proved = move.proved().seen_by(mover);
    best = {std::max<Score>(best.low, proved.low), std::max<Score>(best.high, proved.high)};
  }
  return best.seen_by(mover);
}

/// The side that is ahead hurries, and the other delays.
template <class Score>
bool hurries(Turn mover, const IntervalOf<Score>& settled) {
  return mover != Turn::chance && settled.seen_by(mover).high >= 0;
}

/// Narrows a state's info by those of its moves, of which it has at least one.
template <class G>
void back_up(NodeInfo<ScoreOf<G>>& info, std::span<Child<G>> moves, Turn mover) {
  const auto by_moves = detail::bounds_by_moves(moves, mover);
  info.proved.narrow(by_moves);
  if (!info.proved.is_exact()) return;
  const auto score = info.proved.seen_by(mover).low;
  const bool hurried = detail::hurries(mover, info.proved);
  Id distance = hurried || !by_moves.is_exact() ? no_id : 0;
  for (const Child<G>& move : moves) {
    if (mover != Turn::chance && move.proved().seen_by(mover).low < score) continue;
    const Id after = move.info.distance;
    distance = hurried ? std::min<Id>(distance, after) : std::max<Id>(distance, after);
  }
  if (distance < info.distance) info.distance = distance + 1;
}

}  // namespace winline::detail
