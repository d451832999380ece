#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/graph/kept_moves.hpp>
#include <winline/search/detail/paths/state_graph.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

enum class Mark : unsigned char { open, goal, blocked };

/// The quickest ways to a goal that the player can force. No way leads on from a blocked node.
template <class Weight>
Array<Route> routes_to_goals(const Graph<Weight>& graph, const Array<Mark>& marks, Budget& budget) {
  return attract(
      graph, budget, [&](Id id) { return goal_if(marks[id] == Mark::goal); }, adversaries,
      [&](Id from, const auto& /*edge*/) { return marks[from] == Mark::open; });
}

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

/// A game written out from one start, with the quickest certain win from each of its states.
template <class G>
struct RouteMap {
  explicit RouteMap(G rules) : game(std::move(rules)), state_graph(meter), routes(meter) {}

  /// Builds the state graph with its edges, as far as play goes, and works backwards from its wins.
  [[gnu::noinline]] void draw(const State<G>& start, Budget& budget) {
    state_graph.add_start(game, start, budget);
    state_graph.draw(
        game, budget, [&](Id /*id*/, const State<G>& state) { return !is_over(game, state); },
        [](Id /*from*/, const StepOf<G>& /*step*/, Id /*to*/) {});
    Array<Mark> marks(meter);
    for (const State<G>& state : state_graph.states)
      marks.push(is_won(game, state)    ? Mark::goal
                 : is_lost(game, state) ? Mark::blocked
                                        : Mark::open);
    routes = detail::routes_to_goals(state_graph.graph, marks, budget);
  }

  /// The same without the graph, and on past the end of play. Moves are kept only for a while, and
  /// only backwards.
  [[gnu::noinline]] void survey(const State<G>& start, Budget& budget) {
    MovesInto<Id> moves(meter);
    Array<Id> escapes(meter);
    bool is_open = false;
    bool resists = false;
    const auto enter = [&](Id /*id*/, const State<G>& state) {
      is_open = !is_over(game, state);
      resists = adversaries(turn_of(game, state));
      escapes.push(resists ? Id{0} : Id{1});
      return true;
    };
    state_graph.add_start(game, start, budget);
    state_graph.visit(game, budget, enter, [&](Id from, const StepOf<G>& /*step*/, Id to) {
      if (is_open) moves.add(from, to);
      if (resists) ++escapes[from];
    });
    moves.sort(escapes.size(), budget);
    routes.reserve(escapes.size());
    for (const State<G>& state : state_graph.states) routes.push(goal_if(is_won(game, state)));
    detail::spread_back(moves, any_link, escapes, routes, budget);
  }

  /// Null for a state that was not reached.
  const Route* route_from(const State<G>& state) const {
    const Id id = state_graph.find(game, state);
    return id != no_id ? &routes[id] : nullptr;
  }

  /// The first move to the node `target.next`, or if that names none, to any node that is
  /// `target.distance` from a win. One must exist.
  [[gnu::noinline]] StepOf<G> first_step_into(const State<G>& state, Route target) const {
    bool is_first = true;
    return detail::retrace(game, state, [&](const Move<G>& /*move*/, const State<G>& to) {
      const Id id = is_first ? state_graph.find(game, to) : no_id;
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
  StateGraph<G> state_graph;
  Array<Route> routes;
};

}  // namespace winline::detail
