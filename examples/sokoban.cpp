// cheapest_win for the fewest pushes, and guided_win for any solution of a level too large for
// that.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include <winline/io/html.hpp>
#include <winline/search/cheapest_win.hpp>
#include <winline/search/guided_win.hpp>
#include <winline/tools/level_report.hpp>

#include "support/judge.hpp"
#include "support/sokoban/board.hpp"
#include "support/sokoban/pulls.hpp"

namespace {

constexpr auto help = R"(
The fewest pushes that solve each Sokoban level, or IMPOSSIBLE. With --any, a solution instead, as
lurd for steps and LURD for pushes.

Input: a collection of levels, with # for a wall, $ a box, . a goal, * a box on a goal, @ the player,
+ the player on a goal, and a space, - or _ for floor. Any other line ends a level. A level is at most
100 by 100, with at most 255 cells of floor.)";

using Solution = winline::CostResult<sokoban::Rules>;

Solution with_plain_rules(auto result) {
  return {{result.verdict, result.limit, std::move(result.line), result.stats},
          result.cost,
          result.bound};
}

/// Most levels are easier forwards, but some are very much easier backwards, so it has a short try
/// at each before it settles on going forwards.
Solution any_solution(const sokoban::Level& level, const winline::Options& limits) {
  const auto began = std::chrono::steady_clock::now();
  const auto within = [&](std::int64_t states) {
    winline::Options options = limits;
    options.max_states = std::min(limits.max_states, states);
    options.max_time -= std::chrono::steady_clock::now() - began;
    return options;
  };
  const sokoban::Guided forwards(level);
  const auto first = winline::guided_win(forwards, forwards.start(), within(50'000));
  if (first.limit != winline::Limit::states) return with_plain_rules(first);

  const sokoban::Pulls backwards(level);
  const auto pulls = winline::guided_win(backwards, backwards.start(), within(300'000));
  if (pulls.verdict != winline::Verdict::win)
    return with_plain_rules(
        winline::guided_win(forwards, forwards.start(), within(winline::infinity)));
  Solution solution{{pulls.verdict, pulls.limit, {}, pulls.stats}, pulls.cost - 1};
  for (std::size_t i = pulls.line.size() - 1; i > 0; --i)
    solution.line.push_back({pulls.line[i].move, pulls.line[i - 1].state});
  return solution;
}

void solve(examples::Judge& judge, const sokoban::Level& level) {
  const sokoban::Rules rules{&level};
  const Solution solution = judge.ask([&](auto& options) {
    if (judge.flags().any) return any_solution(level, options);
    return with_plain_rules(winline::cheapest_win(sokoban::Pruned(level), rules.start(), options));
  });
  if (solution.verdict != winline::Verdict::win) return fmt::print("IMPOSSIBLE\n");

  const sokoban::Board board{rules};
  sokoban::Board::State now = board.start();
  std::string steps;
  std::string pictures = winline::picture_text(board, now) + "\n";
  for (const auto& [push, state] : solution.line) {
    const std::string spelt = rules.spell(now.boxes, now.player, push);
    now = {state.boxes, push.box};
    steps += spelt;
    pictures += "\n" + spelt + "\n" + winline::picture_text(board, now) + "\n";
  }
  fmt::print("{}\n", judge.flags().any ? steps : std::to_string(solution.cost));
  if (judge.flags().explain) fmt::print("{}\n", pictures);
}

/// Unlike the solution, these take every state of the level.
void survey(examples::Judge& judge, const sokoban::Level& level) {
  const sokoban::Board board{{&level}};
  const sokoban::Board::State start = board.start();
  judge.report([&](auto& options) { return winline::level_report(board, start, options); },
               [&](auto& file, auto& report, auto& options) {
                 winline::write_html(file, board, start, report,
                                     {.title = "Sokoban", .limits = options});
               });
}

void answer(examples::Judge& judge) {
  std::optional<sokoban::Level> level = sokoban::read_level(judge.reader());
  if (!level) throw winline::InputError("the input has no level; --help tells how one is written");
  for (; level; level = sokoban::read_level(judge.reader())) {
    solve(judge, *level);
    survey(judge, *level);
  }
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(
      argc, argv,
      {.name = "sokoban", .text = help, .explain = true, .any = true, .html = true, .report = true},
      answer);
}
