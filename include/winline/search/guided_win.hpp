#pragma once

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/paths/guided.hpp>
#include <winline/search/detail/run/law_checks.hpp>

namespace winline {

/// Is there a win, in a game too large to search through? Finds a good one fast, led by the game's
/// `guess`, or without that by `min_cost`. A wrong guess costs time, but no win is missed. `cost`
/// is the line's, and may be above `bound`.
template <detail::Puzzle G>
CostResult<G> guided_win(const G& game, const typename G::State& start,
                         const Options& options = {}) {
  using namespace detail;
  CostResult<G> result;
  Meter meter;
  Budget budget(options, meter);
  detail::check_equality(game, start, budget);
  budget.run(result, [&] {
    result.bound = min_cost_of(game, start);
    Guided<G>(game, budget).search(start, result);
  });
  detail::check_cheap_win(game, start, result.line);
  conclude(result, result.cost != infinity);
  if (result.verdict == Verdict::no_win || result.cost == 0) result.bound = result.cost;
  return result;
}

}  // namespace winline
