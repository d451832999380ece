#pragma once

#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/memo/solver.hpp>
#include <winline/search/detail/questions/outcome.hpp>
#include <winline/search/ending.hpp>

namespace winline {

namespace detail {

template <class G>
constexpr bool require_no_chance() {
  static_assert(!HasChance<G>,
                "winline: who_wins has no meaning for a game with chance_turn(): use win_chance, "
                "or find_win for a certain win");
  return true;
}

template <class G>
concept Contest = Winnable<G> && require_no_chance<G>();

}  // namespace detail

/// `value(state)` is the `Ending` of any state reached, and `best_move(state)` its mover's best.
/// The line of an endless draw stops where a state comes up a second time.
template <Game G>
struct OutcomeResult : Result<G>, Ending, detail::Answers<G, detail::OutcomeQuestion<G>> {
  using Scale = OutcomeScale;

  friend void winline_print(const OutcomeResult& result, auto& out) {
    if (result.verdict == Verdict::no_win) out << ", a " << result.outcome;
    if (result.distance > 0) out << " at move " << result.distance;
  }
};

/// `who_wins` for many starts.
template <detail::Contest G>
class OutcomeSolver : public detail::Solver<G, detail::OutcomeQuestion<G>> {
 public:
  using Scale = OutcomeScale;

  explicit OutcomeSolver(G game) : OutcomeSolver::Solver(std::move(game)) {}

  OutcomeResult<G> solve(const typename G::State& start, const Options& options = {}) {
    OutcomeResult<G> result;
    detail::Budget budget(options, this->memo().meter);
    budget.run(result, [&] {
      this->memo().search(start, budget);
      result.line = detail::line_from(this->memo(), start, budget);
      static_cast<Ending&>(result) = this->value(start).value();
    });
    detail::conclude(result, result.outcome == Outcome::win);
    static_cast<detail::Answers<G, detail::OutcomeQuestion<G>>&>(result) = *this;
    return result;
  }
};

/// Who wins, and how soon? Retrograde analysis. The player wins at `won` states and the opponent
/// at `lost` ones; endless play, and any other state without moves, is a draw.
template <detail::Contest G>
OutcomeResult<G> who_wins(const G& game, const typename G::State& start,
                          const Options& options = {}) {
  return OutcomeSolver<G>(game).solve(start, options);
}

}  // namespace winline
