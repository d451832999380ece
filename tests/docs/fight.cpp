#include <algorithm>

#include <winline/cards.hpp>
#include <winline/solve.hpp>
#include <winline/tools/distribution.hpp>
#include <winline/tools/following.hpp>
#include <winline/tools/policy_table.hpp>

struct Fight {
  int damage, block;  // of a strike and of a guard

  enum class Move { strike, guard, draw, end_turn };
  struct State {
    int health = 20, wolf = 15, energy = 0, guarded = 0;
    bool is_drawing = true;
    winline::Deck<Move, 2> deck{{3, 3}};
  };

  void moves(const State& s, auto&& play) const {
    if (s.is_drawing) {
      return s.deck.each_draw(3, [&](auto deck, auto ways) {
        play(Move::draw, {s.health, s.wolf, 2, 0, false, deck}, ways);
      });
    }
    s.deck.hand.each_kind([&](Move card, int /*count*/) {
      State next = s;
      next.deck.discard(card);
      card == Move::strike ? next.wolf -= damage : next.guarded += block;
      if (--next.energy >= 0) play(card, next);
    });
    State next{s.health - std::clamp(6 - s.guarded, 0, s.health), s.wolf, 0, 0, true, s.deck};
    next.deck.discard_hand();
    play(Move::end_turn, next);
  }
  static bool chance_turn(const State& s) { return s.is_drawing; }
  static bool won(const State& s) { return s.wolf <= 0 || s.health == 0; }  // the fight is over
  static int cost(const State& from, Move /*move*/, const State& to) {
    return from.health - to.health;
  }
  static double min_expected_cost(const State& /*s*/) { return 0; }
};

int main() {
  const Fight fight{4, 2};
  const auto best = winline::solve(fight, {});
  fmt::print("{}\n", winline::distribution(best, {}));

  const auto cautious = [](const Fight::State& s) {
    if (s.energy == 0) return Fight::Move::end_turn;
    return s.deck.hand.count(Fight::Move::guard) > 0 ? Fight::Move::guard : Fight::Move::strike;
  };
  const auto bot = winline::solve(winline::Following(fight, cautious), {});
  fmt::print("The bot loses {:.2f}\n", bot.cost);

  winline::ExpectedCostSolver solver(fight);
  fmt::print("{}\n", winline::mistakes(solver, bot, {}, 1));

  for (int damage = 3; damage <= 5; ++damage) {
    fmt::print("damage {}:", damage);
    for (int block = 1; block <= 4; ++block)
      fmt::print("{:6.2f}", winline::solve(Fight{damage, block}, {}).cost);
    fmt::print("\n");
  }
}
