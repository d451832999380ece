#pragma once

// Reads the hook `guess`, for the searches that it leads.

#include <array>
#include <cstdint>
#include <tuple>
#include <type_traits>

#include <winline/detail/numbers.hpp>
#include <winline/detail/rules/hooks.hpp>
#include <winline/detail/rules/readings.hpp>

namespace winline::detail {

template <class G>
concept HasManyGuesses = requires(const G& game, const State<G>& state) {
  { game.guess(state) } -> WholeArray;
};

/// An array of each guess. Without any, `min_cost` serves as one.
inline constexpr auto guesses_of = []<class G>(const G& game, const State<G>& state) {
  if constexpr (HasManyGuesses<G>) {
    return std::apply([](auto... guess) { return std::array{detail::saturated(guess)...}; },
                      game.guess(state));
  } else if constexpr (HasGuess<G>) {
    return std::array<std::int64_t, 1>{detail::saturated(game.guess(state))};
  } else {
    return std::array<std::int64_t, 1>{min_cost_of(game, state)};
  }
};

template <class G>
using Guesses = decltype(guesses_of(std::declval<const G&>(), std::declval<const State<G>&>()));

}  // namespace winline::detail
