#pragma once

#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/paths/breadth_first.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/law_checks.hpp>

namespace winline::detail {

/// A game written out: its states, numbered breadth-first, and the moves of the first
/// `graph.size()` of them.
template <class G>
struct StateGraph {
  explicit StateGraph(Meter& meter) : store(meter), states(meter), parents(meter), graph(meter) {}

  Store<Identity<G>> store;
  Array<State<G>> states;
  Array<Id> parents;
  Graph<Nothing> graph;

  /// Adds a state to start from, unless it is there already. Returns its number.
  Id add_start(const G& game, const State<G>& state, Budget& budget) {
    if (const Id id = find(game, state); id != no_id) return id;
    if (states.empty()) detail::check_equality(game, state, budget);
    budget.count_state();
    return add(game, state);
  }

  /// Adds a state that is not there yet.
  Id add(const G& game, const State<G>& state) {
    record(state, no_id);
    const Identity<G> key = identity_of(game, state);
    return store.add(key, hash_of(key));
  }

  /// Adds what the starts lead to, but leaves the graph alone. It follows the moves of each state
  /// for which `goes_on(id, state)`, and calls `on_move(from, step, to)`.
  template <class GoesOn, class OnMove>
  void visit(const G& game, Budget& budget, GoesOn goes_on, OnMove on_move) {
    struct Visitor {
      bool enter(Id from, const State<G>& state) { return goes_on(from, state); }
      void follow(Id from, const StepOf<G>& step, Id to) { on_move(from, step, to); }
      GoesOn& goes_on;
      OnMove& on_move;
    } visitor{goes_on, on_move};

    Array<State<G>> starts(budget.meter());
    for (const State<G>& state : states) starts.push(state);
    NumberingExpander<G, Nothing, Visitor> expander(game, budget, store, visitor);
    const auto judge = [&](const State<G>& state, std::uint64_t parent, std::uint32_t /*move*/) {
      record(state, Id(parent));
      return Admission::queue;
    };
    detail::breadth_first(expander, std::move(starts), budget, judge);
  }

  /// The same with the graph. After a limit, that holds the states that were fully expanded.
  template <class GoesOn, class OnMove>
  void draw(const G& game, Budget& budget, GoesOn goes_on, OnMove on_move) {
    const auto add_node = [&](Id from, const State<G>& state) {
      graph.add_node(turn_of(game, state));
      return goes_on(from, state);
    };
    const auto add_edge = [&](Id from, const StepOf<G>& step, Id to) {
      graph.add_edge(to, {});
      on_move(from, step, to);
    };
    try {
      visit(game, budget, add_node, add_edge);
    } catch (...) {
      if (graph.size() > 0) graph.truncate(graph.size() - 1);
      throw;
    }
  }

  /// Adds every state that play can reach from the starts.
  [[gnu::noinline]] void visit_all(const G& game, Budget& budget) {
    visit(
        game, budget, [&](Id /*id*/, const State<G>& state) { return !is_over(game, state); },
        [](Id /*from*/, const StepOf<G>& /*step*/, Id /*to*/) {});
  }

  Id find(const G& game, const State<G>& state) const {
    return store.find(identity_of(game, state));
  }

 private:
  void record(const State<G>& state, Id parent) {
    states.push(state);
    parents.push(parent);
  }
};

}  // namespace winline::detail
