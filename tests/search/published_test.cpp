// Values from the literature.

#include <array>
#include <set>

#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/limits.hpp"

using namespace winline;

namespace {

struct TicTacToe {
  using State = std::array<char, 9>;
  using Move = int;

  static bool has_three(const State& board, char mark) {
    const auto three = [&](int first, int step) {
      return board[first] == mark && board[first + step] == mark && board[first + 2 * step] == mark;
    };
    return three(0, 1) || three(3, 1) || three(6, 1) || three(0, 3) || three(1, 3) || three(2, 3) ||
           three(0, 4) || three(2, 2);
  }
  static bool crosses_move(const State& board) { return std::ranges::count(board, 0) % 2 == 1; }
  static bool decided(const State& board) { return has_three(board, 'x') || has_three(board, 'o'); }

  static void moves(const State& board, auto&& play) {
    for (int cell = 0; cell < 9 && !decided(board); ++cell) {
      State next = board;
      next[cell] = crosses_move(board) ? 'x' : 'o';
      if (board[cell] == 0) play(cell, next);
    }
  }
};

struct AnyEnding : TicTacToe {
  static bool won(const State& board) {
    return decided(board) || std::ranges::count(board, 0) == 0;
  }
};

struct Contest : TicTacToe {
  static bool won(const State& board) { return has_three(board, 'x'); }
  static bool lost(const State& board) { return has_three(board, 'o'); }
  static bool opponent_turn(const State& board) { return !crosses_move(board); }
  static int gain(const State& /*from*/, int /*cell*/, const State& to) {
    return int{won(to)} - int{lost(to)};
  }
};

struct Nim {
  struct State {
    std::vector<int> heaps;
    bool theirs = false;
  };
  using Move = std::pair<int, int>;

  static void moves(const State& s, auto&& play) {
    for (int heap = 0; heap < std::ssize(s.heaps); ++heap) {
      for (State next{s.heaps, !s.theirs}; next.heaps[heap]-- > 0;)
        play(Move{heap, next.heaps[heap]}, next);
    }
  }
  static bool opponent_turn(const State& s) { return s.theirs; }
  static bool won(const State& s) { return s.theirs && std::ranges::max(s.heaps) == 0; }
  static bool lost(const State& s) { return !s.theirs && std::ranges::max(s.heaps) == 0; }
};

}  // namespace

TEST_CASE("tic-tac-toe has 5,478 positions and 255,168 games, and is a draw") {
  if (has_options) CHECK(stats_of(explore(TicTacToe{}, {})).states == 5478);
  CHECK(count_wins(AnyEnding{}, {}).count == 255'168);
  CHECK(who_wins(Contest{}, {}).outcome == Outcome::draw);
  CHECK(minimax(Contest{}, {}).score == 0);
}

TEST_CASE("Nim follows the XOR rule") {
  OutcomeSolver solver(Nim{});
  for (int heaps = 0; heaps < 8 * 8 * 8; ++heaps) {
    const Nim::State start{{heaps / 64, heaps / 8 % 8, heaps % 8}};
    const bool wins = (start.heaps[0] ^ start.heaps[1] ^ start.heaps[2]) != 0;
    REQUIRE(solver.solve(start).outcome == (wins ? Outcome::win : Outcome::loss));
  }
}
