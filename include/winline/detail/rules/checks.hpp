#pragma once

// Says in a sentence what is wrong with a game that cannot work.

#include <concepts>
#include <type_traits>

#include <winline/detail/rules/hook_checks.hpp>

namespace winline::detail {

template <class G>
struct AnyPlay {
  using State = typename G::State;
  using Move = typename G::Move;

  void operator()(const Move& /*move*/, const State& /*next*/) const {}

  template <class Weight>
  void operator()(const Move& /*move*/, const State& /*next*/, const Weight& /*weight*/) const {
    static_assert(
        HasChance<G> && !HasOdds<G>,
        "winline: `play(move, next, weight)` is for a game with chance_turn() and without odds()");
  }

  /// Takes the calls that cannot work, and those that would work with their arguments swapped.
  template <class... A>
    requires((!std::invocable<void(const Move&, const State&), const A&...> && sizeof...(A) != 3) ||
             (!std::same_as<State, Move> && std::same_as<void(A...), void(State, Move)>))
  void operator()(const A&... /*wrong*/) const {
    static_assert(sizeof(G) == 0, "winline: call `play(move, next)` with a Move and then a State");
  }
};

template <class G>
constexpr bool check_keys_and_odds() {
  // clang-format off
  static_assert(!HasOdds<G> || HasChance<G>, "winline: a game with odds() must say where they apply: add `bool chance_turn(const State&) const`");
  static_assert(!HasResources<G> || HasKey<G>, "winline: a game with resources() needs a key() that returns the rest of the state");

  constexpr Fault fault = shape_of<KeyOrState<G>>().fault;
  static_assert(fault != Fault::pointer, "winline: a state or key cannot hold a pointer or a view: store an index or an owning string, or add a key() that leaves it out");
  static_assert(fault != Fault::floating_point, "winline: a state or key cannot hold a floating-point number: store an integer, or add a key() that leaves it out");
  static_assert(fault != Fault::too_many_fields, "winline: a struct in a state or key can have at most 24 fields: group some into a nested struct or an array");
  static_assert(fault != Fault::opaque, "winline: cannot look inside this state or key: use integers, enums, ordered standard containers, bitsets, pairs, tuples, optionals, variants and plain structs, but no unions; give a class with constructors or a base `friend auto winline_fields(const Point& p) { return std::tie(p.x, p.y); }`; or add a key() that returns those");
  static_assert(!(HasStateBits<G> || HasKeyCount<G>) || std::integral<KeyOrState<G>>, "winline: state_bits and key_count() need a State, or a key(), of an integer type");
  // clang-format on
  return true;
}

/// `Play` stands in for what the searches pass to `moves`.
template <class G, template <class> class Play>
constexpr bool diagnose() {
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
    static_assert(requires(const G& game, const State& s, Play<G>& play) { game.moves(s, play); }, "winline: a game needs a public `void moves(const State&, auto&& play) const`");
    static_assert(!requires(const G& game, const State& s, Play<G>& play) { { game.moves(s, play) } noexcept; }, "winline: remove noexcept from moves(), since play() throws when memory runs out");
    static_assert(check_hooks<G>() && check_spelling<G>() && check_keys_and_odds<G>());
    // Compiles the body of moves() before any search does, so that Play's complaint comes first.
    static_cast<void>([](const G& game, const State& s, Play<G>& play) { game.moves(s, play); });
  }
  // clang-format on
  return true;
}

template <class G>
constexpr bool check_game() {
  static_assert(diagnose<G, AnyPlay>());
  return true;
}

template <class G>
constexpr bool require_won() {
  static_assert(HasWon<G>, "winline: this search needs `bool won(const State&) const` in the game");
  return true;
}

template <class G>
constexpr bool require_solitaire() {
  static_assert(Solitaire<G>,
                "winline: this search has no meaning for a game with opponent_turn() or "
                "chance_turn(): use find_win, who_wins, win_chance, best_score or expected_gain");
  return true;
}

template <class G>
constexpr bool require_gain() {
  static_assert(HasWholeGain<G>,
                "winline: this search needs `int gain(const State& from, Move, const State& to) "
                "const` in the game (any integer type)");
  static_assert(
      !HasChance<G> || requires { typename G::ChanceIsAnOpponent; },
      "winline: this search would play chance as an opponent: use expected_gain for the mean, or "
      "pass winline::WorstCase{game} for what is sure");
  return true;
}

template <class G>
constexpr bool require_copyable() {
  static_assert(std::copy_constructible<G>,
                "winline: this result keeps a copy of the game, so make the game copyable");
  return true;
}

}  // namespace winline::detail
