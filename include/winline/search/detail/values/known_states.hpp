#pragma once

// Lists the states that a table or solver knows. Most keep only keys, so the states are made anew.

#include <concepts>
#include <cstdint>
#include <optional>

#include <winline/detail/keys/unpack.hpp>
#include <winline/search/detail/retrograde/index.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/values/table_access.hpp>

namespace winline::detail {

template <class G>
concept CanUndoKeys = !HasKey<G> && (DeclaresRange<G> || Unpackable<State<G>>);

template <class Table>
concept ListsKeys = requires(const Table& table) { TableAccess::each_key(table, Nothing{}); } &&
                    CanUndoKeys<RulesOf<Table>>;

template <CanUndoKeys G>
State<G> state_with(const Identity<G>& key) {
  if constexpr (DeclaresRange<G>) {
    return State<G>(key);
  } else {
    const char* at = bytes_of(key);
    return unpack<State<G>>(at);
  }
}

/// Calls `use(state)` for one state of each key that has a value.
template <class G, class Table, class Use>
void each_known_state([[maybe_unused]] const G& game, const Table& table, Budget& budget, Use use) {
  const auto offer = [&](const auto& state) {
    budget.tick();
    if (table.value(state)) use(state);
  };
  if constexpr (requires { table.atlas().states(); }) {
    for (const State<G>& state : table.atlas().states()) offer(state);
  } else if constexpr (requires { table.states().begin(); }) {
    for (const State<G>& state : table.states()) offer(state);
  } else if constexpr (HasIndex<G>) {
    for (std::uint64_t index = 0, size = detail::index_size(game); index < size; ++index) {
      budget.tick();
      if (const std::optional<State<G>> state = detail::position_at(game, index)) offer(*state);
    }
  } else if constexpr (ListsKeys<Table>) {
    using Rules = RulesOf<Table>;
    TableAccess::each_key(table, [&](const Identity<Rules>& key) {
      if constexpr (std::same_as<State<Rules>, State<G>>) {
        offer(detail::state_with<Rules>(key));
      } else {
        offer(State<G>(1, detail::state_with<Rules>(key)));  // a sum of one part
      }
    });
  } else {
    static_assert(sizeof(G) == 0,
                  "winline: all_states cannot turn what this table keeps back into states: pass a "
                  "std::vector of the starts instead, or give the game key_count() and state_at()");
  }
}

}  // namespace winline::detail
