#pragma once

#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/questions/expectations.hpp>

namespace winline {

/// The verdict is `win` if a win can be made sure, and the line is one way that best play wins.
/// `value`, `best_move` and `chance_over_by` answer for any state reached.
template <Game G, class Number = double>
struct ExpectedCostResult : Result<G>, detail::Expectations<G, Number, detail::Payoff::cost> {
  using Scale = ExpectedCostScale<Number>;

  Number cost = detail::boundless<Number>();   ///< infinity without a sure win
  Number lower = Number(0);                    ///< in doubles, proven
  Number upper = detail::boundless<Number>();  ///< likewise

  friend void winline_print(const ExpectedCostResult& result, auto& out) {
    if (result.verdict == Verdict::win) out << ", expected cost " << result.cost;
  }
};

/// `expected_cost` for many starts.
template <detail::Winnable G, detail::Field Number = double>
class ExpectedCostSolver : public detail::Expectations<G, Number, detail::Payoff::cost>,
                           detail::MoveOnly {
 public:
  using Scale = ExpectedCostScale<Number>;

  explicit ExpectedCostSolver(G game, double tolerance = detail::default_tolerance)
      : ExpectedCostSolver::Expectations(std::move(game), tolerance) {}

  ExpectedCostResult<G, Number> solve(const typename G::State& start, const Options& options = {}) {
    const auto take = [](ExpectedCostResult<G, Number>& result,
                         const detail::Expectation<Number>& worth) {
      detail::spell_out(worth, result.cost, result.lower, result.upper);
      return !detail::is_endless(worth);
    };
    return this->template ask<ExpectedCostResult<G, Number>>(start, options, take);
  }
};

/// How long does my game last? The least expected sum of `cost`, or number of moves, among the ways
/// to play that win with probability 1 against any opponent. Stalling is no win, even for free.
template <detail::Field Number = double, detail::Winnable G>
ExpectedCostResult<G, Number> expected_cost(const G& game, const typename G::State& start,
                                            const Options& options = {},
                                            double tolerance = detail::default_tolerance) {
  return ExpectedCostSolver<G, Number>(game, tolerance).solve(start, options);
}

}  // namespace winline
