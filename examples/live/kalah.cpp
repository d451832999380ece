// A live page whose taps cannot be told from its pictures. Its input is HOLES SEEDS.

#include "../support/kalah.hpp"

#include <string>
#include <vector>

#include <winline/io/live.hpp>

#include "../support/live.hpp"

namespace {

using examples::Kalah;

/// South sows from left to right along the bottom, and North back along the top.
struct DrawnKalah : Kalah {
  int seeds;  ///< on the whole board

  winline::Gesture gesture(const State& from, Move pit) const {
    return from.board.second_to_move ? winline::Gesture{1, holes + 1 - pit}
                                     : winline::Gesture{3, pit};
  }
  static std::string move_name(const State& /*from*/, Move pit) {
    return "Pit " + std::to_string(pit);
  }

  int south_store(const State& s) const { return (seeds - s.board.left + s.lead) / 2; }
  int north_store(const State& s) const { return south_store(s) - s.lead; }

  std::string ending_text(const State& s) const {
    const std::string south = std::to_string(south_store(s));
    const std::string north = std::to_string(north_store(s));
    if (s.lead == 0) return "Each side has " + south + ".";
    return s.lead > 0 ? "South wins " + south + " to " + north + "."
                      : "North wins " + north + " to " + south + ".";
  }

  winline::Grid picture(const State& s) const {
    using winline::Look, winline::Tile;
    constexpr unsigned north = 0;
    constexpr unsigned south = 1;
    winline::Grid grid(5, std::vector(holes + 2, Tile{"", Look::outside}));
    for (int pit = 0; pit < holes; ++pit) {
      grid[0][holes - pit].text = grid[4][1 + pit].text = std::to_string(pit + 1);
      grid[1][holes - pit] = {std::to_string(s.board.pits[holes + pit]), Look::disc, north};
      grid[2][1 + pit] = {};
      grid[3][1 + pit] = {std::to_string(s.board.pits[pit]), Look::disc, south};
    }
    grid[1].front().text = "North";
    grid[2].front() = {std::to_string(north_store(s)), Look::block, north};
    grid[2].back() = {std::to_string(south_store(s)), Look::block, south};
    grid[3].back().text = "South";
    return grid;
  }
};

winline::PageOptions page() {
  return {.title = "Kalah",
          .about = "Sow the seeds of one of your pits. Whoever ends with more in their store wins.",
          .player = "South",
          .opponent = "North",
          .help = {{"",
                    "The seeds go anticlockwise, one into each pit and into your own store, "
                    "which is the square."},
                   {"",
                    "If the last seed falls into your store, you move again. If it falls into an "
                    "empty pit of yours with seeds opposite, it goes to your store with them."},
                   {"",
                    "When one side has no seeds in its pits, the other stores all of its own, and "
                    "the game ends."}}};
}

}  // namespace

int main() {
  return examples::with_input([](winline::Reader& in) {
    const Kalah game{in.integer("HOLES", 1, Kalah::most_holes)};
    const Kalah::State start =
        game.start(in.integer("SEEDS", 1, Kalah::most_seeds / (2 * game.holes)));
    winline::live_page(DrawnKalah{game, start.board.left}, start, page());
  });
}
