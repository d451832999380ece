#include <chrono>
#include <tuple>

#include <winline/io/format.hpp>
#include <winline/winline.hpp>

#include "calculator.hpp"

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

  const auto result = winline::solve(Calculator{1'000'000}, 1,
                                     {.max_states = 100, .max_time = std::chrono::seconds(5)});
  if (!result.finished()) fmt::print("{}: no win costs under {}\n", result.limit, result.bound);

  winline::OutcomeSolver solver(Stones{});
  solver.solve({7});
  fmt::print("3 stones are a {}\n", solver.value({3})->outcome);

  const auto game = winline::solve(Stones{}, {7});
  fmt::print("{} at move {}: take {}\n", game.outcome, game.distance, game.best_move({7})->move);
}
