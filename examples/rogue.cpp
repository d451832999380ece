#include <winline/games/rogue.hpp>
#include <winline/games/rogue/narration.hpp>
#include <winline/games/rogue/page.hpp>

#include "support/judge.hpp"

namespace {

namespace rogue = winline::rogue;

constexpr auto help = R"(
Does Oil Rogue have lethal this turn? Prints "Bao Qian" if so, and else "Da De Bu Cuo".

Input: the number of cases (up to 1000000), and then for each case
  your health and the enemy's         1 to 1000
  mana                                0 to 20
  hand size, then the cards           0 to 10
  number of taunts                    0 to 7
  each taunt's attack and health      0 to 99, 1 to 999
Cards: 1 Southsea Deckhand, 2 Preparation, 3 Deadly Poison, 4 Blade Flurry, 5 Eviscerate,
6 Sap, 7 Tinker's Sharpsword Oil.)";

void answer(examples::Judge& judge) {
  judge.counted_cases([&](int /*number*/) {
    const rogue::Problem problem = rogue::read_problem(judge.reader());
    const auto result = judge.ask([&](auto& options) { return rogue::solve(problem, options); });
    fmt::print("{}\n", result.verdict == winline::Verdict::win ? "Bao Qian" : "Da De Bu Cuo");
    judge.explain([&](auto& options) { return rogue::explain(problem, options); });
    judge.draw([&] { return rogue::to_dot(problem, result); });
    judge.page([&](auto& file, auto& options) {
      rogue::write_html(file, problem,
                        {.title = "Oil Rogue", .limits = options, .hide_answers = true});
    });
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv,
                       {.name = "rogue", .text = help, .explain = true, .dot = true, .html = true},
                       answer);
}
