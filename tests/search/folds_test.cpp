// A depth-first search folds its deep frames only if states are large. So one game, with states of
// both sizes, is its own twin.

#include <array>
#include <atomic>

#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/limits.hpp"
#include "support/scaled.hpp"

namespace folds_tests {

using namespace winline;
using namespace graphs;

struct Bulky {
  struct State {
    int node = 0;
    std::array<int, 24> ballast{};
  };
  using Move = int;
  Gamble small;

  void moves(const State& s, auto&& play) const {
    small.moves(s.node, [&](int move, int to) { play(move, State{to}); });
  }
  bool won(const State& s) const { return small.won(s.node); }
  bool lost(const State& s) const { return small.lost(s.node); }
  int gain(const State& from, int move, const State& to) const {
    return small.gain(from.node, move, to.node);
  }
  static int key(const State& s) { return s.node; }
};

struct BulkyGamble : Bulky {
  using ChanceIsAnOpponent = void;

  bool opponent_turn(const State& s) const { return small.opponent_turn(s.node); }
  bool chance_turn(const State& s) const { return small.chance_turn(s.node); }
  double odds(const State& from, int move, const State& to) const {
    return small.odds(from.node, move, to.node);
  }
  int key_count() const { return 20 * int(small.graph->size()); }  // turns into an array on the way
};

/// Long and narrow: each node leads a few ahead, or with `loops` now and then back.
Graph deep_graph(int seed, int movers, bool loops) {
  constexpr int size = 3000;
  Random random(seed);
  Graph graph(size + 9, Node{.lost = true});
  for (int node = 0; node < size; ++node) {
    graph[node] = {Mover(random.between(0, 3 * movers) / 3 % movers)};
    const int count = random.between(1, 6);
    for (int move = 0; move < count; ++move) {
      const int step = loops && move > 0 && random.between(0, 50) == 0 ? -3 : random.between(1, 4);
      graph[node].edges.push_back(
          {std::max(node + step, 0), 1, random.between(-3, 0), 1.0 / count});
    }
  }
  graph[random.between(1, size + 3)] = {.won = true};
  return graph;
}

void require_same(const auto& folded, const auto& plain) {
  REQUIRE(folded.limit == plain.limit);
  REQUIRE(moves_of(folded.line) == moves_of(plain.line));
}

TEST_CASE("folding changes no answer and no line") {
  for (int seed = 0; seed < 6 + scaled(9); ++seed) {
    CAPTURE(seed);
    const Graph graph = deep_graph(seed, 1 + seed % 3, seed % 2 == 1);
    const Gamble plain{{{&graph}}};
    const BulkyGamble bulky{{plain}};
    require_same(find_win(bulky, {}), find_win(plain, 0));
    require_same(win_chance(bulky, {}), win_chance(plain, 0));
    REQUIRE(win_chance(bulky, {}).chance == win_chance(plain, 0).chance);
    for (const Limits& options : {Limits{}, Limits{.max_states = 2000 + 60 * seed}}) {
      const auto folded = best_score(bulky, {}, options);
      const auto twin = best_score(plain, 0, options);
      require_same(folded, twin);
      REQUIRE((folded.score == twin.score && folded.bound == twin.bound));
      REQUIRE(win_chance(bulky, {}, options).lower == win_chance(plain, 0, options).lower);
    }
  }
}

struct BulkyPuzzle : Bulky {
  int cost(const State& from, int move, const State& to) const {
    return small.cost(from.node, move, to.node);
  }
};

TEST_CASE("deepening_win comes back to its folded frames", "[long]") {
  for (const int seed : seeds(6)) {
    CAPTURE(seed);
    // A deep tree, whose few moves that cost anything make it take several passes.
    constexpr int size = 3000;
    Random random(seed);
    Graph tree(size);
    for (int node = 1; node < size; ++node) {
      auto& edges = tree[std::max(node - random.between(1, 3), 0)].edges;
      edges.insert(edges.begin() + random.between(0, int(edges.size())),
                   {node, int{random.between(0, 500) == 0}, 0, 1});
    }
    tree[random.between(size / 2, size - 1)].won = seed % 4 != 0;
    const auto folded = deepening_win(BulkyPuzzle{{Gamble{{{&tree}}}}}, {});
    const auto plain = deepening_win(Solo{&tree}, 0);
    require_same(folded, plain);
    REQUIRE(folded.cost == plain.cost);
    REQUIRE(stats_of(folded).expanded == stats_of(plain).expanded);
  }
}

/// A corridor with `doors` side rooms at each place, which are tried before and after the way on.
struct Gallery {
  using State = Bulky::State;
  using Move = int;
  int doors;
  static constexpr int length = 4000;

  void moves(const State& s, auto&& play) const {
    for (int door = 0; door <= doors && s.node >= 0; ++door)
      play(door, State{door == s.node % doors ? s.node + 1 : -1 - door});
  }
  static bool won(const State& s) { return s.node == length; }
  static int min_cost(const State& s) { return s.node < 0 ? 0 : length - s.node; }
  static int gain(const State& from, int door, const State& to) {
    return to.node < 0 && from.node == 100 && door == 30 ? 2 * length : 1;
  }
  static int key(const State& s) { return s.node; }
};

TEST_CASE("a deep search keeps a few states a level, and finds its way back", "[tuned]") {
  const Gallery game{30};
  const auto all_successors = std::int64_t(sizeof(Gallery::State)) * 31 * Gallery::length;
  const auto require_lean = [&](const auto& result, std::size_t moves) {
    REQUIRE(result.line.size() == moves);
    if (detail::is_tuned)
      CHECK(stats_of(result).memory < all_successors / 4);  // a bundle never folds
  };
  require_lean(find_win(game, {}), Gallery::length);
  require_lean(deepening_win(game, {}), Gallery::length);
  require_lean(best_score(game, {}), 101);
  // Alpha-beta search keeps all successors, but leaves most of a long line to the memo.
  const auto pruned = minimax(game, {});
  CHECK(pruned.line.size() == 101);
  CHECK(stats_of(pruned).memory < all_successors / 2);
}

struct InterruptedGallery : Gallery {
  std::atomic<bool>* stop;
  int* late_calls;
  void moves(const State& s, auto&& play) const {
    *late_calls += int{*stop};
    if (s.node == length / 2) *stop = true;
    Gallery::moves(s, play);
  }
};

TEST_CASE("after a stop request, deep frames stay folded", "[tuned]") {
  std::atomic<bool> stop = false;
  int late_calls = 0;
  const auto result =
      best_score(InterruptedGallery{{30}, &stop, &late_calls}, {}, Limits{.stop = &stop});
  CHECK(result.limit == Limit::stop);
  CHECK(late_calls < 600);
  // Without folds, the best line so far is too long to be rebuilt after the request.
  if (detail::is_tuned) CHECK(replay(Gallery{30}, {}, result.line).gain == result.score);
}

}  // namespace folds_tests
