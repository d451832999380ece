#pragma once

// Finds a game's hooks, and says in a sentence what is wrong with a game that cannot work.

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <winline/detail/keys/shape.hpp>

namespace winline::detail {

template <class G>
struct AnyPlay {
  using State = typename G::State;
  using Move = typename G::Move;

  void operator()(const Move& /*move*/, const State& /*next*/) const {}

  /// Takes the calls that cannot work, and those that would work with their arguments swapped.
  template <class... A>
    requires(!std::invocable<void(const Move&, const State&), const A&...> ||
             (!std::same_as<State, Move> && std::same_as<void(A...), void(State, Move)>))
  void operator()(const A&... /*wrong*/) const {
    static_assert(sizeof(G) == 0, "winline: call `play(move, next)` with a Move and then a State");
  }
};

template <class T>
concept Flag = std::same_as<std::remove_cvref_t<T>, bool>;
template <class T>
concept Whole = std::integral<std::remove_cvref_t<T>>;
template <class T>
concept Something = !std::is_void_v<T>;
template <class T>
concept WholeArray = kind_of<std::remove_cvref_t<T>> == Kind::array &&
                     Whole<typename std::remove_cvref_t<T>::value_type>;

struct HookNames {
  int won, lost, hopeless, opponent_turn, chance_turn, key, resources, cost, gain, odds, min_cost,
      max_gain, min_gain, key_count, state_bits;
};

/// In this class a hook's name is ambiguous exactly if the game has any member of that name.
template <class G>
struct WithHookNames : G, HookNames {};

// Has<G>: the hook is there and right. Fine<G>: that, or nothing bears its name.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WINLINE_HOOK(Has, Fine, name, Result, ...)                                               \
  template <class G>                                                                             \
  concept Has = requires(const G& game, const typename G::State& s, const typename G::Move& m) { \
    { game.name(__VA_ARGS__) } -> Result;                                                        \
  };                                                                                             \
  template <class G>                                                                             \
  concept Fine = Has<G> || (requires { &WithHookNames<G>::name; } && !requires { &G::name; });
// NOLINTEND(bugprone-macro-parentheses)
WINLINE_HOOK(HasWon, WonIsFine, won, Flag, s)
WINLINE_HOOK(HasLost, LostIsFine, lost, Flag, s)
WINLINE_HOOK(HasHopeless, HopelessIsFine, hopeless, Flag, s)
WINLINE_HOOK(HasOpponent, OpponentIsFine, opponent_turn, Flag, s)
WINLINE_HOOK(HasChance, ChanceIsFine, chance_turn, Flag, s)
WINLINE_HOOK(HasKey, KeyIsFine, key, Something, s)
WINLINE_HOOK(HasResources, ResourcesIsFine, resources, WholeArray, s)
WINLINE_HOOK(HasCost, CostIsFine, cost, Whole, s, m, s)
WINLINE_HOOK(HasGain, GainIsFine, gain, Something, s, m, s)
WINLINE_HOOK(HasOdds, OddsIsFine, odds, Something, s, m, s)
WINLINE_HOOK(HasMinCost, MinCostIsFine, min_cost, Whole, s)
WINLINE_HOOK(HasMaxGain, MaxGainIsFine, max_gain, Whole, s)
WINLINE_HOOK(HasMinGain, MinGainIsFine, min_gain, Whole, s)
WINLINE_HOOK(HasKeyCount, KeyCountIsFine, key_count, Whole, )
#undef WINLINE_HOOK

template <class G>
concept HasStateBits = requires {
  requires !std::is_member_pointer_v<decltype(&G::state_bits)>;
  typename std::integral_constant<int, G::state_bits>;
  requires G::state_bits >= 1 && G::state_bits <= 64;
};

template <class G>
concept HasWholeGain =
    requires(const G& game, const typename G::State& s, const typename G::Move& m) {
      { game.gain(s, m, s) } -> Whole;
    };

template <class G>
concept Solitaire = !HasOpponent<G> && !HasChance<G>;

template <class G>
decltype(auto) key_or_state(const G& game, const typename G::State& state) {
  if constexpr (HasKey<G>) {
    return game.key(state);
  } else {
    return state;
  }
}

template <class G>
using KeyOrState = std::remove_cvref_t<decltype(key_or_state(
    std::declval<const G&>(), std::declval<const typename G::State&>()))>;

template <class G>
constexpr void check_hooks() {
  // clang-format off
  // NOLINTNEXTLINE(*-macro-parentheses): the arguments are a concept and a literal
#define WINLINE_EXPECT(Fine, hook) static_assert(Fine<G>, "winline: declare `" hook "`, or rename that member");
  WINLINE_EXPECT(WonIsFine, "bool won(const State&) const")
  WINLINE_EXPECT(LostIsFine, "bool lost(const State&) const")
  WINLINE_EXPECT(HopelessIsFine, "bool hopeless(const State&) const")
  WINLINE_EXPECT(OpponentIsFine, "bool opponent_turn(const State&) const")
  WINLINE_EXPECT(ChanceIsFine, "bool chance_turn(const State&) const")
  WINLINE_EXPECT(KeyIsFine, "auto key(const State&) const")
  WINLINE_EXPECT(ResourcesIsFine, "std::array<int, N> resources(const State&) const")
  WINLINE_EXPECT(CostIsFine, "int cost(const State& from, Move, const State& to) const")
  WINLINE_EXPECT(GainIsFine, "int gain(const State& from, Move, const State& to) const")
  WINLINE_EXPECT(OddsIsFine, "double odds(const State& from, Move, const State& to) const")
  WINLINE_EXPECT(MinCostIsFine, "int min_cost(const State&) const")
  WINLINE_EXPECT(MaxGainIsFine, "int max_gain(const State&) const")
  WINLINE_EXPECT(MinGainIsFine, "int min_gain(const State&) const")
  WINLINE_EXPECT(KeyCountIsFine, "int key_count() const")
#undef WINLINE_EXPECT
  static_assert(HasStateBits<G> || (requires { &WithHookNames<G>::state_bits; } && !requires { &G::state_bits; }), "winline: declare `static constexpr int state_bits`, from 1 to 64, or rename that member");
  static_assert(!HasOdds<G> || HasChance<G>, "winline: a game with odds() must say where they apply: add `bool chance_turn(const State&) const`");
  static_assert(!HasResources<G> || HasKey<G>, "winline: a game with resources() needs a key() that returns the rest of the state");

  constexpr Fault fault = shape_of<KeyOrState<G>>().fault;
  static_assert(fault != Fault::pointer, "winline: a state or key cannot hold a pointer or a view: store an index or an owning string, or add a key() that leaves it out");
  static_assert(fault != Fault::floating_point, "winline: a state or key cannot hold a floating-point number: store an integer, or add a key() that leaves it out");
  static_assert(fault != Fault::too_many_fields, "winline: a struct in a state or key can have at most 24 fields: group some into a nested struct or an array");
  static_assert(fault != Fault::opaque, "winline: cannot look inside this state or key: use integers, enums, arrays, vectors, strings, bitsets, pairs, tuples, optionals and structs without constructors or base classes, or add a key() that returns those");
  static_assert(!(HasStateBits<G> || HasKeyCount<G>) || std::integral<KeyOrState<G>>, "winline: state_bits and key_count() need a State, or a key(), of an integer type");
  // clang-format on
}

template <class G>
constexpr bool check_game() {
  // clang-format off
  if constexpr (!requires { typename G::State; }) {
    static_assert(sizeof(G) == 0, "winline: a game needs a public type `State`: add `struct State { ... };` or `using State = ...;`");
  } else if constexpr (!requires { typename G::Move; }) {
    static_assert(sizeof(G) == 0, "winline: a game needs a public type `Move`: add `enum class Move { ... };` or `using Move = ...;`");
  } else if constexpr (std::is_final_v<G>) {
    static_assert(sizeof(G) == 0, "winline: remove `final` from the game, so that its hooks can be checked");
  } else {
    using State = typename G::State;
    static_assert(std::copyable<State> && std::copyable<typename G::Move>, "winline: State and Move must be copyable and assignable: drop const and reference fields, and wrap a C array in a struct");
    static_assert(requires(const G& game, const State& s, AnyPlay<G>& play) { game.moves(s, play); }, "winline: a game needs a public `void moves(const State&, auto&& play) const`");
    static_assert(!requires(const G& game, const State& s, AnyPlay<G>& play) { { game.moves(s, play) } noexcept; }, "winline: remove noexcept from moves(), since play() throws when memory runs out");
    check_hooks<G>();
    // Compiles the body of moves() before any search does, so that AnyPlay's complaint comes first.
    static_cast<void>([](const G& game, const State& s, AnyPlay<G>& play) { game.moves(s, play); });
  }
  // clang-format on
  return true;
}

}  // namespace winline::detail
