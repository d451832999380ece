#pragma once

#include <concepts>
#include <cstdint>
#include <utility>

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
template <std::same_as<std::int64_t> Gain = std::int64_t>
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
      for (Id node = 0; node < members_; ++node) choices_[node] = fixpoint.choice(node);
      fixpoint.fall();  // this refutes all the rests on a losing loop at once
      for (Id node = 0; node < members_; ++node) {
        scores_[node] = fixpoint.score(node);
        if (scores_[node] < 0) refuted |= std::exchange(can_rest[node], false);
      }
    }
    choose_for_player();
  }

 private:
  using Edge = typename Graph<Gain>::Edge;

  /// Along moves that keep a finite score, the total so far is the score less what is still to
  /// come. So the player must end play, or keep coming to where nothing is left to gain.
  void choose_for_player() {
    const auto keeps_score = [&](Id from, const Edge& edge) {
      return is_finite(scores_[from]) && plus(edge.weight, scores_[edge.to]) == scores_[from];
    };
    const auto routes_to = [&](auto is_goal) {
      return detail::attract(
          graph_, budget_, [&](Id node) { return goal_if(is_goal(node)); }, adversaries,
          keeps_score);
    };
    const Array<Route> out = routes_to([&](Id node) { return node >= members_; });
    const Array<Route> round =
        routes_to([&](Id node) { return out[node].exists() || scores_[node] <= 0; });
    for (Id node = 0; node < members_; ++node) {
      if (!the_player(graph_.turn(node)) || !is_finite(scores_[node])) continue;
      choices_[node] = (out[node].exists() ? out : round)[node].next;
      for (const Edge& edge : graph_.edges(node)) {
        if (choices_[node] == no_id && keeps_score(node, edge)) choices_[node] = edge.to;
      }
    }
  }

  const Graph<Gain>& graph_;
  Id members_;
  Array<std::int64_t>& scores_;
  Array<Id>& choices_;
  Budget& budget_;
};

}  // namespace winline::detail
