// win_chance, expected_gain and expected_cost on loops.

#include <cmath>

#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"
#include "support/policies.hpp"
#include "support/scaled.hpp"
#include "support/wild.hpp"

namespace loops_tests {

using namespace winline;
using namespace graphs;
using naive::Sum;
using numbers::Fraction;
using numbers::Modular;

/// All outcomes are equally likely.
struct Fair : Versus {
  bool chance_turn(int node) const { return at(node).mover == Mover::chance; }
};

Graph small_game(int seed) {
  Graph graph = random_graph(seed, {.most_nodes = 7, .movers = 3, .won_one_in = 5});
  for (Node& node : graph) {
    if (seed % 3 == 0 && node.mover == Mover::opponent) node.mover = Mover::chance;
    for (Edge& edge : node.edges) {
      edge.gain /= 1 + seed % 4;  // more loops on which nothing is gained or paid
      edge.cost /= 1 + seed % 4;
    }
  }
  return graph;
}

naive::Picks players_picks(const Graph& graph, const auto& result) {
  naive::Picks picks(graph.size(), -1);
  for (int node = 0; node < std::ssize(graph); ++node) {
    const auto step = result.best_move(node);
    if (step && graph[node].mover == Mover::player) picks[node] = step->move;
  }
  return picks;
}

TEST_CASE("in fractions, each search finds the best of all policies, and its moves earn that",
          "[long]") {
  int finite = 0;
  for (const int seed : seeds(600)) {
    CAPTURE(seed);
    const Graph graph = small_game(seed);
    const Fair game{{{&graph}}};
    const auto require_best = [&](Sum sum, const auto& result, int trend, Fraction value) {
      const naive::Policies<Fraction> all(graph, sum, [](const Edge&) { return Fraction(1); });
      if (!all.is_plain(0)) return;
      const auto best = all.value(0);
      REQUIRE(trend == (best.has_value() ? int{best.rises} - int{best.falls} : 2));
      REQUIRE(replay(game, 0, result.line).legal);
      if (trend != 0) return;
      REQUIRE((value == best.total));
      const auto earned = all.earned_by(players_picks(graph, result), 0);
      REQUIRE((earned.is_finite() && earned.total == value));
      ++finite;
    };
    const auto chance = win_chance<Fraction>(game, 0);
    require_best(Sum::wins, chance, 0, chance.chance);
    REQUIRE(replay(game, 0, chance.line).won == (chance.chance.top > 0));
    const auto cost = expected_cost<Fraction>(game, 0);
    require_best(Sum::costs, cost, cost.verdict == Verdict::win ? 0 : 1, cost.cost);
    REQUIRE(replay(game, 0, cost.line).won == (cost.verdict == Verdict::win));
    const auto gain = expected_gain<Fraction>(game, 0);
    require_best(Sum::gains, gain, std::array{0, 1, -1, 2}[std::size_t(gain.extent)], gain.gain);
  }
  CHECK(finite > scaled(1000));
}

/// Most gains are differences of heights, so that most loops are fair. Returns how many states have
/// a finite value.
int require_one_value(int seed) {
  CAPTURE(seed);
  Graph graph =
      random_graph(seed, {.least_nodes = 3, .most_nodes = 9, .movers = 3, .won_one_in = 9});
  Random random(seed);
  for (int from = 0; from < std::ssize(graph); ++from) {
    for (Edge& edge : graph[from].edges)
      edge.gain = edge.to % 3 - from % 3 + (random.between(0, 3) == 0 ? edge.gain / 2 : 0);
  }
  const Graph other = wild::shuffled(graph, random);
  ExpectedGainSolver<Fair, Fraction> exact(Fair{{{&other}}});
  for (int node = int(graph.size()); node-- > 0;) exact.solve(node);
  ExpectedGainSolver rounded(Fair{{{&graph}}});
  int valued = 0;
  for (int node = 0; node < std::ssize(graph); ++node) {
    const auto truth = exact.solve(node);
    const auto result = rounded.solve(node);
    CAPTURE(node, result.gain, truth.gain.top, truth.gain.bottom);
    REQUIRE(result.extent == truth.extent);
    if (truth.extent != Extent::finite) continue;
    const auto value = static_cast<long double>(truth.gain);
    REQUIRE((result.lower <= value && value <= result.upper));
    REQUIRE(result.upper - result.lower < 1e-9);
    ++valued;
  }
  return valued;
}

TEST_CASE("on fair loops, doubles and fractions agree, in any order of moves and questions",
          "[long]") {
  int valued = 0;
  for (const int seed : seeds(300)) valued += require_one_value(seed);
  CHECK(valued > scaled(600));
}

TEST_CASE("they also agree where a way out of a fair loop can turn into a loop that drifts") {
  for (const int seed : {847, 27'727, 41'832, 62'896, 131'351, 203'018, 255'907, 499'237, 574'318})
    require_one_value(seed);
}

TEST_CASE("modulo a prime, an answer is the fraction's, or else a division by zero is reported") {
  int refused = 0;
  for (int seed = 0; seed < 100 + scaled(1000); ++seed) {
    CAPTURE(seed);
    Graph graph = small_game(seed);
    for (Node& node : graph) node.mover = Mover::chance;
    const Fair game{{{&graph}}};
    const auto exact = expected_cost<Fraction>(game, 0);
    const Fraction chance = win_chance<Fraction>(game, 0).chance;
    using Small = Modular<7>;
    try {
      const auto small = expected_cost<Small>(game, 0);
      const Small odds = win_chance<Small>(game, 0).chance;
      REQUIRE(small.verdict == exact.verdict);
      if (exact.verdict == Verdict::win)
        REQUIRE((small.cost * Small(exact.cost.bottom)).value == Small(exact.cost.top).value);
      REQUIRE((odds * Small(chance.bottom)).value == Small(chance.top).value);
    } catch (const std::domain_error&) {
      ++refused;
    }
  }
  CHECK(refused > 0);
  CHECK(refused < 30 + scaled(300));
}

void require_near(const auto& result, double value, double truth) {
  CAPTURE(value, result.lower, result.upper);
  REQUIRE(result.limit == Limit::none);
  REQUIRE((result.lower <= truth && truth <= result.upper));
  REQUIRE(result.upper - result.lower <= 1e-9 * std::max(truth, 1.0));
  REQUIRE((result.lower <= value && value <= result.upper));
}

Node coin(std::vector<Edge> edges) { return {.mover = Mover::chance, .edges = std::move(edges)}; }

TEST_CASE("endless play is worth the limit of its total, if that has one") {
  const auto gain_in = [](const Graph& graph) { return expected_gain(Gamble{{{&graph}}}, 0); };
  const auto toss = [](int heads, int tails) {
    return coin({{0, 0, heads, 0.5}, {0, 0, tails, 0.5}});
  };
  CHECK(gain_in({toss(2, -1)}).gain == HUGE_VAL);
  CHECK(gain_in({toss(1, -2)}).extent == Extent::minus_infinite);
  CHECK(gain_in({toss(0, 0)}).gain == 0);
  const auto fair = gain_in({toss(1, -1)});
  CHECK(fair.extent == Extent::no_value);
  CHECK((std::isnan(fair.gain) && fair.lower == -HUGE_VAL && fair.upper == HUGE_VAL));

  const Node forever_up{.edges = {{1, 0, 1, 1}}};
  const Node forever_down{.edges = {{2, 0, -1, 1}}};
  CHECK(gain_in({coin({{1, 0, 0, 0.9}, {2, 0, 0, 0.1}}), forever_up, forever_down}).extent ==
        Extent::no_value);

  const Graph wait_or_pay{{.edges = {{1, 7, -5, 1}, {0, 0, 0, 1}}}, {.won = true}};
  CHECK(gain_in(wait_or_pay).gain == 0);
  CHECK(expected_cost(Gamble{{{&wait_or_pay}}}, 0).cost == 7);
  const Graph rising{toss(1, 0)};
  CHECK(expected_gain<Modular<7>>(Fair{{{&rising}}}, 0).extent == Extent::infinite);
}

TEST_CASE("a side that can leave a fair loop must, and if both can, the player must") {
  const auto require_gain = [](const Graph& graph, double gain) {
    const auto result = expected_gain(Gamble{{{&graph}}}, 0);
    require_near(result, result.gain, gain);
  };
  const auto opponent = [](std::vector<Edge> edges) {
    return Node{.mover = Mover::opponent, .edges = std::move(edges)};
  };
  const std::vector<Edge> bet_or_pay{{1, 0, 0, 1}, {2, 0, -3, 1}};
  for (const auto& [odds, prize] : {std::pair(0.5, 1), {1.0 / 3, 2}, {0.1, 9}, {1.0 / 37, 36}}) {
    for (const int sign : {-1, 1}) {
      const Node bet = coin({{0, 0, sign * prize, odds}, {0, 0, -sign, 1 - odds}});
      require_gain({{.edges = bet_or_pay}, bet, {}}, -3);
      require_gain({opponent(bet_or_pay), bet, {}}, -3);
    }
  }
  require_gain(
      {{.edges = {{1, 0, 1, 1}, {2, 0, -4, 1}}}, opponent({{0, 0, -1, 1}, {2, 0, 7, 1}}), {}}, -4);
  const Node endless_bet = coin({{1, 0, 1, 0.5}, {1, 0, -1, 0.5}});
  require_gain({{.edges = bet_or_pay}, endless_bet, {}}, -3);
  const Graph bet_or_ruin{{.edges = bet_or_pay}, endless_bet, {.edges = {{2, 0, -1, 1}}}};
  CHECK(expected_gain(Gamble{{{&bet_or_ruin}}}, 0).extent == Extent::no_value);
}

TEST_CASE("the error for bad odds gives the true numbers") {
  const auto complaint = [](double heads, double tails) {
    const Graph graph{coin({{1, 0, 0, heads}, {1, 0, 0, tails}}), {}};
    return message_of<RulesError>([&] { win_chance(Gamble{{{&graph}}}, 0); });
  };
  CHECK_CONTAINS(complaint(1, -2.5e-17), "one is -2.5e-17");
  CHECK_CONTAINS(complaint(0.5, 0.499998), "their sum is 0.999998");
}

TEST_CASE("a rare win that can be tried for ever beats a likely one, in any floating-point type") {
  const Graph graph{{.edges = {{1, 1, 0, 1}, {2, 1, 0, 1}}},
                    coin({{3, 1, 0, 0.75}, {4, 1, 0, 0.25}}),
                    coin({{3, 1, 0, 1e-17}, {0, 1, 0, 1}}),
                    {.won = true},
                    {}};
  const Gamble game{{{&graph}}};
  CHECK(win_chance(game, 0).lower == 1);
  CHECK(win_chance<float>(game, 0).chance == 1);
  CHECK(win_chance<long double>(game, 0).chance > 1 - 1e-15);
}

TEST_CASE("an outcome of odds 0 never happens") {
  const Graph graph{{.edges = {{1, 1, 0, 1}}}, coin({{2, 1, 5, 0}, {0, 1, 0, 1}}), {.won = true}};
  const Gamble game{{{&graph}}};
  CHECK(expected_gain(game, 0).gain == 0);
  CHECK(win_chance(game, 0).verdict == Verdict::no_win);
  CHECK(expected_cost(game, 0).verdict == Verdict::no_win);
}

/// A walk on a line or in a box, which wins on one side and loses on the others.
struct Box {
  using State = int;
  using Move = int;
  int side, dimensions;

  void moves(int cell, auto&& play) const {
    for (int axis = 0, stride = 1; axis < dimensions; ++axis, stride *= side + 1) {
      play(0, cell - stride);
      play(1, cell + stride);
    }
  }
  static bool chance_turn(int /*cell*/) { return true; }
  bool won(int cell) const { return cell % (side + 1) == side; }
  bool lost(int cell) const {
    for (int axis = 0; axis < dimensions; ++axis, cell /= side + 1) {
      if (cell % (side + 1) % side == 0) return true;
    }
    return false;
  }
};

/// Jumps about at random, which fills in under any order of elimination, and rarely ends.
struct Scramble {
  using State = int;
  using Move = int;
  double exit;

  static void moves(int node, auto&& play) {
    for (int move = 0; move < 4; ++move)
      play(move, int(detail::hash_of(4ULL * node + move + 1) >> 52));
    play(4, -1);
    play(5, -2);
  }
  double odds(int /*from*/, int move, int /*to*/) const {
    return move < 4 ? 0.25 - exit : move == 4 ? exit : 3 * exit;
  }
  static bool chance_turn(int /*node*/) { return true; }
  static bool won(int node) { return node == -1; }
  static bool lost(int node) { return node == -2; }
};

/// Any stake is as good as any other at even odds, so every move ties.
struct Gambler {
  using State = int;  ///< 4 times the money, plus the stake
  using Move = int;

  static void moves(int s, auto&& play) {
    for (int stake = 1; s % 4 == 0 && stake <= 3 && stake <= std::min(s / 4, 400 - s / 4); ++stake)
      play(stake, s + stake);
    for (int side = -1; s % 4 != 0 && side <= 1; side += 2)
      play(side, 4 * (s / 4 + side * (s % 4)));
  }
  static bool chance_turn(int s) { return s % 4 != 0; }
  static bool won(int s) { return s == 1600; }
};

/// Toss until there are `length` heads in a row.
struct Streak {
  using State = int;
  using Move = bool;
  int length;

  static void moves(int heads, auto&& play) {
    play(true, heads + 1);
    play(false, 0);
  }
  static bool chance_turn(int /*heads*/) { return true; }
  bool won(int heads) const { return heads == length; }
};

TEST_CASE("large components are solved by whichever method suits them", "[tuned]") {
  const auto require_chance = [](const auto& game, int start, double truth,
                                 const Options& options = {}) {
    const auto result = win_chance(game, start, options);
    require_near(result, result.chance, truth);
  };
  require_chance(Box{scaled(20'000), 1}, scaled(5000), 0.25);
  require_chance(Box{60, 2}, 30 * 61 + 30, 0.25);
  require_chance(Box{16, 3}, 8 * (17 * 17 + 17 + 1), 1.0 / 6, Limits{.max_memory = 5'000'000});
  require_chance(Scramble{1e-3}, 0, 0.25);
  require_chance(Scramble{1e-17}, 0, 0.25);
  require_chance(Gambler{}, 400, 0.25);
  require_chance(Streak{3000}, 0, 1);
}

TEST_CASE("an expectation may be as large as a double, and no larger") {
  const auto result = expected_cost(Streak{200}, 0);
  require_near(result, result.cost, 0x1p201);
  CHECK_THROWS_AS(expected_cost(Streak{3000}, 0), std::overflow_error);
}

TEST_CASE("the chance that play is over by each move adds up to the expected length") {
  const auto result = expected_cost<Fraction>(Streak{2}, 0);
  CHECK((result.chance_over_by(0, 4) ==
         std::vector{Fraction(0), Fraction(0), Fraction(1, 4), Fraction(3, 8), Fraction(1, 2)}));
  CHECK(result.chance_over_by(7, 4).empty());
  for (int seed = 0; seed < scaled(300); ++seed) {
    CAPTURE(seed);
    Graph graph = small_game(seed);
    for (Node& node : graph) {
      for (Edge& edge : node.edges) edge.cost = 1;
    }
    const auto turns = expected_cost(Gamble{{{&graph}}}, 0);
    if (turns.cost > 20) continue;
    double length = 0;
    for (const double over : turns.chance_over_by(0, 600)) length += 1 - over;
    REQUIRE(std::abs(length - turns.cost) < 1e-6);
  }
}

}  // namespace loops_tests
