#pragma once

// The distance from each state of a `StateGraph` to a win, for every table that is made from a
// start. These functions add what the graph's starts lead to, by the moves of each state for which
// `goes_on(id, state)`, and then work backwards from the wins.

#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/radix_heap.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/graph/kept_moves.hpp>
#include <winline/search/detail/paths/state_graph.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// Kept moves, as `spread_back` reads them.
template <class Node>
class MovesInto {
 public:
  explicit MovesInto(Meter& meter) : moves_(meter, 1), before_(meter) {}

  void add(Node from, Node to) { moves_.add(0, from, to); }

  void sort(std::size_t nodes, Budget& budget) {
    moves_.close(nodes);
    for (std::size_t part = 0; part < parts_for(nodes); ++part) {
      budget.tick(part_size);
      moves_.sort(part);
    }
  }

  const Array<Node>& of(Node node) {
    before_.clear();
    moves_.each_before(node, [&](Node from) { before_.push(from); });
    return before_;
  }

 private:
  KeptMoves<Node> moves_;
  Array<Node> before_;
};

/// In moves, to a win that the player can force. The moves are kept packed, and only for a while.
template <class G, class GoesOn>
[[gnu::noinline]] Array<Route> quickest_routes(const G& game, StateGraph<G>& state_graph,
                                               Budget& budget, GoesOn goes_on) {
  MovesInto<Id> moves(budget.meter());
  Array<Id> escapes(budget.meter());
  bool is_open = false;
  bool resists = false;
  const auto enter = [&](Id id, const State<G>& state) {
    is_open = !is_over(game, state);
    resists = adversaries(turn_of(game, state));
    escapes.push(resists ? Id{0} : Id{1});
    return goes_on(id, state);
  };
  state_graph.visit(game, budget, enter, [&](Id from, const StepOf<G>& /*step*/, Id to) {
    if (is_open) moves.add(from, to);
    if (resists) ++escapes[from];
  });
  moves.sort(escapes.size(), budget);
  Array<Route> routes(budget.meter());
  routes.reserve(escapes.size());
  for (const State<G>& state : state_graph.states) routes.push(goal_if(is_won(game, state)));
  detail::spread_back(moves, any_link, escapes, routes, budget);
  return routes;
}

/// In the costs of a puzzle, by Dijkstra's search. A total that is too large for 64 bits stays just
/// below `infinity`.
template <class G, class GoesOn>
Array<Route> routes_by_cost(const G& game, StateGraph<G>& state_graph, Budget& budget,
                            GoesOn goes_on) {
  Array<std::int64_t> costs(budget.meter());  // of each edge
  state_graph.draw(game, budget, goes_on, [&](Id from, const StepOf<G>& step, Id /*to*/) {
    costs.push(cost_of(game, state_graph.states[from], step.move, step.state));
  });
  struct Link {
    std::int64_t cost;
    Id from;
  };
  const Predecessors<Link> links(
      state_graph.graph, budget, any_edge, [&](Id from, const auto& edge) {
        return Link{costs[std::size_t(&edge - state_graph.graph.edges(0).data())], from};
      });

  struct Open {
    std::int64_t priority;
    Id id;
  };
  RadixHeap<Open> heap(budget.meter());
  Array<Route> routes(budget.meter(), state_graph.graph.size(), Route{});
  for (Id id = 0; id < state_graph.graph.size(); ++id) {
    routes[id].distance = goal_if(game.won(state_graph.states[id]));
    if (routes[id].exists()) heap.push({0, id});
  }
  while (!heap.front().empty()) {
    budget.tick();
    const Open open = heap.front().back();
    heap.front().pop();
    if (open.priority > routes[open.id].distance) continue;
    for (const Link& link : links.of(open.id)) {
      const std::int64_t distance = finite_sum(open.priority, link.cost);
      if (distance >= routes[link.from].distance) continue;
      routes[link.from] = {distance, open.id};
      heap.push({distance, link.from});
    }
  }
  return routes;
}

/// For a puzzle, by whichever of the two suits it. It goes on from the states for which
/// `is_wanted(id)`, unless their moves cannot be part of a win.
template <class G, class IsWanted>
Array<Route> cheapest_routes(const G& game, StateGraph<G>& state_graph, Budget& budget,
                             IsWanted is_wanted) {
  const auto goes_on = [&](Id id, const State<G>& state) {
    return is_wanted(id) && !game.won(state) && !cannot_win(game, state);
  };
  if constexpr (HasCost<G>) {
    return detail::routes_by_cost(game, state_graph, budget, goes_on);
  } else {
    return detail::quickest_routes(game, state_graph, budget, goes_on);
  }
}

/// A game written out from one start, with the quickest certain win from each of its states.
template <class G>
struct RouteMap {
  explicit RouteMap(G rules) : game(std::move(rules)), state_graph(meter), routes(meter) {}

  /// Null for a state that was not reached.
  const Route* route_from(const State<G>& state) const {
    const Id id = state_graph.find(game, state);
    return id != no_id ? &routes[id] : nullptr;
  }

  /// The first move to the node `target.next`, or if that names none, to any node that is
  /// `target.distance` from a win. One must exist.
  [[gnu::noinline]] StepOf<G> first_step_into(const State<G>& state, Route target) const {
    return detail::first_step(game, state, [&](const State<G>& to) {
      const Id id = state_graph.find(game, to);
      if (id == no_id) return false;
      return target.next != no_id ? id == target.next : routes[id].distance == target.distance;
    });
  }

  Line<G> line_from(const State<G>& start) const {
    Line<G> line;
    for (Route route = routes[0]; route.next != no_id; route = routes[route.next]) {
      const StepOf<G> step = first_step_into(detail::end_of(start, line), route);
      line.push_back(step);
    }
    return line;
  }

  /// The first of the states whose shortest win is longest, or `no_id`.
  Id hardest() const {
    Id found = no_id;
    for (Id id = 0; id < routes.size(); ++id) {
      if (routes[id].exists() && (found == no_id || routes[id].distance > routes[found].distance))
        found = id;
    }
    return found;
  }

  G game;
  Meter meter;
  StateGraph<G> state_graph;
  Array<Route> routes;
};

}  // namespace winline::detail
