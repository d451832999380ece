// grundy_value: a move cuts the dish in two, and the halves are independent games.
// The problem is Bacterial Tactics, from Google Code Jam 2019.

#include <array>
#include <cstdint>
#include <string>

#include <winline/search/grundy_value.hpp>

#include "support/judge.hpp"

namespace {

struct Dish {
  using Lines = std::array<std::uint16_t, 15>;
  Lines rows{}, columns{};  ///< the forbidden cells of each, as bits

  /// A rectangle, without its last row and column.
  struct State {
    int top, bottom, left, right;
  };
  struct Move {
    bool across;
    int line;
  };

  void moves(const State& s, auto&& play) const {
    if (s.top == s.bottom || s.left == s.right) return;
    for (int row = s.top; row < s.bottom; ++row) {
      if (is_clear(rows[row], s.left, s.right))
        play({true, row}, {s.top, row, s.left, s.right}, {row + 1, s.bottom, s.left, s.right});
    }
    for (int column = s.left; column < s.right; ++column) {
      if (is_clear(columns[column], s.top, s.bottom))
        play({false, column}, {s.top, s.bottom, s.left, column},
             {s.top, s.bottom, column + 1, s.right});
    }
  }

  static int key(const State& s) { return span(s.top, s.bottom) * spans + span(s.left, s.right); }
  static int key_count() { return spans * spans; }

 private:
  static constexpr int spans = 16 * 17 / 2;
  static int span(int first, int end) { return end * (end + 1) / 2 + first; }
  static bool is_clear(unsigned cells, int first, int end) {
    return cells % (1U << end) >> first == 0;
  }
};

constexpr auto help = R"(
The number of winning first moves, each a cell and a direction, in a game of filling a dish.

Input: the number of cases, and then for each case
  rows and columns                    1 to 15
  the rows, of empty cells . and forbidden ones #)";

void answer(examples::Judge& judge) {
  winline::Reader& in = judge.reader();
  judge.counted_cases([&](int number) {
    const int height = in.integer("rows", 1, 15);
    const int width = in.integer("columns", 1, 15);
    Dish dish;
    for (int row = 0; row < height; ++row) {
      const std::string cells = in.word("a row", "#.", width, width);
      for (int column = 0; column < width; ++column) {
        if (cells[column] != '#') continue;
        dish.rows[row] |= 1U << column;
        dish.columns[column] |= 1U << row;
      }
    }
    const auto result = judge.ask(
        [&](auto& options) { return winline::grundy_value(dish, {0, height, 0, width}, options); });
    int cells = 0;
    for (const auto& winning : result.winning_moves) cells += winning.move.across ? width : height;
    fmt::print("Case #{}: {}\n", number, cells);
    if (judge.flags().explain) fmt::print("{}\n\n", result);
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv, {.name = "bacteria", .text = help, .explain = true}, answer);
}
