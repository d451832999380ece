#pragma once

// What makes a Sokoban position look close to solved.

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "pruning.hpp"

namespace sokoban {

/// Gives each target in turn the nearest box that is left, and adds up their distances.
inline int matched_distance(const Cells& boxes, std::span<const Pushes* const> targets) {
  std::array<Cell, most_cells> list;  // NOLINT(*-member-init)
  Cell* end = list.data();
  boxes.each([&](Cell box) { *end++ = box; });
  int total = 0;
  for (const Pushes* pushes : targets) {
    Cell* box =
        std::ranges::min_element(list.data(), end, {}, [&](Cell c) { return (*pushes)[c]; });
    total += std::min<int>((*pushes)[*box], 50);
    *box = *--end;
  }
  return total;
}

/// One cell of each of the rooms into which the boxes cut the floor.
inline void each_room(const Level& level, const Cells& boxes, auto&& use) {
  Cells seen = boxes;
  for (Cell cell = 1; cell < level.size(); ++cell) {
    if (seen.has(cell)) continue;
    seen.add_all(room_around(level, boxes, cell));
    use(cell);
  }
}

/// The number of rooms, and of those `loose` boxes that cannot move as things stand.
inline int clutter(const Level& level, const Cells& boxes, const Cells& loose) {
  int count = 0;
  each_room(level, boxes, [&](Cell /*cell*/) { ++count; });
  loose.each([&](Cell box) {
    const auto is_shut = [&](int direction) {
      return level.next[box][direction] == wall || boxes.has(level.next[box][direction]);
    };
    count += int{(is_shut(0) || is_shut(2)) && (is_shut(1) || is_shut(3))};
  });
  return count;
}

class Guided : public Pruned {
 public:
  /// Plans the order of packing backwards. From the solved level it takes away, round by round, the
  /// boxes that could have come last from where a box starts.
  explicit Guided(const Level& map) : Pruned(map) {
    for (Cells packed = map.goals; packed != Cells{};) {
      std::vector<Goal> all;
      std::vector<Goal> last;
      packed.each([&](Cell cell) {
        Cells others = packed;
        others.flip(cell);
        const Pushes in_the_open = pushes_to(map, cell);
        const Pushes past_others = pushes_to(map, cell, others);
        bool can_come = false;
        map.boxes.each([&](Cell box) { can_come |= box != cell && past_others[box] != never; });
        all.push_back({cell, in_the_open, in_the_open});
        if (can_come) last.push_back({cell, in_the_open, past_others});
      });
      rounds_.insert(rounds_.begin(), last.empty() ? all : last);
      for (const Goal& goal : rounds_.front()) packed.flip(goal.cell);
    }
  }

  /// Three opinions: bring all boxes nearer; pack the next one; and first of all make room.
  std::array<int, 3> guess(const State& s) const {
    Cells loose = s.boxes;  // all but those that are packed in the planned order
    std::array<const Pushes*, most_cells> open;  // NOLINT(*-member-init)
    std::size_t unpacked = 0;
    std::vector<const Goal*> due;
    for (const std::vector<Goal>& round : rounds_) {
      const bool is_current = unpacked == 0;
      for (const Goal& goal : round) {
        if (is_current && s.boxes.has(goal.cell)) {
          loose.flip(goal.cell);
          continue;
        }
        open[unpacked++] = &goal.in_the_open;
        if (is_current) due.push_back(&goal);
      }
    }
    int next = 100;
    for (const Goal* goal : due)
      loose.each([&](Cell box) { next = std::min<int>(next, goal->past_others[box]); });
    const int distance = matched_distance(loose, {open.data(), unpacked});
    const int mess = clutter(*level, s.boxes, loose);
    return {distance, 100 * int(unpacked) + 50 * mess + next, 1000 * mess + distance};
  }

 private:
  struct Goal {
    Cell cell;
    Pushes in_the_open, past_others;
  };
  std::vector<std::vector<Goal>> rounds_;
};

}  // namespace sokoban
