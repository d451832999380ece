// expected_cost: how long does a game of Chutes and Ladders last?

#include <cstddef>
#include <numeric>
#include <vector>

#include <winline/search/expected_cost.hpp>

#include "support/judge.hpp"

namespace {

struct Board {
  std::vector<int> leads_to;  ///< for each square

  using State = int;
  using Move = int;  ///< a roll

  void moves(int square, auto&& play) const {
    for (int roll = 1; roll <= 6; ++roll)
      play(roll, square + roll > last() ? square : leads_to[square + roll]);
  }
  static bool chance_turn(int /*square*/) { return true; }
  bool won(int square) const { return square == last(); }
  int last() const { return int(leads_to.size()) - 1; }
};

Board read_board(winline::Reader& in) {
  const int last = in.integer("the last square", 1, 1'000'000);
  Board board{std::vector<int>(last + 1)};
  std::iota(board.leads_to.begin(), board.leads_to.end(), 0);
  for (int left = in.integer("the number of jumps", 0, last - 1); left > 0; --left) {
    const int from = in.integer("a jump's start", 1, last - 1);
    if (board.leads_to[from] != from) in.reject("a jump's start", "that of no other jump");
    board.leads_to[from] = in.integer("a jump's end", 0, last);
  }
  return board;
}

constexpr auto help = R"(
The expected turns to get from square 0 to the last one with a die, or IMPOSSIBLE if play can get
stuck for good. A roll past the end does not move, and the end of a jump starts no second one.

Input: boards until it ends, each
  the last square, the number of jumps    up to 1000000
  each jump's start and end)";

void answer(examples::Judge& judge) {
  judge.cases_until_end([&] {
    const Board board = read_board(judge.reader());
    const auto result =
        judge.ask([&](auto& options) { return winline::expected_cost(board, 0, options); });
    if (result.verdict != winline::Verdict::win) return fmt::print("IMPOSSIBLE\n");
    fmt::print("{:.6f}\n", result.cost);
    if (!judge.flags().explain) return;
    fmt::print("{}\n", result.line);
    const std::vector<double> over = result.chance_over_by(0, 200);
    for (std::size_t turns = 10; turns < over.size() && over[turns - 10] < 0.99; turns += 10) {
      fmt::print("Over within {} turns: {:.1f}%\n", turns, 100 * over[turns]);
    }
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv, {.name = "chutes", .text = help, .explain = true}, answer);
}
