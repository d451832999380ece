// A live page. Its input is as for rogue, and it takes the first case.

#include <winline/games/rogue/page.hpp>
#include <winline/io/live.hpp>

#include "../support/live.hpp"

namespace {

using winline::rogue::detail::Shown;

/// The rules without their `gain`, so that the page plays for lethal and not for damage.
struct Lethal {
  using State = Shown::State;
  using Move = Shown::Move;

  static void moves(const State& s, auto&& play) { Shown::moves(s, play); }
  static bool won(const State& s) { return Shown::won(s); }
  static bool hopeless(const State& s) { return Shown::hopeless(s); }
  static bool chance_turn(const State& s) { return Shown::chance_turn(s); }
  static auto key(const State& s) { return Shown::key(s); }
  static auto picture(const State& s) { return Shown::picture(s); }
  static auto ending_text(const State& s) { return Shown::ending_text(s); }
  static auto move_name(const State& from, const Move& move) {
    return Shown::move_name(from, move);
  }
};

}  // namespace

int main() {
  return examples::with_input([](winline::Reader& in) {
    in.integer("the number of cases", 1, 1'000'000);
    winline::live_page(
        Lethal{}, Shown::start(winline::rogue::read_problem(in)),
        winline::rogue::detail::explained({.title = "Oil Rogue", .hide_answers = true}));
  });
}
