#pragma once

// A Sokoban level, and how it is made from its drawing.

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace sokoban {

using Cell = int;  ///< the floor is numbered from 1, and 0 stands for any wall
constexpr Cell wall = 0;
constexpr int longest_side = 250;  ///< so that a cell's number takes 16 bits

constexpr std::array directions = {0, 1, 2, 3};  ///< left, up, right, down
constexpr int opposite(int direction) { return direction ^ 2; }

struct Row {
  std::string cells;    ///< in the signs `#@+$*.` and space
  std::int64_t line;    ///< of the input
  std::string fault{};  ///< why it could not be read
};
using Drawing = std::vector<Row>;

struct Level {
  /// Throws an `InputError` that names the line at fault.
  explicit Level(const Drawing& drawing);

  std::vector<std::string> rows;
  std::vector<std::pair<int, int>> places;  ///< each cell's row and column
  std::vector<std::array<Cell, 4>> next;    ///< each cell's neighbours
  std::vector<Cell> boxes, goals;           ///< in rising order
  Cell player = 1;
  bool has_strays = false;  ///< a box or an empty goal is walled off from the player

  int size() const { return int(places.size()); }
};

}  // namespace sokoban
