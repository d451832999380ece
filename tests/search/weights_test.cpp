// Outcomes that come with weights, against the same game with `odds`.

#include <cmath>
#include <sstream>

#include <winline/io/export.hpp>
#include <winline/modular.hpp>
#include <winline/search/equilibrium.hpp>
#include <winline/tools/check_rules.hpp>
#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/scaled.hpp"

namespace weights_tests {

using namespace winline;
using namespace graphs;

struct Weighted : Versus {
  double scale = 1;
  void moves(int node, auto&& play) const {
    for (int i = 0; i < std::ssize(at(node).edges); ++i) {
      const Edge& edge = at(node).edges[i];
      chance_turn(node) ? play(i, edge.to, scale * edge.odds) : play(i, edge.to);
    }
    if (chance_turn(node)) play(-1, -1, 0);
  }
  bool chance_turn(int node) const { return at(node).is_chance(); }
};

bool are_close(double a, double b) {
  return a == b || (std::isnan(a) && std::isnan(b)) || std::abs(a - b) < 1e-8 * (1 + std::abs(a));
}

TEST_CASE("weights of any size give what their odds give", "[long]") {
  for (const int seed : seeds(500)) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, {.movers = 3, .acyclic = seed % 3 == 0});
    const Gamble plain{{{&graph}}};
    const Weighted game{{{&graph}}, std::array{1.0, 0x1p40, 0x1p-60, 8.0}[seed % 4]};
    const auto chance = win_chance(game, 0);
    REQUIRE(are_close(chance.chance, win_chance(plain, 0).chance));
    REQUIRE(replay(game, 0, chance.line).legal);
    REQUIRE(are_close(expected_cost(game, 0).cost, expected_cost(plain, 0).cost));
    REQUIRE(are_close(expected_gain(game, 0).gain, expected_gain(plain, 0).gain));
    REQUIRE(find_win(game, 0).verdict == find_win(plain, 0).verdict);
  }
}

/// A coin that shows heads three times in four, unseen. The player then calls it.
struct Call {
  using State =
      int;  ///< 0 before the toss, 1 for heads, 2 for tails, 3 once right and 4 once wrong
  using Move = int;
  int heads = 3;
  void moves(int state, auto&& play) const {
    if (state == 0) {
      play(2, 2, 1), play(1, 1, heads);
    } else {
      for (const int side : {1, 2}) play(side, side == state ? 3 : 4);
    }
  }
  static bool chance_turn(int state) { return state == 0; }
  static bool won(int state) { return state == 3; }
  static bool lost(int state) { return state == 4; }
  static int gain(int from, int /*move*/, int to) { return int{from == 1 && to == 3}; }
};
struct BlindCall : Call {
  static int view(int /*state*/) { return 0; }
};

TEST_CASE("whatever reads odds reads weights") {
  const auto best = expected_gain(Call{}, 0);
  CHECK(best.gain == 0.75);
  CHECK(best.line.front().move == 1);  // the likelier
  CHECK(are_close(equilibrium(BlindCall{}, 0).gain, 0.75));
  CHECK(expected_cost<Modular<101>>(Call{}, 3).cost == 0);
  CHECK(check_rules(Call{}, 0).violations.empty());
  std::ostringstream json;
  write_json(json, Call{}, 0, best);
  CHECK(json.str().find(R"("odds":0.25)") != std::string::npos);
  CHECK_THROWS_AS(expected_gain(Call{-1}, 0), RulesError);
}

}  // namespace weights_tests
