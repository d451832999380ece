#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/graph/end_components.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/questions/chance.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Chances in a component, by interval iteration: lower bounds rise from 0 and upper ones fall
/// from 1. Where play can stall for ever, upper bounds would prop each other up, so they are cut to
/// the player's best way out.
class CyclicChance {
 public:
  CyclicChance(Component<double, Chance>& component, Budget& budget)
      : component_(component),
        graph_(component.graph),
        values_(component.values),
        budget_(budget),
        stalls_(budget.meter()),
        ways_out_(budget.meter(), component.graph.size(), 0) {}

  /// Narrows the bounds to `allowance` more than the widest exit's, or as far as doubles go. Calls
  /// `report()` whenever they have improved.
  template <class Report>
  void solve(double allowance, Report report) {
    const double target = start() + allowance;
    bool has_opponent = false;
    for (Id node = 0; node < members(); ++node) has_opponent |= graph_.turn(node) == Turn::opponent;
    bool moved = true;
    for (std::uint64_t round = 1; widest(0, members()) > target; ++round) {
      // Where the opponent would stall depends on the bounds, so look again as they change.
      const bool stuck = !moved;
      if (round == 1 || (has_opponent && (stuck || std::has_single_bit(round)))) find_stalls();
      moved = false;
      for (Id i = 0; i < members(); ++i) moved |= update(round % 2 == 1 ? i : members() - 1 - i);
      moved |= deflate();
      report();
      if (stuck && !moved) break;
    }
    choose_moves();
  }

 private:
  using Edge = Graph<double>::Edge;

  Id members() const { return component_.members; }

  double widest(Id first, Id end) const {
    double gap = 0;
    for (Id node = first; node < end; ++node) {
      gap = std::max<double>(gap, values_[node].upper - values_[node].lower);
    }
    return gap;
  }

  /// Routes to an exit that has some chance. Until the end, a member's `next` is a node.
  template <class Resists>
  Array<Route> routes_to_hope(Resists resists) {
    const auto hopeful = [&](Id node) {
      return goal_if(node >= members() && values_[node].upper > 0);
    };
    const auto allowed = [&](Id from, const Edge& edge) {
      return edge.weight > 0 && (values_[from].next == no_id || values_[from].next == edge.to);
    };
    return attract(graph_, budget_, hopeful, resists, allowed);
  }

  /// Settles the states with no chance at all, and returns the width of the widest exit.
  double start() {
    const Array<Route> routes = routes_to_hope([](Turn turn) { return turn == Turn::opponent; });
    for (Id node = 0; node < members(); ++node) {
      values_[node].upper = routes[node].exists() ? 1 : 0;
      if (graph_.turn(node) == Turn::player) values_[node].next = routes[node].next;
    }
    return widest(members(), graph_.size());
  }

  Chance backed_up(Id node) const {
    if (graph_.turn(node) == Turn::chance) {
      MeanChance mean;
      for (const Edge& edge : graph_.edges(node)) mean.add(edge.weight, values_[edge.to]);
      return mean.mean();
    }
    const bool maximizes = graph_.turn(node) == Turn::player;
    const auto beats = [&](double a, double b) { return maximizes ? a > b : a < b; };
    Chance best;
    for (const Edge& edge : graph_.edges(node)) {
      const Chance& next = values_[edge.to];
      if (best.next == no_id || beats(next.upper, best.upper)) best.upper = next.upper;
      if (best.next == no_id || beats(next.lower, best.lower)) {
        best.lower = next.lower;
        best.next = edge.to;
      }
    }
    return best;
  }

  bool update(Id node) {
    budget_.tick();
    Chance& value = values_[node];
    const Chance better = backed_up(node);
    const bool rises = better.lower > value.lower;
    const bool falls = better.upper < value.upper;
    if (rises) value.lower = better.lower;
    if (falls) value.upper = better.upper;
    // A move that only ties the bound may stall; the one that last raised it earns it.
    if (rises && graph_.turn(node) == Turn::player) value.next = better.next;
    return rises || falls;
  }

  void find_stalls() {
    Array<double> least(budget_.meter(), members(), 1);
    for (Id node = 0; node < members(); ++node) {
      if (graph_.turn(node) == Turn::opponent) least[node] = backed_up(node).lower;
    }
    stalls_ = end_components(graph_, budget_, [&](Id from, const Edge& edge) {
      return edge.weight > 0 && values_[edge.to].lower <= least[from];
    });
  }

  bool deflate() {
    std::fill(ways_out_.begin(), ways_out_.end(), 0);
    for (Id node = 0; node < members(); ++node) {
      if (stalls_[node] == no_id || graph_.turn(node) != Turn::player) continue;
      double& way_out = ways_out_[stalls_[node]];
      for (const Edge& edge : graph_.edges(node)) {
        if (stalls_[edge.to] != stalls_[node])
          way_out = std::max<double>(way_out, values_[edge.to].upper);
      }
    }
    bool moved = false;
    for (Id node = 0; node < members(); ++node) {
      if (stalls_[node] == no_id || values_[node].upper <= ways_out_[stalls_[node]]) continue;
      values_[node].upper = ways_out_[stalls_[node]];
      moved = true;
    }
    return moved;
  }

  /// The opponent keeps the upper bound down, and chance is shown on its shortest way to a win.
  void choose_moves() {
    const auto upper = [&](const Edge& edge) { return values_[edge.to].upper; };
    for (Id node = 0; node < members(); ++node) {
      if (graph_.turn(node) != Turn::opponent) continue;
      values_[node].next = std::ranges::min_element(graph_.edges(node), {}, upper)->to;
    }
    const Array<Route> routes = routes_to_hope(nobody);
    for (Id node = 0; node < members(); ++node) {
      Chance& value = values_[node];
      value.likely = (value.lower + value.upper) / 2;
      if (graph_.turn(node) == Turn::chance) value.next = routes[node].next;
      if (graph_.turn(node) == Turn::player && value.next == no_id)
        value.next = graph_.edges(node)[0].to;
      value.next = component_.id_of(value.next);
    }
  }

  Component<double, Chance>& component_;
  const Graph<double>& graph_;
  Array<Chance>& values_;
  Budget& budget_;
  Array<Id> stalls_;  ///< each node's end component
  Array<double> ways_out_;
};

}  // namespace winline::detail
