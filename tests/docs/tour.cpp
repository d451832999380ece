#include <chrono>
#include <functional>
#include <tuple>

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

class Point {
 public:
  Point(int x, int y) : x_(x), y_(y) {}
  friend auto winline_fields(const Point& p) { return std::tie(p.x_, p.y_); }

 private:
  int x_, y_;
};

// Knock down one pin, or two that stand side by side.
struct Kayles {
  using State = int;  // a row of pins
  using Move = int;
  void moves(int pins, auto&& play) const {
    for (int down = 1; down <= 2; ++down) {
      for (int left = 0; left + down <= pins; ++left) play(down, left, pins - down - left);
    }
  }
};

// Toss a coin until it shows heads twice in a row.
struct TwoHeads {
  using State = int;  // heads in a row
  using Move = char;
  void moves(int heads, auto&& play) const {
    play('H', heads + 1);
    play('T', 0);
  }
  bool chance_turn(int /*heads*/) const { return true; }
  bool won(int heads) const { return heads == 2; }
};

int main() {
  fmt::print("{}\n", winline::describe(Point(1, 2)));

  const auto rows = winline::grundy_value(winline::GameSum{Kayles{}}, {5, 3});
  fmt::print("nimber {}, so leave {}\n", rows.nimber, rows.line[0].state);

  for (const auto& line : winline::all_shortest_wins(Calculator{20}, 1)) {
    fmt::print("{} moves, through {}\n", line.size(), line[3].state);
  }

  const auto tosses = winline::expected_cost(TwoHeads{}, 0);
  fmt::print("{} tosses; over by each: {}\n", tosses.cost, tosses.chance_over_by(0, 4));

  winline::ProgressDisplay display;
  const auto result = winline::shortest_win(
      Calculator{1'000'000}, 1,
      {.max_states = 100, .max_time = std::chrono::seconds(5), .progress = std::ref(display)});
  fmt::print("{} after a {}: at least {} moves\n", result.verdict, result.limit, result.bound);

  winline::ChanceSolver solver(Dice{});
  fmt::print("{:.4f} from the start, ", solver.solve(0).chance);
  fmt::print("{:.4f} from 8\n", solver.value(8).value());

  const auto game = winline::who_wins(Stones{}, {7});
  fmt::print("{} at move {}: take {}\n", game.outcome, game.distance, game.best_move({7})->move);
}
