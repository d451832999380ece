// shortest_win, in a game with cycles: healing and being hit can go on for ever.
// The problem is Play the Dragon, from Google Code Jam 2017.

#include <algorithm>

#include <winline/solve.hpp>

#include "support/judge.hpp"

namespace {

struct Dragon {
  int full_health, buff, debuff;

  struct State {
    int health, attack, knight_health, knight_attack;
  };
  enum class Move { attack, buff, cure, debuff };

  void moves(const State& s, auto&& play) const {
    const auto then_he_strikes = [&](Move move, State next) {
      if (next.knight_health > 0) next.health -= next.knight_attack;
      if (next.health > 0) play(move, next);
    };
    // Attack beyond the knight's health is wasted, and capping it keeps the game finite.
    const int buffed = std::min(s.attack + buff, s.knight_health);
    const int weakened = std::max(s.knight_attack - debuff, 0);
    then_he_strikes(Move::attack,
                    {s.health, s.attack, s.knight_health - s.attack, s.knight_attack});
    then_he_strikes(Move::buff, {s.health, buffed, s.knight_health, s.knight_attack});
    then_he_strikes(Move::cure, {full_health, s.attack, s.knight_health, s.knight_attack});
    then_he_strikes(Move::debuff, {s.health, s.attack, s.knight_health, weakened});
  }

  static bool won(const State& s) { return s.knight_health <= 0; }
};

constexpr auto help = R"(
The fewest turns in which a dragon beats a knight, or IMPOSSIBLE.

Input: the number of cases, and then for each case
  your health and attack, then his    1 to 100
  the buff and the debuff             0 to 100)";

void answer(examples::Judge& judge) {
  winline::Reader& in = judge.reader();
  judge.counted_cases([&](int number) {
    const Dragon::State start{in.integer("your health", 1, 100), in.integer("your attack", 1, 100),
                              in.integer("his health", 1, 100), in.integer("his attack", 1, 100)};
    const Dragon game{start.health, in.integer("buff", 0, 100), in.integer("debuff", 0, 100)};
    const auto result =
        judge.ask([&](auto& options) { return winline::solve(game, start, options); });
    const bool wins = result.verdict == winline::Verdict::win;
    fmt::print("Case #{}: {}\n", number, wins ? fmt::to_string(result.cost) : "IMPOSSIBLE");
    if (judge.flags().explain) fmt::print("{}\n\n", result);
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv, {.name = "dragon", .text = help, .explain = true}, answer);
}
