#pragma once

// Which move to play, given what is proved of each and an opinion of the rest.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include <winline/search/detail/choice/backup.hpp>
#include <winline/search/detail/choice/first_sight.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Of the moves that secure a settled score, the quickest for the side that is ahead, and the
/// slowest for the other.
template <class G>
const Offshoot<G>& securing_move(std::span<Offshoot<G>> moves, Turn mover,
                                 const Bracket<ScoreOf<G>>& score) {
  const bool hurried = detail::hurries(mover, score);
  const auto rank = [&](const Offshoot<G>& move) {
    const std::int64_t distance = move.insight.distance;
    return std::tuple(move.proved().seen_by(mover).lower, hurried ? -distance : distance,
                      no_id - move.index);
  };
  return *std::max_element(moves.begin(), moves.end(),
                           [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
}

/// The move of most `merit`, but for those that another is proved to match, and may well beat.
template <class G, class Merit>
const Offshoot<G>& promising_move(std::span<Offshoot<G>> moves, Turn mover, Merit merit) {
  const auto bounds = [&](const Offshoot<G>& move) {
    const auto proved = move.proved().seen_by(mover);
    return std::pair(proved.lower, proved.upper);
  };
  auto safest = bounds(moves.front());
  for (const Offshoot<G>& move : moves) safest = bounds(move) < safest ? safest : bounds(move);
  const auto rank = [&](const Offshoot<G>& move) {
    const auto [sure, hope] = bounds(move);
    return std::tuple(hope > safest.first || sure >= safest.second, merit(move),
                      no_id - move.index);
  };
  return *std::max_element(moves.begin(), moves.end(),
                           [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
}

/// The move that looks best without any search. It needs no memory, and `step` holds a move as soon
/// as one is listed.
template <class G>
void glance(FirstSight<G>& sight, const State<G>& start, const Budget& budget,
            std::optional<StepOf<G>>& step, double& score) {
  const double sign = sign_for(turn_of(sight.game, start));
  budget.list_moves(sight.game, start, [&](const Move<G>& move, const State<G>& next) {
    const double value =
        double(sight.gain(start, move, next)) +
        (is_over(sight.game, next) ? double(sight.ending(next))
                                   : sight.bounds(next).nearest_to(sight.estimate(next)));
    if (step && sign * value <= sign * score) return;
    step = StepOf<G>{move, next};
    score = value;
  });
}

}  // namespace winline::detail
