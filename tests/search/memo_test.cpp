// The memo's other tables, against its plain one.

#include <cmath>

#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/limits.hpp"
#include "support/naive.hpp"
#include "support/scaled.hpp"

namespace memo_tests {

using namespace winline;
using namespace graphs;

/// The more keys to spare, the later the memo turns into an array.
template <class Rules>
struct Indexed : Rules {
  int spare = 0;
  std::int64_t scale = 1;
  int key_count() const { return int(this->graph->size()) + spare; }
  std::int64_t gain(int from, int move, int to) const {
    return scale * Rules::gain(from, move, to);
  }
};

struct Forgetful : Gamble {
  int lasting_one_in;
  bool passing(int node) const { return node % lasting_one_in != 1; }
};

TEST_CASE("a perfect index changes no answer and no line") {
  for (int seed = 0; seed < scaled(1200); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(
        seed,
        {.most_nodes = 80, .movers = 1 + seed % 3, .won_one_in = 15, .acyclic = seed % 2 == 0});
    const Gamble plain{{{&graph}}};
    const Indexed<Gamble> indexed{plain, seed % 50 * 100,
                                  seed % 4 == 0 ? std::int64_t{1} << 40 : 1};
    const auto require_same = [](const auto& fast, const auto& slow) {
      REQUIRE(stats_of(fast).states == stats_of(slow).states);
      REQUIRE(moves_of(fast.line) == moves_of(slow.line));
    };
    require_same(find_win(indexed, 0), find_win(plain, 0));
    const auto score = best_score(plain, 0);
    ScoreSolver solver(indexed);
    require_same(solver.solve(0), score);
    REQUIRE(solver.value(0) ==
            (std::abs(score.score) == infinity ? score.score : score.score * indexed.scale));
    const auto ways = count_wins(Indexed<Solo>{{&graph}, indexed.spare}, 0);
    REQUIRE(ways.count == count_wins(Solo{&graph}, 0).count);
    REQUIRE(win_chance(indexed, 0).chance == win_chance(plain, 0).chance);
  }
}

struct Stairs {
  using State = int;
  using Move = int;
  int keys;
  static void moves(int step, auto&& play) {
    for (int up = 1; up <= 2 && step + up < 1000; ++up) play(up, step + up);
    for (int stair = 1000 + 100 * step; step < 1000 && stair < 1100 + 100 * step; ++stair)
      play(0, stair);
  }
  static int gain(int /*from*/, int move, int /*to*/) { return move; }
  int key_count() const { return keys; }
};

TEST_CASE("the array is taken where it is small enough, and only there", "[tuned]") {
  CHECK(stats_of(best_score(Stairs{101'000}, 0)).memory * 10 <
        stats_of(best_score(Stairs{INT32_MAX}, 0)).memory * 9);
  CHECK(stats_of(best_score(Stairs{1 << 30}, 0)).memory < 20'000'000);
}

TEST_CASE("passing states change no answer, and still have values and best moves") {
  std::int64_t saved = 0;
  for (int seed = 0; seed < scaled(1500); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(
        seed, {.most_nodes = 25, .movers = 3, .won_one_in = 9, .acyclic = seed % 3 != 0});
    const Gamble plain{{{&graph}}};
    const Forgetful forgetful{plain, 2 + seed % 4};
    const auto kept = win_chance(plain, 0);
    ChanceSolver solver(forgetful);
    solver.solve(0, Limits{.max_states = seed % 9});
    const auto result = solver.solve(0);
    REQUIRE(std::abs(result.chance - kept.chance) < 1e-9);
    REQUIRE(replay(plain, 0, result.line).won == (kept.chance > 0));
    if (seed % 3 != 0) REQUIRE(moves_of(result.line) == moves_of(kept.line));
    saved += stats_of(kept).states - stats_of(result).states;

    Graph policy = graph;
    for (const naive::Visit& visit : naive::breadth_first(graph, false)) {
      REQUIRE(std::abs(result.value(visit.node).value() - kept.value(visit.node).value()) < 1e-9);
      Node& node = policy[visit.node];
      if (node.mover != Mover::player || node.over() || node.edges.empty()) continue;
      node.edges = {node.edges[result.best_move(visit.node).value().move]};
    }
    REQUIRE(win_chance(Gamble{{{&policy}}}, 0).chance >= kept.chance - 1e-9);
  }
  if (has_options) CHECK(saved > 0);
}

}  // namespace memo_tests
