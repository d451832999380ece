// who_wins, with draws: Alice is safe if the chase can go on for ever.
// The problem is Wonderland Chase, from Google Code Jam 2022.

#include <array>
#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include <winline/io/html.hpp>
#include <winline/solve.hpp>

#include "support/judge.hpp"

namespace {

/// The Queen is the player, and Alice the opponent.
struct Chase {
  std::vector<std::vector<int>> reach;  ///< each junction's neighbours, and itself

  enum class Phase { announce, flee, pursue };
  struct State {
    int alice, queen;
    int announced = 0;
    Phase phase = Phase::announce;
  };
  using Move = int;  ///< a junction

  void moves(const State& s, auto&& play) const {
    if (s.phase == Phase::announce) {
      for (const int to : reach[s.queen]) play(to, State{s.alice, s.queen, to, Phase::flee});
    } else if (s.phase == Phase::flee) {
      for (const int to : reach[s.alice]) play(to, State{to, s.queen, s.announced, Phase::pursue});
    } else {
      play(s.announced, State{s.alice, s.announced});
    }
  }

  static bool won(const State& s) { return s.alice == s.queen; }
  static bool opponent_turn(const State& s) { return s.phase == Phase::flee; }

  /// The junctions lie on a circle: a row and a column for each.
  std::array<int, 2> place_of(int junction) const {
    const double angle = 2 * std::numbers::pi * (junction - 1) / double(reach.size() - 1);
    const auto along = [&](double share) { return int(std::lround(radius() * (1 + share))); };
    return {along(-std::cos(angle)), along(std::sin(angle))};
  }
  int radius() const { return 2 + int(reach.size()) / 6; }

  winline::Grid picture(const State& s) const {
    using winline::Look;
    const int side = 2 * radius() + 1;
    winline::Grid grid(side, std::vector(side, winline::Tile{"", Look::outside}));
    for (int junction = 1; junction < std::ssize(reach); ++junction) {
      const auto [row, column] = place_of(junction);
      winline::Tile& tile = grid[row][column] = {std::to_string(junction)};
      if (junction == s.alice) tile = {"A" + tile.text, Look::disc, 1};
      if (junction == s.queen) tile = {"Q" + tile.text, Look::disc, 0};
      tile.goal = junction == s.announced;
    }
    return grid;
  }
  winline::Gesture gesture(const State& /*from*/, Move to) const {
    return {place_of(to)[0], place_of(to)[1]};
  }
  static std::string move_name(const State& s, Move to) {
    if (s.phase == Phase::announce) return fmt::format("Queen announces {}", to);
    const bool flees = s.phase == Phase::flee;
    return fmt::format("{} {} {}", flees ? "Alice" : "Queen",
                       to == (flees ? s.alice : s.queen) ? "stays at" : "goes to", to);
  }

  winline::PageOptions page() const {
    winline::PageOptions options{
        .title = "Wonderland Chase",
        .about = "The Queen wins if she catches Alice, who tries to escape for ever.",
        .player = "Queen",
        .opponent = "Alice",
        .help = {{"",
                  "The Queen (Q) announces her step, then Alice (A) takes one, and then the Queen "
                  "takes hers. A step goes along one corridor, or stays where it is."}}};
    for (int from = 1; from < std::ssize(reach); ++from) {
      for (const int to : reach[from]) {
        if (from < to)
          options.lines.push_back(
              {place_of(from)[0], place_of(from)[1], place_of(to)[0], place_of(to)[1]});
      }
    }
    return options;
  }
};

constexpr auto help = R"(
Can Alice escape the Queen for ever? Prints SAFE, or the moves of both until she is caught.

Input: the number of cases, and then for each case
  junctions and corridors             2 to 30, 0 to 435
  Alice's junction and the Queen's    numbered from 1
  the two ends of each corridor)";

void answer(examples::Judge& judge) {
  winline::Reader& in = judge.reader();
  judge.counted_cases([&](int number) {
    const int junctions = in.integer("junctions", 2, 30);
    const int corridors = in.integer("corridors", 0, 435);
    const Chase::State start{in.integer("Alice's junction", 1, junctions),
                             in.integer("the Queen's junction", 1, junctions)};
    Chase game;
    for (int junction = 0; junction <= junctions; ++junction) game.reach.push_back({junction});
    for (int i = 0; i < corridors; ++i) {
      const int from = in.integer("a corridor's end", 1, junctions);
      const int to = in.integer("a corridor's end", 1, junctions);
      game.reach[from].push_back(to);
      game.reach[to].push_back(from);
    }
    const auto result =
        judge.ask([&](auto& options) { return winline::solve(game, start, options); });
    const auto announcements = (result.distance + 2) / 3;
    const bool caught = result.outcome == winline::Outcome::win;
    fmt::print("Case #{}: {}\n", number,
               caught ? fmt::to_string(result.distance - announcements) : "SAFE");
    if (judge.flags().explain) fmt::print("{}\n\n", result);
    judge.page([&](auto& file, auto& options) {
      winline::write_html(file, game, start, result, examples::within(options, game.page()));
    });
  });
}

}  // namespace

int main(int argc, char** argv) {
  return examples::run(argc, argv,
                       {.name = "wonderland", .text = help, .explain = true, .html = true}, answer);
}
