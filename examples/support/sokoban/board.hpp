#pragma once

// Sokoban as people see it: the player stays where he has pushed.

#include <array>
#include <string>

#include <fmt/format.h>

#include <winline/io/picture.hpp>

#include "rules.hpp"

namespace sokoban {

struct Board : Rules {
  State start() const { return {level->boxes, level->player}; }

  void moves(const State& s, auto&& play) const {
    each_push(s.boxes, room_around(*level, s.boxes, s.player),
              [&](Move push) { play(push, State{after(s.boxes, push), push.box}); });
  }

  State key(const State& s) const { return state_of(s.boxes, s.player); }

  std::string move_name(const State& /*from*/, Move push) const {
    const auto [row, column] = level->places[push.box];
    return fmt::format("Push {} at row {}, column {}",
                       std::array{"left", "up", "right", "down"}[push.direction], row + 1,
                       column + 1);
  }

  winline::Grid picture(const State& s) const {
    using winline::Look;
    winline::Grid grid;
    for (const std::string& row : level->rows) {
      grid.emplace_back();
      for (const char sign : row)
        grid.back().push_back({{sign}, sign == '#' ? Look::wall : Look::outside});
    }
    for (Cell cell = 1; cell < level->size(); ++cell) {
      const bool goal = level->goals.has(cell);
      winline::Tile& shown = grid[level->places[cell].first][level->places[cell].second];
      shown = {goal ? "." : " ", Look::floor, 0, goal};
      if (cell == s.player) shown = {goal ? "+" : "@", Look::disc, 1, goal};
      if (s.boxes.has(cell)) shown = {goal ? "*" : "$", Look::block, goal ? 3U : 2U, goal};
    }
    return grid;
  }
};

}  // namespace sokoban
