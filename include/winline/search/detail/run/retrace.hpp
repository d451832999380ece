#pragma once

// Searches store keys, not moves, and rebuild a line by playing it again from the start. That is
// also why a line holds real states where `key` merges symmetric ones.

#include <cstdint>
#include <optional>
#include <utility>

#include <winline/detail/rules/moves.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>

namespace winline::detail {

[[noreturn, gnu::cold, gnu::noinline]] inline void refuse_lost_move() {
  throw RulesError(
      "a move that the search saw is gone: moves() must give the same moves on every call, and "
      "key() must merge only states with the same future");
}

/// The moves of a state in which play has not ended.
template <class G>
Line<G> options_in(const G& game, const State<G>& state) {
  Line<G> options;
  const auto play = [&](const Move<G>& move, const State<G>& next) {
    options.push_back({move, next});
  };
  if (!is_over(game, state)) detail::each_move(game, state, play);
  return options;
}

/// The last move from `state` for which `take(move, next)` is true. One must exist.
template <class G, class Take>
StepOf<G> retrace(const G& game, const State<G>& state, Take take) {
  std::optional<StepOf<G>> step;
  const auto play = [&](const Move<G>& move, const State<G>& next) {
    if (take(move, next)) step = StepOf<G>{move, next};
  };
  detail::each_move(game, state, play);
  if (!step) refuse_lost_move();
  return *std::move(step);
}

/// The move at this position of the list.
template <class G>
StepOf<G> step_at(const G& game, const State<G>& state, std::uint64_t position) {
  std::uint64_t seen = 0;
  return retrace(game, state, [&](const Move<G>& /*move*/, const State<G>& /*next*/) {
    return seen++ == position;
  });
}

/// Of the moves to a state that `leads_on` accepts, the first of the cheapest.
template <class G, class LeadsOn>
StepOf<G> cheapest_step(const G& game, const State<G>& state, LeadsOn leads_on) {
  std::optional<std::int64_t> least;
  return retrace(game, state, [&](const Move<G>& move, const State<G>& next) {
    if (!leads_on(next)) return false;
    const std::int64_t cost = cost_of(game, state, move, next);
    if (least && cost >= *least) return false;
    least = cost;
    return true;
  });
}

/// The first move to such a state.
template <class G, class LeadsOn>
StepOf<G> first_step(const G& game, const State<G>& state, LeadsOn leads_on) {
  bool is_found = false;
  return retrace(game, state, [&](const Move<G>& /*move*/, const State<G>& next) {
    return !is_found && (is_found = leads_on(next));
  });
}

template <class State, class Move>
const State& end_of(const State& start, const std::vector<Step<State, Move>>& line) {
  return line.empty() ? start : line.back().state;
}

}  // namespace winline::detail
