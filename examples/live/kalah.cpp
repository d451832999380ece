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
    return from.board.second_to_move ? winline::Gesture{0, holes + 1 - pit}
                                     : winline::Gesture{2, pit};
  }
  static std::string move_name(const State& /*from*/, Move pit) {
    return "Pit " + std::to_string(pit);
  }

  winline::Grid picture(const State& s) const {
    using winline::Look, winline::Tile;
    constexpr unsigned north = 0;
    constexpr unsigned south = 1;
    winline::Grid grid(3, std::vector(holes + 2, Tile{}));
    for (int pit = 0; pit < holes; ++pit) {
      grid[2][1 + pit] = {std::to_string(s.board.pits[pit]), Look::disc, south};
      grid[0][holes - pit] = {std::to_string(s.board.pits[holes + pit]), Look::disc, north};
    }
    const int stored = seeds - s.board.left;
    grid[1].front() = {std::to_string((stored - s.lead) / 2), Look::block, north};
    grid[1].back() = {std::to_string((stored + s.lead) / 2), Look::block, south};
    return grid;
  }
};

constexpr auto about =
    "Sow a pit's seeds anticlockwise. A last seed in your store gives another move, and one in an "
    "empty pit of yours takes the seeds opposite.";

}  // namespace

int main() {
  return examples::with_input([](winline::Reader& in) {
    const Kalah game{in.integer("HOLES", 1, Kalah::most_holes)};
    const Kalah::State start =
        game.start(in.integer("SEEDS", 1, Kalah::most_seeds / (2 * game.holes)));
    winline::live_page(DrawnKalah{game, start.board.left}, start,
                       {.title = "Kalah", .about = about, .player = "South", .opponent = "North"});
  });
}
