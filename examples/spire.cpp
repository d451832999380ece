// expected_cost, with the bound 0: of 41 million states, it looks at those near to best play.

#include <string>

#include <winline/solve.hpp>
#include <winline/tools/distribution.hpp>

#include "support/drawn_spire.hpp"
#include "support/judge.hpp"

namespace {

using examples::Spire, examples::DrawnSpire;

constexpr auto help = R"(
The least expected loss of health in a fight of cards, modelled on the first of Slay the Spire.

Input: a fight a line
  the monster's health, yours    1 to 200 each
  the damage of a Strike         1 to 100

The deck has 5 Strikes, 4 Defends and a Bash. examples/support/spire.hpp has the rules. --explain
shows what to play with each opening hand, and how the loss is spread.)";

void explain(const Spire::State& start, const winline::ExpectedCostResult<Spire>& best) {
  double all_ways = 0;
  start.deck.each_draw(5, [&](auto /*deck*/, auto ways) { all_ways += double(ways); });
  fmt::print("{:<28} {:>6} {:>7}  play\n", "opening hand", "odds", "loss");
  start.deck.each_draw(5, [&](auto deck, auto ways) {
    const Spire::State dealt = Spire::dealt(start, deck);
    std::string plays;
    for (auto step = best.best_move(dealt); step && step->move != Spire::Move::end_turn;
         step = best.best_move(step->state))
      plays += " " + DrawnSpire::name_of(step->move);
    fmt::print("{:<28} {:5.1f}% {:7.3f} {}\n", DrawnSpire::text_of(deck.hand),
               100 * double(ways) / all_ways, best.value(dealt).value(), plays);
  });
  fmt::print("\nLoss: {}\n\n", winline::distribution(best, start));
}

void answer(examples::Judge& judge) {
  judge.cases_until_end([&] {
    DrawnSpire game;
    const Spire::State start = game.read(judge.reader());
    const auto best =
        judge.ask([&](auto& options) { return winline::solve(Spire(game), start, options); });
    fmt::print("{:.6f}\n", best.cost);
    if (judge.flags().explain) explain(start, best);
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv, {.name = "spire", .text = help, .explain = true}, answer);
}
