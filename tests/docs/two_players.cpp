// The code of docs/two_players.md.

#include <cstdint>
#include <vector>

#include <fmt/format.h>

#include <winline/io/format.hpp>
#include <winline/search/minimax_solver.hpp>
#include <winline/search/prove_win.hpp>
#include <winline/search/quickest_win.hpp>

// The first player lays dominoes upright and the second flat. Whoever cannot, loses.
struct Domineering {
  struct State {
    std::uint32_t taken = 0;  // a bit for each cell of a board of 4 × 4
    bool second = false;
  };
  using Move = int;  // the domino's first cell

  static std::uint32_t places(State s) {
    const std::uint32_t free = ~s.taken & 0xFFFF;
    return free & (s.second ? free >> 1 & 0x7777 : free >> 4);
  }
  static void moves(State s, auto&& play) {
    for (int at = 0; at < 16; ++at) {
      if (places(s) >> at & 1) play(at, {s.taken | (s.second ? 3U : 17U) << at, !s.second});
    }
  }
  static bool opponent_turn(State s) { return s.second; }
  static bool won(State s) { return s.second && places(s) == 0; }
  static bool lost(State s) { return !s.second && places(s) == 0; }
};

// Two players take a coin from either end of a row in turn. The score is the first one's lead.
struct Coins {
  std::vector<int> row;
  struct State {
    int first, last;
    bool second = false;
  };
  using Move = int;  // the coin's value

  void moves(State s, auto&& play) const {
    if (s.first <= s.last) play(row[s.first], {s.first + 1, s.last, !s.second});
    if (s.first < s.last) play(row[s.last], {s.first, s.last - 1, !s.second});
  }
  static bool opponent_turn(State s) { return s.second; }
  static int gain(State from, int coin, State /*to*/) { return from.second ? -coin : coin; }
};

int main() {
  const Coins coins{{4, 9, 1, 2, 7, 3}};
  const auto best = winline::minimax(coins, {0, 5});
  fmt::print("the first player leads by {}, and takes {} first\n", best.score, best.line[0].move);

  winline::MinimaxSolver solver(coins);
  for (const auto& value : solver.evaluate_moves({0, 5}).moves)
    fmt::print("taking {} scores {}\n", value.move, value.score);

  const auto proof = winline::prove_win(Domineering{}, {}, {.max_memory = 1 << 20});
  fmt::print("Domineering: {}\n", proof.verdict);

  winline::ProofSolver player(Domineering{});
  player.solve({});
  Domineering::State now;
  while (const auto step = player.best_move(now)) now = step->state;
  fmt::print("won in the end: {}\n", Domineering::won(now));

  fmt::print("in {} moves\n", winline::quickest_win(Domineering{}, {}).line.size());
}
