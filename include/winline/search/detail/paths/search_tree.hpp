#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <winline/detail/memory/array.hpp>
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
