#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <winline/detail/tables/trail.hpp>
#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/breadth/breadth_first.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/dominance.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline {
namespace detail {

template <class G>
Line<G> play_numbered_moves(const G& game, const State<G>& start,
                            const std::vector<std::uint32_t>& last_first) {
  Line<G> line;
  line.reserve(last_first.size());
  for (std::size_t i = last_first.size(); i-- > 0;) {
    std::uint32_t seen = 0;
    const auto is_next = [&](const Move<G>& /*move*/, const State<G>& /*next*/) {
      return seen++ == last_first[i];
    };
    line.push_back(retrace(game, detail::end_of(start, line), is_next));
  }
  return line;
}

}  // namespace detail

/// In how few moves can I win? Breadth-first search. Of the shortest wins it returns the first in
/// move order; `cost` is its number of moves.
template <detail::Puzzle G, class Expander = detail::Expander<G>>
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

    Trail trail(meter);
    Fronts<G> fronts(game, meter);
    fronts.add(start, 0);
    std::uint64_t last = 0;
    const auto judge = [&](const State<G>& state, std::uint64_t parent, std::uint32_t move) {
      const bool wins = game.won(state);
      if (!wins && (cannot_win(game, state) || fronts.dominate(state, 0))) return Admission::drop;
      fronts.add(state, 0);  // costs do not matter: whatever came earlier is no deeper
      trail.add(parent, move);
      ++last;
      return wins ? Admission::stop : Admission::queue;
    };
    if (breadth_first<Expander>(game, start, budget, judge)) return;
    const auto depth = std::size_t(budget.stats().depth);
    result.line = play_numbered_moves(game, start, trail.moves_back_from(last, depth));
    won = true;
  });
  conclude(result, won);
  if (won) result.cost = std::int64_t(result.line.size());
  result.bound = result.limit == Limit::none ? result.cost : result.stats.depth;
  return result;
}

}  // namespace winline
