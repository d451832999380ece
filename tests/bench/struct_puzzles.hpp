#pragma once

// The same puzzles, as someone who packs nothing would write them.

#include <array>
#include <cstdint>
#include <utility>

#include <winline/search/threads.hpp>

#include "puzzles.hpp"

namespace bench {

struct StructTiles {
  static constexpr winline::ThreadSafe thread_safe{};
  static constexpr auto name = "tiles, 32 bytes";
  static constexpr std::int64_t states = Tiles::states;
  struct State {
    std::array<std::int16_t, 12> cells;
    int row, column;
  };
  using Move = int;
  static constexpr State start{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, 0, 0};

  static void moves(const State& s, auto&& play) {
    const auto slide = [&](int row, int column) {
      State next{s.cells, row, column};
      std::swap(next.cells[5 * s.row + s.column], next.cells[5 * row + column]);
      play(5 * row + column, next);
    };
    slide(1 - s.row, s.column);
    if (s.column > 0) slide(s.row, s.column - 1);
    if (s.column < 4) slide(s.row, s.column + 1);
  }
  static bool won(const State& s) { return s.row < 0; }
};

struct StructHanoi {
  static constexpr winline::ThreadSafe thread_safe{};
  static constexpr auto name = "hanoi of 11 discs, 44 bytes";
  static constexpr std::int64_t states = Hanoi<11>::states;
  struct State {
    std::array<int, 11> peg;
  };
  using Move = int;
  static constexpr State start{};

  static void moves(const State& s, auto&& play) {
    std::array<int, 4> top = {11, 11, 11, 11};
    for (int disc = 10; disc >= 0; --disc) top[s.peg[disc]] = disc;
    for (int a = 0; a < 4; ++a) {
      for (int b = a + 1; b < 4; ++b) {
        if (top[a] == top[b]) continue;
        State next = s;
        next.peg[std::min(top[a], top[b])] ^= a ^ b;
        play(4 * a + b, next);
      }
    }
  }
  static bool won(const State& s) { return s.peg[0] < 0; }
};

struct StructCube {
  static constexpr winline::ThreadSafe thread_safe{};
  static constexpr auto name = "cube, 64 bytes";
  static constexpr std::int64_t states = Cube::states;
  struct State {
    std::array<int, 8> corner, twist;
  };
  using Move = int;
  static constexpr State start{{0, 1, 2, 3, 4, 5, 6, 7}, {}};

  static void moves(const State& s, auto&& play) {
    int move = 0;
    for (const auto& [cycle, twist] : Cube::faces) {
      State next = s;
      for (int quarters = 0; quarters < 3; ++quarters) {
        const State last = next;
        for (int i = 0; i < 4; ++i) {
          next.corner[cycle[(i + 1) % 4]] = last.corner[cycle[i]];
          next.twist[cycle[(i + 1) % 4]] = (last.twist[cycle[i]] + twist[i]) % 3;
        }
        play(move++, next);
      }
    }
  }
  static bool won(const State& s) { return s.corner[0] < 0; }
};

}  // namespace bench
