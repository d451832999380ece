// deepening_win, with a bound: the fifteen puzzle has too many states to store.

#include <array>
#include <cstdint>
#include <utility>

#include <winline/search/deepening_win.hpp>

#include "support/judge.hpp"

namespace {

/// The rows and columns between two cells.
constexpr auto steps = [] {
  std::array<std::array<std::int8_t, 16>, 16> table{};
  const auto gap = [](int a, int b) { return a > b ? a - b : b - a; };
  for (int a = 0; a < 16; ++a) {
    for (int b = 0; b < 16; ++b) table[a][b] = std::int8_t(gap(a / 4, b / 4) + gap(a % 4, b % 4));
  }
  return table;
}();

struct Fifteen {
  struct State {
    std::uint64_t tiles = 0;  ///< four bits a cell
    int blank = 0;
    int came_from = -1;  ///< going straight back is never best
    int distance = 0;    ///< of all tiles from home; carried along, as a move changes one term
  };
  enum class Move { up, left, right, down };  ///< the blank's

  static void moves(const State& s, auto&& play) {
    const auto slide = [&](Move move, int cell) {
      if (cell == s.came_from) return;
      const std::uint64_t tile = s.tiles >> 4 * cell & 15;
      play(move, State{s.tiles ^ tile << 4 * cell ^ tile << 4 * s.blank, cell, s.blank,
                       s.distance + steps[tile][s.blank] - steps[tile][cell]});
    };
    if (s.blank >= 4) slide(Move::up, s.blank - 4);
    if (s.blank % 4 > 0) slide(Move::left, s.blank - 1);
    if (s.blank % 4 < 3) slide(Move::right, s.blank + 1);
    if (s.blank < 12) slide(Move::down, s.blank + 4);
  }

  static bool won(const State& s) { return s.distance == 0; }
  static int min_cost(const State& s) { return s.distance; }
  static auto key(const State& s) { return std::pair(s.tiles, s.came_from); }  // the rest follows
};

constexpr auto help = R"(
The fewest moves that solve a fifteen puzzle, or IMPOSSIBLE. The goal is 0 1 2 ... 15.

Input: a puzzle a line, as 16 cells row by row, with 0 for the blank.)";

void answer(examples::Judge& judge) {
  judge.cases_until_end([&] {
    Fifteen::State start;
    std::array<bool, 16> seen{};
    int inversions = 0;
    for (int cell = 0; cell < 16; ++cell) {
      const int tile = judge.reader().integer("a tile", 0, 15);
      if (std::exchange(seen[tile], true)) judge.reader().reject("a tile", "new to its puzzle");
      for (int larger = tile + 1; larger < 16; ++larger) inversions += seen[larger] ? 1 : 0;
      start.tiles |= std::uint64_t(tile) << 4 * cell;
      if (tile == 0) start.blank = cell;
      if (tile != 0) start.distance += steps[tile][cell];
    }
    // Each move changes both parities. A search would take for ever to find that out.
    if (inversions % 2 != steps[0][start.blank] % 2) return fmt::print("IMPOSSIBLE\n");
    const auto result =
        judge.ask([&](auto& options) { return winline::deepening_win(Fifteen{}, start, options); });
    fmt::print("{}\n", result.cost);
    if (!judge.flags().explain) return;
    for (const auto& step : result.line) fmt::print("{} ", winline::describe(step.move));
    fmt::print("\n");
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv, {.name = "fifteen", .text = help, .explain = true}, answer);
}
