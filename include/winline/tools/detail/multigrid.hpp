#pragma once

// Solves the system of `Elimination` approximately, in time that is linear in the chain. This is
// Notay's aggregation-based multigrid with K-cycles: sweeps remove the error that changes from
// state to state, and a smaller chain, whose states are groups of these, removes the rest. Nothing
// here is proved, and it may fail where play drifts one way, so the caller checks the answer.

#include <array>
#include <cstddef>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/platform/floating_point.hpp>
#include <winline/io/detail/cold.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// A number for each node of a chain, and then a 0 for the outside.
using Column = Array<double>;

WINLINE_COLD inline Column zero_column(const Graph<double>& chain, Budget& budget) {
  budget.tick(chain.size() / 16 + 1);
  return {budget.meter(), chain.size() + std::size_t{1}, 0};
}

/// The left side of the system: the sum of `weight * (x[node] - x[to])`.
[[gnu::noinline]] inline double outflow(const Graph<double>& chain, const Column& x, Id node) {
  double sum = 0;
  for (const auto& [to, weight] : chain.edges(node))
    sum += rounded(weight * rounded(x[node] - x[to]));
  return sum;
}

/// Solves one node's equation, with the other nodes as they are.
[[gnu::noinline]] inline void relax(const Graph<double>& chain, const Column& b, Column& x,
                                    Id node) {
  double sum = b[node];
  double total = 0;
  for (const auto& [to, weight] : chain.edges(node)) {
    sum += rounded(weight * x[to]);
    total += weight;
  }
  x[node] = sum / total;
}

class Multigrid {
 public:
  /// Play must be able to leave the chain from every node.
  WINLINE_COLD Multigrid(Graph<double>&& chain, Budget& budget)
      : budget_(budget), levels_(budget.meter()) {
    while (chain.size() > 0) {
      Array<Id> groups(budget.meter());
      Array<Id> pairs_of_pairs(budget.meter());
      Graph<double> smaller = paired(paired(chain, groups), pairs_of_pairs);
      for (Id& group : groups) group = pairs_of_pairs[group];
      levels_.push(std::exchange(chain, std::move(smaller)), std::move(groups));
    }
  }

  const Graph<double>& chain() const { return levels_[0].chain; }

  /// Adds to `x` what takes away most of `residual`, which it uses up.
  void improve(Column& x, Column& residual) const { reduce(0, x, residual, most_steps); }

 private:
  static constexpr std::size_t most_steps = 6;

  struct Level {
    Graph<double> chain;
    Array<Id> groups;  ///< each node's, in the next level
  };

  /// Each node joins the neighbour that it goes to most, if possible one that is still alone. A
  /// node that only leads outside joins that, since a sweep solves it.
  WINLINE_COLD Graph<double> paired(const Graph<double>& chain, Array<Id>& groups) const {
    const Id size = chain.size();
    groups.extend(size + std::size_t{1}, no_id);
    Id count = 0;
    for (Id node = 0; node < size; ++node) {
      if (groups[node] != no_id) continue;
      Id mate = no_id;
      double most = 0;
      for (const auto& [to, weight] : chain.edges(node)) {
        const double appeal = to == size ? 0 : groups[to] == no_id ? 4 * weight : weight;
        if (appeal <= most) continue;
        most = appeal;
        mate = to;
      }
      if (mate == no_id) continue;
      if (groups[mate] == no_id) groups[mate] = count++;
      groups[node] = groups[mate];
    }
    for (Id& group : groups) group = group == no_id ? count : group;
    return merged(chain, groups, count);
  }

  /// The chain of the groups, with the weights between them added up.
  Graph<double> merged(const Graph<double>& chain, const Array<Id>& groups, Id count) const {
    Array<Id> first_member(budget_.meter(), count + std::size_t{1}, no_id);
    Array<Id> next_member(budget_.meter(), chain.size(), no_id);
    for (Id node = 0; node < chain.size(); ++node)
      next_member[node] = std::exchange(first_member[groups[node]], node);
    Graph<double> smaller(budget_.meter());
    Array<Id> places(budget_.meter(), first_member.size(), 0);  // of the latest edge to each group
    for (Id group = 0; group < count; ++group) {
      budget_.tick();
      smaller.add_node(Turn::chance);
      for (Id node = first_member[group]; node != no_id; node = next_member[node]) {
        for (const auto& [next, weight] : chain.edges(node)) {
          const Id to = groups[next];
          const auto edges = smaller.edges(group);
          if (places[to] < edges.size() && edges[places[to]].to == to) {
            edges[places[to]].weight += weight;
          } else if (to != group) {
            places[to] = Id(edges.size());
            smaller.add_edge(to, weight);
          }
        }
      }
    }
    return smaller;
  }

  [[gnu::noinline]] static double dot(const Column& a, const Column& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += rounded(a[i] * b[i]);
    return sum;
  }
  [[gnu::noinline]] static void add(Column& sum, double factor, const Column& part) {
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += rounded(factor * part[i]);
  }

  // NOLINTBEGIN(misc-no-recursion): each level has at most half the nodes of the one before
  /// Flexible conjugate gradients: takes the best mix of `steps` guesses.
  WINLINE_COLD void reduce(std::size_t depth, Column& x, Column& residual,
                           std::size_t steps) const {
    const Graph<double>& chain = levels_[depth].chain;
    Array<Column> kept(budget_.meter());  // each guess, and then its outflow
    std::array<double, most_steps> energies{};
    for (std::size_t step = 0; step < steps; ++step) {
      Column guess = guess_for(depth, residual);
      Column flow = zero_column(chain, budget_);
      for (Id node = 0; node < chain.size(); ++node) flow[node] = outflow(chain, guess, node);
      for (std::size_t old = 0; old < step; ++old) {
        const double overlap = dot(flow, kept[2 * old]) / energies[old];
        add(guess, -overlap, kept[2 * old]);
        add(flow, -overlap, kept[2 * old + 1]);
      }
      energies[step] = dot(guess, flow);
      if (!(energies[step] > 0)) return;
      const double share = dot(guess, residual) / energies[step];
      add(x, share, guess);
      add(residual, -share, flow);
      kept.push(std::move(guess));
      kept.push(std::move(flow));
    }
  }

  /// A sweep, a correction from the next level, and a sweep back.
  Column guess_for(std::size_t depth, const Column& b) const {
    const auto& [chain, groups] = levels_[depth];
    Column x = zero_column(chain, budget_);
    for (Id node = 0; node < chain.size(); ++node) relax(chain, b, x, node);
    if (depth + 1 < levels_.size()) {
      const Graph<double>& smaller = levels_[depth + 1].chain;
      Column rest = zero_column(smaller, budget_);
      Column correction = zero_column(smaller, budget_);
      for (Id node = 0; node < chain.size(); ++node)
        rest[groups[node]] += b[node] - outflow(chain, x, node);
      rest.back() = 0;
      // Two steps only where they cost less than one here, which keeps the sum linear.
      reduce(depth + 1, correction, rest,
             5 * smaller.edge_count() < 2 * chain.edge_count() ? 2 : 1);
      for (Id node = 0; node < chain.size(); ++node) x[node] += correction[groups[node]];
    }
    for (Id node = chain.size(); node-- > 0;) relax(chain, b, x, node);
    return x;
  }
  // NOLINTEND(misc-no-recursion)

  Budget& budget_;
  Array<Level> levels_;
};

}  // namespace winline::detail
