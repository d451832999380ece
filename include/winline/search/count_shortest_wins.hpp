#pragma once

#include <cstdint>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/breadth/shortest_counter.hpp>
#include <winline/search/detail/run/own_equality.hpp>
#include <winline/search/ways.hpp>

namespace winline {

/// In how many ways can I win in the fewest moves? A count of 1 says that the solution is unique.
template <detail::Countable Number = std::int64_t, detail::Puzzle G>
CountResult<G, Number> count_shortest_wins(const G& game, const typename G::State& start,
                                           const Options& options = {}) {
  CountResult<G, Number> result;
  detail::Meter meter;
  detail::Budget budget(options, meter);
  detail::check_equality(game, start, budget);
  detail::ShortestCounter<G, Number> counter(game, budget);
  budget.run(result, [&] { counter.search(start); });
  budget.run(result, [&] {
    static_cast<Ways<Number>&>(result) = counter.wins().ways();
    result.line = counter.line(start);
  });
  detail::conclude(result, counter.wins().any());
  return result;
}

}  // namespace winline
