#pragma once

// The hook `guess`, which only the searches that it leads look for.

#include <array>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>

#include <winline/detail/numbers.hpp>
#include <winline/detail/rules/hooks.hpp>
#include <winline/detail/rules/readings.hpp>

namespace winline::detail {

template <class G>
concept HasOneGuess = requires(const G& game, const State<G>& state) {
  { game.guess(state) } -> Whole;
};
template <class G>
concept HasManyGuesses = requires(const G& game, const State<G>& state) {
  { game.guess(state) } -> WholeArray;
};
template <class G>
concept HasGuess = HasOneGuess<G> || HasManyGuesses<G>;

struct GuessName {
  int guess;
};
/// In this class the name is ambiguous exactly if the game has any member `guess`.
template <class G>
struct WithGuessName : G, GuessName {};

template <class G>
constexpr bool check_guess() {
  static_assert(
      HasGuess<G> || requires { &WithGuessName<G>::guess; },
      "winline: declare `int guess(const State&) const`, or return a std::array of "
      "integers, or rename that member");
  return true;
}

/// An array of each guess. Without any, `min_cost` serves as one.
inline constexpr auto guesses_of = []<class G>(const G& game, const State<G>& state) {
  if constexpr (HasManyGuesses<G>) {
    return std::apply([](auto... guess) { return std::array{detail::saturated(guess)...}; },
                      game.guess(state));
  } else if constexpr (HasOneGuess<G>) {
    return std::array<std::int64_t, 1>{detail::saturated(game.guess(state))};
  } else {
    return std::array<std::int64_t, 1>{min_cost_of(game, state)};
  }
};

template <class G>
using Guesses = decltype(guesses_of(std::declval<const G&>(), std::declval<const State<G>&>()));

}  // namespace winline::detail
