#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include <winline/search/detail/hidden/solution.hpp>

namespace winline::detail::hidden {

/// How often play comes to each view when both sides keep to their strategies, and what each of its
/// moves then earns the mover from there on. That is a mean over the view's states, by how likely
/// chance and the other side make them. Where they never get there, it assumes a tremble.
template <class G>
class ViewValues {
 public:
  using View = typename Views<G>::View;

  explicit ViewValues(const Solution<G>& solution)
      : solution_(solution),
        views_(solution.views),
        sums_(views_.answers.size()),
        entries_(views_.stages.size()) {
    std::vector<Id> stages(entries_.size());
    for (Id id = 0; id < stages.size(); ++id) stages[id] = id;
    // A stage comes before all those that can follow it.
    std::ranges::sort(stages, std::greater{},
                      [&](Id id) { return std::pair(views_.stages[id].value.height, id); });
    entries_.front() = 1;
    for (const Id stage : stages) walk(stage);
  }

  double reach(const View& view) const { return sums_[view.answer].reach; }
  double value(const View& view, Id move) const {
    const Sums& own = sums_[view.answer];
    if (own.reach > 0) return sums_[view.answer + move].value_by_reach / own.reach;
    return own.belief > 0 ? sums_[view.answer + move].value_by_belief / own.belief : 0;
  }
  double value(const View& view) const {
    double mean = 0;
    for (Id move = 0; move < view.moves; ++move)
      mean += views_.answers[view.answer + move] * value(view, move);
    return mean;
  }

 private:
  /// Too small to show beside real odds. It is a normal number even after ten trembles in a line.
  static constexpr double tremble = 1e-30;

  /// For each move. A view's own lie with its first.
  struct Sums {
    double reach = 0, belief = 0;
    double value_by_reach = 0, value_by_belief = 0;
  };

  struct Frame {
    State<G> state;
    double reach = 0;
    Sides<double> belief{1, 1};  ///< of each side, in this state
    Line<G> steps{};
    std::vector<double> odds{};
    const View* view = nullptr;  ///< unless chance moves
    std::size_t next = 0;
    double value = 0;  ///< to the player
  };

  void walk(Id stage) {
    enter({views_.stages[stage].state, entries_[stage]}, stage);
    while (!path_.empty()) {
      const Frame& frame = path_.back();
      if (frame.next == frame.steps.size()) {
        const double value =
            frame.steps.empty() ? prize_of(solution_.game, frame.state) : frame.value;
        path_.pop_back();
        if (!path_.empty()) take(value);
        continue;
      }
      const double odds = frame.odds[frame.next];
      Frame next{frame.steps[frame.next].state, frame.reach * odds, frame.belief};
      for (const std::size_t side : {0U, 1U}) {
        if (frame.view == nullptr) next.belief[side] *= odds;
        if (frame.view != nullptr && side != side_of(frame)) next.belief[side] *= odds + tremble;
      }
      if (frame.view == nullptr && odds == 0) {
        take(0);
      } else if (!is_over(solution_.game, next.state) &&
                 is_common_knowledge(solution_.game, next.state)) {
        const Id later = views_.stages.find(views_.stage_key(solution_.game, next.state));
        entries_[later] += next.reach;
        take(views_.stages[later].value.as_sum().middle);
      } else {
        enter(std::move(next), stage);
      }
    }
  }

  void enter(Frame frame, Id stage) {
    frame.steps = solution_.steps_in(frame.state);
    if (!frame.steps.empty() && turn_of(solution_.game, frame.state) == Turn::chance) {
      frame.odds = solution_.chance_odds(frame.state);
    } else if (!frame.steps.empty()) {
      frame.view = views_.find(solution_.game, frame.state, stage);
      if (frame.view == nullptr) refuse_lost_move();
      frame.odds = solution_.answer(*frame.view);
      sums_[frame.view->answer].reach += frame.reach;
      sums_[frame.view->answer].belief += frame.belief[side_of(frame)];
    }
    path_.push_back(std::move(frame));
  }

  /// Takes in the value after the deepest frame's current move.
  void take(double after) {
    Frame& frame = path_.back();
    const StepOf<G>& step = frame.steps[frame.next];
    const double value =
        hidden::gain_as_sum(solution_.game, frame.state, step.move, step.state).middle + after;
    frame.value += frame.odds[frame.next] * value;
    if (frame.view != nullptr) {
      const std::size_t side = side_of(frame);
      Sums& sums = sums_[frame.view->answer + frame.next];
      sums.value_by_reach += frame.reach * (side == 0 ? value : -value);
      sums.value_by_belief += frame.belief[side] * (side == 0 ? value : -value);
    }
    ++frame.next;
  }

  std::size_t side_of(const Frame& frame) const {
    return Views<G>::side_of(solution_.game, frame.state);
  }

  const Solution<G>& solution_;
  const Views<G>& views_;
  std::vector<Sums> sums_;
  std::vector<double> entries_;  ///< how often play comes to each stage
  std::vector<Frame> path_;
};

}  // namespace winline::detail::hidden
