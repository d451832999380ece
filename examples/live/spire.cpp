// A live page. Its input is the monster's health, the player's, and the damage of a Strike.

#include <winline/io/live.hpp>

#include "../support/drawn_spire.hpp"
#include "../support/live.hpp"

namespace {

/// A live page adds up gains, and tells a win from a loss.
struct LiveSpire : examples::DrawnSpire {
  static bool won(const State& s) { return s.monster <= 0; }
  static bool lost(const State& s) { return s.health <= 0; }
  static int gain(const State& from, Move move, const State& to) { return -cost(from, move, to); }
  static double max_expected_gain(const State& /*s*/) { return 0; }
};

}  // namespace

int main() {
  return examples::with_input([](winline::Reader& in) {
    LiveSpire game;
    const examples::Spire::State start = game.read(in);
    winline::live_page(game, start, game.page());
  });
}
