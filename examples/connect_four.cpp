// MinimaxSolver: the exact score of a Connect Four position.

#include "support/connect_four.hpp"

#include <string>

#include <winline/search/minimax_solver.hpp>

#include "support/judge.hpp"

namespace {

using examples::column_of, examples::ConnectFour;

constexpr auto help = R"(
The score of a Connect Four position for the player to move: 0 for a draw, and else 22 minus the
winner's stones at the end, negative for a loss.

Input: a game so far a line, as the columns played (1 to 7) without spaces. A score may follow,
as in Pascal Pons's test sets, and is ignored.)";

/// Scores are -21 to 21. A longer number is the next game.
void skip_score(winline::Reader& in) {
  const std::string word = in.peek();
  const bool is_short = word.size() == 1 || (word.size() == 2 && word <= "21");
  if (!is_short && !word.starts_with('-') && !word.starts_with('+')) return;
  in.integer("a score", -21, 21);
  if (!in.peek().empty())
    in.reject("what follows a game and its score", "a new line, as a game has no spaces");
}

void answer(examples::Judge& judge) {
  winline::MinimaxSolver solver(ConnectFour{});
  judge.cases_until_end([&] {
    ConnectFour::State start;
    for (const char digit : judge.reader().word("a game", "1234567", 1, 42)) {
      const bool full = (ConnectFour::playable(start) & column_of(digit - '0')) == 0;
      start = ConnectFour::after(start, digit - '0');
      if (full || start.over != 0)
        judge.reader().reject("a game", "not yet won, with at most 6 stones a column");
    }
    skip_score(judge.reader());
    const auto result = judge.ask([&](auto& options) {
      return judge.flags().explain ? solver.solve(start, options) : solver.evaluate(start, options);
    });
    fmt::print("{}\n", ConnectFour::opponent_turn(start) ? -result.score : result.score);
    if (!judge.flags().explain) return;
    for (const auto& step : result.line) fmt::print("{}", step.move);
    fmt::print("\n");
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv, {.name = "connect_four", .text = help, .explain = true}, answer);
}
