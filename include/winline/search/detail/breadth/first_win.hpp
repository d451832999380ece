#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <winline/detail/tables/trail.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/breadth/new_states.hpp>
#include <winline/search/detail/run/dominance.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// For a start that is not won. Empty if there is no win.
template <bool Threads, class G>
Line<G> first_shortest_win(const G& game, const State<G>& start, Budget& budget) {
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
  Line<G> line;
  if (detail::judge_new_states<Threads>(game, start, budget, judge)) return line;

  std::vector<std::uint32_t> moves = trail.moves_back_from(last, std::size_t(budget.stats().depth));
  for (line.reserve(moves.size()); !moves.empty(); moves.pop_back()) {
    std::uint32_t seen = 0;
    const auto is_next = [&](const Move<G>&, const State<G>&) { return seen++ == moves.back(); };
    line.push_back(detail::retrace(game, detail::end_of(start, line), is_next));
  }
  return line;
}

}  // namespace winline::detail
