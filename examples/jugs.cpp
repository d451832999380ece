// Measure 4 litres with jugs of 3 and 5.
#include <algorithm>

#include <winline/io/format.hpp>
#include <winline/solve.hpp>

struct Jugs {
  struct State {
    int small, big;
  };
  enum class Move { fill_small, fill_big, empty_small, empty_big, pour_to_big, pour_to_small };

  void moves(const State& s, auto&& play) const {
    const int up = std::min(s.small, 5 - s.big);
    const int down = std::min(s.big, 3 - s.small);
    play(Move::fill_small, State{3, s.big});
    play(Move::fill_big, State{s.small, 5});
    play(Move::empty_small, State{0, s.big});
    play(Move::empty_big, State{s.small, 0});
    play(Move::pour_to_big, State{s.small - up, s.big + up});
    play(Move::pour_to_small, State{s.small + down, s.big - down});
  }
  bool won(const State& s) const { return s.big == 4; }
};

int main() { fmt::print("{}\n", winline::solve(Jugs{}, {0, 0})); }
