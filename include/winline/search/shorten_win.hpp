#pragma once

#include <cstdint>
#include <stdexcept>
#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/replay.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/best_first/shortcuts.hpp>
#include <winline/search/detail/run/line_checks.hpp>
#include <winline/search/detail/run/own_equality.hpp>

namespace winline {

/// Makes a win cheaper by shortcuts through the `nearby` states nearest to it, until it finds
/// no more. That proves nothing: `bound` is the start's `min_cost`. A limit leaves the best line so
/// far, which is never worse than the one given.
template <detail::Puzzle G>
CostResult<G> shorten_win(const G& game, const typename G::State& start, Line<G> line,
                          const Options& options = {}, std::int64_t nearby = 100'000) {
  using namespace detail;
  const Replay played = replay(game, start, line);
  if (!played.won) throw std::invalid_argument("winline: shorten_win needs a line that wins");
  CostResult<G> result;
  result.line = std::move(line);
  result.cost = played.cost;
  result.bound = game.won(start) ? 0 : min_cost_of(game, start);
  Meter meter;
  Budget budget(options, meter);
  detail::check_equality(game, start, budget);
  budget.run(result, [&] { detail::take_shortcuts(game, start, nearby, budget, result); });
  detail::check_cheap_win(game, start, result.line);
  conclude(result, true);
  return result;
}

}  // namespace winline
