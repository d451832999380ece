// The memo on several threads against one, and that against the same game without `thread_safe`.

#include <atomic>
#include <cmath>
#include <vector>

#include <winline/io/saved.hpp>
#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/generated.hpp"
#include "support/graphs.hpp"
#include "support/scaled.hpp"
#include "support/shell.hpp"

namespace shared_memo_tests {

using namespace winline;
using generated::noise;

/// Play goes down a river of nodes, and in one game of four it can flow back. A node has three
/// copies, which list its moves in different orders.
struct River {
  struct State {
    int node = 0, copy = 0;
  };
  using Move = int;
  int seed;
  int nodes = 1500 + seed % 7 * 300;

  void moves(State s, auto&& play) const {
    for (int i = 0; i < 4; ++i) {
      const int way = (i + s.copy) % 4;
      const bool flows_back =
          seed % 4 == 3 && s.node > 9 && noise(seed, s.node, 900) == 0 && way == 0;
      const int step = flows_back ? -5 : 1 + noise(seed + 1, s.node * 4 + way, way == 0 ? 2 : 90);
      play(way, State{std::min(s.node + step, nodes + 9), (s.copy + way) % 3});
    }
  }
  bool won(State s) const { return s.node >= nodes && s.node % 2 == 0; }
  bool lost(State s) const { return s.node >= nodes; }
  int cost(State from, int way, State /*to*/) const {
    return noise(seed + 2, from.node * 4 + way, 3);
  }
  std::int64_t gain(State from, int way, State to) const {
    return (cost(from, way, to) - 1) * (seed % 5 == 0 && from.node < 200 ? 3'000'000'000 : 1);
  }
  static int key(State s) { return s.node; }
};

struct Duel : River {
  bool opponent_turn(State s) const { return noise(seed + 3, s.node, 3) == 0; }
};

struct Gamble : Duel {
  bool chance_turn(State s) const { return noise(seed + 4, s.node, 2) == 0; }
  static double odds(State /*from*/, int way, State /*to*/) { return 0.1 * (way + 1); }
};

struct Fleeting : Gamble {
  static bool passing(State s) { return s.node % 4 == 1; }
};

template <class G>
struct Indexed : G {
  int key_count() const { return this->nodes + 10; }
};

template <class G>
struct Safe : G {
  static constexpr ThreadSafe thread_safe{};
};

double number_of(double value) { return value; }
double number_of(std::int64_t value) { return double(value); }
double number_of(const Ending& ending) {
  return 1e6 * int(ending.outcome) + double(ending.distance);
}
double number_of(const Ways<std::int64_t>& ways) { return double(ways.count) + int(ways.amount); }

/// `make(game)` gives a solver.
template <class G>
void compare(const G& game, auto make, int& shared) {
  const int seed = game.seed;
  const Options many{.threads = 2 + seed % 3};
  auto plain = make(game);
  auto one = make(Safe<G>{game});
  auto several = make(Safe<G>{game});
  if (seed % 3 == 1)
    several.solve({}, {.max_states = noise(seed, 1, 3000), .threads = 1 + seed % 2});
  if (seed % 6 == 2) several.solve({}, {.max_memory = noise(seed, 2, 400'000), .threads = 2});
  // Huge gains that cancel on a loop may be beyond the precision of doubles.
  if (!plain.solve({}, {.max_states = 1'000'000}).finished()) return;
  const auto alone = one.solve({});
  const auto together = several.solve({}, many);
  shared += int{together.stats.threads > 1};
  REQUIRE(together.finished());
  const bool is_fresh = seed % 3 == 0;
  if (is_fresh || seed % 4 != 3)
    REQUIRE(graphs::moves_of(together.line) == graphs::moves_of(alone.line));
  if (is_fresh && !detail::HasPassing<G>) REQUIRE(together.stats.states == alone.stats.states);
  if (seed % 32 == 0) {
    const Shell shell;
    save_table(shell.path_of("river"), several, {}, "river");
    several = load_table<decltype(several)>(shell.path_of("river"), {game}, {}, "river");
  }
  for (int node = seed % 16; node < game.nodes; node += 16) {
    const auto truth = plain.value({node});
    if (!truth || (detail::HasPassing<G> && node % 4 == 1)) continue;
    // An endless gain may have decided a score first.
    const bool may_be_unsolved = seed % 4 == 3 && requires { together.score; };
    if (may_be_unsolved && !(one.value({node}) && several.value({node}))) continue;
    const double value = number_of(several.value({node}).value());
    if (std::isnan(value)) {
      REQUIRE(std::isnan(number_of(*truth)));
      continue;
    }
    REQUIRE((value == number_of(*truth) || std::abs(value - number_of(*truth)) < 1e-4));
    if (!is_fresh && seed % 4 == 3) continue;  // a loop may have been entered elsewhere
    REQUIRE(value == number_of(one.value({node}).value()));
    const auto move_of = [&](auto& solver) {
      const auto step = solver.best_move({node, 1});
      return step ? step->move : -1;
    };
    REQUIRE(move_of(several) == move_of(one));
  }
}

TEST_CASE("the memo gives the same bits and moves on any number of threads", "[threads][long]") {
  const auto scores = [](const auto& game) { return ScoreSolver(game); };
  const auto outcomes = [](const auto& game) { return OutcomeSolver(game); };
  const auto gains = [](const auto& game) { return ExpectedGainSolver(game); };
  int shared = 0;
  std::vector<int> all_seeds{428,
                             2911};  // which share out half a batch, and renumber a pinned state
  for (const int seed : seeds(400)) all_seeds.push_back(seed);
  for (const int seed : all_seeds) {
    CAPTURE(seed);
    const Gamble gamble{{{seed}}};
    const Duel duel{{seed}};
    const int kind = noise(seed, 0, 7);
    if (kind == 0) compare(duel, scores, shared);
    if (kind == 1) compare(Indexed<Duel>{duel}, scores, shared);
    if (kind == 2) compare(duel, outcomes, shared);
    if (kind == 3) compare(Indexed<Duel>{duel}, outcomes, shared);
    if (kind == 4) compare(River{seed}, [](const auto& game) { return CountSolver(game); }, shared);
    if (kind == 5) compare(gamble, gains, shared);
    if (kind == 6) compare(Fleeting{gamble}, gains, shared);
  }
  CHECK(shared > scaled(100));
}

/// Asks for a stop, or throws, at some call of its rules.
struct Cut : Safe<Gamble> {
  std::atomic<int>* calls_left;
  std::atomic<bool>* stop;

  void moves(State s, auto&& play) const {
    if (--*calls_left == 0) stop != nullptr ? void(*stop = true) : throw std::domain_error("cut");
    Gamble::moves(s, play);
  }
};

TEST_CASE("threads leave true bounds and a sound solver after a stop or an exception",
          "[threads]") {
  int informed = 0;
  for (int seed = 0; seed < scaled(60); ++seed) {
    CAPTURE(seed);
    const Gamble gamble{{{4 * seed, 4000}}};
    const double truth = win_chance(Safe<Gamble>{gamble}, {}).chance;
    std::atomic<int> calls_left = 1 + noise(seed, 0, 2500);
    std::atomic<bool> stop = false;
    ChanceSolver solver(Cut{{gamble}, &calls_left, seed % 2 == 0 ? &stop : nullptr});
    const Options options{.threads = 3, .stop = &stop};
    if (seed % 2 == 0) {
      const auto cut = solver.solve({}, options);
      REQUIRE((cut.lower <= truth && truth <= cut.upper));
    } else {
      REQUIRE_THROWS_AS(solver.solve({}, options), std::domain_error);
    }
    const auto cramped = win_chance(Safe<Gamble>{gamble}, {}, {.max_states = 3000, .threads = 2});
    REQUIRE(cramped.stats.states <= 3000);
    REQUIRE((cramped.lower <= truth && truth <= cramped.upper));
    informed +=
        int{!best_score(Safe<River>{gamble}, {}, {.max_states = 3000, .threads = 2}).line.empty()};
    REQUIRE(solver.solve({}, {.threads = 2}).chance == truth);
  }
  CHECK(informed == scaled(60));
}

struct Endless {
  static constexpr ThreadSafe thread_safe{};
  using State = std::int64_t;
  using Move = int;
  static void moves(State n, auto&& play) { play(0, n + 1); }
  static int gain(State /*from*/, Move /*move*/, State /*to*/) { return 1; }
};

TEST_CASE("threads keep to max_states in a game that never ends", "[threads]") {
  CHECK(best_score(Endless{}, 0, {.max_states = 5000, .threads = 2}).limit == Limit::states);
}

}  // namespace shared_memo_tests
