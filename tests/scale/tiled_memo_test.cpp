// The memo in its tiles, on games that hide a small random graph among thousands of states.

#include <cmath>

#include <winline/io/saved.hpp>
#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/generated.hpp"
#include "support/naive.hpp"
#include "support/scaled.hpp"
#include "support/shell.hpp"

namespace tiled_memo_tests {

using namespace winline;
using namespace graphs;
using generated::noise;

/// Some nodes lie behind a lattice that the player crosses for nothing, so the values are the
/// graph's. Each lattice has a range and a spacing of its own, and cycles lead through them.
struct Detours {
  struct State {
    std::int16_t node = 0;
    bool has_arrived = true;
    int x = 0, y = 0;
  };
  using Move = int;
  using ChanceIsAnOpponent = void;
  Gamble graph;
  int seed;

  int side(int node) const { return noise(seed, node, 2) * (12 + noise(seed + 1, node, 40)); }
  int spacing(int node) const { return std::array{1, 1, -1, 3, 4099}[noise(seed + 2, node, 5)]; }
  State before(int node) const {
    const int far = side(node) * spacing(node);
    return {std::int16_t(node), far == 0, far, far};
  }

  void moves(const State& s, auto&& play) const {
    if (s.has_arrived)
      return graph.moves(s.node, [&](int move, int to) { play(move, before(to)); });
    const int step = spacing(s.node);
    if (s.x != 0) play(-1, State{s.node, s.x == step && s.y == 0, s.x - step, s.y});
    if (s.y != 0) play(-2, State{s.node, s.x == 0 && s.y == step, s.x, s.y - step});
  }
  bool won(const State& s) const { return s.has_arrived && graph.won(s.node); }
  bool lost(const State& s) const { return s.has_arrived && graph.lost(s.node); }
  bool opponent_turn(const State& s) const { return s.has_arrived && graph.opponent_turn(s.node); }
  int gain(const State& from, int move, const State& to) const {
    return move < 0 ? 0 : graph.gain(from.node, move, to.node);
  }
};
struct LuckyDetours : Detours {
  static constexpr ThreadSafe thread_safe{};
  bool chance_turn(const State& s) const { return s.has_arrived && graph.chance_turn(s.node); }
  double odds(const State& from, int move, const State& to) const {
    return graph.odds(from.node, move, to.node);
  }
};
/// A key that is too long for tiles.
struct HashedDetours : Detours {
  static std::array<std::int64_t, 5> key(const State& s) { return {s.node, s.x, s.y}; }
};

/// Asks again after a limit, on threads, or through a file.
template <class Solver, class G>
auto solved_the_hard_way(Solver& solver, const G& game) {
  const int seed = game.seed;
  if (seed % 3 == 1) solver.solve({}, {.max_states = noise(seed, 20, 4000)});
  if (seed % 7 == 2) solver.solve({}, {.max_memory = noise(seed, 21, 150'000)});
  if (seed % 64 == 4) {
    const Shell shell;
    save_table(shell.path_of("detours"), solver, {}, "detours");
    solver = load_table<Solver>(shell.path_of("detours"), game, {}, "detours");
  }
  return solver.solve({}, {.threads = seed % 8 == 0 ? 2 : 1});
}

TEST_CASE("values do not depend on the layout, the ranges or where cycles show", "[long]") {
  int large = 0;
  for (const int seed : seeds(600)) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, {.least_nodes = 5,
                                            .most_nodes = 7,
                                            .movers = 2 + seed % 2,
                                            .won_one_in = 12,
                                            .acyclic = seed % 5 == 0});
    const LuckyDetours game{{{{{&graph}}}, seed}};

    ScoreSolver scores(game);
    const auto score = solved_the_hard_way(scores, game);
    REQUIRE(score.score == naive::best_score(graph, 0, std::vector<int>(graph.size())));
    if (std::abs(score.score) != infinity)
      REQUIRE(replay(game, {}, score.line).gain == score.score);
    large += int{score.stats.states > 2048};

    WinSolver wins(game);
    const auto win = solved_the_hard_way(wins, game);
    REQUIRE((win.verdict == Verdict::win) == (naive::moves_to_win(graph)[0] != infinity));
    REQUIRE(replay(game, {}, win.line).won == (win.verdict == Verdict::win));

    if (seed % 2 == 1) {
      ChanceSolver chances(game);
      const auto chance = solved_the_hard_way(chances, game);
      REQUIRE(std::abs(chance.chance - win_chance(game.graph, 0).chance) < 1e-8);
      REQUIRE(replay(game, {}, chance.line).won == (chance.chance > 0));
    } else {
      const Detours& duel = game;
      OutcomeSolver outcomes(duel);
      const auto outcome = solved_the_hard_way(outcomes, duel);
      REQUIRE((outcome.outcome == Outcome::loss) == (naive::moves_to_loss(graph)[0] != infinity));
      REQUIRE(outcome.verdict == win.verdict);
      REQUIRE(moves_of(outcome.line) == moves_of(who_wins(HashedDetours{duel}, {}).line));
    }
  }
  CHECK(large > scaled(100));
}

/// Take 1 to 200 stones. A search goes 20,000 moves deep before it solves a state.
struct Pile {
  using State = int;
  using Move = int;
  static void moves(int stones, auto&& play) {
    for (int taken = 1; taken <= 200 && taken <= stones; ++taken) play(taken, stones - taken);
  }
  static int gain(int /*from*/, int taken, int /*to*/) { return taken % 7; }
};

TEST_CASE("a deep line with many moves a state keeps few of them") {
  const auto nimber = grundy_value(Pile{}, 20'000);
  CHECK(nimber.nimber == 20'000 % 201);
  CHECK(nimber.stats.memory < 4'000'000);
  const auto score = best_score(Pile{}, 20'000);
  CHECK(score.score == 20'000);
  CHECK(score.stats.memory < 4'000'000);
}

/// Rows of 1000 states, which spread out after `dense_rows`.
struct Rows {
  using State = std::pair<int, int>;
  using Move = int;
  int dense_rows;

  int step_in(int row) const { return row < dense_rows ? 1 : 65'537 + 2 * row; }
  void moves(State s, auto&& play) const {
    const auto [row, place] = s;
    if (place < 999 * step_in(row)) play(0, State{row, place + step_in(row)});
    if (place == 0 && row < 599) play(1, State{row + 1, 0});
  }
  static int gain(State /*from*/, int /*move*/, State /*to*/) { return 1; }
};

TEST_CASE("tiles are taken where they are well filled, and left when they are not") {
  const auto dense = best_score(Rows{600}, {});
  const auto sparse = best_score(Rows{0}, {});
  const auto turning = best_score(Rows{300}, {});
  for (const auto& result : {dense, sparse, turning}) CHECK(result.score == 599 + 999);
  CHECK(dense.stats.memory * 2 < sparse.stats.memory);
  CHECK(turning.stats.memory < sparse.stats.memory * 3);
}

}  // namespace tiled_memo_tests
