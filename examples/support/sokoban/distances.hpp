#pragma once

// How many pushes one box needs, on a floor where nothing else moves.
//
// The player can get from one side of a box to another exactly if the two steps from the box's cell
// lie on a cycle, that is, in the same biconnected block of the floor. One depth-first search finds
// all blocks (Hopcroft and Tarjan, 1973), so no walk is ever tried.

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "level.hpp"

namespace sokoban {

using Pushes = std::vector<std::int16_t>;  ///< for each cell; larger counts are cut to `never - 1`
constexpr std::int16_t never = 9999;

/// Making one, and each question, takes time in proportion to the level's size.
class Floor {
 public:
  explicit Floor(const Level& level, const std::vector<Cell>& fixed_boxes = {});

  /// From each cell to the nearest of these.
  Pushes pushes_to(const std::vector<Cell>& goals) const { return spread(goals, true); }
  Pushes pushes_from(Cell box) const { return spread({box}, false); }

 private:
  void find_blocks(Cell root);
  Cell block_of_step(Cell from, Cell to) const;
  Pushes spread(const std::vector<Cell>& sources, bool by_pulls) const;

  std::vector<std::array<Cell, 4>> next_;  ///< with the fixed boxes as walls
  std::vector<int> depth_;                 ///< in a depth-first tree, from 1
  std::vector<Cell> block_;                ///< that of the step from each cell's parent
};

inline Floor::Floor(const Level& level, const std::vector<Cell>& fixed_boxes)
    : next_(level.next), depth_(next_.size()), block_(next_.size()) {
  for (const Cell box : fixed_boxes) {
    for (const int direction : directions)
      next_[std::exchange(next_[box][direction], wall)][opposite(direction)] = wall;
  }
  for (Cell cell = 1; cell < level.size(); ++cell) {
    if (depth_[cell] == 0) find_blocks(cell);
  }
}

inline void Floor::find_blocks(Cell root) {
  struct Visit {
    Cell cell;
    int highest;  ///< the least depth that is one step from its subtree
    int direction = 0;
  };
  std::vector<Visit> path{{root, depth_[root] = 1}};
  std::vector<Cell> unplaced;
  while (path.size() > 1 || path.back().direction < 4) {
    if (Visit& last = path.back(); last.direction < 4) {
      const Cell next = next_[last.cell][last.direction++];
      if (next == wall) continue;
      if (depth_[next] != 0) {
        last.highest = std::min(last.highest, depth_[next]);
      } else {
        depth_[next] = depth_[last.cell] + 1;
        unplaced.push_back(next);
        path.push_back({next, depth_[next]});
      }
      continue;
    }
    const Visit child = path.back();
    path.pop_back();
    path.back().highest = std::min(path.back().highest, child.highest);
    if (child.highest < depth_[path.back().cell]) continue;
    for (; block_[child.cell] == wall; unplaced.pop_back()) block_[unplaced.back()] = child.cell;
  }
}

inline Cell Floor::block_of_step(Cell from, Cell to) const {
  return block_[depth_[from] > depth_[to] ? from : to];
}

/// Breadth first, over the box's cell and the side of it that the player is on.
inline Pushes Floor::spread(const std::vector<Cell>& sources, bool by_pulls) const {
  struct Stand {
    Cell box;
    int side, count;
  };
  Pushes pushes(next_.size(), never);
  std::vector<Stand> stands;
  std::vector<std::array<bool, 4>> seen(next_.size());
  const auto reach = [&](Cell box, int side, int count) {
    if (next_[box][side] != wall && !std::exchange(seen[box][side], true))
      stands.push_back({box, side, count});
  };
  for (const Cell source : sources) {
    pushes[source] = 0;
    for (const int side : directions) reach(source, side, 0);
  }
  for (std::size_t taken = 0; taken < stands.size();) {
    const auto [box, side, count] = stands[taken++];
    pushes[box] = std::int16_t(std::min({int{pushes[box]}, count, never - 1}));
    const Cell block = block_of_step(box, next_[box][side]);
    for (const int other : directions) {
      if (next_[box][other] != wall && block_of_step(box, next_[box][other]) == block)
        reach(next_[box][by_pulls ? other : opposite(other)], other, count + 1);
    }
  }
  return pushes;
}

}  // namespace sokoban
