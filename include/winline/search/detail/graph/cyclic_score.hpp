#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

struct Score {
  std::int64_t score = 0;
  Id next = no_id;
};

/// Best scores in a component, where endless play scores the highest total that it keeps reaching.
///
/// This is a total-payoff game, solved by two nested fixed points. The inner one rises to what the
/// player can get if he may also rest in a state, for `rest` of it. The outer one starts with
/// resting free and makes it as dear as playing on has proved to be.
class CyclicScore {
 public:
  CyclicScore(Component<std::int64_t, Score>& component, Budget& budget)
      : component_(component),
        graph_(component.graph),
        values_(component.values),
        budget_(budget),
        rest_(budget.meter(), component.members, 0),
        choice_(budget.meter(), component.members, nullptr) {}

  void solve() {
    const std::int64_t floor = lowest_finite_score();
    for (bool changed = true; changed;) {
      rise();
      changed = false;
      for (Id node = 0; node < component_.members; ++node) {
        if (score(node) < floor) score(node) = -infinity;
        changed = changed || score(node) < rest_[node];
        rest_[node] = std::min<std::int64_t>(rest_[node], score(node));
      }
    }
    choose_moves();
  }

 private:
  using Edge = Graph<std::int64_t>::Edge;

  std::int64_t& score(Id node) const { return values_[node].score; }
  bool is_exit(Id node) const { return node >= component_.members; }
  bool is_player(Id node) const { return graph_.turn(node) == Turn::player; }

  /// A total that keeps coming back is reached by a move that loses nothing.
  bool rests_after(const Edge& edge) const {
    return !is_exit(edge.to) && edge.weight >= 0 && rest_[edge.to] >= score(edge.to);
  }
  std::int64_t worth(const Edge& edge) const {
    return plus(edge.weight, rests_after(edge) ? rest_[edge.to] : score(edge.to));
  }

  /// A finite score is the sum along a path without repeats.
  std::int64_t lowest_finite_score() const {
    std::int64_t floor = 0;
    for (Id node = component_.members; node < graph_.size(); ++node) {
      if (is_finite(score(node))) floor = std::min<std::int64_t>(floor, score(node));
    }
    for (Id node = 0; node < component_.members; ++node) {
      std::int64_t worst = 0;
      for (const Edge& edge : graph_.edges(node))
        worst = std::min<std::int64_t>(worst, edge.weight);
      floor = saturated_plus(worst, floor);
    }
    return floor;
  }

  void rise() {
    const Id members = component_.members;
    for (Id node = 0; node < members; ++node) score(node) = -infinity;
    for (std::uint64_t sweep = 1, raised = 1; raised > 0; ++sweep) {
      raised = 0;
      for (Id i = 0; i < members; ++i)
        raised += raise(sweep % 2 == 1 ? i : members - 1 - i) ? 1U : 0U;
      if (raised > 0 && sweep > 1 && std::has_single_bit(sweep)) mark_unbounded();
    }
  }

  bool raise(Id node) {
    budget_.tick();
    const Edge* best = nullptr;
    for (const Edge& edge : graph_.edges(node)) {
      if (best == nullptr ||
          (is_player(node) ? worth(edge) > worth(*best) : worth(edge) < worth(*best))) {
        best = &edge;
      }
    }
    if (best == nullptr || worth(*best) <= score(node)) return false;
    score(node) = worth(*best);
    choice_[node] = best;
    return true;
  }

  /// Every cycle of the choices that raised scores gains. So where the adversary cannot steer those
  /// choices to an exit or a rest, the score has no bound.
  void mark_unbounded() {
    const auto chosen = [&](Id from, const Edge& edge) {
      return is_finite(score(from)) && (!is_player(from) || choice_[from] == &edge);
    };
    const auto anchored = [&](Id node) {
      if (is_exit(node)) return goal_if(is_finite(score(node)));
      return goal_if(std::ranges::any_of(graph_.edges(node), [&](const Edge& edge) {
        return chosen(node, edge) && rests_after(edge);
      }));
    };
    const Array<Route> routes = attract(graph_, budget_, anchored, nobody, chosen);
    for (Id node = 0; node < component_.members; ++node) {
      if (is_finite(score(node)) && !routes[node].exists()) score(node) = infinity;
    }
  }

  /// Moves that keep the score may still go round in circles, so each side gets one that also makes
  /// progress: towards an exit if possible, and else towards a state where nothing is left to gain.
  void choose_moves() {
    const auto keeps_score = [&](Id from, const Edge& edge) {
      const Id chosen = values_[from].next;
      return is_finite(score(from)) && plus(edge.weight, score(edge.to)) == score(from) &&
             (chosen == no_id || chosen == edge.to);
    };
    const auto head_for = [&](auto is_goal, auto resists, bool players_only) {
      const Array<Route> routes = attract(
          graph_, budget_, [&](Id node) { return goal_if(is_exit(node) || is_goal(score(node))); },
          resists, keeps_score);
      for (Id node = 0; node < component_.members; ++node) {
        if (values_[node].next != no_id || (players_only && !is_player(node))) continue;
        values_[node].next = routes[node].next;
        if (routes[node].distance != 0) continue;
        for (const Edge& edge : graph_.edges(node)) {
          if (keeps_score(node, edge)) values_[node].next = edge.to;
        }
      }
    };
    const auto never = [](std::int64_t /*score*/) { return false; };
    head_for(never, adversaries, true);
    head_for([](std::int64_t left) { return left <= 0; }, adversaries, true);
    head_for(never, nobody, false);
    head_for([](std::int64_t left) { return left == 0; }, nobody, false);
    for (Id node = 0; node < component_.members; ++node) {
      values_[node].next = component_.id_of(values_[node].next);
    }
  }

  Component<std::int64_t, Score>& component_;
  const Graph<std::int64_t>& graph_;
  Array<Score>& values_;
  Budget& budget_;
  Array<std::int64_t> rest_;
  Array<const Edge*> choice_;
};

}  // namespace winline::detail
