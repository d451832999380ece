#include <winline/games/duel.hpp>
#include <winline/games/duel/narration.hpp>
#include <winline/games/duel/page.hpp>

#include "support/judge.hpp"

namespace {

namespace duel = winline::duel;

constexpr auto help = R"(
Can the hero win a fight with two skills on cooldown? Prints "Yes" or "No".

Input: the number of cases (up to 1000000), and then for each case
  the hero's health and the foe's     1 to 10^18)";

void answer(examples::Judge& judge) {
  const duel::Policy policy = judge.flags().greedy ? duel::Policy::greedy : duel::Policy::best;
  duel::Solver solver(duel::standard_skills(), policy);
  judge.counted_cases([&](int /*number*/) {
    duel::Problem problem = duel::read_problem(judge.reader());
    problem.policy = policy;
    const auto result = judge.ask(
        [&](auto& options) { return solver.decide(problem.health, problem.foe_health, options); });
    fmt::print("{}\n", result.verdict == winline::Verdict::win ? "Yes" : "No");
    judge.explain([&](auto& options) { return duel::explain(problem, options); });
    judge.draw(
        [&] { return duel::to_dot(problem, solver.solve(problem.health, problem.foe_health)); });
    judge.page([&](auto& file, auto& options) {
      duel::write_html(file, problem, {.title = "Duel", .limits = options, .hide_answers = true});
    });
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(
      argc, argv,
      {.name = "duel", .text = help, .explain = true, .dot = true, .greedy = true, .html = true},
      answer);
}
