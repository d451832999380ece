#pragma once

// What makes a Sokoban position look close to solved.

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "packing.hpp"
#include "pruning.hpp"

namespace sokoban {

/// Gives each target in turn the nearest box that is left, and adds up their distances.
template <class Size>
int matched_distance(const CellSet<Size>& boxes, std::span<const Pushes* const> targets) {
  List<Size, Cell> list(int(targets.size()));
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
template <class Size>
void each_room(const Level& level, const CellSet<Size>& boxes, auto&& use) {
  CellSet<Size> seen = boxes;
  for (Cell cell = 1; cell < level.size(); ++cell) {
    if (seen.has(cell)) continue;
    seen.add_all(room_around<Size>(level, boxes, cell));
    use(cell);
  }
}

/// The number of rooms, and of those `loose` boxes that cannot move as things stand.
template <class Size>
int clutter(const Level& level, const CellSet<Size>& boxes, const CellSet<Size>& loose) {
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

template <class Size>
class Guided : public Pruned<Size> {
 public:
  using State = typename Pruned<Size>::State;
  using Pruned<Size>::level;

  explicit Guided(const Level& map) : Pruned<Size>(map), rounds_(plan_packing(map)) {}

  /// Three opinions: bring all boxes nearer; pack the next one; and first of all make room.
  std::array<int, 3> guess(const State& s) const {
    CellSet<Size> loose = s.boxes;  // all but those that are packed in the planned order
    List<Size, const Pushes*> open(int(level->goals.size()));
    std::size_t unpacked = 0;
    std::vector<const Goal*> due;
    for (const Round& round : rounds_) {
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
  std::vector<Round> rounds_;
};

}  // namespace sokoban
