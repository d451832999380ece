#include <bit>

#include <fmt/core.h>

#include <winline/io/format.hpp>
#include <winline/search/choose_move.hpp>

// Two players mark cells of a 5 x 5 board in turn. Three in a row, across or down, wins.
struct ThreeInARow {
  struct State {
    unsigned mine = 0, theirs = 0;  // six bits a row, so that rows do not join up
  };
  using Move = int;

  void moves(State s, auto&& play) const {
    for (int cell = 0; cell < 25; ++cell) {
      const unsigned mark = 1U << (cell + cell / 5);
      if (((s.mine | s.theirs) & mark) != 0) continue;
      play(cell,
           opponent_turn(s) ? State{s.mine, s.theirs | mark} : State{s.mine | mark, s.theirs});
    }
  }
  bool opponent_turn(State s) const { return std::popcount(s.mine) > std::popcount(s.theirs); }
  bool won(State s) const { return has_three(s.mine); }
  bool lost(State s) const { return has_three(s.theirs); }

  static bool has_three(unsigned m) {
    return ((m & m >> 1 & m >> 2) | (m & m >> 6 & m >> 12)) != 0;
  }
};

struct CentreFirst : ThreeInARow {
  static constexpr unsigned centre = 0b001110'001110'001110'000000;
  int estimate(State s) const {
    return std::popcount(s.mine & centre) - std::popcount(s.theirs & centre);
  }
};

int main() {
  const auto pick = winline::choose_move(ThreeInARow{}, {}, {.max_states = 1000});
  fmt::print("{} move; the score is between {} and {}\n", pick.is_proved() ? "a best" : "a likely",
             pick.lower, pick.upper);

  winline::ChoiceSolver solver(CentreFirst{});
  for (CentreFirst::State state;;) {
    const auto reply = solver.solve(state, {.max_states = 20'000});
    if (reply.line.empty()) break;
    fmt::print("cell {}: {}\n", reply.line.front().move, reply.verdict);
    state = reply.line.front().state;
  }
}
