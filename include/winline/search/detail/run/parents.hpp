#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// The line from the start, which is entry 0, to `last`, along each entry's `parent`. Between two
/// states it takes the cheapest move.
template <class G, class Node>
Line<G> line_along_parents(const G& game, const State<G>& start,
                           const Store<Identity<G>, Node>& store, Id last, const Budget& budget) {
  std::vector<Id> ids;
  for (Id id = last; id != 0; id = store[id].parent) ids.push_back(id);
  Line<G> line;
  line.reserve(ids.size());
  for (std::size_t i = ids.size(); i-- > 0;) {
    budget.check_line(ids.size());
    const auto is_next = [&](const State<G>& to) {
      return store.find(identity_of(game, to)) == ids[i];
    };
    line.push_back(detail::cheapest_step(game, detail::end_of(start, line), is_next));
  }
  return line;
}

template <class G>
std::int64_t cost_of_line(const G& game, const State<G>& start, const Line<G>& line) {
  std::int64_t cost = 0;
  const State<G>* from = &start;
  for (const StepOf<G>& step : line) {
    cost = plus(cost_of(game, *from, step.move, step.state), cost);
    from = &step.state;
  }
  return cost;
}

}  // namespace winline::detail
