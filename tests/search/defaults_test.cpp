// With default options, a slip ends in an exception, and a number that can be read is the answer.

#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include <winline/search/choose_move.hpp>
#include <winline/search/equilibrium.hpp>
#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/numbers.hpp"
#include "support/scaled.hpp"

namespace defaults_tests {

using namespace winline;
using namespace graphs;

template <class AnyResult>
concept HasVerdict = requires(AnyResult result) { result.verdict; };
static_assert(!HasVerdict<ScoreResult<Solo>> && !HasVerdict<ExpectedGainResult<Solo>>);
static_assert(!HasVerdict<MixedResult<Solo>> && !HasVerdict<ChoiceResult<Solo>>);

struct Stairs {
  using State = int;
  using Move = int;
  int top;
  bool slips = false;

  void moves(int step, auto&& play) const {
    for (int up = 1; up <= 2 && step + up <= top; ++up) play(up, step + up);
    if (slips) play(0, step);
  }
  bool won(int step) const { return step == top; }
};

TEST_CASE("a count that is no number never reads as a small one") {
  CHECK(count_wins(Stairs{100}, 0).count == infinity);
  CHECK(count_wins<std::uint8_t>(Stairs{20}, 0).count == 255);
  CHECK(count_wins(Stairs{3, true}, 0).count == infinity);
  CHECK(std::isinf(count_wins<double>(Stairs{3, true}, 0).count));
  CHECK_THROWS_AS(count_wins<numbers::Modular<7>>(Stairs{3, true}, 0), ExtentError);
  CHECK_THROWS_AS(expected_cost<numbers::Fraction>(Stairs{-1}, 0), ExtentError);
}

TEST_CASE("the number of moves is no cost in a game that has costs") {
  const Graph graph{
      {.edges = {{1, 1, 0, 1}, {2, 100, 0, 1}}}, {.edges = {{2, 1, 0, 1}}}, {.won = true}};
  const LengthResult<Solo> quickest = shortest_win(Solo{&graph}, 0);
  CHECK((quickest.length == 1 && quickest.bound == 1));
  CHECK(all_shortest_wins(Solo{&graph}, 0).length == 1);
  CHECK(shortest_win(Stairs{4}, 0).cost == 2);
}

/// Each step gains what `gains` says, or with `loops` the last one leads back, or play stops.
template <class Gain>
struct Ledger {
  using State = int;
  using Move = int;
  std::vector<Gain> gains;
  bool loops = false;

  void moves(int step, auto&& play) const {
    const int size = int(gains.size());
    if (step < size) play(step, loops ? (step + 1) % size : step + 1);
    if (loops && step == 0) play(-1, size);
  }
  Gain gain(int /*from*/, int move, int /*to*/) const { return move < 0 ? 0 : gains[move]; }
};

struct Toss {
  using State = int;
  using Move = int;
  double stake;

  static void moves(int left, auto&& play) {
    for (int face = -1; face <= 1 && left > 0; ++face) play(face, left - 1);
  }
  static bool chance_turn(int left) { return left > 0; }
  double gain(int /*from*/, int face, int /*to*/) const { return face * stake; }
};

TEST_CASE("where large gains cancel, the answer is within the tolerance or refused") {
  constexpr std::int64_t large = 10'000'000'000'000'000;
  CHECK_THROWS_AS(expected_gain(Ledger<std::int64_t>{{large + 1, -large}}, 0), std::overflow_error);
  CHECK(message_of<LimitError>([] { expected_gain(Ledger<double>{{1e16, 1, -1e16}}, 0); }) ==
        "winline: a precision limit came before the answer");
  for (const double stake : {1e-12, 1.0, 1e12}) CHECK(expected_gain(Toss{stake}, 20).gain == 0);
}

TEST_CASE("a loop of exact integers is fair only if it gains nothing") {
  for (const std::int64_t price :
       {std::int64_t{10}, std::int64_t{10'000'000'000'000}, std::int64_t{1} << 52}) {
    CAPTURE(price);
    CHECK(expected_gain(Ledger<std::int64_t>{{-price, price + 1}, true}, 0).extent ==
          Extent::infinite);
    CHECK(expected_gain(Ledger<std::int64_t>{{-price, price}, true}, 0).gain == 0);
  }
}

TEST_CASE("an outcome of odds 0 changes no answer", "[long]") {
  for (const int seed : seeds(300)) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, {.movers = 3});
    Graph padded = graph;
    padded.push_back({.edges = {{int(graph.size()), 1, -1, 1}}});  // it loses for ever
    for (Node& node : padded) {
      if (node.mover == Mover::chance && !node.edges.empty())
        node.edges.push_back({int(graph.size()), 9, -9, 0});
    }
    const Gamble plain{{{&graph}}}, game{{{&padded}}};
    REQUIRE(find_win(game, 0).verdict == find_win(plain, 0).verdict);
    REQUIRE(prove_win(game, 0).verdict == find_win(plain, 0).verdict);
    REQUIRE(best_score(game, 0).score == best_score(plain, 0).score);
    REQUIRE(minimax(game, 0).score == best_score(plain, 0).score);
    REQUIRE(expected_cost(game, 0).cost == expected_cost(plain, 0).cost);
    REQUIRE(explore(game, 0).by_depth == explore(plain, 0).by_depth);
    REQUIRE(explore_distances(game, 0).value(0) == explore_distances(plain, 0).value(0));
  }
}

struct AllChance : Gamble {
  static bool chance_turn(int /*node*/) { return true; }
};

TEST_CASE("a state of chance needs an outcome") {
  for (const Graph& graph :
       {Graph{{Mover::chance}}, Graph{{Mover::chance, false, false, {{0, 0, 0, 0}}}}}) {
    const AllChance game{{{{&graph}}}};
    CHECK_THROWS_AS(win_chance(game, 0), RulesError);
    CHECK_THROWS_AS(find_win(game, 0), RulesError);
    CHECK_THROWS_AS(minimax(game, 0), RulesError);
  }
}

struct WholeToss : Toss {
  static int gain(int /*from*/, int face, int /*to*/) { return face; }
};

TEST_CASE("WorstCase asks what is sure in a game with chance") {
  CHECK(best_score(WorstCase{WholeToss{}}, 3).score == -3);
  CHECK(minimax(WorstCase{WholeToss{}}, 3).score == -3);
}

struct Ring {
  struct State {
    int place, came_from;
    bool operator==(const State& other) const { return place == other.place; }
  };
  using Move = int;
  static void moves(State s, auto&& play) {
    for (const int step : {1, 2}) play(step, State{(s.place + step) % 5, s.place});
  }
  static bool won(State s) { return s.place == 9; }
  static int gain(State /*from*/, int /*move*/, State /*to*/) { return 0; }
};

struct KeyedRing : Ring {
  static int key(State s) { return s.place; }
};

TEST_CASE("a state's own == must agree with its fields, unless there is a key") {
  CHECK_CONTAINS(message_of<RulesError>([] { explore(Ring{}, {}); }), "operator== disagrees");
  CHECK_THROWS_AS(shortest_win(Ring{}, {}), RulesError);
  CHECK_THROWS_AS(cheapest_win(Ring{}, {}), RulesError);
  CHECK_THROWS_AS(find_win(Ring{}, {}), RulesError);
  CHECK_THROWS_AS(minimax(Ring{}, {}), RulesError);
  CHECK_THROWS_AS(explore_distances(Ring{}, {}), RulesError);
  CHECK(explore(KeyedRing{}, {}).by_depth == std::vector<std::int64_t>{1, 2, 2});
}

struct Boastful : Solo {
  static int min_cost(int /*node*/) { return 50; }
  static int max_gain(int /*node*/) { return 1; }
  static double min_expected_cost(int /*node*/) { return 50; }
};

struct Gloomy : Solo {
  static int min_gain(int /*node*/) { return 9; }
};

TEST_CASE("a search throws if its own line refutes a bound") {
  const Graph graph{{.edges = {{1, 1, 3, 1}}}, {.won = true}};
  const Boastful game{{&graph}};
  CHECK_CONTAINS(message_of<RulesError>([&] { cheapest_win(game, 0); }), "min_cost()");
  CHECK_THROWS_AS(deepening_win(game, 0), RulesError);
  CHECK_THROWS_AS(anytime_win(game, 0), RulesError);
  CHECK_CONTAINS(message_of<RulesError>([&] { best_score(game, 0); }), "max_gain()");
  CHECK_THROWS_AS(minimax(game, 0), RulesError);
  CHECK_CONTAINS(message_of<RulesError>([&] { best_score(Gloomy{{&graph}}, 0); }), "min_gain()");
  CHECK_CONTAINS(message_of<RulesError>([&] { expected_cost(game, 0); }), "min_expected_cost()");
}

/// A public coin picks a table, and there the two sides match pennies.
struct Pennies {
  struct State {
    int table = 0, mine = 0, theirs = 0;
  };
  using Move = int;
  bool shows_table;

  static void moves(State s, auto&& play) {
    for (int n = 1; n <= 2 && s.theirs == 0; ++n)
      play(n, s.table == 0  ? State{n}
              : s.mine == 0 ? State{s.table, n}
                            : State{s.table, s.mine, n});
  }
  static bool chance_turn(State s) { return s.table == 0; }
  static bool opponent_turn(State s) { return s.mine != 0; }
  static int gain(State /*from*/, int /*move*/, State to) {
    return to.theirs == 0 ? 0 : to.mine == to.theirs ? 1 : -1;
  }
  int view(State s) const { return shows_table ? s.table : 0; }
  static bool common_knowledge(State s) { return s.mine == 0; }
  static State key(State s) { return {int{s.table != 0}, s.mine, s.theirs}; }
};

TEST_CASE("best_reply asks the strategy in every state that a key merges") {
  const auto uneven = [](Pennies::State s) {
    return s.table == 1 ? std::vector{0.5, 0.5} : std::vector{1.0, 0.0};
  };
  const auto even = [](Pennies::State /*s*/) { return std::vector{0.75, 0.25}; };
  CHECK(std::abs(best_reply(Pennies{true}, {}, StrategyOf::player, uneven).gain + 0.5) < 1e-9);
  CHECK(std::abs(best_reply(Pennies{false}, {}, StrategyOf::player, even).gain + 0.5) < 1e-9);
  CHECK_THROWS_AS(best_reply(Pennies{false}, {}, StrategyOf::player, uneven), ViewError<Pennies>);
}

/// Each side has one of 60 cards. The player checks or bets, and the opponent folds or calls.
struct Poker {
  struct State {
    int mine = 0, theirs = 0, turn = 0;
  };
  using Move = int;
  double chip;

  static void moves(State s, auto&& play) {
    for (int card = 1; card <= 60 && s.theirs == 0; ++card)
      play(card, s.mine == 0 ? State{card} : State{s.mine, card});
    if (s.theirs == 0 || s.turn == 2) return;
    play(0, State{s.mine, s.theirs, 2});
    play(1, State{s.mine, s.theirs, s.turn + 1});
  }
  static bool chance_turn(State s) { return s.theirs == 0; }
  static bool opponent_turn(State s) { return s.turn == 1; }
  double gain(State from, int move, State to) const {
    const int lead = int{to.mine > to.theirs} - int{to.mine < to.theirs};
    return to.turn < 2 ? 0 : chip * (from.turn == 0 ? lead : move == 0 ? 1 : 2 * lead);
  }
  static int view(State s) { return s.turn == 0 ? s.mine : s.theirs; }
};

TEST_CASE("the unit of the payoffs does not change an equilibrium") {
  const double plain = equilibrium(Poker{1}, {}).gain;
  for (const double chip : {1e-9, 1e9}) {
    const auto mix = equilibrium(Poker{chip}, {});
    CHECK(std::abs(mix.gain / chip - plain) < 1e-5);
    CHECK(mix.strategy({1, 60, 1})[0] < 0.01);
  }
}

}  // namespace defaults_tests
