#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/memo/estimate.hpp>
#include <winline/search/detail/memo/solver.hpp>
#include <winline/search/detail/odds/lengths.hpp>
#include <winline/search/detail/questions/expectimax.hpp>

namespace winline::detail {

/// What the results and solvers with chance can tell about any state that is solved.
template <class G, class Number, Payoff Pays>
class Expectations : public Answers<G, Expectimax<G, Number, Pays>> {
 public:
  Expectations() = default;

  /// For each count of moves from 0 to `moves`, the chance that best play from `state` is over by
  /// then. Empty if the state is not solved.
  std::vector<Number> chance_over_by(const State<G>& state, std::int64_t moves) const {
    if (moves < 0) throw std::invalid_argument("winline: a number of moves cannot be negative");
    if (!this->has_memo() || !this->memo().value_of(state)) return {};
    const auto best_move = [&](const State<G>& from) { return this->best_move(from); };
    return detail::ends_by_move<Number>(this->memo().game, state, moves, best_move);
  }

 protected:
  Expectations(G game, double tolerance) : Expectations::Answers(std::move(game)) {
    if (!(tolerance >= 0)) throw std::invalid_argument("winline: a tolerance cannot be negative");
    this->memo().question.tolerance = tolerance;
  }

  /// Solves `start` and passes its worth to `take`, which tells whether that is a win.
  template <class Result, class Take>
  Result ask(const State<G>& start, const Options& options, Take take) {
    Result result;
    auto& memo = this->memo();
    Budget budget(options, memo.meter);
    budget.run(result, [&] { memo.search(start, budget); });
    bool has_line = false;
    budget.run(result, [&] {
      std::vector<Id> path;
      std::optional<Worth<Number>> worth =
          result.limit == Limit::none ? memo.value_of(start) : std::nullopt;
      if constexpr (Pays == Payoff::chance && Bounded<Number>) {
        const auto anything = [](const State<G>& /*state*/) {
          return Worth<double>{0, 0, 1, may_win};
        };
        if (!worth) worth = detail::estimate(memo, start, anything, budget, path);
      }
      has_line = worth && take(result, *worth);
      if (has_line) result.line = detail::line_from(memo, start, budget, std::move(path));
      if constexpr (Mirrors<Expectimax<G, Number, Pays>>) {
        const auto best_move = [&](const State<G>& from) { return this->best_move(from); };
        if (has_line) detail::go_on_to_win<G>(memo, start, result.line, budget, best_move);
      }
    });
    conclude(result, has_line);
    static_cast<Expectations&>(result) = *this;
    return result;
  }
};

/// Writes a worth out as a number and its bounds.
template <class Number>
void spell_out(const Worth<Number>& worth, Number& number, Number& lower, Number& upper) {
  number = lower = upper = detail::number_for(worth).value_or(Number(0));
  if constexpr (Bounded<Number>) {
    if (!is_endless(worth)) {
      lower = worth.lower;
      upper = worth.upper;
      number = within_bounds(worth);
    } else if (lacks_value(worth.prospects)) {
      lower = -(upper = real_infinity());
    }
  }
}

}  // namespace winline::detail
