#pragma once

#include <cstdint>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/breadth/first_win.hpp>

namespace winline {

/// In how few moves can I win? Breadth-first search. Of the shortest wins it returns the first in
/// move order; `cost` is its number of moves.
template <detail::Puzzle G, bool Threads = (requires { sizeof(detail::ShardedExpander<G>); })>
CostResult<G> shortest_win(const G& game, const typename G::State& start,
                           const Options& options = {}) {
  using namespace detail;
  CostResult<G> result;
  Meter meter;
  Budget budget(options, meter);
  bool won = false;
  budget.run(result, [&] {
    budget.count_state();
    won = game.won(start);
    if (won || cannot_win(game, start)) return;

    result.line = first_shortest_win<Threads>(game, start, budget);
    won = !result.line.empty();
  });
  conclude(result, won);
  if (won) result.cost = std::int64_t(result.line.size());
  result.bound = result.limit == Limit::none ? result.cost : result.stats.depth;
  return result;
}

}  // namespace winline
