// The contract for a value for each state, and who keeps it.

#include <sstream>

#include <winline/io/export.hpp>
#include <winline/tools/level_report.hpp>
#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/naive.hpp"
#include "support/scaled.hpp"

namespace values_tests {

using namespace winline;
using detail::AreKin, detail::Valued;
using graphs::Gamble, graphs::Graph, graphs::Solo, graphs::Versus;

/// Take one or two, or split a heap of three.
struct Heaps {
  using State = int;
  using Move = int;
  static void moves(int heap, auto&& play) {
    for (int take = 1; take <= 2 && take <= heap; ++take) play(take, heap - take);
    if (heap == 3) play(0, 1, 2);
  }
};

static_assert(Valued<const Atlas<Solo>> && Valued<const LevelReport<Solo>> &&
              Valued<const DistanceTable<Solo>> && Valued<WinSolver<Solo>> &&
              Valued<CountSolver<Solo>> && Valued<GrundySolver<Heaps>> &&
              Valued<ScoreSolver<Versus>> && Valued<OutcomeSolver<Versus>> &&
              Valued<const OutcomeResult<Versus>> && Valued<ChanceSolver<Gamble>> &&
              Valued<const ChanceResult<Gamble>> && Valued<ExpectedCostSolver<Gamble>> &&
              Valued<const ExpectedCostResult<Gamble>> && Valued<ExpectedGainSolver<Gamble>> &&
              Valued<const ExpectedGainResult<Gamble>> && !Valued<CostResult<Solo>>);

struct Countdown {
  using State = int;
  using Move = int;
  static void moves(int left, auto&& play) {
    if (left > 0) play(1, left - 1);
  }
  static bool won(int left) { return left == 0; }
};
struct Sibling : Solo {};
struct Wrapper {
  using State = int;
  using Move = int;
  Solo solo;
};
static_assert(AreKin<Solo, Versus> && AreKin<Versus, Solo> && AreKin<Sibling, Versus> &&
              AreKin<Wrapper, Solo> && !AreKin<Countdown, Solo> && !AreKin<Solo, Countdown>);

template <class G, class Solved>
std::string csv_of(const G& game, const typename G::State& start, Solved&& solved) {
  std::ostringstream out;
  write_csv(out, game, start, solved);
  return out.str();
}

/// The cost of following the table's best moves to a win, or `never` if they get nowhere.
template <class Table>
std::int64_t cost_of_hints(const Graph& graph, const Table& table, int node) {
  std::int64_t cost = 0;
  for (std::size_t left = graph.size(); !graph[node].won; --left) {
    const auto step = table.best_move(node);
    if (!step || left == 0) return naive::never;
    cost += graph[node].edges[step->move].cost;
    node = step->state;
  }
  return cost;
}

TEST_CASE("the best moves of tables of costs and counts win, whatever the cycles") {
  for (int seed = 0; seed < scaled(300); ++seed) {
    CAPTURE(seed);
    Graph graph = graphs::random_graph(seed);
    for (graphs::Node& node : graph) {
      for (graphs::Edge& edge : node.edges) edge.cost /= 3;  // most are free
    }
    const naive::Numbers costs = naive::cost_to_win(graph);
    const auto table = distance_table(Solo{&graph}, 0);
    CountSolver counter(Solo{&graph});
    counter.solve(0);
    for (const naive::Visit& visit : naive::breadth_first(graph, false)) {
      const std::int64_t cost = costs[visit.node];
      REQUIRE(table.value(visit.node) == (cost == naive::never ? infinity : cost));
      REQUIRE(cost_of_hints(graph, table, visit.node) == cost);
      REQUIRE((cost_of_hints(graph, counter, visit.node) == naive::never) ==
              (cost == naive::never));
    }
  }
}

/// Node 0 leads to 1, and 1 to the win in 2, each for a cost of 5.
Graph corridor() {
  Graph graph(3);
  graph[0].edges = {{1, 5, 0, 1}};
  graph[1].edges = {{2, 5, 0, 1}};
  graph[2].won = true;
  return graph;
}

TEST_CASE("a state outside a table of costs has no value") {
  const Graph graph = corridor();
  const auto table = distance_table(Solo{&graph}, 1);
  CHECK(!table.value(0));
  CHECK(!table.best_move(0));
  CHECK_CONTAINS(csv_of(Solo{&graph}, 0, table), "\n0,0,,player,,,,\r\n1,1,,player,5,,");
}

TEST_CASE("the values of another level are refused") {
  const Graph graph = corridor();
  Graph other = graph;
  other[0].edges[0].to = 2;
  const auto table = distance_table(Solo{&other}, 0);
  CHECK_CONTAINS(message_of<std::invalid_argument>([&] { csv_of(Solo{&graph}, 0, table); }),
                 "another game or level");
}

TEST_CASE("counts and nimbers export") {
  Graph graph = corridor();
  graph[1].edges.push_back({2, 1, 0, 1});
  CHECK_CONTAINS(csv_of(Solo{&graph}, 0, CountSolver(Solo{&graph})), "\n0,0,,player,2,,\"'0\",1\r");
  CHECK_CONTAINS(csv_of(GameSum{Heaps{}}, {2}, GrundySolver(Heaps{})),
                 "\n0,\"[2]\",,player,2,,\"{0, 2}\",2\r\n1,\"[1]\",,player,1,,");
}

TEST_CASE("a user's own table is taken by its members") {
  struct Distances {
    static std::optional<std::int64_t> distance(int left) { return left; }
  };
  struct Bound {
    static int min_cost(int left) { return left == 2 ? 0 : left; }
  };
  struct Verdicts {
    static std::optional<Verdict> value(int /*left*/) { return Verdict::win; }
    static std::optional<Step<int, int>> best_move(int left) { return {{1, left - 1}}; }
  };
  CHECK_CONTAINS(csv_of(Countdown{}, 2, Distances{}), "\n0,2,,player,2,,\"'1\",1\r");
  CHECK_CONTAINS(csv_of(Countdown{}, 2, Bound{}), "\n0,2,,player,,,,\r\n1,1,,player,1,,\"'1\",2\r");
  CHECK_CONTAINS(csv_of(Countdown{}, 2, Verdicts{}), "\n0,2,,player,\"win\",,\"'1\",1\r");
}

TEST_CASE("a cost is optimal just when it is proved to be") {
  Graph graph = corridor();
  graph[0].edges.push_back({2, 20, 0, 1});
  const Solo game{&graph};
  const Line<Solo> direct{{1, 2}};
  CHECK(cheapest_win(game, 0).is_optimal());
  CHECK(anytime_win(game, 0).is_optimal());
  CHECK(!anytime_win(game, 0, {.max_states = 0}).is_optimal());
  CHECK(!guided_win(game, 0).is_optimal());
  CHECK(guided_win(game, 2).is_optimal());
  CHECK(!shorten_win(game, 0, direct).is_optimal());
  graph[2].won = false;
  CHECK(!cheapest_win(game, 0).is_optimal());
}

}  // namespace values_tests
