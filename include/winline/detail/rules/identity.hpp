#pragma once

// What makes two states the same.

#include <cstdint>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

#include <winline/detail/keys/hash.hpp>
#include <winline/detail/keys/pack.hpp>
#include <winline/detail/rules/hooks.hpp>
#include <winline/rules_error.hpp>

namespace winline::detail {

template <class G>
concept DeclaresRange = HasStateBits<G> || HasKeyCount<G>;

/// The largest key that the game's declarations allow.
template <class G>
std::uint64_t declared_last_key([[maybe_unused]] const G& game) {
  std::uint64_t last = UINT64_MAX;
  if constexpr (HasStateBits<G>) last >>= 64 - G::state_bits;
  if constexpr (HasKeyCount<G>) {
    const auto count = game.key_count();
    if (count < 1) throw RulesError("key_count() must be at least 1");
    if (std::uint64_t(count) - 1 < last) last = std::uint64_t(count) - 1;
  }
  return last;
}

template <class Integer>
[[noreturn, gnu::noinline]] void key_out_of_range(Integer key, std::uint64_t last) {
  throw RulesError("state_bits or key_count() allows keys from 0 to " + std::to_string(last) +
                   ", but a state has key " + std::to_string(key));
}

/// For a game that declares a range, and whose `declared_last_key` is `last`.
template <class G>
auto identity_within(const G& game, const State<G>& state, std::uint64_t last) {
  const auto key = detail::key_or_state(game, state);
  if (std::uint64_t(key) > last) key_out_of_range(key, last);
  if constexpr (!HasResources<G>) {
    return std::uint64_t(key);
  } else {
    return detail::pack(std::tuple(key, game.resources(state)));
  }
}

/// What storage keeps of a state: two states are the same exactly when this is.
inline constexpr auto identity_of = []<class G>(const G& game, const State<G>& state) {
  if constexpr (DeclaresRange<G>) {
    return detail::identity_within(game, state, detail::declared_last_key(game));
  } else if constexpr (HasResources<G>) {
    return detail::pack(std::make_tuple(game.key(state), game.resources(state)));
  } else {
    return detail::pack(detail::key_or_state(game, state));
  }
};

template <class G>
using Identity = decltype(identity_of(std::declval<const G&>(), std::declval<const State<G>&>()));

}  // namespace winline::detail
