#pragma once

// Sokoban without the pushes that a solution in the fewest pushes can do without.

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "distances.hpp"
#include "rules.hpp"

namespace sokoban {

template <class Size>
class Pruned : public Rules<Size> {
 public:
  using Cells = CellSet<Size>;
  using State = typename Rules<Size>::State;
  using Rules<Size>::level, Rules<Size>::goals, Rules<Size>::step, Rules<Size>::room_of;

  explicit Pruned(const Level& map)
      : Rules<Size>{&map}, nearest_(Floor(map).pushes_to(map.goals)) {}

  void moves(const State& s, auto&& play) const {
    const Cells room = room_of(s.boxes, s.player);
    const Cells urgent = tightest_corral(s.boxes, room).value_or(s.boxes);
    each_push(*level, s.boxes, room, [&](Push push) {
      const Cell to = step(push.box, push.direction);
      if (!urgent.has(push.box) || is_dead(to)) return;
      const Cells boxes = this->after(s.boxes, push);
      if (!is_frozen_off_goal(boxes, to)) play(push, this->state_of(boxes, push.box));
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
    Queue<Size> cluster(*level);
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
    frozen.each([&](Cell cell) { off_goal = off_goal || !goals.has(cell); });
    return off_goal;
  }

  /// A corral is an unfinished area that boxes fence off from the player. Some box of it must move.
  /// If each that could be the first goes inwards, and can go now, then it is in the way of no
  /// other push, and may as well come before them all. Returns the corral with the fewest pushes.
  std::optional<Cells> tightest_corral(const Cells& boxes, const Cells& room) const {
    std::optional<Cells> tightest;
    int fewest = 0;
    Cells seen = room;
    for (Cell cell = 1; cell < level->size(); ++cell) {
      if (seen.has(cell) || boxes.has(cell)) continue;
      seen.add_all(room_of(boxes, cell));
      Queue<Size> corral(*level);
      corral.add(cell);
      const std::optional<int> pushes = close_corral(corral, boxes, room);
      if (!pushes || (tightest && *pushes >= fewest)) continue;
      fewest = *pushes;
      tightest = corral.members;
    }
    return tightest;
  }

  /// Takes in whatever bears on the corral. Returns its pushes, if it is one as described above.
  std::optional<int> close_corral(Queue<Size>& corral, const Cells& boxes,
                                  const Cells& room) const {
    int pushes = 0;
    bool unfinished = false;
    while (corral.has_next()) {
      const Cell cell = corral.next();
      unfinished = unfinished || boxes.has(cell) != goals.has(cell);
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

  Pushes nearest_;
};

}  // namespace sokoban
