#pragma once

// Sokoban without the pushes that a solution in the fewest pushes can do without.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "rules.hpp"

namespace sokoban {

using Pushes = std::array<std::int16_t, most_cells + 1>;  ///< from each cell
constexpr std::int16_t never = 9999;

/// How many pushes take a box to `goal`, if there are no others but the fixed ones.
inline Pushes pushes_to(const Level& level, Cell goal, const Cells& fixed = {}) {
  Pushes pushes;
  pushes.fill(never);
  pushes[goal] = 0;
  // The box is pulled away from the goal. It matters on which side of it the player is.
  struct Pull {
    Cell box, player;
    std::int16_t count;
  };
  std::vector<Pull> pulls;
  std::vector<Cells> tried(level.places.size());  // the player's cells, for each of the box
  for (const Cell side : level.next[goal]) {
    if (side != wall && !fixed.has(side)) pulls.push_back({goal, side, 0});
  }
  for (std::size_t i = 0; i < pulls.size(); ++i) {
    const auto [box, player, count] = pulls[i];
    pushes[box] = std::min(pushes[box], count);
    Cells boxes = fixed;
    boxes.flip(box);
    const Cells room = room_around(level, boxes, player);
    for (const int direction : directions) {
      const Cell to = level.next[box][direction];
      const Cell behind = level.next[to][direction];
      if (!room.has(to) || !room.has(behind) || tried[to].has(behind)) continue;
      tried[to].flip(behind);
      pulls.push_back({to, behind, std::int16_t(count + 1)});
    }
  }
  return pushes;
}

class Pruned : public Rules {
 public:
  explicit Pruned(const Level& map) : Rules{&map} {
    nearest_.fill(never);
    map.goals.each([&](Cell goal) {
      const Pushes pushes = pushes_to(map, goal);
      std::ranges::transform(nearest_, pushes, nearest_.begin(), std::ranges::min);
    });
  }

  void moves(const State& s, auto&& play) const {
    const Cells room = room_around(*level, s.boxes, s.player);
    const Cells urgent = tightest_corral(s.boxes, room).value_or(s.boxes);
    each_push(s.boxes, room, [&](Move push) {
      const Cell to = step(push.box, push.direction);
      if (!urgent.has(push.box) || is_dead(to)) return;
      const Cells boxes = after(s.boxes, push);
      if (!is_frozen_off_goal(boxes, to)) play(push, state_of(boxes, push.box));
    });
  }

  /// Each box needs at least the pushes to its nearest goal.
  int min_cost(const State& s) const {
    int total = 0;
    s.boxes.each([&](Cell box) { total += nearest_[box]; });
    return total;
  }

 private:
  /// No box gets from such a cell to any goal. Walls are dead too.
  bool is_dead(Cell cell) const { return nearest_[cell] == never; }

  /// Of the boxes that touch this one, directly or not, it takes away each that could move. The
  /// rest block each other for good, so they must be on goals.
  bool is_frozen_off_goal(const Cells& boxes, Cell box) const {
    const auto can_move = [&](const Cells& others, Cell cell) {
      return std::ranges::any_of(std::array{0, 1}, [&](int axis) {
        const Cell one = step(cell, axis);
        const Cell other = step(cell, opposite(axis));
        return one != wall && other != wall && !others.has(one) && !others.has(other) &&
               !(is_dead(one) && is_dead(other));
      });
    };
    if (can_move(boxes, box)) return false;
    Queue cluster;
    for (cluster.add(box); cluster.has_next();) {
      for (const Cell next : level->next[cluster.next()]) {
        if (boxes.has(next)) cluster.add(next);
      }
    }
    Cells frozen = cluster.members;
    for (Cells before; std::exchange(before, frozen) != frozen;) {
      before.each([&](Cell cell) {
        if (can_move(frozen, cell)) frozen.flip(cell);
      });
    }
    bool off_goal = false;
    frozen.each([&](Cell cell) { off_goal = off_goal || !level->goals.has(cell); });
    return off_goal;
  }

  /// A corral is an unfinished area that boxes fence off from the player. Some box of it must move.
  /// If each that could be the first goes inwards, and can go now, then it is in the way of no
  /// other push, and may as well come before them all. Returns the corral with the fewest pushes.
  std::optional<Cells> tightest_corral(const Cells& boxes, const Cells& room) const {
    std::optional<Cells> tightest;
    int fewest = never;
    Cells seen = room;
    for (Cell cell = 1; cell < level->size(); ++cell) {
      if (seen.has(cell) || boxes.has(cell)) continue;
      seen.add_all(room_around(*level, boxes, cell));
      Queue corral;
      corral.add(cell);
      const std::optional<int> pushes = close_corral(corral, boxes, room);
      if (!pushes || *pushes >= fewest) continue;
      fewest = *pushes;
      tightest = corral.members;
    }
    return tightest;
  }

  /// Takes in whatever bears on the corral. Returns its pushes, if it is one as described above.
  std::optional<int> close_corral(Queue& corral, const Cells& boxes, const Cells& room) const {
    int pushes = 0;
    bool unfinished = false;
    while (corral.has_next()) {
      const Cell cell = corral.next();
      unfinished = unfinished || boxes.has(cell) != level->goals.has(cell);
      for (const int direction : directions) {
        const Cell to = step(cell, direction);
        const Cell from = step(cell, opposite(direction));
        if (!boxes.has(cell)) corral.add(to);
        if (!boxes.has(cell) || from == wall || is_dead(to)) continue;
        if (room.has(from) && room.has(to)) return std::nullopt;
        corral.add(room.has(from) ? to : from);
        pushes += int{room.has(from) && !boxes.has(to)};
      }
    }
    return unfinished ? std::optional(pushes) : std::nullopt;
  }

  Pushes nearest_{};
};

}  // namespace sokoban
