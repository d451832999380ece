#pragma once

// The laws that are checked by solving the whole sample: `acyclic`, and the bounds.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <winline/search/best_score.hpp>
#include <winline/search/detail/paths/route_map.hpp>
#include <winline/search/expected_cost.hpp>
#include <winline/search/expected_gain.hpp>
#include <winline/tools/detail/sample.hpp>

namespace winline::detail {

/// Kahn's algorithm removes all the states that no cycle leads to.
template <class G>
void check_acyclic(RulesSample<G>& sample) {
  std::vector<Id> arrivals(sample.size());
  const auto each_next = [&](Id from, auto use) {
    if (from >= sample.expanded()) return;
    for (const auto& edge : sample.state_graph.graph.edges(from)) {
      if (edge.to != from) use(edge.to);
    }
  };
  for (Id id = 0; id < arrivals.size(); ++id) each_next(id, [&](Id to) { ++arrivals[to]; });
  std::vector<Id> free;
  for (Id id = 0; id < arrivals.size(); ++id) {
    if (arrivals[id] == 0) free.push_back(id);
  }
  for (std::size_t i = 0; i < free.size(); ++i) {
    each_next(free[i], [&](Id to) {
      if (--arrivals[to] == 0) free.push_back(to);
    });
  }
  for (Id id = 0; id < arrivals.size(); ++id) {
    if (arrivals[id] > 0)
      return sample.add_violation(Law::acyclic, "the game declares acyclic, but a cycle leads here",
                                  id);
  }
}

struct SampleMove {
  Id to;
  std::int64_t cost, gain;
};
using SampleMoves = std::vector<std::vector<SampleMove>>;  ///< of each expanded state

/// The sample as a game of its own. Play that leaves it goes on for ever, gaining `beyond` a move,
/// so with -1 its scores are too low if anything, and with +1 too high.
struct SampleGame {
  using State = Id;
  using Move = std::int64_t;
  const Graph<Nothing>* graph;
  const SampleMoves* moves_from;
  std::int64_t beyond;

  void moves(Id node, auto&& play) const {
    if (node >= graph->size()) return play(beyond, node);
    for (const SampleMove& move : (*moves_from)[node]) play(move.gain, move.to);
  }
  bool opponent_turn(Id node) const {
    return node < graph->size() && graph->turn(node) != Turn::player;
  }
  static std::int64_t gain(Id /*from*/, Move move, Id /*to*/) { return move; }
};

/// The sample as a puzzle of its own, in which a move is its cost.
struct SamplePuzzle {
  using State = Id;
  using Move = std::int64_t;
  const SampleMoves* moves_from;
  const std::vector<bool>* wins;

  void moves(Id node, auto&& play) const {
    if (node >= moves_from->size()) return;
    for (const SampleMove& move : (*moves_from)[node]) play(move.cost, move.to);
  }
  bool won(Id node) const { return (*wins)[node]; }
  static std::int64_t cost(Id /*from*/, Move move, Id /*to*/) { return move; }
};

/// The cheapest win inside the sample, from each state.
inline Array<Route> cheapest_wins(const SamplePuzzle& sample, Meter& meter) {
  const Options no_limits;
  Budget budget(no_limits, meter);
  StateGraph<SamplePuzzle> state_graph(meter);
  for (Id node = 0; node < sample.wins->size(); ++node) state_graph.add(sample, node);
  return cheapest_routes(sample, state_graph, budget, [](Id /*node*/) { return true; });
}

/// The sample as a game with chance, in which a move is its index among those of its state. Play
/// that leaves the sample never wins, so its expected costs are too high if anything.
template <class G>
struct SampleGamble {
  using State = Id;
  using Move = std::size_t;
  const RulesSample<G>* sample;
  const SampleMoves* moves_from;

  void moves(Id node, auto&& play) const {
    if (node >= moves_from->size()) return;
    const std::vector<SampleMove>& all = (*moves_from)[node];
    if (!chance_turn(node)) {
      for (Move i = 0; i < all.size(); ++i) play(i, all[i].to);
      return;
    }
    const std::vector<double> chances = detail::chances_in(sample->game, sample->state(node));
    for (Move i = 0; i < all.size(); ++i) play(i, all[i].to, chances.at(i));
  }
  bool won(Id node) const { return is_won(sample->game, sample->state(node)); }
  bool opponent_turn(Id node) const {
    return turn_of(sample->game, sample->state(node)) == Turn::opponent;
  }
  bool chance_turn(Id node) const {
    return node < moves_from->size() && turn_of(sample->game, sample->state(node)) == Turn::chance;
  }
  auto cost(Id from, Move i, Id /*to*/) const {
    const auto& [move, next] = sample->steps[from][i];
    return any_cost_of(sample->game, sample->state(from), move, next);
  }
  double gain(Id from, Move i, Id /*to*/) const {
    [[maybe_unused]] const auto& [move, next] = sample->steps[from][i];
    if constexpr (HasMaxExpectedGain<G>)
      return double(sample->game.gain(sample->state(from), move, next));
    return 0;
  }
};

template <class G>
void refute_bound(RulesSample<G>& sample, Id id, const char* hook, auto claim, const char* but,
                  auto truth) {
  sample.add_violation(Law::bound,
                       std::string(hook) + " is " + std::to_string(claim) + ", but " + but + " " +
                           std::to_string(truth),
                       id);
}

/// Calls `check(id, result)` with the solver's result for each state in which play goes on.
template <class Solver, class G, class Check>
void solve_each(RulesSample<G>& sample, const SampleMoves& moves_from, Check check) {
  Solver solver({&sample, &moves_from});
  for (Id id = 0; id < sample.expanded() && sample.keeps(Law::bound); ++id) {
    // Under any limit the solver may give wide bounds rather than throw, and those will do.
    if (!is_over(sample.game, sample.state(id)))
      check(id, solver.solve(id, {.max_states = infinity - 1}));
  }
}

template <class G>
void check_expected_bounds([[maybe_unused]] RulesSample<G>& sample,
                           [[maybe_unused]] const SampleMoves& moves_from) {
  if constexpr (HasMinExpectedCost<G>) {
    const auto check = [&](Id id, const auto& truth) {
      const auto claim = double(sample.game.min_expected_cost(sample.state(id)));
      if (finiteness_of(claim) == Finiteness::not_a_number ||
          claim * (1 - bound_slack) > truth.upper)
        detail::refute_bound(sample, id, "min_expected_cost()", claim, "best play costs",
                             truth.cost);
    };
    detail::solve_each<ExpectedCostSolver<SampleGamble<G>>>(sample, moves_from, check);
  }
  if constexpr (HasMaxExpectedGain<G>) {
    if (!sample.report.complete) return;  // What lies beyond the sample may lose any amount.
    const auto check = [&](Id id, const auto& truth) {
      const auto claim = double(sample.game.max_expected_gain(sample.state(id)));
      if (finiteness_of(claim) == Finiteness::not_a_number ||
          claim + bound_slack * std::abs(claim) < truth.lower)
        detail::refute_bound(sample, id, "max_expected_gain()", claim, "best play gains",
                             truth.gain);
    };
    detail::solve_each<ExpectedGainSolver<SampleGamble<G>>>(sample, moves_from, check);
  }
}

template <class Solver>
std::int64_t score_in(Solver& solver, Id id) {
  const std::optional<std::int64_t> known = solver.value(id);
  return known ? *known : solver.solve(id).score;
}

template <class G>
void check_bounds(RulesSample<G>& sample) {
  const G& game = sample.game;
  SampleMoves moves_from(sample.expanded());
  std::vector<bool> won(sample.size());
  for (Id id = 0; id < won.size(); ++id) won[id] = is_won(game, sample.state(id));
  for (Id id = 0; id < sample.expanded(); ++id) {
    for (const auto& [move, next] : sample.steps[id]) {
      moves_from[id].push_back({sample.state_graph.find(sample.bare, next),
                                whole_cost_of(game, sample.state(id), move, next),
                                gain_of(game, sample.state(id), move, next)});
    }
  }
  detail::check_expected_bounds(sample, moves_from);
  Meter meter;
  const Array<Route> routes = cheapest_wins({&moves_from, &won}, meter);
  ScoreSolver<SampleGame> at_least({&sample.state_graph.graph, &moves_from, -1});
  ScoreSolver<SampleGame> at_most({&sample.state_graph.graph, &moves_from, +1});
  for (Id id = 0; id < sample.size() && sample.keeps(Law::bound); ++id) {
    const State<G>& state = sample.state(id);
    if (const std::int64_t claim = min_cost_of(game, state); claim > routes[id].distance)
      detail::refute_bound(sample, id, "min_cost()", claim, "a win costs", routes[id].distance);
    if (is_over(game, state)) continue;
    if (routes[id].exists() && cannot_win(game, state))
      sample.add_violation(Law::bound, "hopeless() is true, but a win can be reached", id);
    if constexpr (HasMaxGain<G>) {
      const std::int64_t truth = score_in(at_least, id);
      if (const std::int64_t claim = max_gain_of(game, state); claim < truth)
        detail::refute_bound(sample, id, "max_gain()", claim, "best play scores", truth);
    }
    if constexpr (HasMinGain<G>) {
      const std::int64_t truth = score_in(at_most, id);
      if (const std::int64_t claim = min_gain_of(game, state); claim > truth)
        detail::refute_bound(sample, id, "min_gain()", claim, "best play scores", truth);
    }
  }
}

}  // namespace winline::detail
