#pragma once

// Measures a puzzle that is written out as a graph, with the start as node 0.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/platform/rounding.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/odds/chain.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/count.hpp>
#include <winline/tools/level_figures.hpp>

namespace winline::detail {

class LevelGraph {
 public:
  /// `routes` has the way from each node to a win.
  LevelGraph(const Graph<Nothing>& graph, const Array<Route>& routes, Budget& budget)
      : graph_(graph), routes_(routes), budget_(budget) {}

  /// Fills in the figures that do not depend on the choice of a solution.
  void measure(LevelFigures& figures) const {
    figures.length = routes_[0].distance;
    figures.first_moves = std::ssize(graph_.edges(0));
    figures.states = graph_.size();
    figures.dead_ends = figures.states - std::ranges::count_if(routes_, &Route::exists);
    if (!routes_[0].exists()) return;
    count_solutions(figures);
    figures.random_chance = random_chance();
  }

  /// Counts the choice that the solution makes at a node.
  void weigh_choice(Id node, LevelFigures& figures) const {
    const auto wins = [&](const auto& edge) { return routes_[edge.to].exists(); };
    const auto is_quickest = [&](const auto& edge) { return is_best(node, edge.to); };
    if (std::ranges::count_if(graph_.edges(node), wins) == 1) ++figures.forced;
    if (std::ranges::count_if(graph_.edges(node), is_quickest) == 1) ++figures.only_best;
  }

  bool is_best(Id from, Id to) const { return routes_[to].distance == routes_[from].distance - 1; }

  /// The first of the nodes that are farthest from a win, or `no_id`.
  Id hardest() const {
    Id found = no_id;
    for (Id node = 0; node < graph_.size(); ++node) {
      if (!routes_[node].exists()) continue;
      if (found == no_id || routes_[node].distance > routes_[found].distance) found = node;
    }
    return found;
  }

 private:
  /// Calls `visit(node)` for each node that the moves which `follows(from, to)` reach, nearest
  /// first.
  void spread(const std::function<bool(Id, Id)>& follows,
              const std::function<void(Id)>& visit) const {
    Array<bool> seen(budget_.meter(), graph_.size(), false);
    Array<Id> queue(budget_.meter(), 1, 0);
    seen[0] = true;
    for (std::size_t at = 0; at < queue.size(); ++at) {
      budget_.tick();
      const Id node = queue[at];
      visit(node);
      for (const auto& edge : graph_.edges(node)) {
        if (follows(node, edge.to) && !std::exchange(seen[edge.to], true)) queue.push(edge.to);
      }
    }
  }

  /// Best moves lead from one layer to the next, so a node has all its arrivals when it is visited.
  void count_solutions(LevelFigures& figures) const {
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
    spread([&](Id from, Id to) { return is_best(from, to); },
           [&](Id node) {
             if (routes_[node].distance == 0) wins.add(arrivals[node], 1);
             for (const auto& edge : graph_.edges(node)) {
               if (!is_best(node, edge.to)) continue;
               arrivals[edge.to].add(arrivals[node], 1 / double(graph_.edges(node).size()));
             }
           });
    figures.solutions = wins.ways.ways();
    figures.random_best_chance = wins.chance;
  }

  /// Play that can reach no dead end wins sooner or later, so only the other states need solving.
  double random_chance() const {
    const Array<Route> to_dead_ends = attract(
        graph_, budget_, [&](Id node) { return goal_if(!routes_[node].exists()); }, nobody,
        any_edge);
    if (!to_dead_ends[0].exists()) return 1;
    Array<Id> open(budget_.meter());
    spread([&](Id /*from*/, Id to) { return routes_[to].exists() && to_dead_ends[to].exists(); },
           [&](Id node) { open.push(node); });
    std::reverse(open.begin(), open.end());  // the chain is solved fastest from its far end
    const auto outside = Id(open.size());
    Array<Id> rows(budget_.meter(), graph_.size(), outside);
    for (Id row = 0; row < outside; ++row) rows[open[row]] = row;

    Graph<double> odds(budget_.meter());
    Array<double> chances(budget_.meter(), open.size(), 0);
    for (const Id node : open) {
      const Id row = odds.add_node(Turn::chance);
      const double each = 1 / double(graph_.edges(node).size());
      for (const auto& edge : graph_.edges(node)) {
        if (edge.to != node) odds.add_edge(rows[edge.to], each);
        if (!to_dead_ends[edge.to].exists()) chances[row] += each;
      }
    }
    Chain<double> chain(budget_);
    chain.factor(std::move(odds));
    chain.solve(chances, [](Id /*node*/, double /*round*/) { return 0.0; });
    return std::clamp(chances.back(), 0.0, 1.0);
  }

  const Graph<Nothing>& graph_;
  const Array<Route>& routes_;
  Budget& budget_;
};

}  // namespace winline::detail
