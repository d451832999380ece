// expected_cost with `min_expected_cost`, against the same game without it.

#include <cmath>

#include <winline/search/expected_cost.hpp>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/scaled.hpp"

namespace expected_bound_tests {

struct Bounded : graphs::Gamble {
  const std::vector<double>* bounds;
  double min_expected_cost(int node) const { return (*bounds)[node]; }
};

struct Fleeting : Bounded {
  static bool passing(int node) { return node % 3 == 1; }
};

/// What best play really costs, if each side keeps to the solver's moves.
double cost_of_playing(graphs::Graph graph, const auto& solver, int start) {
  for (int node = 0; node < std::ssize(graph); ++node) {
    const auto step = solver.best_move(node);
    if (step && graph[node].mover == graphs::Mover::player)
      graph[node].edges = std::vector{graph[node].edges[step->move]};
  }
  return winline::expected_cost(graphs::Gamble{{{&graph}}}, start).cost;
}

template <class G>
int compare(const G& game, const std::vector<double>& costs, winline::Random& random) {
  winline::ExpectedCostSolver solver(game);
  int unsolved = 0;
  for (int round = 0; round < 3; ++round) {
    const int start = round == 0 ? 0 : random.between(0, int(costs.size()) - 1);
    if (round == 1) solver.solve(start, {.max_states = random.between(1, 20)});
    const auto result = solver.solve(start);
    REQUIRE((result.verdict == winline::Verdict::win) == std::isfinite(costs[start]));
    if (!std::isfinite(costs[start])) continue;
    const double slack = 1e-14 * costs[start];  // of the twin's own rounding
    REQUIRE((result.lower <= costs[start] + slack && costs[start] - slack <= result.upper));
    REQUIRE(result.upper - result.lower <= 1e-9 * (1 + costs[start]));
    REQUIRE(std::abs(cost_of_playing(*game.graph, solver, start) - costs[start]) < 1e-7);
    REQUIRE(game.won(result.line.empty() ? start : result.line.back().state));
    for (const graphs::Edge& edge : game.at(start).edges) unsolved += int{!solver.value(edge.to)};
  }
  return unsolved;
}

TEST_CASE("a bound on the expected cost changes no answer", "[long]") {
  int pruned = 0;
  for (const int seed : seeds(1500)) {
    CAPTURE(seed);
    graphs::Graph graph = graphs::random_graph(seed, {.most_nodes = 20,
                                                      .most_edges = 4,
                                                      .movers = 3,
                                                      .won_one_in = 4,
                                                      .acyclic = seed % 3 == 0});
    for (graphs::Node& node : graph) {
      if (node.mover == graphs::Mover::opponent && seed % 4 != 0)
        node.mover = graphs::Mover::player;
    }
    const graphs::Gamble plain{{{&graph}}};
    winline::Random random(seed);
    winline::ExpectedCostSolver twin(plain, 0);
    std::vector<double> costs;
    std::vector<double> bounds;
    for (int node = 0; node < std::ssize(graph); ++node) {
      costs.push_back(twin.solve(node).cost);
      const std::array choices{costs.back(), costs.back(), 0.8 * costs.back(), -1.0};
      bounds.push_back(choices.at(random.between(0, 3)));
    }
    const Bounded game{plain, &bounds};
    pruned += seed % 2 == 0 ? compare(game, costs, random) : compare(Fleeting{game}, costs, random);
  }
  CHECK(pruned > scaled(300));
}

}  // namespace expected_bound_tests
