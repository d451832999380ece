#pragma once

#include <type_traits>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/breadth/first_win.hpp>
#include <winline/search/detail/run/threaded.hpp>

namespace winline {

/// In how few moves can I win? Breadth-first search. Of the shortest wins it returns the first in
/// move order; `cost` is its number of moves.
template <detail::Puzzle G, bool Threads = (requires { sizeof(detail::HasThreads<G>); })>
CostResult<G> shortest_win(const std::type_identity_t<G>& game, const typename G::State& start,
                           const Options& options = {}) {
  using namespace detail;
  CostResult<G> result;
  Meter meter;
  Budget budget(options, meter);
  const auto search = [&] {
    if constexpr (Threads) {
      const OneProcess alone;
      if (options.threads > 1)
        return ShardedWin<G, const OneProcess>(game, start, budget, alone).moves_back();
    }
    return detail::first_win_back(game, start, budget);
  };
  budget.run(result, [&] { detail::find_first_win(game, start, budget, result, search); });
  detail::conclude_first_win(result);
  return result;
}

// The usual calls, which deduce the game. One without options cannot ask for threads, and is spared
// compiling them. `shortest_win<G>` still names only the function above.

template <detail::Deduced..., detail::Puzzle G>
CostResult<G> shortest_win(const G& game, const typename G::State& start) {
  return winline::shortest_win<G, false>(game, start);
}

template <detail::Deduced..., detail::Puzzle G,
          bool Threads = (requires { sizeof(detail::HasThreads<G>); })>
CostResult<G> shortest_win(const G& game, const typename G::State& start, const Options& options) {
  return winline::shortest_win<G, Threads>(game, start, options);
}

}  // namespace winline
