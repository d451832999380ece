#pragma once

// Finds a game's hooks.

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <winline/detail/keys/shape.hpp>

namespace winline::detail {

template <class G>
using State = typename G::State;
template <class G>
using Move = typename G::Move;

template <class T>
concept Flag = std::same_as<std::remove_cvref_t<T>, bool>;
template <class T>
concept Whole = std::integral<std::remove_cvref_t<T>>;
template <class T>
concept Something = !std::is_void_v<T>;
template <class T>
concept WholeArray = kind_of<std::remove_cvref_t<T>> == Kind::array &&
                     Whole<typename std::remove_cvref_t<T>::value_type>;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WINLINE_HOOK(Has, name, Result, ...)                                   \
  template <class G>                                                           \
  concept Has = requires(const G& game, const State<G>& s, const Move<G>& m) { \
    { game.name(__VA_ARGS__) } -> Result;                                      \
  };
// NOLINTEND(bugprone-macro-parentheses)
WINLINE_HOOK(HasWon, won, Flag, s)
WINLINE_HOOK(HasLost, lost, Flag, s)
WINLINE_HOOK(HasHopeless, hopeless, Flag, s)
WINLINE_HOOK(HasOpponent, opponent_turn, Flag, s)
WINLINE_HOOK(HasChance, chance_turn, Flag, s)
WINLINE_HOOK(HasKey, key, Something, s)
WINLINE_HOOK(HasResources, resources, WholeArray, s)
WINLINE_HOOK(HasCost, cost, Whole, s, m, s)
WINLINE_HOOK(HasGain, gain, Something, s, m, s)
WINLINE_HOOK(HasWholeGain, gain, Whole, s, m, s)
WINLINE_HOOK(HasOdds, odds, Something, s, m, s)
WINLINE_HOOK(HasMinCost, min_cost, Whole, s)
WINLINE_HOOK(HasMaxGain, max_gain, Whole, s)
WINLINE_HOOK(HasMinGain, min_gain, Whole, s)
WINLINE_HOOK(HasKeyCount, key_count, Whole, )
#undef WINLINE_HOOK

template <class G>
concept HasStateBits = requires {
  requires !std::is_member_pointer_v<decltype(&G::state_bits)>;
  typename std::integral_constant<int, G::state_bits>;
  requires G::state_bits >= 1 && G::state_bits <= 64;
};

template <class G>
concept Solitaire = !HasOpponent<G> && !HasChance<G>;

template <class G>
decltype(auto) key_or_state(const G& game, const State<G>& state) {
  if constexpr (HasKey<G>) {
    return game.key(state);
  } else {
    return state;
  }
}

template <class G>
using KeyOrState = std::remove_cvref_t<decltype(key_or_state(std::declval<const G&>(),
                                                             std::declval<const State<G>&>()))>;

}  // namespace winline::detail
