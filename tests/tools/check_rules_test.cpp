#include <array>

#include <winline/io/format.hpp>
#include <winline/search/distance_table.hpp>
#include <winline/tools/check_rules.hpp>

#include "support/catch.hpp"
#include "support/naive.hpp"

using namespace winline;

namespace {

/// Walk to 10 in steps of 1 or 2. A step of 2 costs a coin.
struct Walk {
  struct State {
    int place = 0, coins = 3;
  };
  using Move = int;
  static void moves(State s, auto&& play) {
    play(1, State{s.place + 1, s.coins});
    if (s.coins > 0) play(2, State{s.place + 2, s.coins - 1});
  }
  static bool won(State s) { return s.place >= 10; }
  static int gain(State /*from*/, int /*move*/, State /*to*/) { return 1; }
};

struct Sound : Walk {
  static int key(State s) { return s.place; }
  static std::array<int, 1> resources(State s) { return {s.coins}; }
  static int min_cost(State s) { return (10 - s.place) / 2; }
  static int max_gain(State s) { return 10 - s.place; }
  static constexpr int state_bits = 4;
};

struct Moody : Walk {
  mutable int calls = 0;
  void moves(State s, auto&& play) const {
    if (s.place != 4 || s.coins != 1 || ++calls == 1) Walk::moves(s, play);
  }
};
struct ForgetsCoins : Walk {
  static int key(State s) { return s.place; }
};
struct PrefersPoverty : Walk {
  static int key(State s) { return s.place; }
  static std::array<int, 1> resources(State s) { return {-s.coins}; }
};
struct Pessimist : Walk {
  static int min_cost(State s) { return s.place == 4 ? 6 : 0; }
};
struct Modest : Walk {
  static int max_gain(State s) { return s.place == 4 ? 5 : 10; }
};
struct Boastful : Walk {
  static int min_gain(State s) { return s.place == 4 ? 7 : 0; }
};
struct Defeatist : Walk {
  static bool hopeless(State s) { return s.coins == 0; }
};
struct LoadedDie : Walk {
  static bool chance_turn(State /*s*/) { return true; }
  static double odds(State /*from*/, int /*move*/, State /*to*/) { return 0.5; }
};
struct Refunds : Walk {
  static int cost(State from, int /*move*/, State /*to*/) { return 3 - from.place; }
};
struct TooNarrow : Walk {
  static constexpr int state_bits = 4;
  static int key(State s) { return s.place * 4 + s.coins; }
};
struct TooFewKeys : Walk {
  static int key_count() { return 16; }
  static int key(State s) { return s.place * 4 + s.coins; }
};

void require_fault(const auto& game, Law law, std::size_t moves) {
  const auto report = check_rules(game, {});
  INFO(fmt::format("{}", report));
  REQUIRE(!report);
  REQUIRE(report.violations.size() == 1);
  CHECK(report.violations[0].law == law);
  CHECK(report.violations[0].line.size() == moves);
  CHECK(replay(Walk{}, {}, report.violations[0].line).legal);
  CHECK(replay(Walk{}, {}, report.violations[0].other).legal);
}

struct Exact : graphs::Gamble {
  naive::Numbers scores, costs;
  std::int64_t max_gain(int node) const { return scores[node]; }
  std::int64_t min_gain(int node) const { return scores[node]; }
  bool hopeless(int node) const { return costs[node] == naive::never; }
  std::int64_t min_cost(int node) const { return costs[node]; }
};

}  // namespace

TEST_CASE("check_rules shows each kind of fault by a shortest line") {
  require_fault(Moody{}, Law::stable_moves, 2);
  require_fault(ForgetsCoins{}, Law::key, 4);
  require_fault(PrefersPoverty{}, Law::dominance, 4);
  require_fault(Pessimist{}, Law::bound, 2);
  require_fault(Modest{}, Law::bound, 2);
  require_fault(Boastful{}, Law::bound, 2);
  require_fault(Defeatist{}, Law::bound, 3);
  require_fault(LoadedDie{}, Law::odds, 3);
  require_fault(Refunds{}, Law::cost, 2);
  require_fault(TooNarrow{}, Law::declared_range, 2);
  require_fault(TooFewKeys{}, Law::declared_range, 2);
}

TEST_CASE("check_rules raises no false alarm, however small the sample") {
  CHECK(fmt::format("{}", check_rules(Sound{}, {})) == "checked all 35 states: no fault");
  for (int seed = 0; seed < 1500; ++seed) {
    const graphs::Graph graph =
        graphs::random_graph(seed, {.most_nodes = 25, .movers = 1 + seed % 3, .acyclic = true});
    graphs::Graph alone = graph;
    for (graphs::Node& node : alone) node.mover = graphs::Mover::player;
    const Exact game{{{{&graph}}}, naive::scores_without_cycles(graph), naive::cost_to_win(alone)};
    const auto report = check_rules(game, 0, {.max_states = seed % 20});
    INFO(fmt::format("seed {}: {}", seed, report));
    REQUIRE(report);
    REQUIRE(check_rules(graphs::Mirrored{{&alone}}, {}, {.max_states = seed % 40}));
  }
}

namespace {

struct Misspelt : Walk {
  static bool opponents_turn(State s) { return s.place % 2 == 1; }
  static bool is_won(State s) { return won(s); }  // no suspect, since the hook is there too
};

struct Misdeclared : Walk {
  static constexpr bool thread_safe = true;
  static constexpr int undo = 1;
  static bool passing(State /*s*/) { return false; }
  static double guess(State /*s*/) { return 0; }
  static int goal(int /*which*/) { return 0; }
  static void moves_back(State /*s*/) {}
  static int picture(State /*s*/) { return 0; }
  static std::string move_name(Move /*move*/) { return ""; }
};

/// Data may have any name.
struct WithData : Walk {
  int goal = 0, guess = 0, passing = 0;
  std::string picture;
};

}  // namespace

TEST_CASE("check_rules lists the hooks, and flags a likely misspelling") {
  CHECK(check_rules(Sound{}, {}).hooks == std::vector<std::string>{"won", "key", "resources",
                                                                   "gain", "min_cost", "max_gain",
                                                                   "state_bits"});
  CHECK_CONTAINS(fmt::to_string(check_rules(Misspelt{}, {})),
                 "a hook may be misspelt\nopponents_turn is no hook: did you mean "
                 "opponent_turn?\nThe hooks found are [won, gain]");
}

TEST_CASE("check_rules flags a newer hook with a wrong signature") {
  const auto report = check_rules(Misdeclared{}, {});
  std::string members;
  for (const Misspelling& one : report.misspellings)
    members += one.member.substr(0, one.member.find(',')) + " ";
  CHECK(members == "passing guess undo goal moves_back picture move_name thread_safe ");
  CHECK(report);
  CHECK_CONTAINS(fmt::to_string(report),
                 "passing, as declared, is no hook: did you mean bool passing(");
  CHECK(check_rules(WithData{}, {}).misspellings.empty());
}

namespace {

/// A ring that is far too long to check whole, with the goal opposite the start.
struct Ring {
  using State = int;
  using Move = int;
  static constexpr auto undo = Undo::by_moves;
  int size = 100'000;
  int step_back = 1;
  int won_at = 0;

  void moves(int place, auto&& play) const {
    for (const int step : {1, -step_back}) play(step, (place + step + size) % size);
  }
  bool won(int place) const { return place == won_at; }
  static int goal() { return 0; }
};

struct RingWithTables : Ring {
  DistanceTable<Ring> first, second;
  std::int64_t min_cost(int place) const {
    return sum_of(first.min_cost(place % 10), second.min_cost(place % 4));
  }
};

}  // namespace

TEST_CASE("check_rules refutes a wrong way back, a wrong goal, and tables that must not be added") {
  const auto check = [](const auto& game) {
    return check_rules(game, 50'000, {.max_states = 200});
  };
  CHECK(check(Ring{}));
  CHECK(check(Ring{.step_back = 2}).violations.at(0).law == Law::undo);
  CHECK_CONTAINS(check(Ring{.won_at = 3}).violations.at(0).message, "won() and goal()");

  const auto tens = distance_table_from_goal(Ring{10});
  CHECK(check(RingWithTables{{}, tens, {}}));
  const auto report = check(RingWithTables{{}, tens, distance_table_from_goal(Ring{4})});
  CHECK(report.violations.at(0).law == Law::bound);
  CHECK_CONTAINS(fmt::format("{}", report), "min_cost() is 2, but a win costs 1, starting from 1");
}

namespace {

/// A coin is tossed until it shows heads, which takes two tosses on average.
struct Tosses {
  using State = bool;
  using Move = bool;
  double claim;

  static void moves(bool /*heads*/, auto&& play) {
    for (const bool heads : {false, true}) play(heads, heads);
  }
  static bool chance_turn(bool /*heads*/) { return true; }
  static bool won(bool heads) { return heads; }
  double min_expected_cost(bool /*heads*/) const { return claim; }
};

}  // namespace

TEST_CASE("check_rules refutes a bound on the expected cost") {
  CHECK(check_rules(Tosses{2}, false));
  CHECK_CONTAINS(check_rules(Tosses{2.01}, false).violations.at(0).message,
                 "min_expected_cost() is 2.01");
}

namespace {

/// Whoever tosses heads first wins. The second player's coin may have two of them.
struct Race {
  struct State {
    bool second = false, heads = false;
  };
  using Move = bool;
  bool is_rigged;

  void moves(State s, auto&& play) const {
    play(true, State{s.second, true});
    if (!is_rigged || !s.second) play(false, State{!s.second});
  }
  static bool chance_turn(State /*s*/) { return true; }
  static bool won(State s) { return s.heads && !s.second; }
  static bool lost(State s) { return s.heads && s.second; }
  static State sides_swapped(State s) { return State{!s.second, s.heads}; }
};

}  // namespace

TEST_CASE("check_rules refutes sides that are not alike") {
  CHECK(check_rules(Race{false}, {}));
  CHECK(check_rules(Race{true}, {}).violations.at(0).law == Law::sides);
}
