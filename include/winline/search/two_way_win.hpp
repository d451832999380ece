#pragma once

#include <cstdint>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/breadth/first_win.hpp>
#include <winline/search/detail/breadth/two_way.hpp>
#include <winline/search/detail/run/own_equality.hpp>
#include <winline/undo.hpp>

namespace winline {

/// The question of `shortest_win`, searched from the start and from the game's `goal` at once, so
/// that each side goes half as deep. The game says by `undo` how it is played backwards.
template <detail::Puzzle G>
  requires detail::Undoable<G>
ShortestResult<G> two_way_win(const G& game, const typename G::State& start,
                              const Options& options = {}) {
  using namespace detail;
  CostResult<G> result;
  Meter meter;
  Budget budget(options, meter);
  detail::check_equality(game, start, budget);
  bool won = false;
  budget.run(result, [&] {
    won = game.won(start);
    if (won || cannot_win(game, start)) return budget.count_state();
    result.line = meet_in_the_middle(game, start, budget);
    won = !result.line.empty();
  });
  if (won) detail::check_win(game, result.line);
  if (won) result.cost = std::int64_t(result.line.size());
  return detail::conclude_shortest(result, budget.stats().depth);
}

}  // namespace winline
