#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

#include <winline/detail/callback.hpp>
#include <winline/search/detail/odds/elimination.hpp>
#include <winline/search/detail/odds/min_degree.hpp>
#include <winline/search/detail/odds/sweeps.hpp>

namespace winline::detail {

/// Does the work of `Elimination` by the method that suits the chain.
///
/// The order of the depth-first search suits trees, corridors and turns that come back to a few
/// states. Failing that, a better order and sweeps get ever more work in turn, until one succeeds.
template <class Number>
class Chain {
 public:
  explicit Chain(Budget& budget)
      : budget_(budget), elimination_(budget), places_(budget.meter()), swept_(budget.meter()) {}

  [[gnu::noinline]] void factor(Graph<Number> chain) {
    places_.clear();
    swept_.truncate(0);
    const std::uint64_t size = chain.size() + chain.edge_count();
    try {
      if (elimination_.factor(chain, 16 * size + 100'000)) return;
      elimination_.clear();
      if (eliminate_in_order(chain, size)) return;
    } catch (const std::bad_alloc&) {
      elimination_.clear();
      places_.clear();
      if (!can_sweep(chain)) throw;
    }
    swept_ = std::move(chain);
  }

  bool ends_loop(Id node) const {
    return has_loops() && elimination_.ends_loop(places_.empty() ? node : places_[node]);
  }
  bool has_loops() const { return elimination_.has_loops(); }
  bool is_swept() const { return swept_.size() > 0; }
  double error() const { return is_swept() ? 1 : elimination_.error(); }

  [[gnu::noinline]] void solve(Array<Number>& x,
                               Callback<Number, Id, const Number&> at_loop) const {
    if constexpr (Rounds<Number>) {
      if (is_swept()) return sweep(x);
    }
    if (places_.empty()) return elimination_.solve(x, at_loop);
    Array<Number> ordered(budget_.meter(), x.size(), Number(0));
    Array<Id> nodes(budget_.meter(), x.size(), 0);
    for (Id node = 0; node < x.size(); ++node) {
      ordered[places_[node]] = x[node];
      nodes[places_[node]] = node;
    }
    elimination_.solve(ordered,
                       [&](Id place, const Number& sum) { return at_loop(nodes[place], sum); });
    for (Id node = 0; node < x.size(); ++node) x[node] = ordered[places_[node]];
  }

 private:
  /// Sweeps stall where a rare exit leads to another. Only elimination would do, and did not fit.
  void sweep(Array<Number>& x) const {
    const std::uint64_t most_sweeps = 64 * std::uint64_t{swept_.size()} + 10'000;
    if (!detail::solve_by_sweeps(swept_, x, budget_, most_sweeps)) throw std::bad_alloc();
  }

  /// False if sweeps turn out to be quicker.
  bool eliminate_in_order(const Graph<Number>& chain, std::uint64_t size) {
    MinDegree planner(chain, budget_);
    for (std::uint64_t sweeps = 32; !planner.extend(32 * sweeps * size); sweeps *= 4) {
      if constexpr (Rounds<Number>) {
        Array<Number> moves(budget_.meter(), chain.size(), Number(1));
        if (can_sweep(chain) && detail::solve_by_sweeps(chain, moves, budget_, sweeps))
          return false;
      }
    }
    places_.extend(chain.size() + std::size_t{1}, chain.size());
    for (Id place = 0; place < chain.size(); ++place) places_[planner.order()[place]] = place;
    Graph<Number> ordered(budget_.meter());
    for (const Id node : planner.order()) {
      ordered.add_node(Turn::chance);
      for (const auto& [to, odds] : chain.edges(node)) ordered.add_edge(places_[to], odds);
    }
    return elimination_.factor(ordered);
  }

  /// Sweeps need a type that rounds, and a chain that play is sure to leave.
  [[gnu::noinline]] bool can_sweep(const Graph<Number>& chain) const {
    if (!Rounds<Number>) return false;
    const Predecessors<Id> predecessors = detail::predecessors_within(chain, budget_);
    Array<bool> leaves(budget_.meter(), chain.size(), false);
    Array<Id> queue(budget_.meter());
    const auto reach = [&](Id node) {
      if (!std::exchange(leaves[node], true)) queue.push(node);
    };
    for (Id node = 0; node < chain.size(); ++node) {
      for (const auto& edge : chain.edges(node)) {
        if (edge.to == chain.size()) reach(node);
      }
    }
    for (Id done = 0; done < queue.size();) {
      for (const Id from : predecessors.of(queue[done++])) reach(from);
    }
    return queue.size() == chain.size();
  }

  Budget& budget_;
  Elimination<Number> elimination_;
  Array<Id> places_;     ///< each node's, if they are eliminated in another order
  Graph<Number> swept_;  ///< the chain, if it is solved by sweeps
};

}  // namespace winline::detail
