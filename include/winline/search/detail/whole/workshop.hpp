#pragma once

// What the ways of finding the next layer have in common.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/game.hpp>
#include <winline/search/detail/graph/parts.hpp>
#include <winline/search/detail/whole/endings.hpp>
#include <winline/search/detail/whole/index.hpp>
#include <winline/search/detail/whole/shifts.hpp>

namespace winline::detail {

/// A table in the making, with its rules and its threads.
template <class G>
struct Workshop {
  Workshop(const G& rules, NarrowArray& own_codes, Budget& own_budget)
      : game(rules), codes(own_codes), budget(own_budget), shifts(own_budget) {}

  std::size_t key_of(const State<G>& state) const {
    return std::size_t(detail::identity_within(game, state, codes.size() - 1));
  }

  /// For an index that has been seen to be a position.
  State<G> state_at(std::size_t index) const {
    std::optional<State<G>> state = game.state_at(std::int64_t(index));
    if (!state) refuse_gap(index);
    return *std::move(state);
  }

  /// For the key of a state that a move leads to.
  std::uint64_t code_after_move(std::size_t key) const {
    if (codes[key] == EndingCode::absent) refuse_gap(key);
    return codes[key];
  }

  /// Whether the mover is the one who would rather not reach `goal`.
  bool resists(const State<G>& state, Outcome goal) const {
    return (turn_of(game, state) == Turn::player) != (goal == Outcome::win);
  }

  /// Calls `use(worker, index)` for every index, on all threads.
  template <class Use>
  void each_index(Use use) {
    shifts.share(parts_for(codes.size()), true,
                 [&](Worker& worker, std::size_t part) { each_index_in(part, worker, use); });
  }

  template <class Use>
  void each_index_in(std::size_t part, Worker& worker, const Use& use) const {
    worker.tick();
    const std::size_t end = end_of_part(part, codes.size());
    for (std::size_t index = part * part_size; index < end; ++index) use(worker, index);
  }

  const G& game;
  NarrowArray& codes;
  Budget& budget;
  Shifts<IsThreadSafe<G>> shifts;
};

}  // namespace winline::detail
