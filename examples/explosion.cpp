// win_chance, with symmetry: the order of a side's minions does not matter.
// The problem is Explosion Exploit, by Jimmy Mårdell, from NCPC 2018.

#include <algorithm>
#include <array>
#include <cstdint>

#include <winline/search/win_chance.hpp>

#include "support/judge.hpp"

namespace {

struct Explosion {
  using Side = std::array<std::uint8_t, 5>;  ///< each minion's health
  struct State {
    Side mine{}, theirs{};
    int damage_left = 0;
  };
  struct Move {
    bool hits_theirs;
    int minion;
  };

  /// Without odds(), all the moves of a chance state are equally likely.
  static void moves(const State& s, auto&& play) {
    for (const bool hits_theirs : {false, true}) {
      for (int minion = 0; minion < 5; ++minion) {
        State next = s;
        std::uint8_t& health = (hits_theirs ? next.theirs : next.mine)[minion];
        if (health == 0) continue;
        --health;
        --next.damage_left;
        play(Move{hits_theirs, minion}, next);
      }
    }
  }

  static bool chance_turn(const State& /*s*/) { return true; }
  static bool won(const State& s) { return s.theirs == Side{}; }
  static bool lost(const State& s) { return s.damage_left == 0; }

  static State key(State s) {
    std::ranges::sort(s.mine);
    std::ranges::sort(s.theirs);
    return s;
  }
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
  for (int i = 0; i < mine; ++i) start.mine[i] = std::uint8_t(in.integer("health", 1, 6));
  for (int i = 0; i < theirs; ++i) start.theirs[i] = std::uint8_t(in.integer("health", 1, 6));
  const auto result =
      judge.ask([&](auto& options) { return winline::win_chance(Explosion{}, start, options); });
  fmt::print("{:.10f}\n", result.chance);
  if (judge.flags().explain) fmt::print("{}\n", result);
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv, {.name = "explosion", .text = help, .explain = true}, answer);
}
