#pragma once

#include <span>

#include <winline/detail/callback.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/chance/expectation.hpp>
#include <winline/search/detail/graph/attractor.hpp>

namespace winline::detail {

template <class T>
[[gnu::noinline]] Array<T> copy_of(const Array<T>& array, Budget& budget) {
  Array<T> copy(budget.meter());
  copy.reserve(array.size());
  for (const T& element : array) copy.push(element);
  return copy;
}

/// A move for each state of a component where a side chooses, and where play can then go. It does
/// no arithmetic, so that one policy can be valued in more than one type of number.
template <class Given>
class Policy {
 public:
  using Edge = typename Graph<EdgeWeight<Given>>::Edge;
  using Nodes = Callback<bool, Id>;
  using Edges = Callback<bool, Id, const Edge&>;
  using Movers = Callback<bool, Turn>;

  Policy(Component<EdgeWeight<Given>, Expectation<Given>>& component, Budget& run)
      : graph(component.graph),
        worths(component.values),
        members(component.members),
        budget(run),
        picks(run.meter(), members, no_id),
        settled(run.meter(), graph.size(), true),
        predecessors_(graph, run, any_edge, [this](Id from, const Edge& edge) {
          return Link{from, Id(&edge - graph.edges(from).data())};
        }) {
    for (Id node = 0; node < members; ++node) {
      settled[node] = false;
      if (graph.turn(node) != Turn::chance) picks[node] = 0;
    }
  }

  /// The edge that is picked, or all the outcomes of chance.
  std::span<Edge> played(Id node) const {
    if (settled[node]) return {};
    return picks[node] == no_id ? graph.edges(node) : graph.edges(node).subspan(picks[node], 1);
  }

  bool plays(Id node, const Edge& edge) const {
    return !settled[node] && (picks[node] == no_id || &graph.edges(node)[picks[node]] == &edge);
  }

  bool has_choice(Turn mover) const {
    for (Id node = 0; node < members; ++node) {
      if (graph.turn(node) == mover && graph.edges(node).size() > 1) return true;
    }
    return false;
  }

  void pick_edge_to(Id node, Id to) {
    const std::span<Edge> edges = graph.edges(node);
    picks[node] = 0;
    for (Id i = Id(edges.size()); i-- > 0;) picks[node] = edges[i].to == to ? i : picks[node];
  }

  /// Gives the nodes that `may_change` their best moves, by `is_better(node, edge, other)`. True if
  /// any has changed.
  [[gnu::noinline]] bool switch_moves(Nodes may_change,
                                      Callback<bool, Id, const Edge&, const Edge&> is_better) {
    bool changed = false;
    for (Id node = 0; node < members; ++node) {
      if (settled[node] || picks[node] == no_id || !may_change(node)) continue;
      const std::span<Edge> edges = graph.edges(node);
      budget.tick();
      for (Id i = 0; i < edges.size(); ++i) {
        if (i == picks[node] || !is_better(node, edges[i], edges[picks[node]])) continue;
        picks[node] = i;
        changed = true;
      }
    }
    return changed;
  }

  /// What `attract` finds, for goals that are all at distance 0. A component is asked this many
  /// times, so the edges into each node are listed only once.
  [[gnu::noinline]] Array<Route> routes(Nodes is_goal, Movers resists, Edges usable) const {
    Array<Route> found(budget.meter(), graph.size(), Route{});
    Array<Id> escapes(budget.meter(), graph.size(), 1);
    for (Id node = 0; node < graph.size(); ++node) {
      if (is_goal(node)) {
        found[node].distance = 0;
      } else if (resists(graph.turn(node))) {
        escapes[node] = 0;
        for (const Edge& edge : graph.edges(node)) escapes[node] += usable(node, edge) ? 1U : 0U;
      }
    }
    const auto is_usable = [&](const Link& link) {
      return usable(link.from, graph.edges(link.from)[link.place]);
    };
    detail::spread_back(predecessors_, is_usable, escapes, found, budget);
    return found;
  }

  /// The shortest ways to a goal under the policy.
  Array<Route> routes_to(Nodes is_goal) const {
    return routes(is_goal, nobody, [this](Id from, const Edge& edge) { return plays(from, edge); });
  }

  /// To rest is to go on for ever by moves that bring nothing. If only the `open` edges are played,
  /// the `resters` can do so among those `candidates` that get no route here.
  [[gnu::noinline]] Array<Route> escapes_from_rest(Movers resters, Nodes candidates,
                                                   Edges open) const {
    const auto idle = [&](Id from, const Edge& edge) {
      return edge.weight.sign() == 0 && open(from, edge);
    };
    const auto escapes = [&](Id node) {
      if (settled[node] || !candidates(node)) return true;
      bool can_idle = false;
      bool can_gain = false;
      for (const Edge& edge : graph.edges(node)) {
        if (open(node, edge)) (edge.weight.sign() == 0 ? can_idle : can_gain) = true;
      }
      return resters(graph.turn(node)) ? !can_idle : can_gain;
    };
    return routes(escapes, resters, idle);
  }

  const Graph<EdgeWeight<Given>>& graph;
  Array<Expectation<Given>>& worths;
  Id members;
  Budget& budget;
  Array<Id> picks;                 ///< positions among the edges, or `no_id` where chance moves
  Array<bool> settled;             ///< the exits, and the members whose worth the graph alone tells
  bool is_exact = false;           ///< no gain or odds on a loop has been rounded
  bool has_doubtful_loop = false;  ///< one that looked fair, in sums too large to tell

 private:
  struct Link {
    Id from;
    Id place;  ///< among its edges
  };

  Predecessors<Link> predecessors_;
};

inline constexpr auto both_sides = [](Turn turn) { return turn != Turn::chance; };

}  // namespace winline::detail
