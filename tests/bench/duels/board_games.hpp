#pragma once

// Games for two with plain rules: no order, no symmetry, and no bounds but the discs left.

#include <array>
#include <bit>
#include <cstdint>

#include <winline/game.hpp>
#include <winline/search/threads.hpp>

#include "../../../examples/support/kalah.hpp"

namespace bench {

using Cells = std::uint64_t;

constexpr Cells cell_at(int index) { return Cells{1} << index; }

/// Calls `use(index)` for each cell, from the first or from the last.
template <bool Reversed>
void each_cell(Cells cells, auto use) {
  while (cells != 0) {
    const int index = Reversed ? 63 - std::countl_zero(cells) : std::countr_zero(cells);
    cells = Reversed ? cells ^ cell_at(index) : cells & (cells - 1);
    use(index);
  }
}

/// A board of at most 64 cells, row by row.
struct Grid {
  Grid(int columns, int rows) : width(columns), height(rows) {
    for (int index = 0; index < width * height; ++index) {
      all |= cell_at(index);
      if (index % width == 0) left |= cell_at(index);
      if (index % width == width - 1) right |= cell_at(index);
    }
  }

  /// Each cell moved by at most one column and one row.
  Cells moved(Cells cells, int across, int down) const {
    cells &= across > 0 ? ~right : across < 0 ? ~left : all;
    const int by = across + down * width;
    return (by > 0 ? cells << by : cells >> -by) & all;
  }

  int width, height;
  Cells all = 0, left = 0, right = 0;
};

template <bool Reversed>
struct Kalah : examples::Kalah {
  void moves(const State& s, auto&& play) const {
    for (int i = 0; i < holes; ++i) {
      const int pit = Reversed ? holes - 1 - i : i;
      if (s.board.pits[first_pit(s.board.second_to_move) + pit] > 0)
        play(pit + 1, after(s, pit + 1));
    }
  }
};

/// The first player lays dominoes upright and the second flat. Whoever cannot, loses.
template <bool Reversed>
struct Domineering {
  static constexpr winline::ThreadSafe thread_safe{};
  Grid grid;

  struct State {
    Cells taken = 0;
    bool second = false;
  };
  using Move = int;  ///< the domino's first cell

  Cells places(const State& s) const {
    const Cells free = grid.all & ~s.taken;
    return free & (s.second ? free >> 1 & ~grid.right : free >> grid.width);
  }
  void moves(const State& s, auto&& play) const {
    const Cells domino = 1 | cell_at(s.second ? 1 : grid.width);
    each_cell<Reversed>(places(s),
                        [&](int at) { play(at, State{s.taken | domino << at, !s.second}); });
  }
  static bool opponent_turn(const State& s) { return s.second; }
  bool won(const State& s) const { return s.second && places(s) == 0; }
  bool lost(const State& s) const { return !s.second && places(s) == 0; }
  int gain(const State& /*from*/, Move /*move*/, const State& to) const {
    return int{won(to)} - int{lost(to)};
  }
  static int max_gain(const State& /*s*/) { return 1; }
  static int min_gain(const State& /*s*/) { return -1; }
};

/// The score is the difference in discs, of which the start has none.
template <bool Reversed>
struct Othello {
  static constexpr winline::ThreadSafe thread_safe{};
  static constexpr int pass = 64;
  Grid grid;

  struct State {
    std::uint32_t mover = 0, other = 0;
    bool second = false;
  };
  using Move = int;

  State start() const {
    const int corner = (grid.height / 2 - 1) * grid.width + grid.width / 2 - 1;
    return {2U << corner | 1U << (corner + grid.width), 1U << corner | 2U << (corner + grid.width)};
  }

  Cells flips(Cells mover, Cells other, int at) const {
    Cells flipped = 0;
    for (int across = -1; across <= 1; ++across) {
      for (int down = -1; down <= 1; ++down) {
        Cells run = 0;
        Cells next = grid.moved(cell_at(at), across, down);
        for (; (next & other) != 0; next = grid.moved(next, across, down)) run |= next;
        if ((next & mover) != 0) flipped |= run;
      }
    }
    return flipped;
  }

  void moves(const State& s, auto&& play) const {
    const Cells empty = grid.all & ~Cells{s.mover | s.other};
    bool can_move = false;
    each_cell<Reversed>(empty, [&](int at) {
      const Cells flipped = flips(s.mover, s.other, at);
      if (flipped == 0) return;
      can_move = true;
      play(at, State{std::uint32_t(s.other ^ flipped),
                     std::uint32_t(s.mover | flipped | cell_at(at)), !s.second});
    });
    if (can_move) return;
    each_cell<false>(empty, [&](int at) { can_move |= flips(s.other, s.mover, at) != 0; });
    if (can_move) play(pass, State{s.other, s.mover, !s.second});
  }

  static bool opponent_turn(const State& s) { return s.second; }
  static int lead(const State& s) {
    return (std::popcount(s.mover) - std::popcount(s.other)) * (s.second ? -1 : 1);
  }
  static int gain(const State& from, Move /*move*/, const State& to) {
    return lead(to) - lead(from);
  }
  int max_gain(const State& s) const { return grid.width * grid.height - lead(s); }
  int min_gain(const State& s) const { return -grid.width * grid.height - lead(s); }
};

/// Worth 1, 0 or -1.
template <bool Reversed>
struct ConnectFour {
  static constexpr winline::ThreadSafe thread_safe{};
  int columns, rows;

  struct State {
    Cells mover = 0, all = 0;  ///< eight bits a column, from the bottom
    bool second = false;
    bool over = false;
  };
  using Move = int;

  static bool has_four(Cells stones) {
    const auto along = [&](int step) {
      const Cells pairs = stones & stones >> step;
      return pairs & pairs >> 2 * step;
    };
    return (along(1) | along(7) | along(8) | along(9)) != 0;
  }

  void moves(const State& s, auto&& play) const {
    for (int i = 0; i < columns; ++i) {
      const int column = Reversed ? columns - 1 - i : i;
      const Cells stone = (s.all + cell_at(8 * column)) & (cell_at(rows) - 1) << 8 * column;
      if (stone != 0)
        play(column, State{s.mover ^ s.all, s.all | stone, !s.second, has_four(s.mover | stone)});
    }
  }
  static bool opponent_turn(const State& s) { return s.second; }
  static bool won(const State& s) { return s.over && s.second; }
  static bool lost(const State& s) { return s.over && !s.second; }
  static int gain(const State& /*from*/, Move /*move*/, const State& to) {
    return int{won(to)} - int{lost(to)};
  }
  static int max_gain(const State& /*s*/) { return 1; }
  static int min_gain(const State& /*s*/) { return -1; }
  static Cells key(const State& s) { return s.mover + s.all; }
};

/// The first player joins the left and the right side, and the second the top and the bottom.
template <bool Reversed>
struct Hex {
  static constexpr winline::ThreadSafe thread_safe{};
  Grid grid;

  struct State {
    std::array<std::uint32_t, 2> stones{};
    bool second = false;
    bool over = false;
  };
  using Move = int;

  bool joins(Cells stones, bool second) const {
    const Cells top = cell_at(grid.width) - 1;
    Cells reached = stones & (second ? top : grid.left);
    for (Cells before = 0; reached != before;) {
      before = reached;
      reached |= stones & (grid.moved(before, 1, 0) | grid.moved(before, -1, 0) |
                           grid.moved(before, 0, 1) | grid.moved(before, 0, -1) |
                           grid.moved(before, 1, -1) | grid.moved(before, -1, 1));
    }
    return (reached & (second ? top << (grid.height - 1) * grid.width : grid.right)) != 0;
  }

  void moves(const State& s, auto&& play) const {
    each_cell<Reversed>(grid.all & ~Cells{s.stones[0] | s.stones[1]}, [&](int at) {
      State next{s.stones, !s.second};
      next.over = joins(next.stones[s.second] |= 1U << at, s.second);
      play(at, next);
    });
  }
  static bool opponent_turn(const State& s) { return s.second; }
  static bool won(const State& s) { return s.over && s.second; }
  static bool lost(const State& s) { return s.over && !s.second; }
  static int gain(const State& /*from*/, Move /*move*/, const State& to) {
    return int{won(to)} - int{lost(to)};
  }
  static int max_gain(const State& /*s*/) { return 1; }
  static int min_gain(const State& /*s*/) { return -1; }
};

}  // namespace bench
