#include <string>
#include <vector>

#include <winline/io/export.hpp>
#include <winline/io/html.hpp>
#include <winline/solve.hpp>
#include <winline/tools/level_report.hpp>

struct Ice {
  std::vector<std::string> map;  // # is a rock, O a hole, and * the fish

  struct State {
    int row, column;
  };
  enum class Move { left, right, up, down };

  char at(State s) const { return map[s.row][s.column]; }
  bool won(State s) const { return at(s) == '*'; }
  bool lost(State s) const { return at(s) == 'O'; }

  void moves(State s, auto&& play) const {
    const auto slide = [&](Move move, int down, int right) {
      State to = s;
      while (at(to) == '.' && at({to.row + down, to.column + right}) != '#')
        to = {to.row + down, to.column + right};
      if (to.row != s.row || to.column != s.column) play(move, to);
    };
    slide(Move::left, 0, -1);
    slide(Move::right, 0, 1);
    slide(Move::up, -1, 0);
    slide(Move::down, 1, 0);
  }
};

struct DrawnIce : Ice {
  winline::Grid picture(State s) const {
    using winline::Look;
    winline::Grid grid;
    for (const std::string& row : map) {
      grid.emplace_back();
      for (const char sign : row) {
        const Look look = sign == '#' ? Look::wall : Look::floor;
        grid.back().push_back({.text = {sign}, .look = look, .goal = sign == '*'});
      }
    }
    grid[s.row][s.column] = {.text = "P", .look = Look::disc, .colour = 1, .goal = won(s)};
    return grid;
  }
};

int main() {
  const DrawnIce level{{{
      "#########",
      "#.O##...#",
      "#....*..#",
      "#.#.....#",
      "#......##",
      "#..#...##",
      "#########",
  }}};
  const Ice::State start{1, 1};
  fmt::print("{}\n", winline::solve(level, start));

  const auto report = winline::level_report(level, start);
  fmt::print("{}\n", report);

  winline::write_html("ice.html", level, start, report, {.title = "Thin ice"});

  winline::write_csv("ice.csv", level, start, report);
  winline::write_json("ice.json", level, start, report);
}
