#pragma once

#include <cstdint>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// A game written out: its states, numbered breadth-first, and the moves of the first
/// `graph.size()` of them. Moves from states where play has ended are left out, unless `draw` is
/// told otherwise.
template <class G>
struct Chart {
  struct Node {
    Id parent;
    Id depth;
  };

  explicit Chart(Meter& meter) : store(meter), states(meter), graph(meter) {}

  Store<Identity<G>, Node> store;
  Array<State<G>> states;
  Graph<Nothing> graph;

  /// Calls `on_move(from, move, next, to)` for each edge. If a limit stops it, the chart holds the
  /// states that were fully expanded.
  template <class OnMove>
  void draw(const G& game, const State<G>& start, Budget& budget, bool past_the_end,
            OnMove on_move) {
    locate(game, start, {no_id, 0}, budget);
    for (Id from = 0; from < states.size(); ++from) {
      budget.count_expansion();
      const State<G> state = states[from];  // a copy, as the array may move
      const auto play = [&](const Move<G>& move, const State<G>& next) {
        const Id to = locate(game, next, {from, store[from].depth + 1}, budget);
        graph.add_edge(to, {});
        on_move(from, move, next, to);
      };
      graph.add_node(turn_of(game, state));
      try {
        if (past_the_end || !is_over(game, state)) game.moves(state, play);
      } catch (...) {
        graph.truncate(from);
        throw;
      }
    }
  }

  Id find(const G& game, const State<G>& state) const {
    return store.find(identity_of(game, state));
  }

 private:
  Id locate(const G& game, const State<G>& state, Node node, Budget& budget) {
    const Identity<G> key = identity_of(game, state);
    const Id id = store.find(key);
    if (id != no_id) return id;
    budget.count_state();
    budget.reach_depth(node.depth);
    states.push(state);
    return store.add(key, hash_of(key), node);
  }
};

}  // namespace winline::detail
