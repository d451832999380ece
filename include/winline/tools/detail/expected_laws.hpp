#pragma once

// What check_rules needs to test `min_expected_cost`.

#include <cstddef>
#include <vector>

#include <winline/search/detail/breadth/chart.hpp>
#include <winline/search/expected_cost.hpp>
#include <winline/tools/detail/sample.hpp>

namespace winline::detail {

/// The sample as a game with chance, in which a move is its place among those of its state. Play
/// that leaves the sample never wins, so its expected costs are too high if anything.
template <class G>
struct SampleGamble {
  using State = Id;
  using Move = std::size_t;
  const G* game;
  const Chart<Bare<G>>* chart;
  const std::vector<Line<G>>* steps_from;
  const std::vector<std::vector<SampleMove>>* moves_from;

  void moves(Id node, auto&& play) const {
    for (Move i = 0; node < moves_from->size() && i < (*moves_from)[node].size(); ++i)
      play(i, (*moves_from)[node][i].to);
  }
  bool won(Id node) const { return is_won(*game, chart->states[node]); }
  bool opponent_turn(Id node) const {
    return turn_of(*game, chart->states[node]) == Turn::opponent;
  }
  bool chance_turn(Id node) const {
    return node < moves_from->size() && turn_of(*game, chart->states[node]) == Turn::chance;
  }
  auto cost(Id from, Move i, Id /*to*/) const {
    const auto& [move, next] = (*steps_from)[from][i];
    return any_cost_of(*game, chart->states[from], move, next);
  }
  double odds(Id from, Move i, Id /*to*/) const {
    if constexpr (!HasOdds<G>) return 1.0 / double((*moves_from)[from].size());
    const auto& [move, next] = (*steps_from)[from][i];
    return detail::odds_of<double>(*game, chart->states[from], move, next);
  }
};

}  // namespace winline::detail
