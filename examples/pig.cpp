// win_chance, for two players with loops: if both roll a 1, the game is back where it was.

#include "support/pig.hpp"

#include <string>

#include <winline/io/html.hpp>
#include <winline/search/win_chance.hpp>

#include "support/judge.hpp"
#include "support/table_files.hpp"

namespace {

using examples::Pig;

constexpr auto help = R"(
The first player's chance in the dice game Pig, if both play their best.

Input: a goal a line, 1 to 1000. Memory grows with its cube: 100 takes about 100 MiB.

--save keeps a table for each goal, also if a limit stops it. --load refuses a file that lacks a
goal, unless --save is given too. Then the new file has all goals of the old one as well.)";

void answer(examples::Judge& judge) {
  using Solver = winline::ChanceSolver<Pig>;
  examples::TableFiles files(judge.flags(), "pig 1");
  judge.cases_until_end([&] {
    const Pig game{judge.reader().integer("the goal", 1, 1000)};
    const std::string name = fmt::format("goal {}", game.target);
    Solver solver = files.load<Solver>(name, game, Pig::State{}).value_or(Solver(game));
    const auto result = judge.ask([&](auto& options) {
      auto solved = solver.solve({}, options);
      files.save(name, solver, Pig::State{});
      if (solved.limit != winline::Limit::none) files.commit();
      return solved;
    });
    fmt::print("{:.9f}\n", result.chance);
    if (judge.flags().explain) fmt::print("{}\n\n", result);
    judge.page([&](auto& file, auto& options) {
      winline::write_html(file, examples::DrawnPig{game}, {}, solver,
                          examples::within(options, examples::DrawnPig::page()));
    });
  });
  files.commit();
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv,
                       {.name = "pig", .text = help, .explain = true, .html = true, .tables = true},
                       answer);
}
