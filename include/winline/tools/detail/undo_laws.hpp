#pragma once

// What check_rules does for a game that can be played backwards.

#include <algorithm>
#include <cstdint>
#include <set>
#include <vector>

#include <winline/game.hpp>
#include <winline/tools/detail/sample.hpp>
#include <winline/undo.hpp>

namespace winline::detail {

template <class G>
concept PlaysBackwards = HasUndo<G> && HasGoal<G>;

template <class Way>
std::int64_t least_cost_between(const Way& way, const State<Way>& from, const State<Way>& to) {
  std::int64_t least = infinity;
  way.moves(from, [&](const Move<Way>& move, const State<Way>& next) {
    if (way.key(next) == way.key(to))
      least = std::min<std::int64_t>(least, way.cost(from, move, next));
  });
  return least;
}

/// Are the moves out of the state and into it the same in both directions?
template <PlaysBackwards G>
bool has_sound_undo(const G& game, const State<G>& state) {
  if (cannot_win(game, state) && !is_won(game, state)) return true;
  const OneWay<G, false> forwards{&game};
  const Backwards<G> backwards{&game};
  bool sound = true;
  const auto compare = [&](const State<G>& from, const State<G>& to) {
    sound = sound && (is_won(game, from) || detail::least_cost_between(forwards, from, to) ==
                                                detail::least_cost_between(backwards, to, from));
  };
  forwards.moves(state, [&](const Move<G>& /*move*/, const State<G>& to) { compare(state, to); });
  backwards.moves(state,
                  [&](const Move<G>& /*move*/, const State<G>& from) { compare(from, state); });
  return sound;
}

template <class G>
void check_undo(RulesSample<G>& sample) {
  const G& game = sample.game;
  std::set<Identity<G>> goals;
  for (const State<G>& goal : detail::goals_of(game)) goals.insert(identity_of(game, goal));
  for (Id id = 0; id < sample.expanded(); ++id) {
    if (HasWon<G> &&
        is_won(game, sample.state(id)) != goals.contains(identity_of(game, sample.state(id))))
      sample.add_violation(Law::undo, "won() and goal() disagree on a state", id);
    sample.expect_no_error(Law::undo, id, [&] {
      if (!detail::has_sound_undo(game, sample.state(id)))
        sample.add_violation(Law::undo, "a move and its way back do not match, or differ in cost",
                             id);
    });
  }
}

template <class G>
struct BareBackwards : Bare<G> {
  void moves(const State<G>& state, auto&& play) const {
    Backwards<G>{this->game}.moves(state, play);
  }
};

/// The goals, and the states that are fewest moves before them, as far as the limits allow.
template <PlaysBackwards G>
std::vector<State<G>> states_near_goals(const G& game, const Options& options) {
  const BareBackwards<G> backwards{{&game}};
  Meter meter;
  Budget budget(options, meter);
  StateGraph<BareBackwards<G>> state_graph(meter);
  SearchStatus drawing;
  budget.run(drawing, [&] {
    for (const State<G>& goal : detail::goals_of(game))
      state_graph.add_start(backwards, goal, budget);
    state_graph.draw(
        backwards, budget, [](const auto&... /*state*/) { return true; },
        [](const auto&... /*step*/) {});
  });
  return {state_graph.states.begin(), state_graph.states.end()};
}

}  // namespace winline::detail
