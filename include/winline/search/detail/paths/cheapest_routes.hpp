#pragma once

#include <cstddef>
#include <cstdint>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/radix_heap.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/paths/state_graph.hpp>

namespace winline::detail {

/// Builds the state graph onwards from the states for which `goes_on(id)`, and finds the cheapest
/// way within it from each state to a win: Dijkstra's search, backwards. A total that is too large
/// for 64 bits stays just below `infinity`.
template <class G, class GoesOn>
Array<Route> cheapest_routes(const G& game, StateGraph<G>& state_graph, Budget& budget,
                             GoesOn goes_on) {
  Array<std::int64_t> costs(budget.meter());  // of each edge
  state_graph.draw(
      game, budget,
      [&](Id id, const State<G>& state) {
        return goes_on(id) && !game.won(state) && !cannot_win(game, state);
      },
      [&](Id from, const StepOf<G>& step, Id /*to*/) {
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

}  // namespace winline::detail
