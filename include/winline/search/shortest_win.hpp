#pragma once

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/paths/first_win.hpp>
#include <winline/search/detail/run/threaded.hpp>

namespace winline {

/// In how few moves can I win? Breadth-first search. Of the shortest wins it returns the first in
/// move order.
template <detail::Puzzle G>
ShortestResult<G> shortest_win(const G& game, const typename G::State& start,
                               const Options& options = {}) {
  using namespace detail;
  CostResult<G> result;
  Meter meter;
  Budget budget(options, meter);
  const auto search = [&] {
    if constexpr (UsesThreads<G>) {
      const OneProcess alone;
      if (options.threads > 1)
        return ShardedWin<G, const OneProcess>(game, start, budget, alone).moves_back();
    }
    return detail::first_win_back(game, start, budget);
  };
  budget.run(result, [&] { detail::find_first_win(game, start, budget, result, search); });
  return detail::conclude_shortest(result, budget.stats().depth);
}

}  // namespace winline
