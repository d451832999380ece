#pragma once

// What the hooks `picture`, `move_name` and `gesture` take and return.

#include <string>
#include <vector>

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

}  // namespace winline
