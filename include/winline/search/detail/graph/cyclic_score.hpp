#pragma once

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
class CyclicScore {
 public:
  CyclicScore(Component<std::int64_t, std::int64_t>& component, Budget& budget)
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
  using Edge = Graph<std::int64_t>::Edge;

  bool is_player(Id node) const { return graph_.turn(node) == Turn::player; }

  /// Moves that keep the score may still go round in circles, so each side gets one that also makes
  /// progress: towards an exit if possible, and else towards a state where nothing is left to gain.
  void choose_moves() {
    const auto keeps_score = [&](Id from, const Edge& edge) {
      return is_finite(scores_[from]) && plus(edge.weight, scores_[edge.to]) == scores_[from] &&
             (choices_[from] == no_id || choices_[from] == edge.to);
    };
    const auto head_for = [&](auto is_goal, auto resists, bool players_only) {
      const auto goal = [&](Id node) {
        return goal_if(node >= members_ || is_goal(scores_[node]));
      };
      const Array<Route> routes = attract(graph_, budget_, goal, resists, keeps_score);
      for (Id node = 0; node < members_; ++node) {
        if (choices_[node] != no_id || (players_only && !is_player(node))) continue;
        choices_[node] = routes[node].next;
        if (routes[node].distance != 0) continue;
        for (const Edge& edge : graph_.edges(node)) {
          if (keeps_score(node, edge)) choices_[node] = edge.to;
        }
      }
    };
    const auto never = [](std::int64_t /*score*/) { return false; };
    head_for(never, adversaries, true);
    head_for([](std::int64_t left) { return left <= 0; }, adversaries, true);
    head_for(never, nobody, false);
    head_for([](std::int64_t left) { return left == 0; }, nobody, false);
  }

  const Graph<std::int64_t>& graph_;
  Id members_;
  Array<std::int64_t>& scores_;
  Array<Id>& choices_;
  Budget& budget_;
};

}  // namespace winline::detail
