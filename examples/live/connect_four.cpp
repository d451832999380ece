// A live page whose rules offer every column, while its search tries only the sensible ones.

#include "../support/connect_four.hpp"

#include <string>

#include <winline/io/live.hpp>

namespace {

using examples::ConnectFour;

struct EveryColumn {
  using State = ConnectFour::State;
  using Move = ConnectFour::Move;

  static void moves(const State& s, auto&& play) {
    for (int column = 1; column <= 7; ++column) {
      if ((ConnectFour::playable(s) & examples::column_of(column)) != 0)
        play(column, ConnectFour::after(s, column));
    }
  }
  static bool opponent_turn(const State& s) { return ConnectFour::opponent_turn(s); }
  static bool won(const State& s) { return ConnectFour::won(s); }
  static bool lost(const State& s) { return ConnectFour::lost(s); }

  static std::string move_name(const State& /*from*/, Move column) {
    return "Column " + std::to_string(column);
  }

  static std::string ending_text(const State& s) {
    return s.over == 0 ? "The board is full."
           : won(s)    ? "Red has four in a line."
                       : "Blue has four in a line.";
  }

  /// The stones of the last mover that stand in a line of four.
  static examples::Cells fours(const State& s) {
    examples::Cells found = 0;
    for (const int step : {1, 6, 7, 8}) {
      const examples::Cells stones = s.mover ^ s.all;
      found |= stones & examples::completions(stones, step);
    }
    return found;
  }

  static winline::Grid picture(const State& s) {
    const examples::Cells red = opponent_turn(s) ? s.mover ^ s.all : s.mover;
    winline::Grid grid(6);
    for (int row = 0; row < 6; ++row) {
      for (int column = 0; column < 7; ++column) {
        const examples::Cells cell = examples::Cells{1} << (7 * column + 5 - row);
        grid[row].push_back((s.all & cell) == 0 ? winline::Tile{}
                            : (red & cell) != 0 ? winline::Tile{"R", winline::Look::disc, 0}
                                                : winline::Tile{"B", winline::Look::disc, 1});
        grid[row].back().goal = (fours(s) & cell) != 0;
      }
    }
    return grid;
  }
};

}  // namespace

int main() {
  winline::live_page(
      EveryColumn{}, {}, ConnectFour{},
      {.title = "Connect Four",
       .about = "Drop a stone into a column. Four in a line win: across, up or aslant.",
       .player = "Red",
       .opponent = "Blue",
       .column_labels = {"1", "2", "3", "4", "5", "6", "7"}});
}
