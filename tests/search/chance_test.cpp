// win_chance and expected_gain against their naive twins.

#include <cmath>

#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/limits.hpp"
#include "support/naive.hpp"
#include "support/numbers.hpp"
#include "support/scaled.hpp"

using namespace winline;
using namespace graphs;

TEST_CASE("win_chance brackets the true chance, and its moves earn it") {
  for (int seed = 0; seed < scaled(5000); ++seed) {
    CAPTURE(seed);
    Graph graph = random_graph(seed, {.movers = 3, .won_one_in = 6, .acyclic = seed % 5 == 0});
    for (Node& node : graph) {
      if (seed % 2 == 0 && node.mover == Mover::opponent) node.mover = Mover::chance;
    }
    const std::vector<double> chances = naive::expectation(graph, false);
    const Gamble game{{{&graph}}};
    const auto result = win_chance(game, 0);
    REQUIRE(result.lower <= chances[0] + 1e-12);
    REQUIRE(result.upper >= chances[0] - 1e-12);
    REQUIRE(result.upper - result.lower <= 1e-9);
    REQUIRE(result.verdict == (chances[0] > 0 ? Verdict::win : Verdict::no_win));
    REQUIRE(replay(game, 0, result.line).won == (chances[0] > 0));
    if (find_win(game, 0).verdict == Verdict::win) REQUIRE(result.upper == 1);

    // A move that merely keeps the value could stall for ever, so play the whole policy.
    Graph policy = graph;
    for (const naive::Visit& visit : naive::breadth_first(graph, false)) {
      REQUIRE(std::abs(result.value(visit.node).value() - chances[visit.node]) <= 1e-9);
      Node& node = policy[visit.node];
      if (node.mover != Mover::player || node.over() || node.edges.empty()) continue;
      node.edges = {node.edges[result.best_move(visit.node).value().move]};
    }
    REQUIRE(naive::expectation(policy, false)[0] >= chances[0] - 2e-9);

    const auto partial = win_chance(game, 0, Limits{.max_states = seed % 8});
    REQUIRE(partial.lower <= chances[0] + 1e-12);
    REQUIRE(partial.upper >= chances[0] - 1e-12);
    if (partial.lower > 0) REQUIRE(replay(game, 0, partial.line).won);
  }
}

TEST_CASE("expected_gain, and win_chance in another type, are right without cycles") {
  for (int seed = 0; seed < scaled(3000); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, {.most_nodes = 30, .movers = 3, .acyclic = true});
    const Gamble game{{{&graph}}};
    const std::vector<double> gains = naive::expectation(graph, true);
    const auto result = expected_gain(game, 0);
    REQUIRE(std::abs(result.gain - gains[0]) < 1e-12);
    REQUIRE(replay(game, 0, result.line).legal);
    if (const auto step = result.best_move(0); step && graph[0].mover != Mover::chance) {
      REQUIRE(std::abs(graph[0].edges[step->move].gain + gains[step->state] - gains[0]) < 1e-12);
    }
    REQUIRE(std::abs(win_chance<long double>(game, 0).chance -
                     naive::expectation(graph, false)[0]) < 1e-12);
  }
}

namespace {

using numbers::Fraction;

struct LongShot {
  using State = int;
  using Move = int;
  static void moves(int heads, auto&& play) {
    play(0, -1);
    play(1, heads + 1);
  }
  static bool chance_turn(int heads) { return heads > 0; }
  static bool won(int heads) { return heads == 2000; }
  static bool lost(int heads) { return heads < 0; }
};

struct ThreeDice {
  struct State {
    int rolled, sum;
  };
  using Move = int;
  static void moves(State s, auto&& play) {
    for (int face = 1; face <= 6 && s.rolled < 3; ++face)
      play(face, State{s.rolled + 1, s.sum + face});
  }
  static bool chance_turn(State s) { return s.rolled < 3; }
  static bool won(State s) { return s.rolled == 3 && s.sum == 10; }
};

struct LoadedDice : ThreeDice {
  static Fraction odds(State /*from*/, int /*face*/, State /*to*/) { return Fraction(1, 5); }
};

struct Ruin {
  using State = int;
  using Move = int;
  double heads = 0.5, tails = 0.5;
  static void moves(int coins, auto&& play) {
    play(+1, coins + 1);
    play(-1, coins - 1);
  }
  static bool chance_turn(int /*coins*/) { return true; }
  static bool won(int coins) { return coins == 20; }
  static bool lost(int coins) { return coins == 0; }
  static int gain(int /*from*/, int move, int /*to*/) { return move; }
  double odds(int /*from*/, int move, int /*to*/) const { return move > 0 ? heads : tails; }
};

}  // namespace

TEST_CASE("win_chance is exact in fractions") {
  const Fraction chance = win_chance<Fraction>(ThreeDice{}, {0, 0}).chance;
  CHECK(chance.top == 1);
  CHECK(chance.bottom == 8);
  CHECK_THROWS_AS(win_chance<Fraction>(LoadedDice{}, {0, 0}), RulesError);
}

TEST_CASE("a chance that is too small for its type is still a chance") {
  CHECK(win_chance(LongShot{}, 0).verdict == Verdict::win);
  CHECK(win_chance<float>(LongShot{}, 0).verdict == Verdict::win);
}

TEST_CASE("win_chance keeps to its tolerance in the gambler's ruin") {
  for (const double tolerance : {1e-2, 1e-6, 1e-11}) {
    const auto result = win_chance(Ruin{}, 5, {}, tolerance);
    CHECK(result.lower <= 0.25);
    CHECK(result.upper >= 0.25);
    CHECK(result.upper - result.lower <= tolerance);
  }
}

TEST_CASE("bad odds are errors") {
  CHECK_CONTAINS(message_of<RulesError>([] { win_chance(Ruin{0.5, 0.4}, 5); }), "sum to 1");
  CHECK_THROWS_AS(win_chance(Ruin{1.5, -0.5}, 5), RulesError);
  CHECK_THROWS_AS(expected_gain(Ruin{0.5, 0.4}, 5), RulesError);
  CHECK_THROWS_AS(win_chance(Ruin{}, 5, {}, -1), std::invalid_argument);
}
