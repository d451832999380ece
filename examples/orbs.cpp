#include <winline/games/orbs.hpp>
#include <winline/games/orbs/narration.hpp>
#include <winline/games/orbs/page.hpp>

#include "support/judge.hpp"

namespace {

namespace orbs = winline::orbs;

constexpr auto help = R"(
Can the Defect reach a loop that beats the Time Eater? Prints "YES" or "NO".

Input: cases until it ends, each
  deck size and the monster's attack  1 to 16, 0 to 1000
  the cards, top first
Cards: 1 Lightning, 2 Frost, 3 Storm, 4 Focus.)";

void answer(examples::Judge& judge) {
  judge.cases_until_end([&] {
    const orbs::Problem problem = orbs::read_problem(judge.reader());
    const auto result = judge.ask([&](auto& options) { return orbs::solve(problem, options); });
    fmt::print("{}\n", result.verdict == winline::Verdict::win ? "YES" : "NO");
    judge.explain([&](auto& options) { return orbs::explain(problem, options); });
    judge.draw([&] { return orbs::to_dot(problem, result); });
    judge.page([&](auto& file, auto& options) {
      orbs::write_html(file, problem, {.title = "Orbs", .limits = options, .hide_answers = true});
    });
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv,
                       {.name = "orbs", .text = help, .explain = true, .dot = true, .html = true},
                       answer);
}
