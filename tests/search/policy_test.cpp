// Distributions and tables of a policy, against a list of all the ways that play can go.

#include <cmath>
#include <map>
#include <sstream>

#include <winline/search/expected_cost.hpp>
#include <winline/search/expected_gain.hpp>
#include <winline/tools/distribution.hpp>
#include <winline/tools/following.hpp>
#include <winline/tools/policy_table.hpp>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/scaled.hpp"

namespace policy_tests {

using namespace winline;
using namespace graphs;

struct Plays {
  std::map<double, double> totals;
  std::map<int, double> visits;

  // NOLINTNEXTLINE(misc-no-recursion): the game has no cycles
  void follow(const Graph& graph, const auto& solved, int node, int total, double chance) {
    visits[node] += chance;
    if (graph[node].over() || graph[node].edges.empty()) return void(totals[total] += chance);
    for (int i = 0; i < std::ssize(graph[node].edges); ++i) {
      const Edge& edge = graph[node].edges[i];
      const double odds =
          graph[node].is_chance() ? edge.odds : double(solved.best_move(node).value().move == i);
      if (odds > 0) follow(graph, solved, edge.to, total + edge.gain, chance * odds);
    }
  }
};

TEST_CASE("a distribution and a table of visits add up all the ways to play", "[long]") {
  int mistaken = 0;
  for (const int seed : seeds(400)) {
    CAPTURE(seed);
    Graph graph = random_graph(seed, {.movers = 3, .won_one_in = 12, .acyclic = true});
    const Gamble game{{{&graph}}};
    ExpectedGainSolver solver(game);
    const double best = solver.solve(0).gain;
    Plays plays;
    plays.follow(graph, solver, 0, 0, 1);

    const Distribution spread = distribution(solver, 0);
    REQUIRE(spread.entries.size() == plays.totals.size());
    for (const auto& [total, chance] : spread.entries)
      REQUIRE(std::abs(chance - plays.totals[total]) < 1e-12);
    REQUIRE((spread.left_over == 0 && std::abs(spread.mean - best) < 1e-9));
    REQUIRE(spread.worst == plays.totals.begin()->first);

    double last = 2;
    for (const auto& row : policy_table(solver, 0).rows) {
      REQUIRE(std::abs(row.visits - plays.visits[row.state]) < 1e-12);
      REQUIRE(row.visits <= std::exchange(last, row.visits));
      REQUIRE(std::abs(row.options[row.played].value - solver.value(row.state).value()) < 1e-9);
    }

    const auto mine = expected_gain(Following(game, +[](int /*node*/) { return 0; }), 0);
    Graph first_moves = graph;
    bool has_opponent = false;
    for (Node& node : first_moves) {
      if (node.mover == Mover::player && !node.edges.empty()) node.edges.resize(1);
      has_opponent = has_opponent || node.mover == Mover::opponent;
    }
    REQUIRE(std::abs(mine.gain - expected_gain(Gamble{{{&first_moves}}}, 0).gain) < 1e-9);

    // The losses add up to the whole shortfall, less what an opponent gives up to exploit the
    // policy.
    double losses = 0;
    for (const auto& row : mistakes(solver, mine, 0, 100).rows) losses += row.loss;
    REQUIRE(losses >= best - mine.gain - 1e-8);
    if (!has_opponent) REQUIRE(losses <= best - mine.gain + 1e-8);
    mistaken += int{losses > 0};
  }
  CHECK(mistaken > scaled(20));
}

/// Toss a coin until it shows heads.
struct Tosses {
  using State = bool;
  using Move = bool;
  static void moves(bool /*has_heads*/, auto&& play) { play(false, false), play(true, true); }
  static bool chance_turn(bool /*has_heads*/) { return true; }
  static bool won(bool has_heads) { return has_heads; }
};

TEST_CASE("where play may go on for ever, a distribution says what is left over") {
  const Distribution tosses = distribution(expected_cost(Tosses{}, false), false);
  CHECK((tosses.left_over > 0 && tosses.left_over < 1e-11));
  CHECK((std::abs(tosses.mean - 2) < 1e-9 && std::abs(tosses.deviation - std::sqrt(2)) < 1e-8));
  CHECK((tosses.quantile(0.5) == 1 && tosses.quantile(0.8) == 3));
  std::ostringstream csv;
  write_csv(csv, tosses);
  CHECK(csv.str().starts_with("total,chance\r\n1,0.5\r\n2,0.25\r\n"));
}

}  // namespace policy_tests
