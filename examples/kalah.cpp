// minimax on plain rules: it finds a good order of moves by itself.

#include "support/kalah.hpp"

#include <utility>

#include <winline/search/minimax_solver.hpp>
#include <winline/search/threads.hpp>

#include "support/judge.hpp"

namespace {

using examples::Kalah;

constexpr auto help = R"(
The first player's margin in Kalah, if both play their best.

A move sows the seeds of one of your pits anticlockwise, into your store but not the opponent's. A
last seed in your store gives another move. A last seed in an empty pit of yours, opposite one that
is not empty, takes both into your store. When one side's pits are empty, each takes his own rest.

Input: HOLES SEEDS a line: 1 to 7 pits a side, and the seeds in each, at most 255 in all.

--explain prints the pits that are played, counted from 1 towards the mover's store.)";

void answer(examples::Judge& judge) {
  judge.cases_until_end([&] {
    const Kalah game{judge.reader().integer("HOLES", 1, Kalah::most_holes)};
    const Kalah::State start =
        game.start(judge.reader().integer("SEEDS", 1, Kalah::most_seeds / (2 * game.holes)));
    winline::MinimaxSolver solver(game);
    const auto result = judge.ask([&](auto& options) {
      return judge.flags().explain ? solver.solve(start, options) : solver.evaluate(start, options);
    });
    fmt::print("{}\n", result.score);
    if (!judge.flags().explain) return;
    bool second = false;
    fmt::print("first");
    for (const auto& [pit, next] : result.line) {
      fmt::print(" {}", pit);
      const bool was_second = std::exchange(second, next.board.second_to_move);
      if (second != was_second && next.board.left > 0)
        fmt::print(", {}", second ? "second" : "first");
    }
    fmt::print("\n");
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv,
                       {.name = "kalah", .text = help, .explain = true, .threads = true}, answer);
}
