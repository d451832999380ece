#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <winline/detail/tables/trail.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/paths/new_states.hpp>
#include <winline/search/detail/run/dominance.hpp>
#include <winline/search/detail/run/law_checks.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// For a start that is not won: the positions of the winning moves in their lists, last move first.
/// Empty if there is no win.
template <class G>
std::vector<std::uint32_t> first_win_back(const G& game, const State<G>& start, Budget& budget) {
  Trail trail(budget.meter());
  [[maybe_unused]] auto fronts = Fronts<G>(game, budget.meter());
  if constexpr (HasResources<G>) fronts.add(start, 0);
  std::uint64_t last = 0;
  const auto judge = [&](const State<G>& state, std::uint64_t parent, std::uint32_t move) {
    const bool wins = game.won(state);
    if (!wins && cannot_win(game, state)) return Admission::drop;
    if constexpr (HasResources<G>) {
      if (!wins && fronts.dominate(state, 0)) return Admission::drop;
      fronts.add(state, 0);  // costs do not matter: whatever came earlier is no deeper
    }
    trail.add(parent, move);
    ++last;
    return wins ? Admission::stop : Admission::queue;
  };
  if (detail::judge_new_states(game, start, budget, judge)) return {};
  return trail.moves_back_from(last, std::size_t(budget.stats().depth));
}

/// Answers `shortest_win` with `search()`, which returns what `first_win_back` does.
template <class G, class Search>
void find_first_win(const G& game, const State<G>& start, Budget& budget, CostResult<G>& result,
                    Search search) {
  detail::check_equality(game, start, budget);
  budget.count_state();
  if (game.won(start)) result.cost = 0;
  if (result.cost == 0 || cannot_win(game, start)) return;
  std::vector<std::uint32_t> moves = search();
  Line<G> line;
  for (line.reserve(moves.size()); !moves.empty(); moves.pop_back())
    line.push_back(detail::step_at(game, detail::end_of(start, line), moves.back()));
  if (!line.empty()) result.cost = std::int64_t(line.size());
  detail::check_win(game, line);
  result.line = std::move(line);
}

/// No win is shorter than the `depth` that the search has reached.
template <class G>
ShortestResult<G> conclude_shortest(CostResult<G>& result, std::int64_t depth) {
  conclude(result, result.cost != infinity);
  result.bound = result.finished() ? result.cost : depth;
  return detail::in_moves(std::move(result));
}

}  // namespace winline::detail
