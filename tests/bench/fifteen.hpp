#pragma once

// The fifteen puzzle, with the Manhattan distance as its bound.

#include <array>
#include <cstdint>
#include <utility>

#include <winline/search/deepening_win.hpp>
#include <winline/search/threads.hpp>

#include "puzzles.hpp"

namespace bench {

/// The rows and columns between two cells of the fifteen puzzle.
inline constexpr auto steps = [] {
  std::array<std::array<std::int8_t, 16>, 16> table{};
  const auto gap = [](int a, int b) { return a > b ? a - b : b - a; };
  for (int tile = 1; tile < 16; ++tile) {
    for (int cell = 0; cell < 16; ++cell)
      table[tile][cell] = std::int8_t(gap(tile / 4, cell / 4) + gap(tile % 4, cell % 4));
  }
  return table;
}();

struct Fifteen {
  static constexpr winline::ThreadSafe thread_safe{};
  struct State {
    Word tiles = 0;
    int blank = 0, came_from = -1, distance = 0;
  };
  using Move = int;

  static void moves(const State& s, auto&& play) {
    const auto slide = [&](int cell) {
      if (cell == s.came_from) return;
      const Word tile = s.tiles >> 4 * cell & 15;
      play(cell, State{s.tiles ^ tile << 4 * cell ^ tile << 4 * s.blank, cell, s.blank,
                       s.distance + steps[tile][s.blank] - steps[tile][cell]});
    };
    if (s.blank >= 4) slide(s.blank - 4);
    if (s.blank % 4 > 0) slide(s.blank - 1);
    if (s.blank % 4 < 3) slide(s.blank + 1);
    if (s.blank < 12) slide(s.blank + 4);
  }
  static bool won(const State& s) { return s.distance == 0; }
  static int min_cost(const State& s) { return s.distance; }
  static auto key(const State& s) { return std::pair(s.tiles, s.came_from); }

  static std::int64_t solve(const std::array<std::int8_t, 16>& tiles, int threads = 1) {
    State start;
    for (int cell = 0; cell < 16; ++cell) {
      start.tiles |= Word(tiles[cell]) << 4 * cell;
      start.distance += steps[tiles[cell]][cell];
      if (tiles[cell] == 0) start.blank = cell;
    }
    return winline::deepening_win(Fifteen{}, start, {.threads = threads}).cost;
  }
};

}  // namespace bench
