#pragma once

#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/questions/expectations.hpp>
#include <winline/search/extent.hpp>

namespace winline {
namespace detail {

template <class G>
constexpr bool require_any_gain() {
  static_assert(HasGain<G>,
                "winline: expected_gain needs `gain(const State& from, Move, const State& to) "
                "const` in the game");
  return true;
}

template <class G>
concept Rewarding = InPlainSight<G> && require_any_gain<G>();

}  // namespace detail

/// The line is one way that best play may go.
/// `value`, `best_move` and `chance_over_by` answer for any state reached.
template <Game G, class Number = double>
struct ExpectedGainResult : BasicResult<G>, detail::Expectations<G, Number, detail::Payoff::gain> {
  using Scale = ExpectedGainScale<Number>;

  /// It may be an infinity or NaN, as `extent` says.
  Number gain = detail::negated(detail::boundless<Number>());
  Number lower = detail::negated(detail::boundless<Number>());  ///< in doubles, proven
  Number upper = detail::boundless<Number>();                   ///< likewise
  Extent extent = Extent::finite;

  friend void winline_print(const ExpectedGainResult& result, auto& out) {
    if (!result.finished()) return;
    result.extent == Extent::finite ? out << ", gain " << result.gain
                                    : out << ", gain " << result.extent;
  }
};

/// `expected_gain` for many starts.
template <detail::Rewarding G, detail::Field Number = double>
class ExpectedGainSolver : public detail::Expectations<G, Number, detail::Payoff::gain>,
                           detail::MoveOnly {
 public:
  using Scale = ExpectedGainScale<Number>;

  explicit ExpectedGainSolver(G game, double tolerance = detail::default_tolerance)
      : ExpectedGainSolver::Expectations(std::move(game), tolerance) {}

  ExpectedGainResult<G, Number> solve(const typename G::State& start, const Options& options = {}) {
    const auto take = [](ExpectedGainResult<G, Number>& result,
                         const detail::Expectation<Number>& worth) {
      detail::spell_out(worth, result.gain, result.lower, result.upper);
      result.extent = detail::extent_of(worth);
      return true;
    };
    return this->template ask<ExpectedGainResult<G, Number>>(start, options, take);
  }
};

/// What is the best expected sum of gains? Expectimax, with policy iteration where play can loop.
/// Endless play is worth the limit of its total.
template <detail::Field Number = double, detail::Rewarding G>
ExpectedGainResult<G, Number> expected_gain(const G& game, const typename G::State& start,
                                            const Options& options = {},
                                            double tolerance = detail::default_tolerance) {
  return ExpectedGainSolver<G, Number>(game, tolerance).solve(start, options);
}

}  // namespace winline
