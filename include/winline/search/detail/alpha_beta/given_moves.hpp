#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include <winline/detail/rules/moves.hpp>
#include <winline/detail/tables/stack_store.hpp>
#include <winline/game.hpp>

namespace winline::detail {

/// The moves that a solver has given. Pruning can hide a cycle from the search, and then the first
/// moves that keep the score may go round it for ever. Such play asks for the same state again, and
/// this tells it from a user who merely does so. It is outside of `max_memory`.
template <class G>
class GivenMoves {
 public:
  void add(const G& game, const State<G>& from, const State<G>& to) {
    const Identity<G> key = identity_of(game, from);
    if (store_.find(key) == no_id) store_.add(key, hash_of(key), {identity_of(game, to)});
  }

  /// Call this when a state is asked for. Can the mover's given moves lead back to it? It looks at
  /// the second request, the fourth, the eighth and so on.
  bool go_round(const G& game, const State<G>& start) {
    const Identity<G> home = identity_of(game, start);
    const Id asked = store_.find(home);
    if (asked == no_id || !std::has_single_bit(++store_[asked].requests)) return false;
    StackStore<Identity<G>> seen(meter_);
    for (std::vector<State<G>> due(1, start); !due.empty() && seen.find(home) == no_id;) {
      const State<G> state = due.back();
      due.pop_back();
      const bool is_own =
          (turn_of(game, state) == Turn::player) == (turn_of(game, start) == Turn::player);
      const Id given = store_.find(identity_of(game, state));
      const auto follow = [&](const Move<G>& /*move*/, const State<G>& next) {
        const Identity<G> key = identity_of(game, next);
        if ((!is_own || key == store_[given].next) && seen.push(key, hash_of(key)))
          due.push_back(next);
      };
      if (!is_over(game, state) && (!is_own || given != no_id))
        detail::each_move(game, state, follow);
    }
    return seen.find(home) != no_id;
  }

 private:
  struct Given {
    Identity<G> next;
    std::uint64_t requests = 1;
  };

  Meter meter_;
  StackStore<Identity<G>, Given> store_{meter_};
};

}  // namespace winline::detail
