#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>
#include <utility>

#include <winline/detail/callback.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/detail/platform/floating_point.hpp>
#include <winline/search/detail/chance/elimination.hpp>
#include <winline/search/detail/chance/field.hpp>
#include <winline/search/detail/chance/min_degree.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Solves the system of `Elimination` to about seven places, by Gauss-Seidel sweeps, in a chain
/// that play is sure to leave. False if that takes more than `most_sweeps`.
///
/// Beside x it sweeps the chance of having left, whose limit is 1. Once both grow in the same
/// proportion everywhere, that tells the rest of x, however rare the exits are.
template <class Number>
bool solve_by_sweeps(const Graph<Number>& chain, Array<Number>& x, Budget& budget,
                     std::uint64_t most_sweeps) {
  struct Progress {
    Number x, left, x_step, left_step;
  };
  const Id size = chain.size();
  const Number zero = Number(0);
  Array<Progress> nodes(budget.meter(), size + std::size_t{1}, {zero, zero, zero, zero});
  for (std::uint64_t sweep = 0; sweep < most_sweeps; ++sweep) {
    nodes[size].left_step = Number(sweep == 0 ? 1 : 0);
    Number least = (std::numeric_limits<Number>::max)();
    Number most = detail::negated(least);
    Number largest = zero;
    Number staying = zero;
    bool in_step = true;
    for (Id id = 0; id < size; ++id) {
      budget.tick();
      Number total = zero;
      Number x_step = sweep == 0 ? x[id] : zero;
      Number left_step = zero;
      for (const auto& [to, odds] : chain.edges(id)) {
        total = total + odds;
        x_step = x_step + rounded(odds * nodes[to].x_step);
        left_step = left_step + rounded(odds * nodes[to].left_step);
      }
      Progress& node = nodes[id];
      node = {node.x + x_step / total, node.left + left_step / total, x_step / total,
              left_step / total};
      if (zero < left_step) {
        least = std::min<Number>(least, x_step / left_step);
        most = std::max<Number>(most, x_step / left_step);
      }
      in_step = in_step && (zero < left_step || detail::is_zero(x_step));
      largest = std::max<Number>(largest, detail::magnitude(node.x));
      staying = std::max<Number>(staying, Number(1) - node.left);
    }
    const Number rest = most < least ? zero : Number(least / Number(2) + most / Number(2));
    const Number doubt = most < least ? zero : Number((most - least) * staying);
    const Number allowed =
        (largest + rounded(detail::magnitude(rest) * staying)) / Number(10'000'000);
    const bool has_left = staying < Number(4096) * std::numeric_limits<Number>::epsilon();
    if (!has_left && (!in_step || allowed < doubt)) continue;
    for (Id id = 0; id < size; ++id)
      x[id] = nodes[id].x + rounded(rest * (Number(1) - nodes[id].left));
    return true;
  }
  return false;
}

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
    constexpr std::uint64_t brief_work = 100'000;
    try {
      if (eliminate(chain, brief_work) || eliminate_unless_sweeps_win(chain)) return;
    } catch (const std::bad_alloc&) {
      elimination_.clear();
      places_.clear();
      if (!can_sweep(chain)) throw;
    }
    swept_ = std::move(chain);
  }

  /// The first method alone. False if it needs more than `work` steps, beyond a few for each edge.
  bool eliminate(const Graph<Number>& chain, std::uint64_t work) {
    constexpr std::uint64_t steps_an_edge = 16;
    places_.clear();
    swept_.truncate(0);
    if (elimination_.factor(chain, steps_an_edge * size_of(chain) + work)) return true;
    elimination_.clear();
    return false;
  }

  /// The second method alone, with the order of a `MinDegree` that has finished.
  void eliminate_in_order(const Graph<Number>& chain, const Array<Id>& order) {
    places_.extend(chain.size() + std::size_t{1}, chain.size());
    for (Id place = 0; place < chain.size(); ++place) places_[order[place]] = place;
    Graph<Number> ordered(budget_.meter());
    for (const Id node : order) {
      ordered.add_node(Turn::chance);
      for (const auto& [to, odds] : chain.edges(node)) ordered.add_edge(places_[to], odds);
    }
    elimination_.factor(ordered);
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

  static std::uint64_t size_of(const Graph<Number>& chain) {
    return chain.size() + chain.edge_count();
  }

  bool eliminate_unless_sweeps_win(const Graph<Number>& chain) {
    constexpr std::uint64_t first_sweeps = 32, steps_a_swept_edge = 32;
    MinDegree planner(chain, budget_);
    for (std::uint64_t sweeps = first_sweeps;
         !planner.extend(steps_a_swept_edge * sweeps * size_of(chain)); sweeps *= 4) {
      if constexpr (Rounds<Number>) {
        Array<Number> moves(budget_.meter(), chain.size(), Number(1));
        if (can_sweep(chain) && detail::solve_by_sweeps(chain, moves, budget_, sweeps))
          return false;
      }
    }
    eliminate_in_order(chain, planner.order());
    return true;
  }

  /// Sweeps need a type that rounds, and a chain that play is sure to leave.
  [[gnu::noinline]] bool can_sweep(const Graph<Number>& chain) const {
    if (!Rounds<Number>) return false;
    Array<Route> routes(budget_.meter(), chain.size(), Route{});
    for (Id node = 0; node < chain.size(); ++node) {
      for (const auto& edge : chain.edges(node)) {
        if (edge.to == chain.size()) routes[node].distance = 0;
      }
    }
    Array<Id> escapes(budget_.meter(), chain.size(), 1);
    const Predecessors<Id> predecessors = detail::predecessors_within(chain, budget_);
    detail::spread_back(predecessors, any_link, escapes, routes, budget_);
    return all_exist(routes);
  }

  Budget& budget_;
  Elimination<Number> elimination_;
  Array<Id> places_;     ///< each node's, if they are eliminated in another order
  Graph<Number> swept_;  ///< the chain, if it is solved by sweeps
};

}  // namespace winline::detail
