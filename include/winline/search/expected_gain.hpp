#pragma once

#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/questions/expectations.hpp>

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

/// Whether an expected gain is a number. It has no value if play may both gain and lose for ever,
/// or go on with a total that never settles.
enum class Extent { finite, infinite, minus_infinite, no_value };

/// The verdict is `win` once the gain is known, and the line is one way that best play may go.
/// `value`, `best_move` and `chance_over_by` answer for any state reached.
template <Game G, class Number = double>
struct GainResult : Result<G>, detail::Expectations<G, Number, detail::Payoff::gain> {
  using Scale = ExpectedGainScale<Number>;

  Number gain =
      Number(0);  ///< unless it is finite: an infinity or NaN, or 0 in a type without them
  Number lower = detail::negated(detail::boundless<Number>());  ///< in doubles, proven
  Number upper = detail::boundless<Number>();                   ///< likewise
  Extent extent = Extent::finite;

  friend void winline_print(const GainResult& result, auto& out) {
    if (result.limit != Limit::none) return;
    result.extent == Extent::finite ? out << ", gain " << result.gain
                                    : out << ", gain " << result.extent;
  }
};

/// `expected_gain` for many starts.
template <detail::Rewarding G, detail::Field Number = double>
class GainSolver : public detail::Expectations<G, Number, detail::Payoff::gain>, detail::MoveOnly {
 public:
  using Scale = ExpectedGainScale<Number>;

  explicit GainSolver(G game, double tolerance = detail::default_tolerance)
      : GainSolver::Expectations(std::move(game), tolerance) {}

  template <bool Threads = (requires { sizeof(detail::HasThreadsIfSafe<G>); })>
  GainResult<G, Number> solve(const typename G::State& start, const Options& options = {}) {
    const auto take = [](GainResult<G, Number>& result, const detail::Worth<Number>& worth) {
      detail::spell_out(worth, result.gain, result.lower, result.upper);
      const int trend = worth.prospects & detail::endless;
      if (trend != 0) result.extent = Extent::no_value;
      if (trend == detail::may_rise) result.extent = Extent::infinite;
      if (trend == detail::may_fall) result.extent = Extent::minus_infinite;
      return true;
    };
    this->memo().template allow_threads<Threads>();
    return this->template ask<GainResult<G, Number>>(start, options, take);
  }
};

/// The same two, named as those of `expected_cost` are.
template <Game G, class Number = double>
using ExpectedGainResult = GainResult<G, Number>;
template <detail::Rewarding G, detail::Field Number = double>
using ExpectedGainSolver = GainSolver<G, Number>;

/// What is the best expected sum of gains? Expectimax, with policy iteration where play can loop.
/// Endless play is worth the limit of its total.
template <detail::Field Number = double, detail::Rewarding G,
          bool Threads = (requires { sizeof(detail::HasThreadsIfSafe<G>); })>
GainResult<G, Number> expected_gain(const G& game, const typename G::State& start,
                                    const Options& options = {},
                                    double tolerance = detail::default_tolerance) {
  return GainSolver<G, Number>(game, tolerance).template solve<Threads>(start, options);
}

}  // namespace winline
