#pragma once

#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/questions/expectations.hpp>

namespace winline {

/// The verdict is `win` if there is any chance, and the line is one way that best play wins.
/// `value`, `best_move` and `chance_over_by` answer for any state reached.
template <Game G, class Number = double>
struct ChanceResult : Result<G>, detail::Expectations<G, Number, detail::Payoff::chance> {
  using Scale = ChanceScale<Number>;

  Number chance = Number(0);
  Number lower = Number(0);  ///< in doubles proven, also after a limit
  Number upper = Number(1);  ///< likewise

  friend void winline_print(const ChanceResult& result, auto& out) {
    out << ", chance ";
    result.limit == Limit::none ? out << result.chance
                                : out << result.lower << " to " << result.upper;
  }
};

/// `win_chance` for many starts.
template <detail::Winnable G, detail::Field Number = double>
class ChanceSolver : public detail::Expectations<G, Number, detail::Payoff::chance>,
                     detail::MoveOnly {
 public:
  using Scale = ChanceScale<Number>;

  explicit ChanceSolver(G game, double tolerance = detail::default_tolerance)
      : ChanceSolver::Expectations(std::move(game), tolerance) {}

  ChanceResult<G, Number> solve(const typename G::State& start, const Options& options = {}) {
    const auto take = [](ChanceResult<G, Number>& result,
                         const detail::Expectation<Number>& worth) {
      detail::spell_out(worth, result.chance, result.lower, result.upper);
      if constexpr (detail::Bounded<Number>) {
        if (!result.finished()) return worth.lower > 0;
      }
      return (worth.prospects & detail::may_win) != 0;
    };
    return this->template ask<ChanceResult<G, Number>>(start, options, take);
  }
};

/// What are my best odds, against the opponent's best? Expectimax, with policy iteration where play
/// can loop. Endless play is no win. In doubles the bounds come within `tolerance` of each other.
template <detail::Field Number = double, detail::Winnable G>
ChanceResult<G, Number> win_chance(const G& game, const typename G::State& start,
                                   const Options& options = {},
                                   double tolerance = detail::default_tolerance) {
  return ChanceSolver<G, Number>(game, tolerance).solve(start, options);
}

}  // namespace winline
