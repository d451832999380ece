#pragma once

// Sokoban as people see it: the player stays where he has pushed.

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <winline/io/page_options.hpp>
#include <winline/io/picture.hpp>

#include "rules.hpp"

namespace sokoban {

/// The boxes' cells, in rising order. One type serves levels of any size, so that reports and pages
/// are compiled once. A string holds a few boxes without allocating, and only few can be surveyed.
struct BoxList {
  std::u16string cells;

  bool has(Cell cell) const { return cells.find(char16_t(cell)) != std::u16string::npos; }
  void each(auto&& use) const {
    for (const Cell cell : cells) use(cell);
  }
};

struct Board {
  struct State {
    BoxList boxes;
    Cell player = 1;
  };
  using Move = Push;
  const Level* level = nullptr;

  State start() const { return {{{level->boxes.begin(), level->boxes.end()}}, level->player}; }

  State after(State s, Push push) const {
    std::u16string& cells = s.boxes.cells;
    std::size_t at = cells.find(char16_t(push.box));
    const auto to = char16_t(level->next[push.box][push.direction]);
    for (; at > 0 && cells[at - 1] > to; --at) cells[at] = cells[at - 1];
    for (; at + 1 < cells.size() && cells[at + 1] < to; ++at) cells[at] = cells[at + 1];
    cells[at] = to;
    s.player = push.box;
    return s;
  }

  std::vector<Push> pushes(const State& s) const {
    std::vector<Push> found;
    found.reserve(directions.size() * s.boxes.cells.size());
    with_size_of(*level, [&]<class Size>(Size /*size*/) {
      each_push(*level, s.boxes, room_around<Size>(*level, s.boxes, s.player),
                [&](Push push) { found.push_back(push); });
    });
    return found;
  }

  void moves(const State& s, auto&& play) const {
    for (const Push push : pushes(s)) play(push, after(s, push));
  }

  State key(const State& s) const {
    return {s.boxes, with_size_of(*level, [&]<class Size>(Size /*size*/) {
              return first_of_room<Size>(*level, s.boxes, s.player);
            })};
  }

  bool won(const State& s) const {
    return std::ranges::equal(s.boxes.cells, level->goals) && !level->has_strays;
  }
  bool lost(const State& /*state*/) const { return level->has_strays; }

  /// A shortest walk to the push in lower case, and then the push in upper case.
  std::string spell(const State& s, Push push) const {
    std::vector<int> last_step(level->places.size());
    Queue<Large> queue(*level);
    s.boxes.each([&](Cell box) { queue.members.flip(box); });
    for (queue.add(s.player); queue.has_next();) {
      const Cell cell = queue.next();
      for (const int direction : directions) {
        const Cell next = level->next[cell][direction];
        if (!queue.members.has(next)) last_step[next] = direction;
        queue.add(next);
      }
    }
    std::string steps{"LURD"[push.direction]};
    for (Cell cell = level->next[push.box][opposite(push.direction)]; cell != s.player;
         cell = level->next[cell][opposite(last_step[cell])])
      steps += "lurd"[last_step[cell]];
    return {steps.rbegin(), steps.rend()};
  }

  std::string move_name(const State& /*from*/, Push push) const {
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
      const bool goal = std::ranges::binary_search(level->goals, cell);
      winline::Tile& shown = grid[level->places[cell].first][level->places[cell].second];
      shown = {goal ? "." : " ", Look::floor, 0, goal};
      if (cell == s.player) shown = {goal ? "+" : "@", Look::disc, 1, goal};
      if (s.boxes.has(cell)) shown = {goal ? "*" : "$", Look::block, goal ? 3U : 2U, goal};
    }
    return grid;
  }

  winline::PageOptions page() const {
    winline::PageOptions options{
        .title = "Sokoban",
        .about = "Push every box onto a goal. Walk with the arrow keys, or by taps and swipes.",
        .move = "push",
        .moves = "pushes",
        .hide_answers = true,
        .help = {{"",
                  "You are the blue disc, and the goals are the dashed squares. You can push one "
                  "box at a time, and never pull. Only pushes are counted."}}};
    for (const std::string& row : level->rows) {
      options.row_labels.push_back(std::to_string(options.row_labels.size() + 1));
      while (options.column_labels.size() < row.size())
        options.column_labels.push_back(std::to_string(options.column_labels.size() + 1));
    }
    return options;
  }
};

}  // namespace sokoban
