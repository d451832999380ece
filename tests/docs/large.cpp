#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include <winline/io/format.hpp>
#include <winline/winline.hpp>

// Sort a stack of pancakes. A move turns over the top few.
struct Pancakes {
  using State = std::array<int, 10>;
  using Move = int;
  void moves(const State& s, auto&& play) const {
    for (int few = 2; few <= 10; ++few) {
      State next = s;
      std::reverse(next.begin(), next.begin() + few);
      play(few, next);
    }
  }
  bool won(const State& s) const { return s == goal(); }

  static constexpr auto undo = winline::Undo::by_moves;
  State goal() const { return {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}; }

  int guess(const State& s) const {  // how far each is in size from the next
    int gaps = 0;
    for (int i = 0; i < 9; ++i) gaps += std::abs(s[i] - s[i + 1]) - 1;
    return gaps;
  }
};

// Only the four largest are told apart.
Pancakes::State blur(Pancakes::State s) {
  for (int& size : s) size = std::max(size, 5);
  return s;
}

struct BoundedPancakes : Pancakes {
  using Blurred = winline::Projection<Pancakes, decltype(&blur)>;
  winline::DistanceTable<Blurred> table = winline::distance_table_from_goal(Blurred({}, blur));
  std::int64_t min_cost(const State& s) const { return table.min_cost(s); }
};

int main() {
  const Pancakes::State stack = {3, 8, 1, 6, 9, 0, 2, 4, 7, 5};
  const auto quick = winline::guided_win(Pancakes{}, stack);
  const auto shorter = winline::shorten_win(Pancakes{}, stack, quick.line, {}, 5000);
  fmt::print("{} moves, shortened to {}\n", quick.cost, shorter.cost);

  fmt::print("at best {} moves\n", winline::deepening_win(BoundedPancakes{}, stack).cost);
}
