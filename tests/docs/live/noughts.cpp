#include <algorithm>
#include <array>
#include <string>

#include <winline/io/live.hpp>

struct Noughts {
  using State = std::array<char, 9>;  // 0, 'X' or 'O'
  using Move = int;

  static bool opponent_turn(const State& s) { return std::ranges::count(s, 0) % 2 == 0; }
  static void moves(const State& s, auto&& play) {
    for (int cell = 0; cell < 9; ++cell) {
      State next = s;
      next[cell] = opponent_turn(s) ? 'O' : 'X';
      if (s[cell] == 0) play(cell, next);
    }
  }

  static bool has_line(const State& s, char mark) {
    const auto line = [&](int at, int step) {
      return s[at] == mark && s[at + step] == mark && s[at + 2 * step] == mark;
    };
    for (int i = 0; i < 3; ++i) {
      if (line(3 * i, 1) || line(i, 3)) return true;
    }
    return line(0, 4) || line(2, 2);
  }
  static bool won(const State& s) { return has_line(s, 'X'); }
  static bool lost(const State& s) { return has_line(s, 'O'); }

  static winline::Grid picture(const State& s) {
    winline::Grid grid(3, {{}, {}, {}});
    for (int cell = 0; cell < 9; ++cell) {
      if (s[cell] != 0)
        grid[cell / 3][cell % 3] = {{s[cell]}, winline::Look::disc, s[cell] == 'X' ? 0U : 1U};
    }
    return grid;
  }
  static std::string move_name(const State& /*from*/, Move cell) {
    return {char('a' + cell % 3), char('1' + cell / 3)};
  }
};

int main() {
  winline::live_page(Noughts{}, {},
                     {.title = "Noughts and crosses",
                      .about = "Take turns to mark a square. Three in a line win.",
                      .player = "X",
                      .opponent = "O",
                      .row_labels = {"1", "2", "3"},
                      .column_labels = {"a", "b", "c"}});
}
