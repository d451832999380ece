// minimax: the exact score of a Connect Four position.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include <winline/search/minimax.hpp>

#include "support/judge.hpp"

namespace {

using Cells = std::uint64_t;  ///< seven bits a column, from the bottom; the seventh stays empty
constexpr Cells bottom_row = 0x40810204081;
constexpr Cells board = bottom_row * 63;
constexpr Cells column_of(int column) { return Cells{63} << 7 * (column - 1); }

/// The cells that would give these stones four in a line.
Cells completions(Cells stones) {
  Cells found = 0;
  for (const int step : {1, 6, 7, 8}) {
    const Cells two_before = stones << step & stones << 2 * step;
    const Cells two_after = stones >> step & stones >> 2 * step;
    found |= two_before & (stones << 3 * step | stones >> step);
    found |= two_after & (stones >> 3 * step | stones << step);
  }
  return found & board;
}

/// The first player gains the score, and the second loses it.
struct ConnectFour {
  struct State {
    Cells mover = 0, all = 0;
    Cells threats = 0, their_threats = 0;  ///< the empty cells that would win
    int stones = 0;
    bool over = false;
  };
  using Move = int;  ///< a column

  static Cells playable(const State& s) { return (s.all + bottom_row) & board; }
  static bool wins_now(const State& s) { return (playable(s) & s.threats) != 0; }

  static State after(const State& s, int column) {
    const Cells stone = playable(s) & column_of(column);
    return {s.mover ^ s.all,
            s.all | stone,
            s.their_threats & ~stone,
            completions(s.mover | stone) & ~s.all,
            s.stones + 1,
            (s.threats & stone) != 0};
  }

  /// Offers only the moves that can be best, and first those that make the most threats.
  static void moves(const State& s, auto&& play) {
    Cells sensible = playable(s);
    for (const Cells better : {s.threats, s.their_threats, ~(s.their_threats >> 1)}) {
      if ((sensible & better) != 0) sensible &= better;
    }
    std::array<std::pair<int, State>, 7> options;
    auto* end = options.begin();
    const auto promise = [](const auto& option) {
      return -std::popcount(option.second.their_threats);
    };
    for (const int column : {4, 3, 5, 2, 6, 1, 7}) {
      if ((sensible & column_of(column)) == 0) continue;
      const std::pair option(column, after(s, column));
      auto* place = end++;
      for (; place != options.begin() && promise(option) < promise(place[-1]); --place)
        *place = place[-1];
      *place = option;
    }
    std::for_each(options.begin(), end,
                  [&](const auto& option) { play(option.first, option.second); });
  }

  static bool opponent_turn(const State& s) { return s.stones % 2 == 1; }
  static bool won(const State& s) { return s.over && opponent_turn(s); }
  static bool lost(const State& s) { return s.over && !opponent_turn(s); }
  static Cells key(const State& s) { return s.mover + s.all; }

  /// The score for a win with the stone that comes `wait` stones after the next.
  static int prize(const State& s, int wait) { return std::max(43 - s.stones - wait, 0) / 2; }
  static int best(const State& s) { return prize(s, wins_now(s) ? 0 : 2); }
  static int worst(const State& s) { return wins_now(s) ? prize(s, 0) : -prize(s, 1); }

  static int gain(const State& from, Move /*move*/, const State& to) {
    return won(to) ? prize(from, 0) : lost(to) ? -prize(from, 0) : 0;
  }
  static int max_gain(const State& s) { return opponent_turn(s) ? -worst(s) : best(s); }
  static int min_gain(const State& s) { return opponent_turn(s) ? -best(s) : worst(s); }
};

constexpr auto help = R"(
The score of a Connect Four position for the player to move: 0 for a draw, and else 22 minus the
winner's stones at the end, negative for a loss.

Input: a game so far a line, as the columns played (1 to 7) without spaces.)";

void answer(examples::Judge& judge) {
  judge.cases_until_end([&] {
    ConnectFour::State start;
    for (const char digit : judge.reader().word("a game", "1234567", 1, 42)) {
      const bool full = (ConnectFour::playable(start) & column_of(digit - '0')) == 0;
      start = ConnectFour::after(start, digit - '0');
      if (full || start.over)
        judge.reader().reject("a game", "not yet won, with at most 6 stones a column");
    }
    const auto result =
        judge.ask([&](auto& options) { return winline::minimax(ConnectFour{}, start, options); });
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
