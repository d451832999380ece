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
template <std::same_as<std::int64_t> Gain>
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
    choose_moves();
  }

 private:
  using Edge = typename Graph<Gain>::Edge;

  /// Moves that keep the score may still go round in circles, so each side gets one that also makes
  /// progress: towards an exit if possible, and else towards a state where nothing is left to gain.
  void choose_moves() {
    head_for(1, 0, true);  // no score is in that range, so only exits count
    head_for(-infinity, 0, true);
    head_for(1, 0, false);
    head_for(0, 0, false);
  }

  /// Gives the states that have no move yet one that leads towards an exit, or towards a score from
  /// `least` to `most`: the player's against all resistance if it is `forced`, and else both
  /// sides'.
  void head_for(Gain least, Gain most, bool forced) {
    const auto keeps_score = [&](Id from, const Edge& edge) {
      return is_finite(scores_[from]) && plus(edge.weight, scores_[edge.to]) == scores_[from] &&
             (choices_[from] == no_id || choices_[from] == edge.to);
    };
    const auto goal = [&](Id node) {
      return goal_if(node >= members_ || (least <= scores_[node] && scores_[node] <= most));
    };
    const auto resists = [&](Turn turn) { return forced && turn != Turn::player; };
    const Array<Route> routes = detail::attract(graph_, budget_, goal, resists, keeps_score);
    for (Id node = 0; node < members_; ++node) {
      if (choices_[node] != no_id || resists(graph_.turn(node))) continue;
      choices_[node] = routes[node].next;
      if (routes[node].distance != 0) continue;
      for (const Edge& edge : graph_.edges(node)) {
        if (keeps_score(node, edge)) choices_[node] = edge.to;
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
