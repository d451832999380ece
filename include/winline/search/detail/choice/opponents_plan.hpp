#pragma once

// How the opponent holds the player to his score on loops, whatever the player does. best_score's
// own move for the opponent only answers the player's best line.
//
// Only moves that keep the score matter, and along those the total so far is the score less what is
// still to come. Endless play scores the highest total that it keeps reaching. So the opponent must
// end play, or stay for ever where 0 or more is to come: a co-Buchi game, solved by attractors.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// `Scores` has the exact `value` of a start whose score is finite, and of all that follows it.
template <class G, class Scores>
class OpponentsPlan {
 public:
  OpponentsPlan(const G& game, const Scores& scores, const State<G>& start, Budget& budget)
      : game_(game), scores_(scores), next_(budget.meter()) {
    Graph<Nothing> graph(budget.meter());
    Array<bool> is_held(budget.meter());
    Array<bool> may_stay(budget.meter());
    chart(start, graph, may_stay, budget);
    for (Id node = 0; node < graph.size(); ++node) is_held.push(graph.edges(node).empty());
    do {
      head_for_held(graph, is_held, budget);
    } while (find_havens(graph, may_stay, is_held, budget));
  }

  bool covers(const State<G>& state) const { return id_of(state) != no_id; }

  /// For a state that it covers, where the opponent has a move.
  StepOf<G> step_from(const State<G>& state) const {
    const Id next = next_[id_of(state)];
    return detail::retrace(game_, state, [&](const Move<G>& move, const State<G>& to) {
      return id_of(to) == next && keeps_score(state, move, to);
    });
  }

 private:
  Id id_of(const State<G>& state) const { return next_.find(identity_of(game_, state)); }

  std::int64_t score_of(const State<G>& state) const {
    return is_over(game_, state) ? 0 : scores_.value(state).value();
  }

  bool keeps_score(const State<G>& from, const Move<G>& move, const State<G>& to) const {
    return plus(gain_of(game_, from, move, to), score_of(to)) == score_of(from);
  }

  void chart(const State<G>& start, Graph<Nothing>& graph, Array<bool>& may_stay, Budget& budget) {
    Array<State<G>> states(budget.meter());
    const auto number = [&](const State<G>& state) {
      const Identity<G> key = identity_of(game_, state);
      if (const Id id = next_.find(key); id != no_id) return id;
      states.push(state);
      return next_.add(key, hash_of(key), no_id);
    };
    for (Id node = number(start); node < states.size(); ++node) {
      const State<G> state = states[node];  // a copy, as the array may move
      graph.add_node(turn_of(game_, state));
      may_stay.push(score_of(state) >= 0);
      if (is_over(game_, state)) continue;
      budget.count_visit();
      budget.list_moves(game_, state, [&](const Move<G>& move, const State<G>& to) {
        if (keeps_score(state, move, to)) graph.add_edge(number(to), {});
      });
    }
  }

  void head_for_held(const Graph<Nothing>& graph, Array<bool>& is_held, Budget& budget) {
    const auto goal = [&](Id node) { return goal_if(is_held[node]); };
    const Array<Route> routes = attract(graph, budget, goal, the_player, any_edge);
    for (Id node = 0; node < graph.size(); ++node) {
      if (routes[node].exists() && !std::exchange(is_held[node], true))
        next_[node] = routes[node].next;
    }
  }

  /// Adds the states from which the player cannot force play to one where it must not stay.
  bool find_havens(const Graph<Nothing>& graph, const Array<bool>& may_stay, Array<bool>& is_held,
                   Budget& budget) {
    const auto goal = [&](Id node) { return goal_if(!is_held[node] && !may_stay[node]); };
    const auto is_open = [&](Id from, const auto& /*edge*/) { return !is_held[from]; };
    const Array<Route> threats = attract(graph, budget, goal, the_opponent, is_open);
    bool found = false;
    for (Id node = 0; node < graph.size(); ++node) {
      if (threats[node].exists() || std::exchange(is_held[node], true)) continue;
      found = true;
      for (const auto& edge : graph.edges(node)) {
        if (!threats[edge.to].exists()) next_[node] = edge.to;
      }
    }
    return found;
  }

  const G& game_;
  const Scores& scores_;
  Store<Identity<G>, Id> next_;  ///< numbers the states
};

}  // namespace winline::detail
