#pragma once

#include <optional>
#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/memo/solver.hpp>
#include <winline/search/detail/questions/expectation.hpp>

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
concept Rewarding = Game<G> && require_any_gain<G>();

}  // namespace detail

/// The verdict is `win` once the gain is known, and the line is one way that best play may go.
/// `value(state)` and `best_move(state)` answer for any state reached.
template <Game G, class Number = double>
struct GainResult : Result<G>, detail::Answers<G, detail::Expectation<G, Number, true>> {
  Number gain = Number(0);
};

/// `expected_gain` for many starts.
template <detail::Rewarding G, detail::Field Number = double>
class GainSolver : public detail::Solver<G, detail::Expectation<G, Number, true>> {
 public:
  explicit GainSolver(G game) : GainSolver::Solver(std::move(game)) {}

  GainResult<G, Number> solve(const typename G::State& start, const Options& options = {}) {
    GainResult<G, Number> result;
    detail::Budget budget(options, this->memo().meter());
    this->memo().search(start, budget, result);
    if (const std::optional<Number> gain = this->value(start)) {
      result.gain = *gain;
      budget.run(result, [&] { result.line = this->memo().line_from(start); });
    }
    detail::conclude(result, true);
    return this->sharing_answers(std::move(result));
  }
};

/// What is the best expected sum of gains? Expectimax, for games without cycles.
template <detail::Field Number = double, detail::Rewarding G>
GainResult<G, Number> expected_gain(const G& game, const typename G::State& start,
                                    const Options& options = {}) {
  return GainSolver<G, Number>(game).solve(start, options);
}

}  // namespace winline
