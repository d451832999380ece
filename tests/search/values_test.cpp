// The contract for a value for each state, and who keeps it.

#include <sstream>

#include <winline/io/dot.hpp>
#include <winline/io/export.hpp>
#include <winline/tools/level_report.hpp>
#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/naive.hpp"
#include "support/scaled.hpp"

namespace values_tests {

using namespace winline;
using detail::CompatibleGames, detail::Valued;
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
static_assert(CompatibleGames<Solo, Versus> && CompatibleGames<Versus, Solo> &&
              CompatibleGames<Sibling, Versus> && CompatibleGames<Wrapper, Solo> &&
              !CompatibleGames<Countdown, Solo> && !CompatibleGames<Solo, Countdown>);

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

/// A table of the user's own, with one value for each count.
template <class S>
struct Own {
  using Game = Countdown;
  using Scale = S;
  std::vector<typename Scale::Value> values;

  std::optional<typename Scale::Value> value(int left) const { return values.at(left); }
  static std::optional<Step<int, int>> best_move(int /*left*/) { return std::nullopt; }
};

TEST_CASE("a user's own table names its scale") {
  CHECK_CONTAINS(csv_of(Countdown{}, 1, Own<DistanceScale>{{0, 1}}), "\n0,1,,player,1,,\"'1\",1\r");
  CHECK_CONTAINS(csv_of(Countdown{}, 1, Own<ChanceScale<double>>{{1, 1}}),
                 "\n0,1,,player,1,,\"'1\",1\r");
  CHECK_CONTAINS(csv_of(Countdown{}, 1, Own<VerdictScale>{{Verdict::win, Verdict::win}}),
                 "\n0,1,,player,\"win\",,\"'1\",1\r");
}

template <class G, class Solved>
std::string refusal(const G& game, Solved&& solved, const typename G::State& start = {}) {
  return message_of<std::invalid_argument>([&] { csv_of(game, start, solved); });
}
constexpr auto none = "nothing was thrown";

TEST_CASE("values that contradict the rules are refused") {
  CHECK_CONTAINS(refusal(Countdown{}, Own<DistanceScale>{{1}}), "play ends");
  CHECK_CONTAINS(refusal(Countdown{}, Own<DistanceScale>{{0, 2}}, 1), "do not earn");
  CHECK_CONTAINS(refusal(Countdown{}, Own<DistanceScale>{{0, infinity}}, 1), "do not earn");
  CHECK_CONTAINS(refusal(Countdown{}, Own<ChanceScale<double>>{{1, 0.99}}, 1), "do not earn");
  CHECK_CONTAINS(refusal(Countdown{}, Own<NimberScale>{{0, 2}}, 1), "do not earn");
  CHECK_CONTAINS(refusal(Countdown{}, Own<WaysScale<int>>{{{.count = 1}, {.count = 2}}}, 1),
                 "do not earn");
  CHECK_THROWS_AS(to_dot(Countdown{}, 1, Own<DistanceScale>{{0, 2}}), std::invalid_argument);

  // The members of these games cannot be read.
  Graph graph = corridor();
  graph[0] = {graphs::Mover::chance, false, false, {{1, 0, 0, 0.5}, {2, 0, 0, 0.5}}};
  graph[1].edges.clear();
  Graph other = graph;
  other[0].edges = {{1, 0, 0, 0.25}, {2, 0, 0, 0.75}};
  const auto chances = win_chance(Gamble{{{&other}}}, 0);
  CHECK_CONTAINS(refusal(Gamble{{{&graph}}}, chances), "do not earn");
  struct Drawn : Gamble {};
  CHECK_CONTAINS(refusal(Drawn{{{{&graph}}}}, chances), "do not earn");
}

/// One or two steps at a time. Nothing shows `spare` before state 50.
struct Track {
  using State = int;
  using Move = int;
  int spare = 50;
  mutable int calls = 0;

  void moves(int at, auto&& play) const {
    ++calls;
    for (int step = 1; step <= 2 && at + step <= 4; ++step) play(step, at + step);
  }
  bool won(int at) const { return at == 4 || at == spare; }
};
struct Slow : Track {
  void moves(int at, auto&& play) const {
    if (at < 4) play(1, at + 1);
  }
  static bool hopeless(int at) { return at > 4; }
};
struct Named : Track {
  std::string name;
};
struct Holding {
  using State = int;
  using Move = int;
  Track track;
  int colour = 0;

  void moves(int at, auto&& play) const { track.moves(at, play); }
  bool won(int at) const { return track.won(at); }
};

TEST_CASE("two games must agree in the members that both have") {
  const auto check = [](const auto& shown, const auto& same, const auto& other) {
    CHECK(refusal(shown, explore_distances(same, 0)) == none);
    CHECK(refusal(same, WinSolver(shown)) == none);
    CHECK_CONTAINS(refusal(shown, explore_distances(other, 0)), "data member 1 differs");
    CHECK_CONTAINS(refusal(other, WinSolver(shown)), "data member 1 differs");
  };
  check(Track{}, Track{.calls = 9}, Track{51});
  check(Track{}, Slow{}, Slow{{51}});
  check(Track{}, WorstCase{Track{}}, WorstCase{Track{51}});
  check(Named{{}, "mine"}, Slow{}, Slow{{51}});
  check(Holding{{}, 7}, Track{}, Track{51});
  CHECK_CONTAINS(refusal(Track{}, level_report(Track{51}, 0)), "data member 1 differs");
}

/// Leaves out each node's last move, and gives up on some nodes.
struct Pruned : Gamble {
  void moves(int node, auto&& play) const {
    const auto count = std::ssize(at(node).edges) - (chance_turn(node) ? 0 : 1);
    for (int i = 0; i < count; ++i) play(i, at(node).edges[i].to);
  }
  static bool hopeless(int node) { return node % 5 == 4; }
};

TEST_CASE("true values are never refused, with cycles, a wide tolerance or a pruning") {
  for (int seed = 0; seed < scaled(300); ++seed) {
    CAPTURE(seed);
    const Graph graph = graphs::random_graph(seed, {.most_nodes = 20, .movers = 1 + seed % 3});
    const Gamble game{{{&graph}}};
    const Versus& versus = game;
    const Solo& solo = game;
    const Pruned pruned{game};
    for (const double tolerance : {1e-9, 0.25}) {
      REQUIRE(refusal(game, ChanceSolver(game, tolerance)) == none);
      REQUIRE(refusal(game, ExpectedCostSolver(game, tolerance)) == none);
      REQUIRE(refusal(game, ExpectedGainSolver<Gamble>(game, tolerance)) == none);
    }
    REQUIRE(refusal(game, explore_distances(game, 0)) == none);
    REQUIRE(refusal(game, WinSolver(game)) == none);
    REQUIRE(refusal(versus, ScoreSolver(versus)) == none);
    REQUIRE(refusal(game, ScoreSolver(WorstCase{game})) == none);
    REQUIRE(refusal(versus, ProofSolver(versus)) == none);
    REQUIRE(refusal(solo, CountSolver(solo)) == none);
    REQUIRE(refusal(game, ChanceSolver(pruned)) == none);
    REQUIRE(refusal(pruned, ChanceSolver(pruned)) == none);
    REQUIRE(refusal(pruned, ChanceSolver(game)) == none);
    REQUIRE(refusal(game, explore_distances(pruned, 0)) == none);
    REQUIRE(refusal(pruned, explore_distances(pruned, 0)) == none);
    REQUIRE(refusal(pruned, explore_distances(game, 0)) == none);
  }
}

/// Pass, take a bet that is fair but for rounding, pay a little, or pay a huge fine.
struct Wager {
  using State = int;
  using Move = int;
  double unit;

  static void moves(int at, auto&& play) {
    if (at == 0) play(0, 3), play(1, 1), play(2, 3), play(3, 3);
    if (at == 1) play(0, 2);
    if (at == 2) play(0, 3), play(1, 3), play(2, 3);
  }
  static bool chance_turn(int at) { return at == 2; }
  double gain(int from, int move, int /*to*/) const {
    if (from == 2) return unit * std::array{0.1, 0.2, -0.3}.at(move);
    return from == 1 ? 0 : unit * std::array{0.0, 0.0, -1e-6, -1e12}.at(move);
  }
};

TEST_CASE("the unit of the gains does not change which moves are best") {
  for (const double unit : {1.0, 1e-12, 1e12, 7e-30, 3e30}) {
    CAPTURE(unit);
    std::ostringstream out;
    write_json(out, Wager{unit}, 0, expected_gain(Wager{unit}, 0));
    const std::string json = out.str();
    std::string marks;
    for (std::size_t at = 0; marks.size() < 4; marks += json.at(at))
      at = json.find("\"best\":", at) + 7;
    CHECK(marks == "ttff");
  }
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
