#include <chrono>
#include <functional>

#include <winline/io/format.hpp>
#include <winline/io/progress.hpp>
#include <winline/winline.hpp>

#include "calculator.hpp"

// Roll a die until the sum is 10 or more. Exactly 10 wins.
struct Dice {
  using State = int;
  using Move = int;
  void moves(int sum, auto&& play) const {
    for (int face = 1; face <= 6; ++face) play(face, sum + face);
  }
  bool chance_turn(int /*sum*/) const { return true; }
  bool won(int sum) const { return sum == 10; }
  bool lost(int sum) const { return sum > 10; }
};

// Two players take 1 or 2 stones in turn, and whoever takes the last one wins.
struct Stones {
  struct State {
    int left;
    bool theirs = false;
  };
  using Move = int;
  void moves(State s, auto&& play) const {
    for (int take = 1; take <= 2 && take <= s.left; ++take) play(take, {s.left - take, !s.theirs});
  }
  bool opponent_turn(State s) const { return s.theirs; }
  bool won(State s) const { return s.left == 0 && s.theirs; }
  bool lost(State s) const { return s.left == 0 && !s.theirs; }
};

int main() {
  winline::ProgressDisplay display;
  const auto result = winline::shortest_win(
      Calculator{1'000'000}, 1,
      {.max_states = 100, .max_time = std::chrono::seconds(5), .progress = std::ref(display)});
  fmt::print("{} after a {}: at least {} moves\n", result.verdict, result.limit, result.bound);

  winline::ChanceSolver solver(Dice{});
  fmt::print("{:.4f} from the start, ", winline::or_throw(solver.solve(0)).chance);
  fmt::print("{:.4f} from 8\n", solver.value(8).value());

  const auto game = winline::or_throw(winline::who_wins(Stones{}, {7}));
  fmt::print("{} at move {}: take {}\n", game.outcome, game.distance, game.best_move({7})->move);
}
