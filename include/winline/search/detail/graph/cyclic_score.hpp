#pragma once

#include <concepts>
#include <cstdint>
#include <utility>

#include <winline/detail/callback.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/graph/score_fixpoint.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Best scores in a component, where endless play scores the highest total that it keeps reaching.
///
/// Once it is known which scores are 0 or more, they are the least that agree with the moves, as
/// `ScoreFixpoint` finds them. So this first takes all to be so, and then strikes out those that
/// the scores refute, until none is left to refute.
template <bool IsSolitaire, std::same_as<std::int64_t> Gain = std::int64_t>
class CyclicScore {
 public:
  CyclicScore(Component<Gain, Gain>& component, Budget& budget)
      : graph_(component.graph),
        members_(component.members),
        scores_(component.values),
        choices_(component.choices),
        budget_(budget) {}

  void solve() {
    Array<bool> can_rest(budget_.meter(), members_, true);
    for (bool refuted = true; std::exchange(refuted, false);) {
      ScoreFixpoint fixpoint(graph_, scores_, can_rest, budget_);
      fixpoint.rise();
      fixpoint.fall();  // this refutes all the rests on a losing loop at once
      for (Id node = 0; node < members_; ++node) {
        scores_[node] = fixpoint.score(node);
        if (scores_[node] < 0) refuted |= std::exchange(can_rest[node], false);
      }
    }
    choose_for_player();
    if constexpr (!IsSolitaire) choose_for_opponent();
  }

 private:
  using Edge = typename Graph<Gain>::Edge;

  // Along moves that keep the score, the total so far is the score less what is still to come.
  // Endless play scores the highest total that it keeps reaching. So the player must end play, or
  // keep coming to where nothing is left to gain, and the opponent must end it, or stay where
  // nothing is left to lose. That is a Buchi game, which attractors solve.

  bool keeps_score(Id from, const Edge& edge) const {
    return is_finite(scores_[from]) && plus(edge.weight, scores_[edge.to]) == scores_[from];
  }

  /// Only the nodes that are not `fixed` have moves.
  Array<Route> routes_to(Callback<bool, Id> is_goal, Callback<bool, Turn> resists,
                         Callback<bool, Id> fixed) const {
    return detail::attract(
        graph_, budget_, [&](Id node) { return goal_if(is_goal(node)); }, resists,
        [&](Id from, const Edge& edge) { return !fixed(from) && keeps_score(from, edge); });
  }

  void choose_for_player() {
    const auto is_exit = [&](Id node) { return node >= members_; };
    const Array<Route> out = routes_to(is_exit, adversaries, is_exit);
    const auto is_spent = [&](Id node) { return out[node].exists() || scores_[node] <= 0; };
    const Array<Route> round = routes_to(is_spent, adversaries, is_exit);
    for (Id node = 0; node < members_; ++node) {
      choices_[node] = (out[node].exists() ? out : round)[node].next;
      for (const Edge& edge : graph_.edges(node)) {
        if (choices_[node] == no_id && keeps_score(node, edge)) choices_[node] = edge.to;
      }
    }
  }

  void choose_for_opponent() {
    Array<bool> held(budget_.meter(), members_, false);
    held.extend(graph_.size(), true);
    const auto is_held = [&](Id node) { return held[node]; };
    const auto hold = [&](Id node, Id next) {
      held[node] = true;
      if (!is_player(node) && next != no_id) choices_[node] = next;
    };
    for (bool grew = true; std::exchange(grew, false);) {
      const Array<Route> routes = routes_to(is_held, the_player, is_held);
      for (Id node = 0; node < members_; ++node) {
        if (routes[node].exists()) hold(node, routes[node].next);
      }
      const auto is_threat = [&](Id node) { return !held[node] && scores_[node] < 0; };
      const Array<Route> threats = routes_to(is_threat, adversaries, is_held);
      for (Id node = 0; node < members_; ++node) {
        if (held[node] || threats[node].exists()) continue;
        grew = held[node] = true;
        for (const Edge& edge : graph_.edges(node)) {
          if (keeps_score(node, edge) && !threats[edge.to].exists()) hold(node, edge.to);
        }
      }
    }
  }

  bool is_player(Id node) const { return the_player(graph_.turn(node)); }

  const Graph<Gain>& graph_;
  Id members_;
  Array<std::int64_t>& scores_;
  Array<Id>& choices_;
  Budget& budget_;
};

}  // namespace winline::detail
