#pragma once

// The rules of Sokoban. A move is a push, and the walk before it is left out.

#include "cells.hpp"

namespace sokoban {

struct Push {
  Cell box;
  int direction;
};

void each_push(const Level& level, const auto& boxes, const auto& room, auto&& use) {
  boxes.each([&](Cell box) {
    for (const int direction : directions) {
      const Cell to = level.next[box][direction];
      if (to != wall && room.has(level.next[box][opposite(direction)]) && !boxes.has(to))
        use(Push{box, direction});
    }
  });
}

template <class Size>
struct Rules {
  using Cells = CellSet<Size>;
  struct State {
    Cells boxes;
    Cell player = 1;  ///< the first of the cells that he can walk to
  };
  using Move = Push;
  const Level* level = nullptr;
  Cells goals = Cells::of(*level, level->goals);

  Cell step(Cell cell, int direction) const { return level->next[cell][direction]; }
  Cells room_of(const Cells& boxes, Cell cell) const {
    return room_around<Size>(*level, boxes, cell);
  }

  State state_of(const Cells& boxes, Cell player) const {
    return {boxes, first_of_room<Size>(*level, boxes, player)};
  }
  State start() const { return state_of(Cells::of(*level, level->boxes), level->player); }

  Cells after(Cells boxes, Push push) const {
    boxes.flip(push.box);
    boxes.flip(step(push.box, push.direction));
    return boxes;
  }

  void moves(const State& s, auto&& play) const {
    each_push(*level, s.boxes, room_of(s.boxes, s.player),
              [&](Push push) { play(push, state_of(after(s.boxes, push), push.box)); });
  }

  bool won(const State& s) const { return s.boxes == goals && !level->has_strays; }
  bool lost(const State& /*state*/) const { return level->has_strays; }
};

}  // namespace sokoban
