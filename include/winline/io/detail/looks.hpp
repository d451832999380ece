#pragma once

// What the hooks `picture`, `move_name` and `gesture` take and return. It needs no fmt, so that
// check_rules can know it.

#include <concepts>
#include <string>
#include <vector>

#include <winline/detail/rules/hooks.hpp>

namespace winline {

/// What a page draws in a tile. The last three are pieces, which stand on the floor.
enum class Look {
  floor,
  outside,  ///< nothing
  wall,
  block,
  disc,
  bar,  ///< a block that joins the bars beside it that have its text
};

struct Tile {
  std::string text{};  ///< all that plain text shows of the tile
  Look look = Look::floor;
  unsigned colour = 0;  ///< of a piece: 0 red, 1 blue, 2 amber, 3 green, and so on round eight
  bool goal = false;    ///< marks the floor, under any piece

  bool operator==(const Tile&) const = default;
};

/// Rows of tiles from the top. They may differ in length.
using Grid = std::vector<std::vector<Tile>>;

/// How a move is made on the picture: a tap on a tile, a drag from it, or without a tile an arrow
/// key. With nothing set, a page works it out from the pictures.
struct Gesture {
  int row = -1, column = -1;  ///< of the tile, from 0
  int down = 0, right = 0;    ///< how far the drag goes, or which way the arrow points
};

/// In a game with a `view`: for whom a picture is drawn, or a move is named.
enum class SeenBy { player, opponent };

namespace detail {

template <class G>
concept DrawsGrid = requires(const G& game, const State<G>& state) {
  { game.picture(state) } -> std::convertible_to<Grid>;
};
template <class G>
concept DrawsText = requires(const G& game, const State<G>& state) {
  requires std::constructible_from<std::string, decltype(game.picture(state))>;
};
template <class G>
concept Draws = DrawsGrid<G> || DrawsText<G>;
template <class G>
concept NamesMoves = requires(const G& game, const State<G>& state, const Move<G>& move) {
  requires std::constructible_from<std::string, decltype(game.move_name(state, move))>;
};
template <class G>
concept NamesGestures = requires(const G& game, const State<G>& state, const Move<G>& move) {
  { game.gesture(state, move) } -> std::same_as<Gesture>;
};
template <class G>
concept DrawsForSide =
    requires(const G& game, const State<G>& state) { game.picture(state, SeenBy::player); };
template <class G>
concept NamesMovesForSide = requires(const G& game, const State<G>& state, const Move<G>& move) {
  std::string(game.move_name(state, move, SeenBy::player));
};

}  // namespace detail
}  // namespace winline
