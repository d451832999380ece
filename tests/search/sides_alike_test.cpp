// win_chance with `sides_swapped`, against the same game without it.

#include <cmath>

#include <winline/replay.hpp>
#include <winline/search/win_chance.hpp>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/scaled.hpp"

namespace sides_alike_tests {

using graphs::Graph;
using graphs::Mover;

/// Two games in three have no dead ends.
Graph doubled(int seed) {
  Graph half = graphs::random_graph(
      seed, {.most_nodes = 14, .movers = 3, .won_one_in = 5, .acyclic = seed % 4 == 0});
  for (graphs::Node& node : half) {
    node.lost = node.lost || (!node.won && node.edges.empty() && seed % 3 != 0);
    if (seed % 2 == 1 && node.edges.size() == 3) node.mover = Mover::chance;
  }
  return graphs::with_twins(half);
}

/// The chance if one side keeps to the solver's moves, and the other replies as well as it can.
double chance_of_playing(Graph graph, const auto& solver, Mover side, int start) {
  for (int node = 0; node < std::ssize(graph); ++node) {
    const auto step = solver.best_move(node);
    if (step && graph[node].mover == side)
      graph[node].edges = std::vector{graph[node].edges[step->move]};
  }
  return winline::win_chance(graphs::Gamble{{{&graph}}}, start).chance;
}

TEST_CASE("sides that are alike change no chance, with draws and endless play too", "[long]") {
  int spared = 0;
  for (const int seed : seeds(1500)) {
    CAPTURE(seed);
    const Graph graph = doubled(seed);
    const graphs::Gamble plain{{{&graph}}};
    winline::ChanceSolver twin(plain, 0);
    winline::ChanceSolver solver(graphs::Alike{plain});
    winline::Random random(seed);
    for (int round = 0; round < 3; ++round) {
      const int start = round < 2 ? round : random.between(0, int(graph.size()) - 1);
      const auto truth = twin.solve(start);
      const auto cut = solver.solve(start, {.max_states = random.between(0, 20)});
      REQUIRE((cut.lower <= truth.upper && truth.lower <= cut.upper));
      const auto result = solver.solve(start);
      spared += int{result.stats.states < truth.stats.states};
      REQUIRE(result.verdict == truth.verdict);
      REQUIRE((result.lower <= truth.upper && truth.lower <= result.upper));
      REQUIRE(result.upper - result.lower <= 1e-9);
      if (result.verdict == winline::Verdict::win) {
        REQUIRE(winline::replay(plain, start, result.line).won);
      }
      for (const Mover side : {Mover::player, Mover::opponent})
        REQUIRE(std::abs(chance_of_playing(graph, solver, side, start) - truth.chance) < 1e-8);
    }
    for (int node = 0; node < std::ssize(graph); ++node) {
      if (const auto chance = twin.value(node))
        REQUIRE(std::abs(solver.value(node).value() - *chance) < 1e-9);
    }
  }
  CHECK(spared > scaled(300));
}

}  // namespace sides_alike_tests
