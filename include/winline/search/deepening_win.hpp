#pragma once

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/paths/deepening.hpp>
#include <winline/search/detail/run/law_checks.hpp>
#include <winline/search/detail/run/threaded.hpp>

namespace winline {

/// `cheapest_win` by iterative deepening. It keeps only the current line in memory, and pays by
/// searching a state again on every line that reaches it, so it needs a good `min_cost`. It uses
/// threads only for a game that is `ThreadSafe`.
template <detail::Puzzle G>
CostResult<G> deepening_win(const G& game, const typename G::State& start,
                            const Options& options = {}) {
  CostResult<G> result;
  detail::Meter meter;
  detail::Budget budget(options, meter);
  detail::check_equality(game, start, budget);
  budget.run(result, [&] {
    if constexpr (detail::UsesThreads<G>) {
      if (options.threads > 1)
        return detail::deepen(game, detail::SharedDeepening<G>(game, budget), start, budget,
                              result);
    }
    detail::deepen(game, detail::Deepening<G>(game, budget), start, budget, result);
  });
  detail::check_cheap_win(game, start, result.line);
  detail::conclude(result, result.cost != infinity);
  if (result.limit == Limit::none) result.bound = result.cost;
  return result;
}

}  // namespace winline
