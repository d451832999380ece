#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <winline/detail/tables/stack_store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// Whether breadth-first search comes back to the start within so many expansions, by the moves
/// that `are_open(from, key)`.
template <class G, class AreOpen>
bool can_return(const G& game, const State<G>& start, std::size_t expansions, AreOpen are_open) {
  Meter meter;
  StackStore<Identity<G>> seen(meter);
  const Identity<G> home = identity_of(game, start);
  std::vector<State<G>> queue(1, start);
  for (std::size_t i = 0; i < queue.size() && i < expansions && seen.find(home) == no_id; ++i) {
    const State<G> state = queue[i];
    for (const StepOf<G>& step : detail::options_in(game, state)) {
      const Identity<G> key = identity_of(game, step.state);
      if (are_open(state, key) && seen.push(key, hash_of(key))) queue.push_back(step.state);
    }
  }
  return seen.find(home) != no_id;
}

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
    const Id asked = store_.find(identity_of(game, start));
    if (asked == no_id || !std::has_single_bit(++store_[asked].requests)) return false;
    const bool is_player = turn_of(game, start) == Turn::player;
    return detail::can_return(game, start, SIZE_MAX,
                              [&](const State<G>& from, const Identity<G>& to) {
                                if ((turn_of(game, from) == Turn::player) != is_player) return true;
                                const Id given = store_.find(identity_of(game, from));
                                return given != no_id && store_[given].next == to;
                              });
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
