#pragma once

// Measures a puzzle that is written out as a graph, numbered breadth-first from the start.

#include <cstdint>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/platform/floating_point.hpp>
#include <winline/io/detail/cold.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/count.hpp>
#include <winline/tools/detail/random_play.hpp>
#include <winline/tools/level_figures.hpp>

namespace winline::detail {

class LevelGraph {
 public:
  /// `routes` has the way from each node to a win.
  LevelGraph(const Graph<Nothing>& graph, const Array<Route>& routes, Budget& budget)
      : graph_(graph), routes_(routes), budget_(budget) {}

  /// Fills in the figures that do not depend on the choice of a solution.
  WINLINE_COLD void measure(LevelFigures& figures) const {
    figures.length = routes_[0].distance;
    figures.first_moves = std::int64_t(graph_.edges(0).size());
    figures.states = graph_.size();
    for (const Route& route : routes_) figures.dead_ends += route.exists() ? 0 : 1;
    if (!routes_[0].exists()) return;
    follow_best_moves(figures);
    RandomPlay(graph_, routes_, budget_).measure(figures);
  }

  /// Counts the choice that the solution makes at a node.
  void weigh_choice(Id node, LevelFigures& figures) const {
    std::int64_t winning = 0;
    std::int64_t quickest = 0;
    for (const auto& edge : graph_.edges(node)) {
      winning += routes_[edge.to].exists() ? 1 : 0;
      quickest += is_best(node, edge.to) ? 1 : 0;
    }
    if (winning == 1) ++figures.forced;
    if (quickest == 1) ++figures.only_best;
  }

 private:
  bool is_best(Id from, Id to) const { return routes_[to].distance == routes_[from].distance - 1; }

  /// From the start, best moves lead from each layer to the next. So in the order of their numbers,
  /// nodes have all their arrivals when their turn comes.
  void follow_best_moves(LevelFigures& figures) const {
    struct Arrivals {
      Count<std::int64_t> ways;
      double chance = 0;

      void add(const Arrivals& other, double odds) {
        ways.add(other.ways);
        chance += rounded(other.chance * odds);
      }
    };
    Array<Arrivals> arrivals(budget_.meter(), graph_.size(), Arrivals{});
    arrivals[0] = {Count<std::int64_t>::one(), 1};
    Arrivals wins;
    for (Id node = 0; node < graph_.size(); ++node) {
      if (!arrivals[node].ways.any()) continue;
      budget_.tick();
      if (routes_[node].distance == 0) wins.add(arrivals[node], 1);
      const auto edges = graph_.edges(node);
      for (const auto& edge : edges) {
        if (is_best(node, edge.to)) arrivals[edge.to].add(arrivals[node], 1 / double(edges.size()));
      }
    }
    figures.solutions = wins.ways.ways();
    figures.random_best_chance = wins.chance;
  }

  const Graph<Nothing>& graph_;
  const Array<Route>& routes_;
  Budget& budget_;
};

}  // namespace winline::detail
