#pragma once

#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/distances.hpp>
#include <winline/detail/tables/radix_heap.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/undo.hpp>

namespace winline::detail {

/// Dijkstra's search backwards from the goals, which keeps nothing but distances and its queue.
/// Whenever it stops, the distances up to `settled` are final, and no other is smaller.
template <class G>
void measure_from_goals(const G& game, Distances<Identity<G>>& distances, std::int64_t& settled,
                        Budget& budget) {
  struct Open {
    std::int64_t priority;
    State<G> state;
  };
  struct Arrival {
    Open open;
    Identity<G> key;
  };
  RadixHeap<Open> heap(budget.meter());
  Array<Arrival> arrivals(budget.meter());
  const auto gather = [&](const State<G>& state, std::int64_t distance) {
    Identity<G> key = identity_of(game, state);
    distances.prefetch_for(key);
    arrivals.push(Open{distance, state}, std::move(key));
  };
  const Backwards<G> backwards{&game};
  const auto expand = [&](const Open& open) {
    if (HasCost<G> && distances.find(identity_of(game, open.state)) < open.priority) return;
    budget.count_expansion();
    budget.list_moves(backwards, open.state, [&](const Move<G>& move, const State<G>& previous) {
      gather(previous, finite_sum(open.priority, backwards.cost(open.state, move, previous)));
    });
  };

  for (const State<G>& goal : detail::goals_of(game)) gather(goal, 0);
  for (;;) {
    for (const auto& [open, key] : arrivals) {
      const std::int64_t known = distances.find(key);
      if (known != distances.absent && known <= open.priority) continue;
      if (known == distances.absent) budget.count_state();
      distances.set(key, open.priority);
      heap.push(open);
    }
    arrivals.clear();
    Array<Open>& front = heap.front();
    settled = front.empty() ? infinity : heap.least();
    if (front.empty()) return;
    // A batch, so that the waits for memory overlap.
    for (; !front.empty() && arrivals.size() < 64; front.pop()) expand(front.back());
  }
}

}  // namespace winline::detail
