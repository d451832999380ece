// expected_cost with `min_expected_cost`, against the same game without it.

#include <cmath>

#include <winline/search/expected_cost.hpp>
#include <winline/search/expected_gain.hpp>
#include <winline/search/win_chance.hpp>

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
                                                      .most_edges = seed % 10 == 5 ? 24 : 4,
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

struct Hopeful : graphs::Gamble {
  const std::vector<double>* bounds;
  double max_expected_gain(int node) const { return (*bounds)[node]; }
};

TEST_CASE("a bound on the expected gain changes no answer", "[long]") {
  int pruned = 0;
  std::vector<int> all_seeds{6755, 15'758, 31'144, 183'533, 344'324};  // whose totals never settle
  for (const int seed : seeds(1500)) all_seeds.push_back(seed);
  for (const int seed : all_seeds) {
    CAPTURE(seed);
    const graphs::Graph graph = graphs::random_graph(seed, {.most_nodes = 16,
                                                            .most_edges = seed % 10 == 5 ? 24 : 3,
                                                            .movers = 3,
                                                            .won_one_in = 4,
                                                            .acyclic = seed % 3 == 0});
    const graphs::Gamble plain{{{&graph}}};
    winline::Random random(seed);
    winline::ExpectedGainSolver twin(plain);
    std::vector<double> gains;
    std::vector<double> bounds;
    for (int node = 0; node < std::ssize(graph); ++node) {
      const auto truth = twin.solve(node);
      gains.push_back(truth.gain);
      const std::array choices{truth.upper, truth.upper, truth.upper + 1, HUGE_VAL};
      bounds.push_back(choices.at(random.between(0, 3)));
    }
    winline::ExpectedGainSolver solver(Hopeful{plain, &bounds});
    for (const int start : {0, random.between(0, int(graph.size()) - 1)}) {
      const auto cut = solver.solve(start, {.max_states = random.between(1, 12)});
      REQUIRE(!(cut.upper < gains[start] - 1e-8));
      const auto result = solver.solve(start);
      REQUIRE(std::isnan(result.gain) == std::isnan(gains[start]));
      if (std::isnan(result.gain)) continue;
      REQUIRE((result.gain == gains[start] || std::abs(result.gain - gains[start]) < 1e-7));
      for (const graphs::Edge& edge : graph[start].edges) pruned += int{!solver.value(edge.to)};
    }
  }
  CHECK(pruned > scaled(300));
}

/// Walk along a line that never ends. The way home is to the left.
struct Wanderer {
  using State = int;
  using Move = int;
  static void moves(int place, auto&& play) { play(1, place + 1), play(-1, place - 1); }
  static bool won(int place) { return place == 0; }
  static double min_expected_cost(int /*place*/) { return 0; }
};

TEST_CASE("the bound 0 solves a game without end, and tells how far it got") {
  CHECK(winline::expected_cost(Wanderer{}, 40).cost == 40);
  const auto cut = winline::expected_cost(Wanderer{}, 4000, {.max_states = 500});
  CHECK((cut.lower > 10 && cut.lower < 4000));
}

/// Each side rolls a die, and rolls on and adds after each six. A tie has odds of 1/7.
struct Opposed {
  using State = std::pair<int, int>;  ///< the lead, and how many are done
  using Move = int;
  static void moves(State s, auto&& play) {
    for (int face = 6; face >= 1; --face)
      play(face, State{s.first + (s.second == 0 ? face : -face), s.second + int{face < 6}});
  }
  static bool chance_turn(State /*s*/) { return true; }
  static bool won(State s) { return s.second == 2 && s.first > 0; }
  static bool lost(State s) { return s.second > 0 && s.first <= 0; }
};

TEST_CASE("dice that explode for ever get close bounds, also if the six comes first") {
  const auto result = winline::win_chance(Opposed{}, {}, {.max_states = 100'000});
  CHECK((result.lower <= 3.0 / 7 && 3.0 / 7 <= result.upper && result.upper - result.lower < 1e-6));
}

}  // namespace expected_bound_tests
