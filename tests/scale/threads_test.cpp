// Several threads against one, which the other tests hold against the naive twins.

#include <atomic>
#include <set>
#include <thread>

#include <winline/search/deepening_win.hpp>
#include <winline/search/distance_table.hpp>
#include <winline/search/explore.hpp>
#include <winline/search/minimax_solver.hpp>
#include <winline/search/shortest_win.hpp>
#include <winline/search/threads.hpp>

#include "support/catch.hpp"
#include "support/generated.hpp"
#include "support/graphs.hpp"
#include "support/scaled.hpp"

namespace thread_tests {

using namespace winline;
using generated::noise;
using graphs::moves_of;

/// Tells whether the rules were ever asked by another thread than the test's.
struct Witness {
  void note() {
    if (std::this_thread::get_id() != home) has_seen_other = true;
  }
  std::thread::id home = std::this_thread::get_id();
  std::atomic<bool> has_seen_other = false;
};

TEST_CASE("dominance and limits on states give the counts of one thread", "[threads]") {
  for (int seed = 0; seed < 4 + scaled(30); ++seed) {
    CAPTURE(seed);
    const generated::Trek game{seed, 200 << seed % 4 * 2};
    for (const std::int64_t limit : {infinity, std::int64_t{997} * seed}) {
      const Options many{.max_states = limit, .threads = 2 + seed % 3};
      const auto one = shortest_win(game, {}, {.max_states = limit});
      const auto several = shortest_win(game, {}, many);
      REQUIRE(several.verdict == one.verdict);
      REQUIRE(moves_of(several.line) == moves_of(one.line));
      REQUIRE(several.stats.states == one.stats.states);
      REQUIRE(several.bound == one.bound);
      if (limit == infinity) continue;
      const generated::Trek small{seed, 1000};
      const auto census = explore(small, {}, {.max_states = limit});
      const auto shared = explore(small, {}, many);
      REQUIRE(shared.by_depth == census.by_depth);
      REQUIRE(shared.wins == census.wins);
    }
  }
}

/// A tree with costs of 1 and 2. Wins and faults are scattered over it.
struct Thicket {
  using State = std::int64_t;
  using Move = int;
  static constexpr ThreadSafe thread_safe{};
  int seed, wins_one_in, faults_one_in;
  Witness* witness;

  void moves(State node, auto&& play) const {
    witness->note();
    if (noise(seed + 1, node, faults_one_in) == 0) throw std::domain_error(std::to_string(node));
    for (int way = 0; way < 3 + noise(seed, node, 2); ++way) play(way, node * 4 + way);
  }
  static int cost(State /*from*/, int way, State /*to*/) { return 1 + way / 2; }
  bool won(State node) const { return node > 1 << 20 && noise(seed + 2, node, wins_one_in) == 0; }
};

TEST_CASE("deepening_win on threads meets the win or the exception that one meets", "[threads]") {
  Witness witness;
  std::set<bool> endings;
  for (int seed = 0; seed < 4 + scaled(20); ++seed) {
    CAPTURE(seed);
    const Thicket game{seed, seed % 2 == 0 ? 20'000 : 2000, 60'000, &witness};
    const auto ending = [&](int threads) {
      std::vector<int> moves;
      std::string fault = message_of<std::domain_error>(
          [&] { moves = moves_of(deepening_win(game, 1, {.threads = threads}).line); });
      return std::pair(moves, fault);
    };
    const auto expected = ending(1);
    REQUIRE((ending(2 + seed % 3) == expected));
    endings.insert(expected.first.empty());
  }
  CHECK(endings.size() == 2);
  CHECK(witness.has_seen_other);
}

/// Two players cross a field, row by row. A state is large, so that deep frames are folded.
struct Crossing {
  struct State {
    int row = 0, column = 0;
    std::array<int, 3> ballast{};
  };
  using Move = int;
  static constexpr ThreadSafe thread_safe{};
  int seed, rows, columns;
  Witness* witness;
  bool loops = false;

  void moves(const State& s, auto&& play) const {
    witness->note();
    const std::int64_t cell = std::int64_t{s.row} * columns + s.column;
    for (int way = 0; way < 5 && s.row < rows; ++way) {
      const bool turns_back = loops && s.row > 8 && way == 4 && s.column % 16 == 0;
      play(way, State{s.row + (turns_back ? -1 : 1), noise(seed, cell * 5 + way, columns)});
    }
  }
  int gain(const State& /*from*/, int /*way*/, const State& to) const {
    return to.row == rows ? noise(seed + 1, to.column, 41) - 20 : 0;
  }
  static bool opponent_turn(const State& s) { return s.row % 2 == 1; }
};

TEST_CASE("minimax on threads gives the score and the line of one", "[threads]") {
  Witness witness;
  for (int seed = 0; seed < 4 + scaled(12); ++seed) {
    CAPTURE(seed);
    const bool is_deep = seed % 4 == 3;
    const Crossing game{seed, is_deep ? 300 : 16, is_deep ? 40 : 1500, &witness, seed % 8 == 2};
    const Options options{.max_memory = seed % 4 == 1 ? 2'000'000 : infinity,
                          .threads = 2 + seed % 3};
    const auto one = or_throw(minimax(game, {}));
    const auto several = or_throw(minimax(game, {}, options));
    REQUIRE(several.score == one.score);
    REQUIRE(moves_of(several.line) == moves_of(one.line));
    MinimaxSolver solver(game);
    REQUIRE(solver.evaluate({}, options).score == one.score);
    REQUIRE(solver.evaluate(one.line.at(0).state, options).score == one.score);
  }
  CHECK(witness.has_seen_other);
}

struct UnsafeCrossing {
  using State = Crossing::State;
  using Move = int;
  Crossing safe;

  void moves(const State& s, auto&& play) const { safe.moves(s, play); }
  int gain(const State& from, int way, const State& to) const { return safe.gain(from, way, to); }
};

TEST_CASE("minimax uses threads only for a game that allows it, and counts them", "[threads]") {
  Witness witness;
  const Crossing game{0, 16, 1500, &witness};
  CHECK(minimax(UnsafeCrossing{game}, {}, {.threads = 3}).stats.threads == 1);
  CHECK(!witness.has_seen_other);
  CHECK(minimax(game, {}, {.threads = 3}).stats.threads == 3);
}

/// Each bit can be flipped, some of them for free.
struct Switches {
  using State = unsigned;
  using Move = int;
  static constexpr auto undo = Undo::by_moves;
  static constexpr ThreadSafe thread_safe{};
  static constexpr int bits = 14;
  Witness* witness;

  void moves(State s, auto&& play) const {
    witness->note();
    for (int bit = 0; bit < bits; ++bit) play(bit, s ^ 1U << bit);
  }
  static int cost(State from, int /*bit*/, State to) { return noise(0, from + to, 8) / 2; }
  static State goal() { return 0; }
  static bool won(State s) { return s == 0; }
};

struct IndexedSwitches : Switches {
  static constexpr int state_bits = bits;
  int scale = 1;
  int cost(State from, int bit, State to) const { return scale * Switches::cost(from, bit, to); }
};

TEST_CASE("a table of distances that threads build is that of one", "[threads]") {
  Witness witness;
  const auto one = distance_table_from_goal(Switches{&witness});
  const auto check = [&](const auto& game, int scale) {
    const auto several = distance_table_from_goal(game, {.threads = 3});
    const auto cut = distance_table_from_goal(game, {.max_states = 15'000, .threads = 2});
    CHECK(several.stats.states == 1 << Switches::bits);
    CHECK(cut.stats.states == 15'000);
    int wrong = 0;
    for (unsigned s = 0; s < 1 << Switches::bits; ++s) {
      const std::int64_t distance = scale * one.min_cost(s);
      wrong += int{several.min_cost(s) != distance || cut.min_cost(s) > distance};
    }
    CHECK(wrong == 0);
  };
  check(Switches{&witness}, 1);
  for (const int scale : {1, 200}) check(IndexedSwitches{{&witness}, scale}, scale);
  CHECK(witness.has_seen_other);
}

TEST_CASE("depth-first searches on threads keep to their limits", "[threads]") {
  Witness witness;
  const auto check = [&](auto search) {
    const auto capped = search(Options{.max_states = 40'000, .threads = 2});
    CHECK(capped.limit == Limit::states);
    CHECK(capped.stats.expanded < 60'000);
    CHECK(search(Options{.max_memory = 1000, .threads = 2}).limit == Limit::memory);

    std::atomic<bool> stop = false;
    Witness shown;
    const auto progress = [&](const Stats& stats) {
      shown.note();
      stop = stats.expanded > 40'000;
    };
    CHECK(search(Options{.threads = 3, .stop = &stop, .progress = progress}).limit == Limit::stop);
    CHECK(!shown.has_seen_other);
  };
  check([&](const Options& options) {
    return deepening_win(Thicket{0, INT32_MAX, INT32_MAX, &witness}, 1, options);
  });
  check([&](const Options& options) {
    return minimax(Crossing{0, 60, 1 << 30, &witness}, {}, options);
  });
}

}  // namespace thread_tests
