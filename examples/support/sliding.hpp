#pragma once

#include <bit>
#include <cstdint>

#include <winline/game.hpp>
#include <winline/search/threads.hpp>

namespace examples {

/// The sliding puzzle, of at most 16 cells.
struct Sliding {
  using State = std::uint64_t;  ///< four bits a cell, with 0 for the blank
  using Move = int;             ///< the cell whose tile slides
  static constexpr winline::ThreadSafe thread_safe{};
  int rows, columns;

  int cells() const { return rows * columns; }
  State solved() const { return 0xFEDC'BA98'7654'3210U & ~State{0} >> (64 - 4 * cells()); }

  void moves(State s, auto&& play) const {
    const int blank =
        std::countr_zero(~(s | s >> 1 | s >> 2 | s >> 3) & 0x1111'1111'1111'1111U) / 4;
    const auto slide = [&](int cell) {
      const State tile = s >> 4 * cell & 15;
      play(cell, s ^ tile << 4 * cell ^ tile << 4 * blank);
    };
    if (blank >= columns) slide(blank - columns);
    if (blank + columns < cells()) slide(blank + columns);
    if (blank % columns > 0) slide(blank - 1);
    if (blank % columns < columns - 1) slide(blank + 1);
  }

  /// The number of the permutation. Once a good share of them is reached, each takes one bit.
  std::uint64_t key(State s) const {
    std::uint64_t number = 0;
    std::uint64_t smaller_left = 0xFEDC'BA98'7654'3210U;  // four bits a tile
    for (int left = cells(); left > 1; --left, s >>= 4) {
      number = number * std::uint64_t(left) + (smaller_left >> 4 * (s & 15) & 15);
      smaller_left -= 0x1111'1111'1111'1110U << 4 * (s & 15);
    }
    return number;
  }
};

}  // namespace examples
