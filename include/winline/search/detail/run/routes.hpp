#pragma once

#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/parents.hpp>

namespace winline::detail {

/// The cheapest way that is known from the start to a state.
struct TreeNode {
  std::int64_t cost = 0;
  Id parent = no_id;
  Id depth = 0;
};

/// What the best-first searches keep: a node for each state, and the arrivals that wait to be
/// looked up together.
template <class G>
struct SearchTree {
  struct Arrival {
    State<G> state;
    Identity<G> key;
    std::uint64_t hash = 0;
    TreeNode node;
  };

  explicit SearchTree(Meter& meter) : store(meter), arrivals(meter) {}

  void gather(const G& game, const State<G>& state, const TreeNode& node) {
    Identity<G> key = identity_of(game, state);
    const std::uint64_t hash = hash_of(key);
    arrivals.push(state, std::move(key), hash, node);
  }

  /// Calls `use(next, node)` for each move from the state with this number.
  template <class Use>
  void expand(const G& game, const State<G>& state, Id id, Budget& budget, Use use) const {
    const std::int64_t cost = store[id].cost;
    const Id depth = store[id].depth + 1;
    budget.count_expansion();
    budget.reach_depth(depth);
    budget.list_moves(game, state, [&](const Move<G>& move, const State<G>& next) {
      use(next, TreeNode{saturated_plus(cost, cost_of(game, state, move, next)), id, depth});
    });
  }

  Store<Identity<G>, TreeNode> store;
  Array<Arrival> arrivals;
};

}  // namespace winline::detail
