// shortest_win and explore on one set of rules: how hard is a Rush Hour board, and how large?

#include "support/rush_hour.hpp"

#include <algorithm>
#include <string>

#include <winline/io/html.hpp>
#include <winline/search/explore.hpp>
#include <winline/solve.hpp>
#include <winline/tools/level_report.hpp>

#include "support/judge.hpp"

namespace {

using examples::read_board, examples::WalledRushHour;

void show(const std::string& title, std::string board) {
  std::ranges::replace(board, 'o', '.');
  fmt::print("{}\n", title);
  for (int row = 0; row < 6; ++row)
    fmt::print("  {}\n", fmt::join(board.substr(6UL * row, 6), " "));
}

constexpr auto help = R"(
The fewest moves that bring A to the right edge (or IMPOSSIBLE), and the reachable positions.

Input: boards of 36 cells, each on one line or as six rows. o or . is empty, x a wall, and a capital
part of a piece. Numbers before and after a board, as in Michael Fogleman's database, are ignored.)";

void answer(examples::Judge& judge) {
  judge.cases_until_end([&] {
    const auto [game, start] = read_board(judge.reader());
    const auto best =
        judge.ask([&](auto& options) { return winline::solve(game, start, options); });
    const auto all =
        judge.ask([&](auto& options) { return winline::explore(game, start, options); });
    fmt::print("{} {}\n", all.wins > 0 ? fmt::to_string(best.cost) : "IMPOSSIBLE",
               all.stats.states);
    if (judge.flags().explain) {
      show("Start", game.draw(start));
      for (const auto& [move, state] : best.line)
        show(fmt::format("{}{:+}", move.piece, move.distance), game.draw(state));
    }
    judge.report([&](auto& options) { return winline::level_report(game, start, options); },
                 [&](auto& file, auto& report, auto& options) {
                   winline::write_html(file, WalledRushHour{game}, start, report,
                                       examples::within(options, WalledRushHour::page()));
                 });
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(
      argc, argv,
      {.name = "rush_hour", .text = help, .explain = true, .html = true, .report = true}, answer);
}
