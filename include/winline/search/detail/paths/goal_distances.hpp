#pragma once

#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/distances.hpp>
#include <winline/detail/tables/radix_heap.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/threaded.hpp>
#include <winline/undo.hpp>

namespace winline::detail {

/// The steps of Dijkstra's search backwards from the goals, which keeps nothing but distances and
/// its queue.
template <class G>
class GoalSearch {
 public:
  struct Open {
    std::int64_t priority;
    State<G> state;
  };
  struct Arrival {
    Open open;
    Identity<G> key;
  };

  GoalSearch(const G& game, Distances<Identity<G>>& distances, const Budget& budget)
      : heap(budget.meter()), game_(game), distances_(distances), budget_(budget) {}

  /// Calls `gather(open, key)` for each state before this one. False if it has been reached more
  /// cheaply since.
  template <class Gather>
  bool expand(const Open& open, Gather gather) const {
    if (HasCost<G> && distances_.find(identity_of(game_, open.state)) < open.priority) return false;
    const Backwards<G> backwards{&game_};
    budget_.list_moves(backwards, open.state, [&](const Move<G>& move, const State<G>& previous) {
      const std::int64_t cost = backwards.cost(open.state, move, previous);
      gather(Open{finite_sum(open.priority, cost), previous}, identity_of(game_, previous));
    });
    return true;
  }

  /// Calls `on_new()` before it enters a state for the first time.
  template <class OnNew>
  void accept(const Arrival& arrival, OnNew on_new) {
    const std::int64_t known = distances_.find(arrival.key);
    if (known != distances_.absent && known <= arrival.open.priority) return;
    if (known == distances_.absent) on_new();
    distances_.set(arrival.key, arrival.open.priority);
    heap.push(arrival.open);
  }

  RadixHeap<Open> heap;

 private:
  const G& game_;
  Distances<Identity<G>>& distances_;
  const Budget& budget_;
};

/// Whenever it stops, the distances up to `settled` are final, and no other is smaller.
template <class G>
void measure_from_goals(const G& game, Distances<Identity<G>>& distances, std::int64_t& settled,
                        Budget& budget) {
  if constexpr (UsesThreads<G>) {
    if (budget.options().threads > 1)
      return SharedGoalSearch<G>(game, distances, budget).run(settled);
  }
  GoalSearch<G> search(game, distances, budget);
  Array<typename GoalSearch<G>::Arrival> arrivals(budget.meter());
  const auto gather = [&](typename GoalSearch<G>::Open open, Identity<G> key) {
    distances.prefetch_for(key);
    arrivals.push(std::move(open), std::move(key));
  };
  for (const State<G>& goal : detail::goals_of(game)) gather({0, goal}, identity_of(game, goal));
  for (;;) {
    for (const auto& arrival : arrivals) distances.prefetch_again_for(arrival.key);
    for (const auto& arrival : arrivals) search.accept(arrival, [&] { budget.count_state(); });
    arrivals.clear();
    settled = search.heap.peek();
    if (settled == infinity) return;
    // A batch, so that the waits for memory overlap.
    for (auto& front = search.heap.front(); !front.empty() && arrivals.size() < 64; front.pop()) {
      if (search.expand(front.back(), gather)) budget.count_expansion();
    }
  }
}

}  // namespace winline::detail
