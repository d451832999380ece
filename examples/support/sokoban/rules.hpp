#pragma once

// The rules of Sokoban. A move is a push, and the walk before it is left out.

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "level.hpp"

namespace sokoban {

/// A list of different cells.
class Queue {
 public:
  Queue() {}  // NOLINT(*-member-init, *-equals-default): only the first `size_` are read

  void add(Cell cell) {
    if (cell == wall || members.has(cell)) return;
    members.flip(cell);
    cells_[size_++] = std::uint8_t(cell);
  }
  bool has_next() const { return taken_ < size_; }
  Cell next() { return cells_[taken_++]; }

  Cells members;

 private:
  std::array<std::uint8_t, most_cells> cells_;
  int size_ = 0, taken_ = 0;
};

/// Where one can walk to.
inline Cells room_around(const Level& level, const Cells& boxes, Cell start) {
  std::array<std::uint8_t, most_cells + 1> stack;  // NOLINT(*-member-init)
  std::array<std::uint8_t, most_cells + 1> closed{1};
  boxes.each([&](Cell box) { closed[box] = 1; });
  closed[start] = 1;
  stack[0] = std::uint8_t(start);
  Cells room;
  for (int size = 1; size > 0;) {
    const Cell cell = stack[--size];
    room.flip(cell);
    for (const Cell next : level.next[cell]) {  // without a branch, as this is the inner loop
      stack[size] = std::uint8_t(next);
      size += 1 - std::exchange(closed[next], 1);
    }
  }
  return room;
}

struct Rules {
  struct State {
    Cells boxes;
    Cell player = 1;  ///< the first of the cells that he can walk to
  };
  struct Move {
    Cell box;
    int direction;
  };
  const Level* level;

  Cell step(Cell cell, int direction) const { return level->next[cell][direction]; }

  State state_of(const Cells& boxes, Cell player) const {
    return {boxes, room_around(*level, boxes, player).first()};
  }
  State start() const { return state_of(level->boxes, level->player); }

  Cells after(Cells boxes, Move push) const {
    boxes.flip(push.box);
    boxes.flip(step(push.box, push.direction));
    return boxes;
  }

  void each_push(const Cells& boxes, const Cells& room, auto&& use) const {
    boxes.each([&](Cell box) {
      for (const int direction : directions) {
        const Cell to = step(box, direction);
        if (to != wall && !boxes.has(to) && room.has(step(box, opposite(direction))))
          use(Move{box, direction});
      }
    });
  }

  void moves(const State& s, auto&& play) const {
    each_push(s.boxes, room_around(*level, s.boxes, s.player),
              [&](Move push) { play(push, state_of(after(s.boxes, push), push.box)); });
  }

  bool won(const State& s) const { return s.boxes == level->goals && !level->has_strays; }
  bool lost(const State& /*state*/) const { return level->has_strays; }

  /// A shortest walk to the push in lower case, and then the push in upper case.
  std::string spell(const Cells& boxes, Cell player, Move push) const {
    std::vector<std::string> ways(level->places.size());
    Queue queue;
    for (queue.add(player); queue.has_next();) {
      const Cell cell = queue.next();
      for (const int direction : directions) {
        const Cell next = step(cell, direction);
        if (boxes.has(next) || queue.members.has(next)) continue;
        queue.add(next);
        ways[next] = ways[cell] + "lurd"[direction];
      }
    }
    return ways[step(push.box, opposite(push.direction))] + "LURD"[push.direction];
  }
};

}  // namespace sokoban
