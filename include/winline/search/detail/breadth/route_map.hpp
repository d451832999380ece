#pragma once

#include <optional>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/breadth/chart.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// Whether to follow the moves of states in which play has ended.
enum class AtTheEnd { stop, go_on };

enum class Mark : unsigned char { open, goal, blocked };

/// The quickest ways to a goal that the player can force. No way leads on from a blocked node.
template <class Weight>
Array<Route> routes_to_goals(const Graph<Weight>& graph, const Array<Mark>& marks, Budget& budget) {
  return attract(
      graph, budget, [&](Id id) { return goal_if(marks[id] == Mark::goal); }, adversaries,
      [&](Id from, const auto& /*edge*/) { return marks[from] == Mark::open; });
}

/// A game written out from one start, with the quickest certain win from each of its states.
template <class G>
struct RouteMap {
  explicit RouteMap(G rules) : game(std::move(rules)), chart(meter), routes(meter) {}

  /// Draws the chart, and works backwards from its wins.
  [[gnu::noinline]] void survey(const State<G>& start, AtTheEnd at_the_end, Budget& budget) {
    chart.add_start(game, start, budget);
    const auto goes_on = [&](Id /*id*/, const State<G>& state) {
      return at_the_end == AtTheEnd::go_on || !is_over(game, state);
    };
    chart.draw(game, budget, goes_on, [](Id /*from*/, const StepOf<G>& /*step*/, Id /*to*/) {});
    Array<Mark> marks(meter);
    for (const State<G>& state : chart.states)
      marks.push(game.won(state) ? Mark::goal : is_lost(game, state) ? Mark::blocked : Mark::open);
    routes = detail::routes_to_goals(chart.graph, marks, budget);
  }

  /// Null for a state that was not reached.
  const Route* route_from(const State<G>& state) const {
    const Id id = chart.find(game, state);
    return id != no_id ? &routes[id] : nullptr;
  }

  /// The first move to the node `target.next`, or if that names none, to any node that is
  /// `target.distance` from a win. One must exist.
  [[gnu::noinline]] StepOf<G> first_step_into(const State<G>& state, Route target) const {
    bool is_first = true;
    return detail::retrace(game, state, [&](const Move<G>& /*move*/, const State<G>& to) {
      const Id id = is_first ? chart.find(game, to) : no_id;
      if (id == no_id) return false;
      const bool fits =
          target.next != no_id ? id == target.next : routes[id].distance == target.distance;
      is_first = !fits;
      return fits;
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
  Chart<G> chart;
  Array<Route> routes;
};

}  // namespace winline::detail
