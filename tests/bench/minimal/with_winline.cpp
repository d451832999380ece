#include <iostream>

#include <winline/search/shortest_win.hpp>

struct Counter {
  using State = long long;
  using Move = char;
  static void moves(State number, auto&& play) {
    play('+', number + 1);
    play('*', number * 2);
  }
  static bool won(State number) { return number == 100; }
};

int main() {
  const auto result = winline::or_throw(winline::shortest_win(Counter{}, 1));
  for (const auto& step : result.line) std::cout << step.move;
}
