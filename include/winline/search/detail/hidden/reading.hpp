#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <winline/replay.hpp>
#include <winline/search/detail/chance/expectation.hpp>
#include <winline/search/detail/hidden/faults.hpp>
#include <winline/search/detail/hidden/path.hpp>
#include <winline/search/detail/hidden/stage.hpp>
#include <winline/search/detail/hidden/views.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail::hidden {

/// Walks every line of play once, depth first, writes each stage in sequence form, and checks the
/// laws of `view`. A stage whose key has been solved is not walked again.
template <class G>
class Reading {
 public:
  using View = typename Views<G>::View;

  Reading(const G& game, Views<G>& views, OpenStages& open, Budget& budget)
      : game_(game),
        views_(views),
        open_(open),
        budget_(budget),
        path_(game, budget.meter()),
        steps_(budget.meter()),
        odds_(budget.meter()) {}

  /// Calls `solve()` when the top stage is complete, and `visit(state, view, is_new)` wherever a
  /// side moves. If that returns a problem, it is thrown with the lines to the view's two states.
  template <class Solve, class Visit>
  void run(const State<G>& start, Solve solve, Visit visit) {
    enter(start, Reach{}, true, visit);
    while (!path_.frames.empty()) {
      Frame& frame = path_.frames.back();
      if (frame.next == steps_.size()) {
        leave(solve);
        continue;
      }
      const StepOf<G>& step = steps_[frame.next];
      const Reach reach = reach_by(frame, step);
      ++frame.next;
      if (is_over(game_, step.state)) {
        count_history();
        open_.add_end(reach, prize(step.state));
      } else if (!is_common_knowledge(game_, step.state)) {
        enter(step.state, reach, false, visit);
      } else if (const StageValue* value = solved_value(step.state)) {
        count_history();
        open_.add_later_stage(reach, *value);
      } else {
        enter(step.state, reach, true, visit);
      }
    }
  }

  std::size_t horizon = SIZE_MAX;  ///< play counts as ended after this many moves
  bool has_met_horizon = false;
  const Views<G>* earlier = nullptr;  ///< stages that another reading has solved

 private:
  using Frame = typename Path<G>::Frame;

  void count_history() {
    budget_.count_state();
    ++views_.histories;
  }

  Sum prize(const State<G>& state) const { return {hidden::prize_of(game_, state)}; }

  static Reach within(const Frame& frame) { return frame.opens ? Reach{} : frame.reach; }

  Reach reach_by(const Frame& frame, const StepOf<G>& step) const {
    Reach reach = within(frame);
    if (frame.turn == Turn::chance) {
      const double odds = odds_[frame.next];
      reach.chance = rounded(reach.chance * rounded(odds / frame.total_odds));
      // Beside those two, the odds' conversions and their sum.
      reach.roundings +=
          2 + (HasOdds<G> || odds != 1 || frame.total_odds != double(steps_.size() - frame.begin)
                   ? 6 + double(steps_.size() - frame.begin)
                   : 0);
    } else {
      reach.sequence[frame.turn == Turn::opponent] =
          frame.first_sequence + Id(frame.next - frame.begin);
    }
    const Sum gain = hidden::gain_as_sum(game_, frame.state, step.move, step.state);
    if (gain.middle != 0 || gain.doubt != 0) reach.gain = reach.gain + gain;
    if (reach.gain.doubt > 0) reach.roundings += 2;
    return reach;
  }

  const StageValue* solved_value(const State<G>& state) {
    const auto key = views_.stage_key(game_, state);
    if (const Id id = earlier == nullptr ? no_id : earlier->stages.find(key); id != no_id)
      return &earlier->stages[id].value;
    const Id id = views_.stages.find(key);
    if (id == no_id) return nullptr;
    const auto& known = views_.stages[id];
    if (known.value.height == no_id)
      path_.refuse(has_cycle, known.trace, path_.trace_of_last_move());
    if constexpr (HasKey<G>) {
      if (!Plain<State<G>> && views_.keeps_twins_apart)
        throw RulesError(
            "a strategy may differ in states with one key(), so best_reply must compare states: "
            "give State only plain fields, or winline_fields");
      if (!Plain<State<G>> || !detail::same_state(game_, state, known.state))
        views_.has_twins = true;
    }
    return &known.value;
  }

  template <class Visit>
  void enter(const State<G>& reached, const Reach& reach, bool opens, Visit& visit) {
    count_history();
    path_.frames.push(reached, reach, opens, steps_.size(), steps_.size());
    Frame& frame = path_.frames.back();
    const State<G>& state = frame.state;
    if (opens) {
      const auto key = views_.stage_key(game_, state);
      open_.open(views_.stages.add(key, hash_of(key), {state, path_.trace_of_top()}));
    }
    path_.look_for_cycle();
    if (path_.frames.size() > 1 || !is_over(game_, state)) {
      budget_.count_expansion();
      budget_.list_moves(game_, state,
                         [&](const Move<G>& move, const State<G>& next, const auto&... weight) {
                           steps_.push(move, next);
                           odds_.push(detail::odds_of<double>(game_, state, move, next, weight...));
                         });
    }
    if (frame.begin == steps_.size()) return open_.add_end(within(frame), prize(state));
    budget_.reach_depth(std::int64_t(path_.frames.size()));
    frame.turn = turn_of(game_, state);
    frame.turn == Turn::chance ? add_up_odds(frame) : note_view(frame, visit);
    if (path_.frames.size() <= horizon) return;
    has_met_horizon = true;
    frame.next = steps_.size();
  }

  template <class Solve>
  void leave(Solve& solve) {
    const Frame& frame = path_.frames.back();
    if (frame.opens) {
      const StageValue value = solve();
      views_.stages[open_.top().id].value = value;
      open_.close();
      if (path_.frames.size() > 1) open_.add_later_stage(frame.reach, value);
    }
    steps_.truncate(frame.begin);
    odds_.truncate(frame.begin);
    path_.frames.pop();
  }

  void add_up_odds(Frame& frame) const {
    for (std::size_t i = frame.begin; i < steps_.size(); ++i) {
      const double odds = odds_[i];
      detail::check_odds(odds);
      frame.total_odds = rounded(frame.total_odds + odds);
    }
    if constexpr (HasOdds<G>) detail::check_total_odds(frame.total_odds);
  }

  /// By induction, a side forgets nothing if each view always comes after the same sequence.
  template <class Visit>
  void note_view(Frame& frame, Visit& visit) {
    const std::size_t side = frame.turn == Turn::opponent;
    const Id parent = within(frame).sequence[side];
    auto& table = views_.sides[side];
    bool is_new = false;
    const auto view_under = [&](Id stage) {
      const auto key = views_.view_key(game_, frame.state, stage);
      const std::uint64_t hash = hash_of(key);
      const Id known = table.find(key, hash);
      is_new = known == no_id;
      return is_new ? table.add(key, hash, new_view(frame, side, parent)) : known;
    };
    Id id = view_under(no_id);
    if constexpr (Views<G>::may_have_twins) {
      if (is_twin(table[id].stage) && has_moves_of(table[id], frame)) {
        if (const char* problem = visit(frame.state, table[id], false))
          path_.refuse(problem, table[id].trace, path_.trace_of_top());
        id = view_under(open_.top().id);
      }
    }
    const View& view = table[id];
    const char* problem = view.stage != open_.top().id ? forgets_common_knowledge
                          : view.parent != parent      ? forgets
                          : !has_moves_of(view, frame) ? moves_differ
                                                       : visit(frame.state, view, is_new);
    if (problem != nullptr) path_.refuse(problem, view.trace, path_.trace_of_top());
    frame.first_sequence = view.first;
  }

  /// Of the stage that is being read.
  bool is_twin(Id stage) const {
    const Id own = open_.top().id;
    return stage != own && identity_of(game_, views_.stages[stage].state) ==
                               identity_of(game_, views_.stages[own].state);
  }

  View new_view(const Frame& frame, std::size_t side, Id parent) {
    if (views_.answers.size() + (steps_.size() - frame.begin) >= no_id - 1) throw OutOfIds{};
    const Decision decision{parent, Id(steps_.size() - frame.begin), Id(views_.answers.size())};
    for (std::size_t i = frame.begin; i < steps_.size(); ++i) {
      views_.moves.push(steps_[i].move);
      views_.answers.push(1.0 / decision.moves);
    }
    const Id first = open_.add_decision(side, decision);
    return {frame.state, path_.trace_of_top(), open_.top().id, parent,
            first,       decision.answer,      decision.moves};
  }

  bool has_moves_of(const View& view, const Frame& frame) const {
    if (view.moves != steps_.size() - frame.begin) return false;
    if constexpr (Plain<Move<G>> || std::equality_comparable<Move<G>>) {
      for (Id i = 0; i < view.moves; ++i) {
        if (!detail::same_move(views_.moves[view.answer + i], steps_[frame.begin + i].move))
          return false;
      }
    }
    return true;
  }

  const G& game_;
  Views<G>& views_;
  OpenStages& open_;
  Budget& budget_;
  Path<G> path_;
  Array<StepOf<G>> steps_;  ///< the moves of each state on the path
  Array<double> odds_;      ///< of each of those
};

}  // namespace winline::detail::hidden
