#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <winline/game.hpp>
#include <winline/search/threads.hpp>

namespace bench {

/// 2048 on a board of 3 by 3, played for points until a tile reaches 2^target.
struct Merge {
  static constexpr winline::ThreadSafe thread_safe{};
  int target;

  using Board = std::array<std::uint8_t, 9>;  ///< exponents, or 0
  struct State {
    Board board{};
    bool spawning = true;
  };
  struct Move {
    int points = 0;
    double odds = 1;
  };

  static constexpr auto symmetries = [] {
    std::array<Board, 8> all{};
    for (int i = 0; i < 8; ++i) {
      for (int cell = 0; cell < 9; ++cell) {
        const int row = (i & 1) != 0 ? 2 - cell / 3 : cell / 3;
        const int column = (i & 2) != 0 ? 2 - cell % 3 : cell % 3;
        all[i][cell] = std::uint8_t(i < 4 ? 3 * row + column : 3 * column + row);
      }
    }
    return all;
  }();

  static void moves(const State& s, auto&& play) {
    if (!s.spawning) {
      for (const int way : {0, 2, 4, 6}) slide(s.board, symmetries[way], play);
      return;
    }
    const auto empty = double(std::ranges::count(s.board, 0));
    for (int cell = 0; cell < 9; ++cell) {
      State next{s.board, false};
      for (std::uint8_t tile = 1; tile <= 2 && s.board[cell] == 0; ++tile) {
        next.board[cell] = tile;
        play(Move{0, (tile == 1 ? 0.9 : 0.1) / empty}, next);
      }
    }
  }

  static void slide(const Board& board, const Board& cells, auto&& play) {
    State next;
    int points = 0;
    for (int row = 0; row < 9; row += 3) {
      for (int from = row, to = row, last = 0; from < row + 3; ++from) {
        const std::uint8_t tile = board[cells[from]];
        if (tile == 0) continue;
        if (tile == last) points += 1 << ++next.board[cells[to - 1]];
        if (tile != last) next.board[cells[to++]] = tile;
        last = tile == last ? 0 : tile;
      }
    }
    if (next.board != board) play(Move{points}, next);
  }

  static bool chance_turn(const State& s) { return s.spawning; }
  bool won(const State& s) const { return std::ranges::max(s.board) >= target; }
  static double odds(const State& /*from*/, Move move, const State& /*to*/) { return move.odds; }
  static int gain(const State& /*from*/, Move move, const State& /*to*/) { return move.points; }

  static std::uint64_t key(const State& s) {
    std::uint64_t least = UINT64_MAX;
    for (const Board& cells : symmetries) {
      std::uint64_t word = s.spawning ? 1 : 0;
      for (const std::uint8_t cell : cells) word = word << 4 | s.board[cell];
      least = std::min(least, word);
    }
    return least;
  }
};

}  // namespace bench
