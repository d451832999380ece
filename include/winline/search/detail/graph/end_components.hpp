#pragma once

#include <algorithm>
#include <cstddef>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Labels each node with one node of its strongly connected component (Tarjan's algorithm).
template <class Weight, class Usable>
Array<Id> strong_components(const Graph<Weight>& graph, Budget& budget, Usable usable) {
  struct Frame {
    Id node;
    Id oldest;
    std::size_t edge;
  };
  Array<Id> labels(budget.meter(), graph.size(), no_id);
  Array<Id> order(budget.meter(), graph.size(), no_id);
  Array<Id> open(budget.meter());
  Array<Frame> frames(budget.meter());
  Id visited = 0;
  const auto enter = [&](Id node) {
    budget.tick();
    order[node] = visited++;
    open.push(node);
    frames.push(node, order[node], std::size_t{0});
  };
  for (Id root = 0; root < graph.size(); ++root) {
    if (order[root] == no_id) enter(root);
    while (!frames.empty()) {
      Frame& frame = frames.back();
      if (frame.edge < graph.edges(frame.node).size()) {
        const auto& edge = graph.edges(frame.node)[frame.edge++];
        if (!usable(frame.node, edge) || labels[edge.to] != no_id) continue;
        frame.oldest = std::min<Id>(frame.oldest, order[edge.to]);
        if (order[edge.to] == no_id) enter(edge.to);
        continue;
      }
      const Frame done = frame;
      frames.pop();
      if (done.oldest < order[done.node]) {
        frames.back().oldest = std::min<Id>(frames.back().oldest, done.oldest);
        continue;
      }
      for (; labels[done.node] == no_id; open.pop()) labels[open.back()] = done.node;
    }
  }
  return labels;
}

/// The largest sets of nodes in which the two players can keep play for ever, whatever chance does,
/// and still reach every node of the set. Nodes in no such set get `no_id`.
template <class Weight, class Usable>
Array<Id> end_components(const Graph<Weight>& graph, Budget& budget, Usable usable) {
  Array<Id> labels(budget.meter(), graph.size(), 0);
  const auto inside = [&](Id from, const auto& edge) {
    return labels[from] != no_id && labels[from] == labels[edge.to] && usable(from, edge);
  };
  const auto leaks = [&](Id node) {
    const auto edges = graph.edges(node);
    const auto stays = [&](const auto& edge) { return inside(node, edge); };
    const auto may_leave = [&](const auto& edge) { return usable(node, edge) && !stays(edge); };
    return goal_if(std::ranges::none_of(edges, stays) ||
                   (graph.turn(node) == Turn::chance && std::ranges::any_of(edges, may_leave)));
  };
  for (bool changed = true; changed;) {
    const Array<Id> parts = strong_components(graph, budget, inside);
    for (Id node = 0; node < graph.size(); ++node) {
      if (labels[node] != no_id) labels[node] = parts[node];
    }
    const Array<Route> leaving =
        attract(graph, budget, leaks, [](Turn turn) { return turn != Turn::chance; }, inside);
    changed = false;
    for (Id node = 0; node < graph.size(); ++node) {
      changed = changed || (leaving[node].exists() && labels[node] != no_id);
      if (leaving[node].exists()) labels[node] = no_id;
    }
  }
  return labels;
}

}  // namespace winline::detail
