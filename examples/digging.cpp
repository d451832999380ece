// cheapest_win, with cycles of cost 0: walking is free and only digging counts.
// The problem is A Digging Problem, from Google Code Jam 2009.

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <winline/solve.hpp>

#include "support/judge.hpp"

namespace {

struct Cave {
  int longest_fall;
  std::vector<std::string> rows{};

  /// There is no way back up, so of all the digging only the stretch in this row matters.
  struct State {
    std::int16_t row = 0, column = 0;
    std::int16_t dug_first = 0, dug_last = -1;
  };
  /// Digs out the next `digs` cells of the floor to one side, backing away, and steps that way.
  struct Move {
    int side, digs;
  };

  void moves(const State& s, auto&& play) const {
    for (const int side : {-1, 1}) {
      const int beside = s.column + side;
      if (!is_open(s, beside)) continue;
      if (!is_rock(s.row + 1, beside)) drop(s, {side, 0}, play);
      if (is_rock(s.row + 1, beside))
        play(Move{side, 0}, State{s.row, std::int16_t(beside), s.dug_first, s.dug_last});
      for (int far = beside, digs = 1; is_open(s, far) && is_rock(s.row + 1, far); far += side) {
        drop(s, {side, digs++}, play);
      }
    }
  }

  bool won(const State& s) const { return s.row + 1 == std::ssize(rows); }
  static int cost(const State& /*from*/, Move move, const State& /*to*/) { return move.digs; }

 private:
  bool is_rock(int row, int column) const { return rows[row][column] == '#'; }

  bool is_open(const State& s, int column) const {
    if (column < 0 || column >= std::ssize(rows[0])) return false;
    return !is_rock(s.row, column) || (column >= s.dug_first && column <= s.dug_last);
  }

  void drop(const State& s, Move move, auto& play) const {
    State next{std::int16_t(s.row + 1), std::int16_t(s.column + move.side)};
    while (!won(next) && !is_rock(next.row + 1, next.column)) ++next.row;
    if (move.digs > 0 && next.row == s.row + 1) {
      const auto far = std::int16_t(s.column + move.side * move.digs);
      next.dug_first = std::min(next.column, far);
      next.dug_last = std::max(next.column, far);
    }
    if (next.row - s.row <= longest_fall) play(move, next);
  }
};

constexpr auto help = R"(
The fewest digs that reach the bottom of a cave from its top left: "Yes" and the number, or "No".

Input: the number of cases, and then for each case
  rows, columns, the longest fall     2 to 50, 2 to 50, 1 to 50
  the rows, of rock # and air .       you start in air, with rock below)";

void answer(examples::Judge& judge) {
  winline::Reader& in = judge.reader();
  judge.counted_cases([&](int number) {
    const int height = in.integer("rows", 2, 50);
    const int width = in.integer("columns", 2, 50);
    Cave cave{in.integer("the longest fall", 1, 50)};
    for (int row = 0; row < height; ++row) {
      cave.rows.push_back(in.word("a row", "#.", width, width));
      if (row == 0 && cave.rows[0][0] != '.')
        in.reject("the first row", "one that starts with air");
      if (row == 1 && cave.rows[1][0] != '#')
        in.reject("the second row", "one that starts with rock");
    }
    const auto result = judge.ask([&](auto& options) { return winline::solve(cave, {}, options); });
    const bool wins = result.verdict == winline::Verdict::win;
    fmt::print("Case #{}: {}\n", number, wins ? fmt::format("Yes {}", result.cost) : "No");
    if (judge.flags().explain) fmt::print("{}\n\n", result);
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv, {.name = "digging", .text = help, .explain = true}, answer);
}
