#pragma once

// Sokoban played backwards, which is much easier where the boxes must be packed with care.

#include <array>
#include <vector>

#include "guesses.hpp"

namespace sokoban {

/// From the solved level, pull the boxes to where they start. Each move is named by the push that
/// it takes back, but for the first, which only chooses the room in which the player ends.
template <class Size>
class Pulls {
 public:
  using Cells = CellSet<Size>;
  using State = typename Rules<Size>::State;
  using Move = Push;

  explicit Pulls(const Level& level)
      : rules_{&level}, end_(rules_.start()), visited_(Cells::none(level)) {
    const Floor floor(level);
    for (const Cell box : level.boxes) {
      const Pushes& pushes = from_start_.emplace_back(floor.pushes_from(box));
      for (Cell cell = 1; cell < level.size(); ++cell) {
        if (pushes[cell] != never && !visited_.has(cell)) visited_.flip(cell);
      }
    }
  }

  State start() const { return {rules_.goals, wall}; }

  void moves(const State& s, auto&& play) const {
    if (s.player == wall) {
      return each_room(*rules_.level, s.boxes,
                       [&](Cell cell) { play(Move{}, State{s.boxes, cell}); });
    }
    const Cells room = rules_.room_of(s.boxes, s.player);
    s.boxes.each([&](Cell box) {
      for (const int direction : directions) {
        const Move push{rules_.step(box, direction), opposite(direction)};
        const Cell behind = rules_.step(push.box, direction);
        if (room.has(push.box) && room.has(behind) && visited_.has(push.box))
          play(push, rules_.state_of(rules_.after(s.boxes, push), behind));
      }
    });
  }

  bool won(const State& s) const {
    return s.boxes == end_.boxes && s.player == end_.player && !lost(s);
  }
  bool lost(const State& s) const { return rules_.lost(s); }

  std::array<int, 2> guess(const State& s) const {
    List<Size, const Pushes*> targets(int(from_start_.size()));
    for (std::size_t i = 0; i < from_start_.size(); ++i) targets[i] = &from_start_[i];
    const int distance = matched_distance(s.boxes, {targets.data(), from_start_.size()});
    return {distance, 1000 * clutter(*rules_.level, s.boxes, s.boxes) + distance};
  }

 private:
  Rules<Size> rules_;
  State end_;
  std::vector<Pushes> from_start_;  ///< for each box, its pushes to each cell
  Cells visited_;                   ///< the cells that some box can be pushed to
};

}  // namespace sokoban
