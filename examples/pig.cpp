// win_chance, for two players with loops: if both roll a 1, the game is back where it was.

#include <array>
#include <cstdint>
#include <string>

#include <winline/io/html.hpp>
#include <winline/search/win_chance.hpp>

#include "support/judge.hpp"
#include "support/table_files.hpp"

namespace {

struct Pig {
  int goal;

  struct State {
    std::array<std::int16_t, 2> banked{};
    std::int16_t at_stake = 0;
    bool second_to_move = false;
    bool rolling = false;
  };
  enum class Move { roll, one, two, three, four, five, six, hold };

  static void moves(const State& s, auto&& play) {
    State next = s;
    next.rolling = !s.rolling;
    State passed{s.banked, 0, !s.second_to_move};
    if (!s.rolling) {
      play(Move::roll, next);
      passed.banked[s.second_to_move] = std::int16_t(total(s));
      if (s.at_stake > 0) play(Move::hold, passed);
      return;
    }
    play(Move::one, passed);
    for (int face = 2; face <= 6; ++face) {
      next.at_stake = std::int16_t(s.at_stake + face);
      play(Move(face), next);
    }
  }

  static int total(const State& s) { return s.banked[s.second_to_move] + s.at_stake; }
  static bool chance_turn(const State& s) { return s.rolling; }
  static bool opponent_turn(const State& s) { return s.second_to_move; }
  bool won(const State& s) const { return !s.second_to_move && total(s) >= goal; }
  bool lost(const State& s) const { return s.second_to_move && total(s) >= goal; }

  std::string picture(const State& s) const {
    return fmt::format("Player    {:>4}\nOpponent  {:>4}\nAt stake  {:>4}\nGoal      {:>4}",
                       s.banked[0], s.banked[1], s.at_stake, goal);
  }
};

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
    const std::string name = fmt::format("goal {}", game.goal);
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
      winline::write_html(file, game, {}, solver, {.title = "Pig", .limits = options});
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
