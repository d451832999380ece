#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/choice/lookahead.hpp>

namespace winline::detail {

/// Once one side is proved to win, finds how soon. A side that took just any winning move at each
/// turn could go round in circles.
template <class G>
class QuickestWin {
  using Known = Insight<ScoreOf<G>>;

 public:
  explicit QuickestWin(Lookahead<G>& line) : line_(line), tasks_(line.budget.meter()) {}

  bool is_done() const { return start().too_few[side()] + 1 >= start().distance; }

  /// Does a little more work on the question: is there a win within so many moves?
  void step() {
    if (tasks_.empty()) {
      const std::uint64_t doubled = 2 * std::uint64_t{start().too_few[side()]} + 1;
      tasks_.push(Id(std::min<std::uint64_t>(doubled, start().distance - 1)));
    }
    Task& task = tasks_.back();
    const auto moves = line_.moves();
    const bool winner_moves = line_.mover() == winner();
    line_.budget.tick(std::int64_t(moves.size()));
    for (; task.next < moves.size() && !wins(line_.here(), task.moves); ++task.next) {
      Offshoot<G>& move = moves[task.next];
      const Id left = task.moves - 1;
      if (is_open(move.insight, left)) line_.refresh(move);
      if (is_open(move.insight, left)) {
        tasks_.push(left);
        return line_.enter(move);
      }
      if (!winner_moves && !wins(move.insight, left)) break;
    }
    Id& too_few = line_.here().too_few[side()];
    if (!wins(line_.here(), task.moves)) too_few = std::max<Id>(too_few, task.moves);
    tasks_.pop();
    if (!tasks_.empty()) line_.leave();
  }

 private:
  struct Task {
    Id moves = 0;
    std::size_t next = 0;
  };

  const Known& start() const { return line_.at(0).insight; }
  Turn winner() const { return start().proved.lower > 0 ? Turn::player : Turn::opponent; }
  std::size_t side() const { return std::size_t(winner()); }

  bool wins(const Known& known, Id moves) const {
    return known.proved.seen_by(winner()).lower > 0 && known.distance <= moves;
  }
  bool is_open(const Known& known, Id moves) const {
    return !wins(known, moves) && known.proved.seen_by(winner()).upper > 0 &&
           known.too_few[side()] < moves;
  }

  Lookahead<G>& line_;
  Array<Task> tasks_;  ///< one for each state on the line
};

}  // namespace winline::detail
