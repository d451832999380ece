#pragma once

// Proves what it can of a state from its moves.
//
// A state's score is the best, or under chance the mean, of each move's gain plus the score after
// it. Each bound here is built by that rule from ends of play and from the game's own bounds, and
// takes no account of repetition. So it is true however play got there, whatever endless play is
// worth, but it never closes a loop.

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <span>

#include <winline/game.hpp>
#include <winline/search/detail/choose/node_info.hpp>

namespace winline::detail {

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
