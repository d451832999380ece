#pragma once

// An order in which to fill a Sokoban level's goals.

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "distances.hpp"

namespace sokoban {

struct Goal {
  Cell cell;
  Pushes in_the_open, past_others;
};
using Round = std::vector<Goal>;  ///< goals that may be filled in any order

/// Plans backwards. From the solved level it takes away, round by round, the boxes that could have
/// come last from where a box starts.
inline std::vector<Round> plan_packing(const Level& level) {
  std::int64_t patience = 1 << 23;  // in cells looked at: about a second, for the largest levels
  const Floor open(level);
  std::vector<Round> rounds;
  for (std::vector<Cell> packed = level.goals; !packed.empty();) {
    Round last;
    patience -= std::int64_t{level.size()} * std::ssize(packed);
    for (std::size_t i = 0; i < packed.size() && patience >= 0; ++i) {
      const Cell cell = packed[i];
      std::vector<Cell> others = packed;
      std::erase(others, cell);
      Pushes past_others = Floor(level, others).pushes_to({cell});
      const auto can_come = [&](Cell box) { return box != cell && past_others[box] != never; };
      if (std::ranges::any_of(level.boxes, can_come))
        last.push_back({cell, open.pushes_to({cell}), std::move(past_others)});
    }
    if (last.empty()) {
      for (const Cell cell : packed) {
        const Pushes in_the_open = open.pushes_to({cell});
        last.push_back({cell, in_the_open, in_the_open});
      }
    }
    for (const Goal& goal : last) std::erase(packed, goal.cell);
    rounds.insert(rounds.begin(), std::move(last));
  }
  return rounds;
}

}  // namespace sokoban
