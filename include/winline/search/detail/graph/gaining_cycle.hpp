#pragma once

#include <cstdint>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// A node on a cycle of the links `parents`, or `no_id`.
inline Id node_on_cycle(const Array<Id>& parents, Meter& meter) {
  Array<Id> walk(meter, parents.size(), no_id);
  for (Id start = 0; start < parents.size(); ++start) {
    Id node = start;
    for (; node != no_id && walk[node] == no_id; node = parents[node]) walk[node] = start;
    if (node != no_id && walk[node] == start) return node;
  }
  return no_id;
}

/// A cycle among the first `count` nodes whose weights sum to more than 0, as each node's successor
/// on it (`no_id` for the nodes off it). Empty if there is none.
///
/// This is Bellman-Ford for longest paths: a cycle among its parent links always gains, and one
/// must appear if totals grow for ever.
inline Array<Id> gaining_cycle(const Graph<std::int64_t>& graph, Id count, Budget& budget) {
  Meter& meter = budget.meter();
  Array<std::int64_t> totals(meter, count, 0);
  Array<Id> parents(meter, count, no_id);
  Array<bool> queued(meter, count, true);
  Array<Id> round(meter);
  Array<Id> next_round(meter);
  for (Id node = count; node-- > 0;) round.push(node);

  Array<Id> cycle(meter);
  for (std::uint64_t work = 0; !round.empty(); round.swap(next_round)) {
    next_round.clear();
    for (const Id from : round) {
      budget.tick();
      queued[from] = false;
      for (const auto& [to, gain] : graph.edges(from)) {
        if (to >= count || plus(gain, totals[from]) <= totals[to]) continue;
        totals[to] = totals[from] + gain;
        parents[to] = from;
        if (!queued[to]) next_round.push(to);
        queued[to] = true;
      }
    }
    work += round.size();
    if (work < count) continue;  // looking costs as much as a full round
    work = 0;
    if (Id node = node_on_cycle(parents, meter); node != no_id) {
      cycle.extend(count, no_id);
      for (; cycle[parents[node]] == no_id; node = parents[node]) cycle[parents[node]] = node;
      break;
    }
  }
  return cycle;
}

}  // namespace winline::detail
