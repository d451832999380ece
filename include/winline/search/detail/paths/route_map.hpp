#pragma once

#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/paths/state_graph.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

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
