#pragma once

// Alpha-beta search, and expectimax under chance, to a horizon that each pass moves out by one.

#include <algorithm>
#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/choose/lookahead.hpp>

namespace winline::detail {

template <class G>
class HorizonSearch {
  using Entry = Child<G>;

 public:
  explicit HorizonSearch(Lookahead<G>& line) : line_(line), tasks_(line.budget.meter()) {}

  /// Does a little more work.
  void step() {
    if (tasks_.empty()) return begin_pass();
    Task& task = tasks_.back();
    const auto moves = line_.moves();
    line_.budget.tick(std::int64_t(moves.size()));
    while (task.next < moves.size() && !is_decided(task)) {
      Entry& move = moves[task.next];
      const Window window = window_after(task, move);
      if (task.depth > 1 && !move.info.proved.is_exact()) line_.refresh(move);
      const std::optional<double> after = known_value(move, task.depth - 1, window);
      if (!after) {
        line_.enter(move);
        return begin_task(task.depth - 1, window);
      }
      take(task, move, *after);
    }
    finish_task();
  }

  /// For a move from the start. The other moves are only known to be no better.
  double merit(const Entry& move) const {
    return move.index == favourite_ ? DBL_MAX : sign_for(line_.mover_at(0)) * move.value();
  }

 private:
  /// A score outside it need not be exact.
  struct Window {
    double low = -DBL_MAX;
    double high = DBL_MAX;
  };

  struct Task {
    Id depth = 0;
    Window window;
    double value = 0;  ///< the best so far, or the sum of chance's outcomes
    std::size_t next = 0;
  };

  void begin_pass() {
    line_.budget.count_visit();  // a pass may find all that it needs written down
    line_.eval.rescale();
    if (horizon_ < no_id) ++horizon_;
    begin_task(horizon_, {});
  }

  void begin_task(Id depth, Window window) {
    const Turn mover = line_.mover();
    const double sign = sign_for(mover);
    tasks_.push(depth, window, mover == Turn::chance ? 0 : -sign * DBL_MAX);
    if (mover == Turn::chance || depth == 1) return;
    const bool is_start = line_.size() == 1;
    const auto comes_first = [&](const Entry& a, const Entry& b) {
      const double lead = is_start ? merit(a) - merit(b) : sign * (a.value() - b.value());
      return lead != 0 ? lead > 0 : a.index < b.index;
    };
    const auto moves = line_.moves();
    std::sort(moves.begin(), moves.end(), comes_first);
  }

  bool is_decided(const Task& task) const {
    if (line_.here().proved.is_exact()) return true;
    if (line_.mover() == Turn::chance) return false;
    return line_.mover() == Turn::player ? task.value >= task.window.high
                                         : task.value <= task.window.low;
  }

  Window window_after(const Task& task, const Entry& move) const {
    if (line_.mover() == Turn::chance) return {};
    Window window = task.window;
    if (line_.mover() == Turn::player) {
      window.low = std::max<double>(window.low, task.value);
    } else {
      window.high = std::min<double>(window.high, task.value);
    }
    return {window.low - double(move.gain), window.high - double(move.gain)};
  }

  /// The score after a move, if that needs no search.
  std::optional<double> known_value(const Entry& move, Id depth, Window window) {
    const auto& info = move.info;
    const auto& proved = info.proved;
    if (IsWinOrLose<G> && move.repeats) return proved.nearest_to(0);  // endless play is a draw
    const double value = info.value();
    if (proved.is_exact() || double(proved.low) >= window.high || double(proved.high) <= window.low)
      return value;
    const bool tells_enough =
        info.kind == BoundKind::about ||
        (info.kind == BoundKind::at_least ? value >= window.high : value <= window.low);
    if (tells_enough && info.effort >= depth && info.epoch == line_.eval.epoch()) return value;
    if (depth == 0) return proved.nearest_to(line_.eval.estimate(move.state));
    return std::nullopt;
  }

  void take(Task& task, const Entry& move, double after) {
    const double value = double(move.gain) + after;
    ++task.next;
    if (line_.mover() == Turn::chance) {
      task.value += move.odds * value;
    } else if (line_.mover() == Turn::player ? value > task.value : value < task.value) {
      task.value = value;
      if (line_.size() == 1) favourite_ = move.index;
    }
  }

  void finish_task() {
    const Task task = tasks_.back();
    tasks_.pop();
    auto& info = line_.here();
    info.estimate = task.value;
    info.effort = task.depth;
    info.epoch = line_.eval.epoch();
    info.kind = line_.mover() == Turn::chance    ? BoundKind::about
                : task.value >= task.window.high ? BoundKind::at_least
                : task.value <= task.window.low  ? BoundKind::at_most
                                                 : BoundKind::about;
    if (tasks_.empty()) return;
    line_.leave();
    const Entry& move = line_.moves()[tasks_.back().next];
    take(tasks_.back(), move, move.info.value());
  }

  Lookahead<G>& line_;
  Array<Task> tasks_;  ///< one for each state on the line
  Id horizon_ = 0;
  Id favourite_ = no_id;
};

}  // namespace winline::detail
