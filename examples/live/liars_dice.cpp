// A live page that keeps secrets. Its input is FACES WILD.

#include "../support/hidden/liars_dice.hpp"

#include <string>
#include <vector>

#include <winline/io/live.hpp>

#include "../support/live.hpp"

namespace {

using examples::LiarsDice;
using winline::SeenBy;

/// The dice lie above a table of all bids, and the call below it.
struct DrawnLiarsDice : LiarsDice {
  winline::Grid picture(const State& s, SeenBy side) const {
    using winline::Look, winline::Tile;
    const auto colour = [](int owner) { return owner == 0 ? 1U : 0U; };
    const auto die = [&](int owner) {
      const bool is_seen = s.dice[owner] != 0 && (s.called || owner == int(side));
      return Tile{is_seen ? std::to_string(s.dice[owner]) : "?", Look::block, colour(owner)};
    };
    winline::Grid grid(4, std::vector(faces < 2 ? 2 : faces, Tile{"", Look::outside}));
    grid[0].front() = die(0);
    grid[0].back() = die(1);
    for (int bid = 0, made = 0; bid < 2 * faces; ++bid) {
      Tile& tile = grid[count_of(bid)][face_of(bid) - 1] = {bid > last_bid(s) ? bid_name(bid) : ""};
      if ((s.bids >> bid & 1) != 0) tile = {bid_name(bid), Look::disc, colour(made++ % 2)};
    }
    if (s.bids != 0)
      grid[3][0] = {"Liar!", s.called ? Look::disc : Look::floor, colour(s.second_to_move)};
    return grid;
  }

  std::string move_name(const State& s, Move move, SeenBy side) const {
    const SeenBy roller = s.dice[0] == 0 ? SeenBy::player : SeenBy::opponent;
    return chance_turn(s) && side != roller ? "roll ?" : LiarsDice::move_name(s, move);
  }

  winline::Gesture gesture(const State& /*from*/, Move bid) const {
    return bid == call ? winline::Gesture{3, 0} : winline::Gesture{count_of(bid), face_of(bid) - 1};
  }
};

}  // namespace

int main() {
  return examples::with_input([](winline::Reader& in) {
    const int faces = in.integer("the number of faces", 1, 9);
    const int wild = in.integer("the wild face", 0, faces);
    std::string about =
        "2x3 claims that both dice show a 3. Bid higher, or call the last bid a lie.";
    if (wild != 0) about += " A " + std::to_string(wild) + " counts as any face.";
    winline::live_page(
        DrawnLiarsDice{{faces, wild}}, {},
        {.title = "Liar's dice", .about = about, .player = "Blue", .opponent = "Red"});
  });
}
