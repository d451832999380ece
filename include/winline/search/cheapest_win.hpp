#pragma once

#include <algorithm>
#include <cstdint>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/paths/best_first.hpp>
#include <winline/search/detail/run/law_checks.hpp>

namespace winline {

/// How cheaply can I win? Dijkstra's search, or A* if the game has `min_cost`. Without `cost`, each
/// move costs 1. After a limit, the line is the cheapest win seen so far.
template <detail::Puzzle G>
CostResult<G> cheapest_win(const G& game, const typename G::State& start,
                           const Options& options = {}) {
  using namespace detail;
  CostResult<G> result;
  Meter meter;
  Budget budget(options, meter);
  detail::check_equality(game, start, budget);
  BestFirst<G> search(game, budget);
  budget.run(result, [&] { search.search(start); });
  budget.run(result, [&] {
    if (!search.has_win()) return;
    result.line = search.line(start);
    result.cost = cost_of_line(game, start, result.line);
  });
  detail::check_cheap_win(game, start, result.line);
  conclude(result, search.has_win());
  result.bound = result.limit == Limit::none ? result.cost
                                             : std::min<std::int64_t>(search.bound(), result.cost);
  return result;
}

}  // namespace winline
