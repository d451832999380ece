// For every solver and either side, following `best_move` earns the value against any reply.

#include <cmath>
#include <optional>
#include <vector>

#include <winline/search/best_score.hpp>
#include <winline/search/choose_move.hpp>
#include <winline/search/expected_cost.hpp>
#include <winline/search/expected_gain.hpp>
#include <winline/search/find_win.hpp>
#include <winline/search/minimax_solver.hpp>
#include <winline/search/prove_win.hpp>
#include <winline/search/who_wins.hpp>
#include <winline/search/win_chance.hpp>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/scaled.hpp"

namespace best_move_tests {

using namespace winline;
using namespace graphs;

double number_of(double value) { return value; }
double number_of(std::int64_t value) { return double(value); }
double number_of(Verdict verdict) { return double(verdict); }
double number_of(const Ending& ending) {
  return 1e3 * int(ending.outcome) + double(ending.distance);
}

std::vector<double> values_of(auto& solver, const Graph& graph) {
  std::vector<double> values;
  for (int node = 0; node < std::ssize(graph); ++node) {
    solver.solve(node);
    values.push_back(number_of(solver.value(node).value()));
  }
  return values;
}

/// The game in which a side is bound to `move_in(node)`, wherever that gives one.
Graph bound_to(Graph graph, Mover side, auto move_in) {
  for (int node = 0; node < std::ssize(graph); ++node) {
    if (graph[node].mover != side || graph[node].over() || graph[node].edges.empty()) continue;
    if (const std::optional<int> move = move_in(node))
      graph[node].edges = {graph[node].edges.at(*move)};
  }
  return graph;
}

/// Binding a side to its moves must change no value. `make(graph)` gives a solver, and
/// `judge(graph)` one for the values. Only a solver for wins may lack a move, where the player has
/// no win.
void require_moves_hold(const Graph& graph, auto make, auto judge) {
  auto solver = make(graph);
  const std::vector<double> values = values_of(solver, graph);
  for (const Mover side : {Mover::player, Mover::opponent}) {
    const Graph bound = bound_to(graph, side, [&](int node) -> std::optional<int> {
      if (!solver.value(node)) solver.solve(node);
      if (const auto step = solver.best_move(node)) return step->move;
      if constexpr (requires { solver.value(node) == Verdict::no_win; }) {
        if (solver.value(node) == Verdict::no_win) return std::nullopt;
      }
      FAIL("no move in " << node);
      return std::nullopt;
    });
    auto other = judge(bound);
    const std::vector<double> earned = values_of(other, bound);
    for (std::size_t node = 0; node < graph.size(); ++node) {
      CAPTURE(int(side), node, earned[node], values[node]);
      REQUIRE((earned[node] == values[node] || std::abs(earned[node] - values[node]) < 1e-6));
    }
  }
}

void require_moves_hold(const Graph& graph, auto make) { require_moves_hold(graph, make, make); }

/// Many moves gain nothing, so that best moves tie on cycles.
Graph game_with_ties(int seed, int movers) {
  Graph graph =
      random_graph(seed, {.most_nodes = 4 << seed % 3, .movers = movers, .won_one_in = 9});
  Random random(seed);
  for (Node& node : graph) {
    for (Edge& edge : node.edges) {
      const bool ends = graph[edge.to].over();
      if (!ends) edge.gain = seed % 2 == 0 ? 0 : edge.gain / 3;
      if (random.between(0, 1) == 0) edge.cost = 0;
    }
  }
  return graph;
}

/// Its bounds are the scores themselves.
struct Informed : Versus {
  explicit Informed(const Graph& map) : Versus{{&map}} {
    ScoreSolver solver(Versus{{&map}});
    for (int node = 0; node < std::ssize(map); ++node) scores.push_back(solver.solve(node).score);
  }
  std::int64_t max_gain(int node) const { return scores[node]; }
  std::int64_t min_gain(int node) const { return scores[node]; }

  std::vector<std::int64_t> scores;
};

/// `choose_move` as a solver that remembers nothing.
struct SeparateCalls {
  static void solve(int /*node*/) {}
  std::optional<std::int64_t> value(int node) const { return choose_move(game, node).lower; }
  std::optional<Step<int, int>> best_move(int node) const {
    return choose_move(game, node).line.at(0);
  }

  Versus game;
};

bool gains_only_at_the_end(int seed) { return seed % 2 == 0; }

TEST_CASE("without chance, best moves hold against any reply", "[long]") {
  const auto scores = [](const Graph& map) { return ScoreSolver(Versus{{&map}}); };
  for (const int seed : seeds(1000)) {
    CAPTURE(seed);
    const Graph graph = game_with_ties(seed, 2);
    require_moves_hold(graph, scores);
    require_moves_hold(
        graph, [](const Graph& map) { return MinimaxSolver(Versus{{&map}}); }, scores);
    require_moves_hold(graph, [](const Graph& map) { return OutcomeSolver(Versus{{&map}}); });
    require_moves_hold(graph, [](const Graph& map) { return WinSolver(Versus{{&map}}); });
    require_moves_hold(graph, [](const Graph& map) { return ProofSolver(Versus{{&map}}); });
    require_moves_hold(graph, [](const Graph& map) { return ScoreSolver(Informed(map)); }, scores);
    require_moves_hold(
        graph, [](const Graph& map) { return MinimaxSolver(Informed(map)); }, scores);
    require_moves_hold(graph, [](const Graph& map) { return SeparateCalls{{{&map}}}; }, scores);
  }
}

/// Alpha-beta search may have pruned a cycle away, and notices it only once play has gone round. So
/// the moves are those after a few rounds.
template <class Solver>
struct AfterRounds : Solver {
  AfterRounds(const typename Solver::Game& game, int nodes) : Solver(game) {
    this->solve(nodes);
    for (int request = 0; request < 4 * nodes; ++request) {
      this->solve(request % nodes);
      this->best_move(request % nodes);
    }
  }
};

struct Capped : Versus {
  static int max_gain(int /*node*/) { return 3; }
  static int min_gain(int /*node*/) { return -3; }
};

TEST_CASE("the moves of alpha-beta search hold too", "[long]") {
  const auto scores = [](const Graph& map) { return ScoreSolver(Versus{{&map}}); };
  const auto wins = [](const Graph& map) { return WinSolver(Versus{{&map}}); };
  for (const int seed : seeds(100)) {
    CAPTURE(seed);
    const Graph graph = game_with_ties(seed, 2);
    Graph large = graph;
    const int nodes = add_ballast(large);
    const auto solver_for = [&]<class Solver>(std::type_identity<Solver> /*type*/) {
      return [&](const Graph& /*map*/) { return AfterRounds<Solver>({{{&large}}}, nodes); };
    };
    if (gains_only_at_the_end(seed)) {
      require_moves_hold(graph, solver_for(std::type_identity<MinimaxSolver<Capped>>{}), scores);
      require_moves_hold(graph, solver_for(std::type_identity<ProofSolver<Capped>>{}), wins);
    } else {
      const auto make = [&](const Graph& /*map*/) {
        return AfterRounds<MinimaxSolver<Versus>>({{&large}}, nodes);
      };
      require_moves_hold(graph, make, scores);
    }
  }
}

/// With gains along the way, a loop might be fair, and then its rule for who must leave it depends
/// on who has a choice.
TEST_CASE("with chance, best moves hold against any reply", "[long]") {
  for (const int seed : seeds(1000)) {
    CAPTURE(seed);
    Graph graph = game_with_ties(seed, 3);
    require_moves_hold(graph, [](const Graph& map) { return ChanceSolver(Gamble{{{&map}}}); });
    require_moves_hold(graph,
                       [](const Graph& map) { return ExpectedCostSolver(Gamble{{{&map}}}); });
    for (Node& node : graph) {
      for (Edge& edge : node.edges) {
        if (!graph[edge.to].over()) edge.gain = std::abs(edge.gain) * (seed % 4 == 1 ? 1 : -1);
      }
    }
    require_moves_hold(graph,
                       [](const Graph& map) { return ExpectedGainSolver(Gamble{{{&map}}}); });
  }
}

}  // namespace best_move_tests
