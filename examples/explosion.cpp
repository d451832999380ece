// win_chance, with piles: the order of a side's minions does not matter.
// The problem is Explosion Exploit, by Jimmy Mårdell, from NCPC 2018.

#include <winline/cards.hpp>
#include <winline/solve.hpp>

#include "support/judge.hpp"

namespace {

struct Explosion {
  using Side = winline::Pile<int, 6, 1>;  ///< how many minions have each health
  struct State {
    Side mine{}, theirs{};
    int damage_left = 0;
  };
  struct Move {
    bool hits_theirs;
    int health;
  };

  static void moves(const State& s, auto&& play) {
    for (const bool hits_theirs : {false, true}) {
      (hits_theirs ? s.theirs : s.mine).each_kind([&](int health, int minions) {
        State next{s.mine, s.theirs, s.damage_left - 1};
        Side& side = hits_theirs ? next.theirs : next.mine;
        side.remove(health);
        if (health > 1) side.add(health - 1);
        play(Move{hits_theirs, health}, next, minions);
      });
    }
  }
  static bool chance_turn(const State& /*s*/) { return true; }
  static bool won(const State& s) { return s.theirs.empty(); }
  static bool lost(const State& s) { return s.damage_left == 0; }
};

constexpr auto help = R"(
The chance that randomly split damage kills all of the opponent's minions.

Input: one case
  your minions, theirs, the damage    1 to 5, 1 to 5, 1 to 100
  the health of yours, then theirs    1 to 6)";

void answer(examples::Judge& judge) {
  winline::Reader& in = judge.reader();
  const int mine = in.integer("the number of your minions", 1, 5);
  const int theirs = in.integer("the number of their minions", 1, 5);
  Explosion::State start{.damage_left = in.integer("damage", 1, 100)};
  for (int i = 0; i < mine; ++i) start.mine.add(in.integer("health", 1, 6));
  for (int i = 0; i < theirs; ++i) start.theirs.add(in.integer("health", 1, 6));
  const auto result =
      judge.ask([&](auto& options) { return winline::solve(Explosion{}, start, options); });
  fmt::print("{:.10f}\n", result.chance);
  if (judge.flags().explain) fmt::print("{}\n", result);
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv, {.name = "explosion", .text = help, .explain = true}, answer);
}
