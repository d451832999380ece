#pragma once

// The rules of Connect Four, with what makes them fast to search.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include <winline/game.hpp>
#include <winline/search/threads.hpp>

namespace examples {

using Cells = std::uint64_t;  ///< seven bits a column, from the bottom; the seventh stays empty
constexpr Cells bottom_row = 0x40810204081;
constexpr Cells all_cells = bottom_row * 63, odd_rows = bottom_row * 21;
constexpr Cells column_of(int column) { return Cells{63} << 7 * (column - 1); }

/// The cells that would give these stones four in a line, of cells that lie `step` bits apart.
constexpr Cells completions(Cells stones, int step) {
  const Cells two_before = stones << step & stones << 2 * step;
  const Cells two_after = stones >> step & stones >> 2 * step;
  return (two_before & (stones << 3 * step | stones >> step)) |
         (two_after & (stones >> 3 * step | stones << step));
}

constexpr Cells completions(Cells stones) {
  const Cells above = stones << 1 & stones << 2 & stones << 3;
  return (above | completions(stones, 6) | completions(stones, 7) | completions(stones, 8)) &
         all_cells;
}

constexpr bool has_four(Cells stones) {
  const auto along = [&](int step) {
    const Cells pairs = stones & stones >> step;
    return pairs & pairs >> 2 * step;
  };
  return (along(1) | along(6) | along(7) | along(8)) != 0;
}

/// The first player gains the score, and the second loses it.
struct ConnectFour {
  struct State {
    Cells mover = 0, all = 0;
    Cells threats = 0, their_threats = 0;  ///< the empty cells that would win
    int stones = 0;
    int worst = -20, best = 20;  ///< bounds on the mover's score
    int over = 0;                ///< not a bool, as GCC copies a state with padding through memory
  };
  using Move = int;  ///< a column
  static constexpr winline::ThreadSafe thread_safe{};

  static Cells playable(const State& s) { return (s.all + bottom_row) & all_cells; }

  /// The score for a win with the stone that comes `wait` stones after the next.
  static int prize(const State& s, int wait) { return std::max(43 - s.stones - wait, 0) >> 1; }

  /// The most that the first player, to move, can score if the second just follows him: on top of
  /// his stone in an odd row, and else on any other cell of an even row that is playable now.
  static int best_if_followed(const State& s) {
    const Cells his = s.mover | playable(s) | (odd_rows & ~s.all);
    return has_four(his) ? 20 : has_four(all_cells & ~his) ? -1 : 0;
  }

  static Cells threats_after(const State& s, Cells stone) {
    return completions(s.mover | stone) & ~s.all;
  }

  static State after(const State& s, Cells stone, Cells new_threats) {
    State next{s.mover ^ s.all, s.all | stone, s.their_threats & ~stone, new_threats, s.stones + 1};
    next.over = int{(s.threats & stone) != 0};
    const Cells open = playable(next);
    const Cells forced = open & new_threats;
    const Cells safe = (forced != 0 ? forced : open) & ~(new_threats >> 1);
    if ((open & next.threats) != 0) {
      next.worst = next.best = prize(next, 0);
    } else if (safe == 0 || (forced & (forced - 1)) != 0) {
      next.worst = next.best = -prize(next, 1);
    } else {
      next.worst = -prize(next, 3);
      next.best = prize(next, 2);
      if (!opponent_turn(next)) next.best = std::min(next.best, best_if_followed(next));
    }
    return next;
  }
  static State after(const State& s, Move column) {
    const Cells stone = playable(s) & column_of(column);
    return after(s, stone, threats_after(s, stone));
  }

  /// Offers only the moves that can be best: first those that make the most threats, not counting
  /// any on top of the opponent's, and then those nearest to the middle.
  static void moves(const State& s, auto&& play) {
    Cells sensible = playable(s);
    for (const Cells better : {s.threats, s.their_threats, ~(s.their_threats >> 1)}) {
      sensible = (sensible & better) != 0 ? sensible & better : sensible;
    }
    constexpr std::array centrality = {0, 1, 3, 5, 6, 4, 2, 0};
    std::array<Cells, 8> threats;  // NOLINT(*-member-init): by column
    std::array<int, 7> ranking;    // NOLINT(*-member-init)
    int count = 0;
    for (Cells left = sensible; left != 0; left &= left - 1) {
      const int column = std::countr_zero(left) / 7 + 1;
      threats[column] = threats_after(s, left & -left);
      const int made = std::popcount(threats[column] & ~(s.their_threats << 1));
      int rank = 64 * made + 8 * centrality[column] + column;
      for (int i = 0; i < count; ++i) {
        const int held = ranking[i];
        ranking[i] = std::max(held, rank);
        rank = std::min(held, rank);
      }
      ranking[count++] = rank;
    }
    for (int i = 0; i < count; ++i) {
      const int column = ranking[i] & 7;
      play(column, after(s, sensible & column_of(column), threats[column]));
    }
  }

  static bool opponent_turn(const State& s) { return (s.stones & 1) != 0; }
  static bool won(const State& s) { return s.over != 0 && opponent_turn(s); }
  static bool lost(const State& s) { return s.over != 0 && !opponent_turn(s); }
  static Cells key(const State& s) { return s.mover + s.all; }

  static int gain(const State& from, Move /*move*/, const State& to) {
    return to.over == 0 ? 0 : won(to) ? prize(from, 0) : -prize(from, 0);
  }
  static int max_gain(const State& s) { return opponent_turn(s) ? -s.worst : s.best; }
  static int min_gain(const State& s) { return opponent_turn(s) ? -s.best : s.worst; }
};

}  // namespace examples
