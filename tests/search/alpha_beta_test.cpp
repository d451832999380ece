// The games on which one kind of search for two is hopeless, and its limits.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <thread>

#include <winline/replay.hpp>
#include <winline/search/choose_move.hpp>
#include <winline/search/minimax_solver.hpp>
#include <winline/search/prove_win.hpp>
#include <winline/search/quickest_win.hpp>

#include "support/catch.hpp"
#include "support/generated.hpp"

namespace alpha_beta_tests {

using namespace winline;
using generated::noise;

/// The sides take a coin from either end of a row.
struct Coins {
  struct State {
    int first, last;
    bool second = false;
  };
  using Move = int;

  static void moves(State s, auto&& play) {
    if (s.first <= s.last) play(noise(1, s.first, 100), {s.first + 1, s.last, !s.second});
    if (s.first < s.last) play(noise(1, s.last, 100), {s.first, s.last - 1, !s.second});
  }
  static bool opponent_turn(State s) { return s.second; }
  static int gain(State from, int coin, State /*to*/) { return from.second ? -coin : coin; }
};

TEST_CASE("where pruning does not pay, minimax does little more than best_score") {
  for (const int coins : {200, 600}) {
    const auto stored = best_score(Coins{}, {0, coins - 1});
    const auto pruned = minimax(Coins{}, {0, coins - 1});
    CHECK(pruned.score == stored.score);
    CHECK(2 * pruned.stats.expanded < 3 * stored.stats.expanded);
  }
}

TEST_CASE("best_move is not held to the memory of an earlier question") {
  MinimaxSolver solver(Coins{});
  const auto first = solver.solve({0, 29});
  CHECK(solver.solve({0, 299}, {.max_memory = 200}).limit == Limit::memory);
  CHECK(solver.best_move({0, 29}).value().move == first.line.at(0).move);
}

/// King and rook against king. A square is 16 times its rank, plus its file.
struct RookEnding {
  static constexpr int taken = -1;
  struct State {
    int king, rook, foe;
    bool black = false;
  };
  using Move = int;

  static bool is_on_board(int square) { return (square & 0x88) == 0; }
  static int distance(int a, int b) {
    return std::max(std::abs(a / 16 - b / 16), std::abs(a % 16 - b % 16));
  }
  static void rook_moves(State s, auto&& reach) {
    for (const int way : {1, -1, 16, -16}) {
      for (int to = s.rook + way; s.rook != taken && is_on_board(to) && to != s.king; to += way)
        reach(to);
    }
  }
  static bool is_check(State s) {
    bool check = false;
    rook_moves(s, [&](int to) { check = check || to == s.foe; });
    return check;
  }
  static void moves(State s, auto&& play) {
    for (const int way : {1, -1, 16, -16, 15, -15, 17, -17}) {
      const int to = (s.black ? s.foe : s.king) + way;
      if (!is_on_board(to) || distance(to, s.black ? s.king : s.foe) < 2) continue;
      const State fled{s.king, to == s.rook ? taken : s.rook, to};
      if (s.black && !is_check(fled)) play(to, fled);
      if (!s.black && to != s.rook) play(to, State{to, s.rook, s.foe, true});
    }
    if (!s.black) rook_moves(s, [&](int to) { play(128 + to, State{s.king, to, s.foe, true}); });
  }
  static bool opponent_turn(State s) { return s.black; }
  static bool won(State s) {
    bool can_move = !s.black || !is_check(s);
    if (!can_move) moves(s, [&](int /*move*/, State /*next*/) { can_move = true; });
    return !can_move;
  }
};

struct ScoredEnding : RookEnding {
  static int gain(State /*from*/, int /*move*/, State to) { return int{won(to)}; }
  static int max_gain(State /*s*/) { return 1; }
  static int min_gain(State /*s*/) { return 0; }
};

TEST_CASE("cycles do not keep a search from a short mate") {
  const RookEnding::State mate_in_two{0x52, 0x01, 0x70};
  const Options little{.max_states = 5000};
  CHECK(quickest_win(RookEnding{}, mate_in_two, little).line.size() == 3);
  MinimaxSolver solver(ScoredEnding{});
  const auto best = solver.solve(mate_in_two, little);
  CHECK((best.finished() && best.score == 1));
  CHECK(replay(ScoredEnding{}, mate_in_two, best.line).won);
  RookEnding::State now = mate_in_two;
  for (int move = 0; move < 3; ++move) now = solver.best_move(now).value().state;
  CHECK(RookEnding::won(now));
}

/// Two kings step either way round a huge ring. The first move goes on for ever without a repeat.
struct Ring {
  using State = std::array<int, 3>;  ///< the kings, and which is to move
  using Move = int;

  static void moves(State s, auto&& play) {
    for (const int step : {-1, 1}) {
      State next{s[0], s[1], 1 - s[2]};
      next[s[2]] = (s[s[2]] + step) & 0xFFFFF;
      play(step, next);
    }
  }
  static bool opponent_turn(State s) { return s[2] == 1; }
  static bool won(State s) { return s[0] == s[1] && s[2] == 1; }
  static bool lost(State s) { return s[0] == s[1] && s[2] == 0; }
  static int gain(State /*from*/, int /*move*/, State to) { return int{won(to)} - int{lost(to)}; }
  static int max_gain(State /*s*/) { return 1; }
  static int min_gain(State /*s*/) { return -1; }
};

TEST_CASE("a win in one has its line, though an earlier move cannot be refuted") {
  const auto best = minimax(Ring{}, {0, 1, 0}, {.max_states = 5000});
  CHECK((best.finished() && best.score == 1 && best.line.size() == 1));
}

TEST_CASE("choose_move does not give away the piece that it needs to win") {
  // White's king is far away, so most of the rook's checks lose it.
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    ChoiceSolver white(RookEnding{});
    for (const RookEnding::State start :
         {RookEnding::State{0x00, 0x35, 0x44}, {0x07, 0x53, 0x44}}) {
      const RookEnding::State next =
          white.solve(start, {.max_states = 50'000}, seed).line.at(0).state;
      CHECK(RookEnding::distance(next.rook, next.foe) > 1);
    }
  }
}

struct Detours {
  using State = int;
  using Move = int;

  static void moves(int place, auto&& play) {
    constexpr std::array<std::array<int, 3>, 5> roads{
        {{3, 1, 1}, {2, 1, 1}, {4, 5, 5}, {3, 4, 1}, {5, 0, 0}}};
    for (const int next : roads.at(place)) play(next, next);
  }
  static bool won(int place) { return place == 5; }
};

TEST_CASE("a solver that has proved a win brings it home with the least max_states") {
  ChoiceSolver solver(Detours{});
  int place = solver.solve(0, {.max_states = 292}).line.at(0).state;
  for (int move = 0; move < 2; ++move)
    place = solver.solve(place, {.max_states = 1}).line.at(0).state;
  CHECK(Detours::won(place));
}

/// The opponent opens one of 30 doors, and behind each a coin is tossed 60 times.
struct Tosses {
  struct State {
    int door = -1, tosses = 0, heads = 0;
  };
  using Move = int;

  static void moves(State s, auto&& play) {
    for (int door = 0; s.door < 0 && door < 30; ++door) play(door, {door});
    for (int head = 0; s.door >= 0 && head < 2; ++head)
      play(head, {s.door, s.tosses + 1, s.heads + head});
  }
  static bool opponent_turn(State s) { return s.door < 0; }
  static bool chance_turn(State s) { return s.door >= 0; }
  static bool won(State s) { return s.tosses == 60 && s.heads > s.door; }
  static bool lost(State s) { return s.tosses == 60; }
  static bool passing(State s) { return s.tosses > 0; }
};

TEST_CASE("choose_move keeps to max_states where states are passing") {
  for (const int states : {1000, 20'000}) {
    const auto pick = choose_move(Tosses{}, {}, {.max_states = states});
    CHECK((pick.line.size() == 1 && pick.stats.expanded <= states));
  }
}

/// Chance raises one of three counters, until they sum to 30.
struct Counters {
  using State = std::array<int, 3>;
  using Move = int;
  std::int64_t* calls;

  void moves(State s, auto&& play) const {
    ++*calls;
    for (int move = 0; move < 9; ++move) {
      State next = s;
      next[move % 3] += 1 + move / 3;
      play(move, next);
    }
  }
  static bool chance_turn(State /*s*/) { return true; }
  static bool won(State s) { return s[0] + s[1] + s[2] >= 30; }
};

TEST_CASE("ProofSolver does about the work of prove_win") {
  std::int64_t plain = 0, kept = 0;
  prove_win(Counters{&plain}, {});
  ProofSolver(Counters{&kept}).solve({});
  CHECK(kept <= 2 * plain);
}

/// The first move earns 1000 or 0, and each of the others 1.
struct Bonus {
  using State = std::array<int, 2>;
  using Move = int;

  static void moves(State s, auto&& play) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));  // so that progress is reported
    if (s[1] == 0) play(1000, State{1, 1});
    if (s[1] <= 20) play(s[1] == 0 ? 0 : 1, State{s[0], s[1] + 1});
  }
  static int gain(State /*from*/, int earned, State /*to*/) { return earned; }
  static int max_gain(State s) { return s[1] == 0 ? 1020 : 30; }
};

TEST_CASE("progress shows the bounds of the start while its moves are valued") {
  const auto watch = [](const Stats& stats) {
    CHECK((stats.lower <= 1020 && stats.upper >= 1020));
  };
  CHECK(MinimaxSolver(Bonus{}).evaluate_moves({}, {.progress = watch}).score == 1020);
}

}  // namespace alpha_beta_tests
