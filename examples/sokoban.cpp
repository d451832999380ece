// cheapest_win for the fewest pushes, and guided_win for any solution of a level too large for
// that.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include <winline/io/html.hpp>
#include <winline/search/cheapest_win.hpp>
#include <winline/search/guided_win.hpp>
#include <winline/tools/level_report.hpp>

#include "support/judge.hpp"
#include "support/sokoban/board.hpp"
#include "support/sokoban/collection.hpp"
#include "support/sokoban/pulls.hpp"

namespace {

constexpr auto help = R"(
The fewest pushes that solve each Sokoban level, or IMPOSSIBLE. With --any, a solution instead, as
lurd for steps and LURD for pushes.

Input: a collection of levels, as a .sok, .xsb or .slc file. # is a wall, $ or b a box, . a goal,
* or B a box on a goal, @ or p the player, + or P the player on a goal, and a space, - or _ floor.
Rows may have run lengths, as in 3#2(-$)#, and | between them. A level is at most 250 by 250.
A note needs a line of its own outside the level, or a ; between it and the end of a row.

In place of its answer, a faulty level gets REFUSED, and one that reaches a limit UNKNOWN.)";

/// Only the pushes of its line are filled in, as the searches have states of their own.
using Solution = winline::CostResult<sokoban::Board>;

Solution pushes_of(const auto& result) {
  Solution solution{{{result, {}}, result.verdict}, result.cost, result.bound};
  for (const auto& step : result.line) solution.line.push_back({step.move, {}});
  return solution;
}

/// Most levels are easier forwards, but some are very much easier backwards, so it has a short try
/// at each before it settles on going forwards.
template <class Size>
Solution any_solution(const sokoban::Level& level, const winline::Options& limits) {
  const auto began = std::chrono::steady_clock::now();
  const auto within = [&](std::int64_t states) {
    winline::Options options = limits;
    options.max_states = std::min(limits.max_states, states);
    options.max_time -= std::chrono::steady_clock::now() - began;
    return options;
  };
  const sokoban::Guided<Size> forwards(level);
  const auto first = winline::guided_win(forwards, forwards.start(), within(50'000));
  if (first.limit != winline::Limit::states) return pushes_of(first);

  const sokoban::Pulls<Size> backwards(level);
  const auto pulls = winline::guided_win(backwards, backwards.start(), within(300'000));
  if (pulls.verdict != winline::Verdict::win)
    return pushes_of(winline::guided_win(forwards, forwards.start(), within(winline::infinity)));
  Solution solution{{{pulls, {}}, pulls.verdict}, pulls.cost - 1};
  for (std::size_t i = pulls.line.size() - 1; i > 0; --i)
    solution.line.push_back({pulls.line[i].move, {}});
  return solution;
}

/// The guesses keep a distance for each box and cell. Past this many, the search does without them.
constexpr std::int64_t most_distances = 1 << 24;

Solution search(const sokoban::Level& level, bool any, const winline::Options& options) {
  return sokoban::with_size_of(level, [&]<class Size>(Size /*size*/) {
    if (any && std::ssize(level.boxes) * level.size() <= most_distances)
      return any_solution<Size>(level, options);
    const sokoban::Pruned<Size> rules(level);
    return pushes_of(winline::cheapest_win(rules, rules.start(), options));
  });
}

void solve(examples::Judge& judge, const sokoban::Level& level) {
  const examples::Flags& flags = judge.flags();
  const Solution solution =
      judge.ask([&](auto& options) { return search(level, flags.any, options); });
  if (solution.verdict != winline::Verdict::win) return fmt::print("IMPOSSIBLE\n");

  const sokoban::Board board{&level};
  sokoban::Board::State now = board.start();
  std::string steps;
  std::string pictures = winline::picture_text(board, now) + "\n";
  for (const auto& step : solution.line) {
    const std::string spelt = board.spell(now, step.move);
    now = board.after(now, step.move);
    steps += spelt;
    if (flags.explain) pictures += "\n" + spelt + "\n" + winline::picture_text(board, now) + "\n";
  }
  fmt::print("{}\n", flags.any ? steps : std::to_string(solution.cost));
  if (flags.explain) fmt::print("{}\n", pictures);
}

/// Unlike the solution, these take every state of the level.
void survey(examples::Judge& judge, const sokoban::Level& level) {
  const sokoban::Board board{&level};
  const sokoban::Board::State start = board.start();
  judge.report([&](auto& options) { return winline::level_report(board, start, options); },
               [&](auto& file, auto& report, auto& options) {
                 winline::write_html(file, board, start, report,
                                     examples::within(options, board.page()));
               });
}

void answer(examples::Judge& judge) {
  bool found = false;
  sokoban::read_collection(judge.reader(), [&](const sokoban::Drawing& drawing) {
    found = true;
    std::optional<sokoban::Level> level;
    if (judge.attempt([&] { solve(judge, level.emplace(drawing)); })) survey(judge, *level);
  });
  if (!found) throw winline::InputError("the input has no level; --help tells how one is written");
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(
      argc, argv,
      {.name = "sokoban", .text = help, .explain = true, .any = true, .html = true, .report = true},
      answer);
}
