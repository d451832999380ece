#pragma once

// What check_rules needs to test `min_expected_cost`.

#include <cstddef>
#include <vector>

#include <winline/search/detail/paths/state_graph.hpp>
#include <winline/search/expected_cost.hpp>
#include <winline/search/expected_gain.hpp>
#include <winline/tools/detail/sample.hpp>

namespace winline::detail {

/// The sample as a game with chance, in which a move is its place among those of its state. Play
/// that leaves the sample never wins, so its expected costs are too high if anything.
template <class G>
struct SampleGamble {
  using State = Id;
  using Move = std::size_t;
  const G* game;
  const StateGraph<Bare<G>>* state_graph;
  const std::vector<Line<G>>* steps_from;
  const std::vector<std::vector<SampleMove>>* moves_from;

  void moves(Id node, auto&& play) const {
    if (node >= moves_from->size()) return;
    const std::vector<SampleMove>& all = (*moves_from)[node];
    if (!chance_turn(node)) {
      for (Move i = 0; i < all.size(); ++i) play(i, all[i].to);
      return;
    }
    const std::vector<double> chances = detail::chances_in(*game, state_graph->states[node]);
    for (Move i = 0; i < all.size(); ++i) play(i, all[i].to, chances.at(i));
  }
  bool won(Id node) const { return is_won(*game, state_graph->states[node]); }
  bool opponent_turn(Id node) const {
    return turn_of(*game, state_graph->states[node]) == Turn::opponent;
  }
  bool chance_turn(Id node) const {
    return node < moves_from->size() && turn_of(*game, state_graph->states[node]) == Turn::chance;
  }
  auto cost(Id from, Move i, Id /*to*/) const {
    const auto& [move, next] = (*steps_from)[from][i];
    return any_cost_of(*game, state_graph->states[from], move, next);
  }
  double gain(Id from, Move i, Id /*to*/) const {
    [[maybe_unused]] const auto& [move, next] = (*steps_from)[from][i];
    if constexpr (HasMaxExpectedGain<G>)
      return double(game->gain(state_graph->states[from], move, next));
    return 0;
  }
};

}  // namespace winline::detail
