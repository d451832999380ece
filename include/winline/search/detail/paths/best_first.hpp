#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/radix_heap.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/paths/search_tree.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/dominance.hpp>

namespace winline::detail {

/// A*, which without `min_cost` is Dijkstra's search. A state that is reached more cheaply is
/// queued again, and no priority falls below its parent's, so the bound need not be consistent.
/// States of equal priority are expanded in batches, to overlap their cache misses.
template <class G>
class BestFirst {
 public:
  /// With `all_wins`, it goes on until every state on a cheapest win has its least cost.
  BestFirst(const G& game, Budget& budget, bool all_wins = false)
      : game_(game),
        budget_(budget),
        tree_(budget.meter()),
        heap_(budget.meter()),
        fronts_(game, budget.meter()),
        all_wins_(all_wins) {}

  void search(const State<G>& start) {
    tree_.gather(game_, start, {});
    for (relax_all(); heap_.least() < too_dear_; relax_all()) {
      Array<Open>& front = heap_.front();
      if (front.empty() || heap_.least() >= too_dear_) break;
      const std::size_t first = front.size() - std::min<std::size_t>(front.size(), batch_size);
      for (std::size_t i = first; i < front.size(); ++i) tree_.store.prefetch_entry_at(front[i].id);
      for (std::size_t i = front.size(); i-- > first;) expand(front[i]);
      front.truncate(first);
    }
    if (best_ == no_id && overflowed_) overflow();
  }

  std::int64_t bound() const { return heap_.least(); }
  bool has_win() const { return best_ != no_id; }
  std::int64_t best_cost() const { return best_cost_; }
  /// The least cost so far of reaching a state.
  std::int64_t cost_to(const State<G>& state) const {
    const Id id = tree_.store.find(identity_of(game_, state));
    return id != no_id ? tree_.store[id].cost : infinity;
  }
  Line<G> line(const State<G>& start) const {
    return line_along_parents(game_, start, tree_.store, best_, budget_);
  }

 private:
  static constexpr std::size_t batch_size = 32;

  struct Open {
    std::int64_t priority;
    State<G> state;
    Id id;
  };
  using Arrival = typename SearchTree<G>::Arrival;

  void expand(const Open& open) {
    TreeNode& node = tree_.store[open.id];
    if (node.depth >= expanded) return;  // it was queued again, and that entry came first
    if (node.depth + 1 == expanded) throw OutOfIds{};
    if (!fronts_.dominate(open.state, node.cost)) {
      fronts_.add(open.state, node.cost);
      tree_.expand(
          game_, open.state, open.id, budget_,
          [&](const State<G>& next, const TreeNode& to) { tree_.gather(game_, next, to); });
    }
    node.depth |= expanded;
  }

  void relax_all() {
    pipeline(
        tree_.store, tree_.arrivals.size(), [&](std::size_t i) { return tree_.arrivals[i].hash; },
        [&](std::size_t i) { relax(tree_.arrivals[i]); });
    tree_.arrivals.clear();
  }

  void relax(const Arrival& arrival) {
    const std::int64_t cost = arrival.node.cost;
    Id id = tree_.store.find(arrival.key, arrival.hash);
    if (id != no_id && tree_.store[id].cost <= cost) return;
    if (id == no_id) {
      if (fronts_.dominate(arrival.state, cost)) return;
      budget_.count_state();
      id = tree_.store.add(arrival.key, arrival.hash);
    }
    tree_.store[id] = arrival.node;
    const bool won = game_.won(arrival.state);
    if (!won && cannot_win(game_, arrival.state)) return;
    overflowed_ = overflowed_ || cost == infinity;
    if (won && cost < best_cost_) {
      best_ = id;
      best_cost_ = cost;
      too_dear_ = all_wins_ ? cost + 1 : cost;
    }
    const std::int64_t left = won ? infinity : min_cost_of(game_, arrival.state);
    const std::int64_t estimate = saturated_plus(cost, left);
    overflowed_ = overflowed_ || (estimate == infinity && left != infinity);
    if (estimate < too_dear_) {
      heap_.push({std::max<std::int64_t>(estimate, heap_.least()), arrival.state, id});
    }
  }

  /// The top bit of a node's depth says that it has been expanded at its present cost.
  static constexpr Id expanded = Id{1} << 31;

  const G& game_;
  Budget& budget_;
  SearchTree<G> tree_;
  RadixHeap<Open> heap_;
  Fronts<G> fronts_;
  bool all_wins_;
  Id best_ = no_id;
  std::int64_t best_cost_ = infinity;
  std::int64_t too_dear_ = infinity;  ///< the least estimate that is not worth expanding
  bool overflowed_ = false;
};

}  // namespace winline::detail
