#include <winline/search/expected_cost.hpp>
#include <winline/tools/check_rules.hpp>

struct Guessing {
  struct State {
    int secrets;
    int guess = 0;  // that waits for its answer
  };
  using Move = int;

  static void moves(const State& s, auto&& play) {
    for (int guess = 1; guess <= s.secrets && s.guess == 0; ++guess)
      play(guess, {s.secrets, guess});
    if (s.guess == 0) return;
    play(0, {0});
    if (s.guess > 1) play(-1, {s.guess - 1});
    if (s.guess < s.secrets) play(1, {s.secrets - s.guess});
  }
  static bool chance_turn(const State& s) { return s.guess != 0; }
  static bool won(const State& s) { return s.secrets == 0; }
  static int cost(const State& from, Move /*move*/, const State& /*to*/) {
    return chance_turn(from) ? 0 : 1;
  }
  static double odds(const State& from, Move answer, const State& to) {
    return (answer == 0 ? 1.0 : to.secrets) / from.secrets;
  }

  // One secret at most is found with one guess, two with two, four with three, and so on.
  static double min_expected_cost(const State& s) {
    const auto least = [](int secrets) {
      int total = 0;
      for (int found = 1; secrets > 0; secrets -= found, found *= 2) total += secrets;
      return total;
    };
    if (s.guess == 0) return double(least(s.secrets)) / s.secrets;
    return double(least(s.guess - 1) + least(s.secrets - s.guess)) / s.secrets;
  }
};

int main() {
  const auto result = winline::expected_cost(Guessing{}, {100});
  const bool is_right = result.lower <= 5.8 && 5.8 <= result.upper && result.stats.states < 2000;
  return is_right && winline::check_rules(Guessing{}, {20}) ? 0 : 1;
}
