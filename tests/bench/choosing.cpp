// How well choose_move plays Connect Four from plain rules: every legal move, and no estimate.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

#include <winline/search/choose_move.hpp>
#include <winline/tools/compare.hpp>

#include "harness.hpp"

namespace bench {
namespace {

struct FourInARow {
  using Cells = std::uint64_t;  ///< seven bits a column, from the bottom; the seventh stays empty
  struct State {
    Cells last_movers = 0, all = 0;
  };
  using Move = int;

  static State after(State s, Move column) {
    const Cells all = s.all | (s.all + (Cells{1} << 7 * column));
    return {all ^ s.last_movers, all};
  }
  static bool has_room(State s, Move column) { return (s.all >> (7 * column + 5) & 1) == 0; }
  static bool has_four(Cells stones) {
    return std::ranges::any_of(std::array{1, 6, 7, 8}, [&](int step) {
      const Cells pairs = stones & stones >> step;
      return (pairs & pairs >> 2 * step) != 0;
    });
  }

  static void moves(State s, auto&& play) {
    for (Move column = 0; column < 7; ++column) {
      if (has_room(s, column)) play(column, after(s, column));
    }
  }
  static bool opponent_turn(State s) { return std::popcount(s.all) % 2 == 1; }
  static bool won(State s) { return opponent_turn(s) && has_four(s.last_movers); }
  static bool lost(State s) { return !opponent_turn(s) && has_four(s.last_movers); }
};

constexpr std::int64_t states_a_move = 100'000;

int sign_of(int score) { return int{score > 0} - int{score < 0}; }

}  // namespace

void choosing_against_random() {
  constexpr int games = 100;
  int wins = 0;
  const Measure cost = measure([&] {
    for (int game = 0; game < games; ++game) {
      winline::Random random(game);
      const bool plays_second = game % 2 == 1;
      FourInARow::State s;
      while (!FourInARow::has_four(s.last_movers) && std::popcount(s.all) < 42) {
        const int column =
            FourInARow::opponent_turn(s) == plays_second
                ? winline::choose_move(FourInARow{}, s, {.max_states = states_a_move}, game)
                      .line.front()
                      .move
                : random.between(0, 6);
        if (FourInARow::has_room(s, column)) s = FourInARow::after(s, column);
      }
      wins += int{plays_second ? FourInARow::lost(s) : FourInARow::won(s)};
    }
    return wins;
  });
  fmt::print("\nchoose_move against random play: wins {} of {} games, in {:.1f} s\n", cost.answer,
             games, cost.seconds);
}

/// The example `connect_four` says what the position is worth after each chosen move.
void choosing_keeps_outcome() {
  const auto folder = cases_of("connect_four");
  if (!folder) return;
  const std::filesystem::path programs = WINLINE_BINARY_DIR;
  std::ifstream games(*folder / "middle-medium.in");
  std::ifstream scores(*folder / "middle-medium.ans");
  std::ofstream chosen(programs / "chosen");
  std::vector<int> outcomes;
  int proved = 0;
  int score = 0;
  for (std::string game; games >> game && scores >> score;) {
    FourInARow::State s;
    for (const char column : game) s = FourInARow::after(s, column - '1');
    const auto pick = winline::choose_move(FourInARow{}, s, {.max_states = states_a_move});
    const int players = FourInARow::opponent_turn(s) ? -sign_of(score) : sign_of(score);
    if (players < pick.lower || players > pick.upper) throw std::runtime_error("a false proof");
    proved += int{pick.lower == pick.upper};
    outcomes.push_back(sign_of(score));
    chosen << game << pick.line.front().move + 1 << '\n';
  }
  chosen.close();
  const auto judge = fmt::format("cd '{}' && ./connect_four chosen >output", programs.string());
  if (std::system(judge.c_str()) != 0) throw std::runtime_error("connect_four failed");
  std::ifstream replies(programs / "output");
  int kept = 0;
  for (const int outcome : outcomes) kept += int{replies >> score && sign_of(-score) == outcome};
  fmt::print(
      "\nchoose_move on middle-medium: keeps the outcome in {} of {} positions, of which {} are "
      "lost anyway, and proves it in {}\n",
      kept, outcomes.size(), std::ranges::count(outcomes, -1), proved);
}

}  // namespace bench
