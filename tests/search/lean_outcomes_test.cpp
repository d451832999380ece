// who_wins and explore_distances where their ways of saving memory come into play, and
// outcome_table beside them, as these tests also run with the types of a bundle.

#include <winline/replay.hpp>
#include <winline/search/explore_distances.hpp>
#include <winline/search/outcome_table.hpp>
#include <winline/search/who_wins.hpp>

#include "support/catch.hpp"
#include "support/limits.hpp"
#include "support/scaled.hpp"
#include "support/whole.hpp"

namespace lean_outcomes_tests {

using namespace winline;
using graphs::Graph;
using whole::Forwards;
using whole::is;

TEST_CASE("who_wins is right on deep components, also when it goes on after a limit", "[long]") {
  for (const int seed : seeds(40)) {
    CAPTURE(seed);
    const bool is_deep = seed % 20 == 0;
    const Graph graph = graphs::random_graph(seed, {.least_nodes = is_deep ? 4200 : 1,
                                                    .most_nodes = is_deep ? 5000 : 40,
                                                    .most_edges = 3 + seed % 5,
                                                    .movers = 2,
                                                    .won_one_in = 9});
    const auto truth = whole::naive_endings(graph);
    const Forwards game{{&graph}, 1 + seed % 60};
    OutcomeSolver solver(game);
    solver.solve({0, 0}, Limits{.max_states = seed % 37});
    solver.solve({0, 1}, Limits{.max_memory = seed * 997 % 9000});
    const auto table = outcome_table(game);
    bool is_right = true;
    for (int node = 0; node < std::ssize(graph); ++node) {
      if (!solver.value({node, 0})) {
        const auto result = solver.solve({node, 2});
        is_right = is_right && replay(game, {node, 2}, result.line).legal &&
                   (result.outcome == Outcome::draw || std::ssize(result.line) == result.distance);
      }
      is_right = is_right && is(solver.value({node, 1}), truth[node]) &&
                 is(table.value({node, 1}), truth[node]);
    }
    const auto atlas = explore_distances(game, {1 % int(graph.size()), 0});
    for (const auto& state : atlas.states()) {
      const auto [outcome, distance] = truth[state.node];
      is_right = is_right && atlas.value(state) == (outcome == Outcome::win ? distance : infinity);
    }
    CHECK(is_right);
  }
}

}  // namespace lean_outcomes_tests
