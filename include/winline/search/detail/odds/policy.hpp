#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/odds/chain.hpp>
#include <winline/search/detail/odds/precise.hpp>
#include <winline/search/detail/odds/worth.hpp>

namespace winline::detail {

/// A move for each state of a component where a side chooses, and what the states are then worth.
template <class Number>
struct Policy {
  using Edge = typename Graph<Stake<Number>>::Edge;

  Policy(Component<Stake<Number>, Worth<Number>>& component, Budget& run)
      : graph(component.graph),
        worths(component.values),
        members(component.members),
        budget(run),
        picks(run.meter(), members, no_id),
        settled(run.meter(), graph.size(), true),
        values(run.meter(), graph.size(), Precise<Number>(0)),
        chain(run) {
    std::fill_n(settled.begin(), members, false);
    for (Id node = members; node < graph.size(); ++node)
      values[node] = Precise<Number>(worths[node].mean);
  }

  /// The edge that is picked, or all the outcomes of chance.
  std::span<Edge> played(Id node) const {
    if (settled[node]) return {};
    return picks[node] == no_id ? graph.edges(node) : graph.edges(node).subspan(picks[node], 1);
  }
  bool plays(Id node, const Edge& edge) const {
    return !settled[node] && (picks[node] == no_id || &graph.edges(node)[picks[node]] == &edge);
  }

  void pick_edge_to(Id node, Id to) {
    const std::span<Edge> edges = graph.edges(node);
    picks[node] = 0;
    for (Id i = Id(edges.size()); i-- > 0;) picks[node] = edges[i].to == to ? i : picks[node];
  }

  /// The shortest ways, under the policy, to the nodes for which `is_goal`.
  template <class IsGoal>
  Array<Route> routes_to(IsGoal is_goal) const {
    return attract(
        graph, budget, [&](Id node) { return goal_if(is_goal(node)); }, nobody,
        [&](Id from, const Edge& edge) { return plays(from, edge); });
  }

  /// Call after any change to the picks.
  void factor() {
    Graph<Number> rows(budget.meter());
#ifndef WINLINE_SUBMISSION
    rows.reserve(members, graph.edge_count());
#endif
    for (Id node = 0; node < members; ++node) {
      rows.add_node(Turn::chance);
      if (settled[node]) rows.add_edge(members, Number(1));
      for (const Edge& edge : played(node)) {
        if (edge.to != node) rows.add_edge(settled[edge.to] ? members : edge.to, edge.weight.odds);
      }
    }
    chain.factor(std::move(rows));
  }

  /// For each member, the expected sum of `step(node, edge)` until play reaches a settled node.
  template <class Step, class AtLoop>
  Array<Number> expect(Step step, AtLoop at_loop) const {
    Array<Number> sums(budget.meter(), members, Number(0));
    for (Id node = 0; node < members; ++node) {
      for (const Edge& edge : played(node)) {
        sums[node] = sums[node] + rounded(edge.weight.odds * step(node, edge));
      }
    }
    chain.solve(sums, at_loop);
    return sums;
  }
  static Number nothing(Id /*node*/, const Number& /*round*/) { return Number(0); }

  /// Finds the values, if each move also brings `extra(node, edge)`.
  template <class Extra>
  void evaluate(Extra extra) {
    const auto step = [&](Id node, const Edge& edge) {
      const Number reward = edge.weight.reward + extra(node, edge);
      return settled[edge.to] ? Number(reward + Number(values[edge.to])) : reward;
    };
    const Array<Number> sums = expect(step, nothing);
    for (Id node = 0; node < members; ++node) {
      if (!settled[node]) values[node] = Precise<Number>(sums[node]);
    }
  }

  /// By how much the moves of a node bring more than its value says.
  template <class Extra>
  double excess(Id node, Extra extra) const {
    TwoDoubles sum;
    for (const Edge& edge : played(node)) {
      const TwoDoubles reward = TwoDoubles::sum(edge.weight.reward, extra(node, edge));
      sum = sum + edge.weight.odds * (values[edge.to] - values[node] + reward);
    }
    return sum.high;
  }

  /// Corrects the values by their excess, until that is rounding alone or no longer shrinks.
  template <class Extra>
  void refine(Extra extra) {
    Array<double> errors(budget.meter(), members, 0);
    double before = HUGE_VAL;
    for (int round = 0;; ++round) {
      double worst = 0;
      for (Id node = 0; node < members; ++node) {
        double size = 0;
        for (const Edge& edge : played(node)) {
          if (edge.to != node)
            size += rounded(edge.weight.odds *
                            (std::abs(values[node].high) + std::abs(edge.weight.reward)));
        }
        errors[node] = excess(node, extra);
        if (std::abs(errors[node]) > 0x1p-100 * size)
          worst = std::max<double>(worst, std::abs(errors[node]));
      }
      if (worst == 0 || round > 8 || (round > 2 && !(worst < before / 16))) return;
      before = worst;
      chain.solve(errors, nothing);
      for (Id node = 0; node < members; ++node)
        values[node] = values[node] + TwoDoubles(errors[node]);
    }
  }

  const Graph<Stake<Number>>& graph;
  Array<Worth<Number>>& worths;
  Id members;
  Budget& budget;
  Array<Id> picks;      ///< positions among the edges, or `no_id` where chance moves
  Array<bool> settled;  ///< the exits, and the members whose worth the graph alone tells
  Array<Precise<Number>> values;
  Chain<Number> chain;
};

}  // namespace winline::detail
