#pragma once

// The chance that random moves ever win, in time that is linear in the level.
//
// The chances x of the undecided states solve A x = b, where (A x)[i] sums x[i] - x[j] over the
// moves from i, and b[i] counts its moves to a certain win. Play can leave those states from
// anywhere, so A is a nonsingular M-matrix, and its inverse has no negative entry (Berman and
// Plemmons, "Nonnegative Matrices in the Mathematical Sciences", chapter 6). Two things follow,
// however y and e were found:
//
// 1. If |b - A y| <= A e in every row, then |x - y| <= e.
// 2. If y <= x, or y >= x, that still holds once one equation has been solved for its own y[i].

#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <new>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/platform/floating_point.hpp>
#include <winline/io/detail/cold.hpp>
#include <winline/search/detail/chance/chain.hpp>
#include <winline/tools/detail/multigrid.hpp>
#include <winline/tools/level_figures.hpp>

namespace winline::detail {

class RandomPlay {
 public:
  /// `to_wins` has the way from each node to a win. The start, node 0, must have one.
  WINLINE_COLD RandomPlay(const Graph<Nothing>& graph, const Array<Route>& to_wins, Budget& budget)
      : graph_(graph),
        to_wins_(to_wins),
        budget_(budget),
        nodes_(budget.meter()),
        rows_(budget.meter()) {
    // Play that can reach no dead end wins sooner or later, so only the other states need a row.
    const auto is_dead_end = [&](Id node) { return !to_wins[node].exists(); };
    const Array<Route> to_dead_ends = attract(graph, budget, is_dead_end, nobody, any_edge);
    rows_.extend(graph.size(), no_id);
    for (Id node = graph.size(); node-- > 0;) {  // elimination is fastest from the far end
      if (!to_wins[node].exists() || !to_dead_ends[node].exists()) continue;
      rows_[node] = size_++;
      nodes_.push(node);
    }
  }

  WINLINE_COLD void measure(LevelFigures& figures) {
    Chance chance{1, 1, 1};
    if (size_ > 0 && !eliminate(chance, false)) {
      chance = approximate();
      try {
        if (is_rough(chance.lower, chance.upper)) eliminate(chance, true);
      } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the bounds stand
      }
    }
    figures.random_chance = within(chance.best, chance.lower, chance.upper);
    figures.random_chance_lower = chance.lower;
    figures.random_chance_upper = chance.upper;
  }

 private:
  struct Chance {
    double lower, best, upper;
  };

  /// The steps that elimination gets, beyond a few for each move: at first, and as a last resort.
  static constexpr std::uint64_t brief_work = 1'000'000;
  static constexpr std::uint64_t long_work = 250'000'000;

  static double within(double number, double least, double most) {
    return number < least ? least : number > most ? most : number;
  }
  Id start() const { return rows_[0]; }

  /// The matrix, and its `b`. With `as_odds` each row is divided by its number of moves.
  WINLINE_COLD Graph<double> system(Column& b, bool as_odds) const {
    Graph<double> chain(budget_.meter());
    b.extend(size_ + std::size_t{1}, 0);
    for (const Id node : nodes_) {
      chain.add_node(Turn::chance);
      const double each = as_odds ? 1 / double(graph_.edges(node).size()) : 1;
      for (const auto& edge : graph_.edges(node)) {
        const bool is_decided = rows_[edge.to] == no_id;
        if (edge.to != node) chain.add_edge(is_decided ? size_ : rows_[edge.to], each);
        if (is_decided && to_wins_[edge.to].exists()) b[rows_[node]] += each;
      }
    }
    return chain;
  }

  /// Exact but for rounding. False if the level is too wide for that. A search would then turn to
  /// sweeps and take as long as it must, but a report has bounds from the multigrid instead.
  WINLINE_COLD bool eliminate(Chance& chance, bool is_last_resort) const {
    Column x(budget_.meter());
    const Graph<double> rows = system(x, true);
    Chain<double> chain(budget_);
    if (is_last_resort) {
      MinDegree planner(rows, budget_);
      if (!planner.extend(long_work)) return false;
      chain.eliminate_in_order(rows, planner.order());
    } else if (!chain.eliminate(rows, brief_work)) {
      return false;
    }
    if (chain.error() >= 1) return false;
    chain.solve(x, [](Id /*node*/, double /*round*/) { return 0.0; });
    const double doubt = rounded(x[start()] * chain.error()) + DBL_MIN;
    chance = {within(x[start()] - doubt, 0, 1), x[start()], within(x[start()] + doubt, 0, 1)};
    return true;
  }

  /// Improves `x` until no row is off by more than `enough`, or for a fixed number of rounds.
  /// Leaves in `off` a bound on how far each row is off, and returns the largest, or else DBL_MAX.
  WINLINE_COLD double solve(const Multigrid& grid, const Column& b, Column& x, Column& off,
                            double enough) const {
    constexpr int most_rounds = 8;
    const Graph<double>& chain = grid.chain();
    for (int round = 0;; ++round) {
      Column residual = zero_column(chain, budget_);
      double worst = 0;
      for (Id row = 0; row < size_; ++row) {
        residual[row] = b[row] - outflow(chain, x, row);
        if (finiteness_of(residual[row]) != Finiteness::finite) return DBL_MAX;
        double terms = b[row];
        for (const auto& edge : chain.edges(row)) terms += magnitude(x[row] - x[edge.to]);
        off[row] = magnitude(residual[row]) + rounded(terms * rounding_in(chain, row));
        if (off[row] > worst) worst = off[row];
      }
      if (worst <= enough || round == most_rounds) return worst;
      grid.improve(x, residual);
    }
  }

  /// Finds the y and e of the first law. False if the multigrid fails to.
  bool estimate(const Multigrid& grid, const Column& b, Column& y, Column& e) const {
    constexpr double near_rounding = 1e-13;
    Column off = zero_column(grid.chain(), budget_);
    const double worst = solve(grid, b, y, off, near_rounding);
    if (worst >= 1) return false;
    // Each row asks for twice the margin, and may miss by one. A narrower margin would tell more
    // about a tiny chance, but take more rounds.
    const double margin = worst * 1e-6;
    Column wanted = zero_column(grid.chain(), budget_);
    for (Id row = 0; row < size_; ++row) wanted[row] = off[row] + 2 * margin;
    return solve(grid, wanted, e, off, margin) <= margin;
  }

  /// Each term of a row rounds at most twice, by half an epsilon; two more cover what follows.
  static double rounding_in(const Graph<double>& chain, Id row) {
    return double(chain.edges(row).size() + 2) * DBL_EPSILON;
  }

  WINLINE_COLD Chance approximate() const {
    Column b(budget_.meter());
    const Multigrid grid(system(b, false), budget_);
    const Graph<double>& chain = grid.chain();
    Column lower = zero_column(chain, budget_);
    Column upper = zero_column(chain, budget_);
    Column y = zero_column(chain, budget_);
    Column e = zero_column(chain, budget_);
    const bool has_estimate = estimate(grid, b, y, e);
    for (Id row = 0; row < size_; ++row) {
      // Twice e and an epsilon cover the rounding of these lines.
      const double doubt = 2 * e[row] + rounded(DBL_EPSILON * magnitude(y[row]));
      lower[row] = has_estimate ? within(y[row] - doubt, 0, 1) : 0;
      upper[row] = has_estimate ? within(y[row] + doubt, 0, 1) : 1;
    }

    // The second law does well where play ends soon.
    constexpr int most_sweeps = 100;
    for (int sweep = 0; sweep < most_sweeps && is_rough(lower[start()], upper[start()]); ++sweep) {
      for (Id row = 0; row < size_; ++row) {
        budget_.tick();
        tighten(chain, b, lower, upper, row);
      }
    }
    // An estimate that is smaller than its doubt is noise, and the lower bound is nearer.
    const double middle = (lower[start()] + upper[start()]) / 2;
    const double best = !has_estimate ? middle : y[start()] > e[start()] ? y[start()] : 0;
    return {lower[start()], best, upper[start()]};
  }

  /// Numbers too small for their rounding to be relative are rounded outwards.
  [[gnu::noinline]] static void tighten(const Graph<double>& chain, const Column& b, Column& lower,
                                        Column& upper, Id row) {
    constexpr double tiny = 1e-280;
    relax(chain, b, lower, row);
    relax(chain, b, upper, row);
    lower[row] = lower[row] < tiny ? 0 : lower[row] * (1 - rounding_in(chain, row));
    upper[row] = within(upper[row] * (1 + rounding_in(chain, row)), tiny, 1);
  }

  const Graph<Nothing>& graph_;
  const Array<Route>& to_wins_;
  Budget& budget_;
  Array<Id> nodes_;  ///< each row's
  Array<Id> rows_;   ///< each node's, or `no_id` if its chance is 0 or 1
  Id size_ = 0;
};

}  // namespace winline::detail
