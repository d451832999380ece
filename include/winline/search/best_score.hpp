#pragma once

#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/memo/solver.hpp>
#include <winline/search/detail/questions/score.hpp>

namespace winline {

/// What is the most that I can be sure to gain? Memoized depth-first search with branch and bound.
/// The score is the sum of the gains until play ends, and `infinity` if a loop gains for ever.
template <detail::Scored G>
ScoreResult<G> best_score(const G& game, const typename G::State& start,
                          const Options& options = {}) {
  detail::Memo<G, detail::ScoreQuestion<G>> memo(game);
  detail::Budget budget(options, memo.meter);
  ScoreResult<G> result;
  detail::ask_score(memo, start, budget, result);
  return result;
}

/// `best_score` for many starts. `value(state)` is the score from that state on.
template <detail::Scored G>
class ScoreSolver : public detail::Solver<G, detail::ScoreQuestion<G>> {
 public:
  using Scale = ScoreScale;

  explicit ScoreSolver(G game) : ScoreSolver::Solver(std::move(game)) {}

  ScoreResult<G> solve(const typename G::State& start, const Options& options = {}) {
    detail::Budget budget(options, this->memo().meter);
    ScoreResult<G> result;
    detail::ask_score(this->memo(), start, budget, result);
    return result;
  }
};

}  // namespace winline
