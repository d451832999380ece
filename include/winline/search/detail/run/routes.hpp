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
struct Approach {
  std::int64_t cost = 0;
  Id parent = no_id;
  Id depth = 0;
};

/// What the best-first searches keep: an approach for each state, and the arrivals that wait to be
/// looked up together.
template <class G>
struct Routes {
  struct Arrival {
    State<G> state;
    Identity<G> key;
    std::uint64_t hash = 0;
    Approach approach;
  };

  explicit Routes(Meter& meter) : store(meter), arrivals(meter) {}

  void gather(const G& game, const State<G>& state, const Approach& approach) {
    Identity<G> key = identity_of(game, state);
    const std::uint64_t hash = hash_of(key);
    arrivals.push(state, std::move(key), hash, approach);
  }

  /// Calls `use(next, approach)` for each move from the state with this number.
  template <class Use>
  void expand(const G& game, const State<G>& state, Id id, Budget& budget, Use use) const {
    const std::int64_t cost = store[id].cost;
    const Id depth = store[id].depth + 1;
    budget.count_expansion();
    budget.reach_depth(depth);
    budget.list_moves(game, state, [&](const Move<G>& move, const State<G>& next) {
      use(next, Approach{saturated_plus(cost, cost_of(game, state, move, next)), id, depth});
    });
  }

  Store<Identity<G>, Approach> store;
  Array<Arrival> arrivals;
};

}  // namespace winline::detail
