// A live page that keeps secrets. Its input is FACES WILD.

#include "../support/hidden/liars_dice.hpp"

#include <string>
#include <vector>

#include <fmt/format.h>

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
    if (faces >= 4) {
      grid[0][1].text = "Blue's";
      grid[0][faces - 2].text = "Red's";
    }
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
    if (!chance_turn(s)) return move == call ? "Liar!" : bid_name(move);
    return side == roller ? "You roll " + std::to_string(move) : "They roll";
  }

  std::string ending_text(const State& s) const {
    const int face = face_of(last_bid(s));
    const bool wild_counts = bid_holds(s) && !LiarsDice{faces, 0}.bid_holds(s);
    return fmt::format("The dice show {} and {}{}, so the bid of {} {}{} was {}.", s.dice[0],
                       s.dice[1], wild_counts ? fmt::format(", and a {} is wild", wild) : "",
                       count_of(last_bid(s)) == 1 ? "one" : "two", face,
                       count_of(last_bid(s)) == 1 ? "" : "s", bid_holds(s) ? "true" : "a lie");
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
        "Bid on what the two dice show, or win by calling a lie. 2x3 claims two 3s.";
    if (wild != 0) about += " A " + std::to_string(wild) + " counts as any face.";
    winline::live_page(DrawnLiarsDice{{faces, wild}}, {},
                       {.title = "Liar's dice",
                        .about = about,
                        .player = "Blue",
                        .opponent = "Red",
                        .help = {{"",
                                  "Each side rolls one die in secret. 1x3 claims that at least one "
                                  "of the two shows a 3, and 2x3 that both do."},
                                 {"",
                                  "Take turns to bid higher: a higher face, or more dice. Or call "
                                  "\"Liar!\", and the dice are shown. The caller wins if the last "
                                  "bid was a lie, and loses if it was true."}}});
  });
}
