#pragma once

#include <concepts>
#include <tuple>
#include <utility>

#include <winline/detail/rules/checks.hpp>
#include <winline/detail/rules/identity.hpp>
#include <winline/detail/rules/readings.hpp>
#include <winline/rules_error.hpp>

namespace winline {

/// The rules of a game: types `State` and `Move`, and `void moves(const State&, auto&& play)
/// const`, which calls `play(move, next_state)` for each legal move. docs/rules.md lists the other
/// hooks.
///
/// A type that falls short stops the compiler with a sentence that says what to change.
template <class G>
concept Game = detail::check_game<G>();

/// What a game's `passing(state)` returns. No other type switches that hook on.
struct Passing {
  constexpr Passing(bool passing) : value(passing) {}  // NOLINT(*-explicit-*)
  bool value;
};

/// What a game's `min_expected_cost(state)` returns. No other type switches that hook on.
struct AtLeast {
  constexpr AtLeast(double cost) : value(cost) {}  // NOLINT(*-explicit-*)
  double value;
};

/// What a game's `sides_swapped(state)` returns: the state in which each side has the other's part.
/// No other type switches that hook on.
template <class State>
struct Swapped {
  constexpr Swapped(State state) : value(std::move(state)) {}  // NOLINT(*-explicit-*)
  State value;
};

/// `static constexpr winline::ThreadSafe thread_safe{};` in a game says that all of its hooks may
/// run on several threads at once. No other type says so.
struct ThreadSafe {};

/// What a game's `view(state)` returns: all that the side to move knows, as anything that can be a
/// key. Several arguments make a tuple. No other type switches that hook on.
template <class T>
struct Seen {
  template <class... Part>
    requires std::constructible_from<T, Part...>
  constexpr Seen(Part... parts) : value(std::move(parts)...) {}  // NOLINT(*-explicit-*)
  T value;
};
template <class T>
Seen(T) -> Seen<T>;
template <class A, class B, class... More>
Seen(A, B, More...) -> Seen<std::tuple<A, B, More...>>;

namespace detail {

/// The braces keep a template named `view` from being compiled for a state, which might fail.
template <class G>
concept HasView = requires(G& game, const State<G>& state) {
  requires is_a<std::remove_cvref_t<decltype(game.view({state}))>, Seen>;
};

template <class G>
concept IsThreadSafe = requires {
  requires !std::is_member_pointer_v<decltype(&G::thread_safe)>;
  requires std::same_as<std::remove_cv_t<decltype(G::thread_safe)>, ThreadSafe>;
};

template <class G>
concept HasPassing = requires(const G& game, const State<G>& state) {
  { game.passing(state) } -> std::same_as<Passing>;
};

template <class G>
concept HasMinExpectedCost = requires(const G& game, const State<G>& state) {
  { game.min_expected_cost(state) } -> std::same_as<AtLeast>;
};

template <class G>
concept HasSidesAlike = requires(const G& game, const State<G>& state) {
  { game.sides_swapped(state) } -> std::same_as<Swapped<State<G>>>;
};

template <class G>
concept HasCommonKnowledge = requires(const G& game, const State<G>& state) {
  { game.common_knowledge(state) } -> Flag;
};

template <class G>
constexpr bool require_no_view() {
  static_assert(!HasView<G>,
                "winline: this search would let both sides see everything, but the game has a "
                "view(): use equilibrium");
  return true;
}

/// A game in which nothing is hidden.
template <class G>
concept InPlainSight = Game<G> && require_no_view<G>();
/// A game that says when it is won.
template <class G>
concept Winnable = InPlainSight<G> && require_won<G>();
/// A winnable game for one player, without chance.
template <class G>
concept Puzzle = Winnable<G> && require_solitaire<G>();
/// A game whose moves have integer gains.
template <class G>
concept Scored = InPlainSight<G> && require_gain<G>();

}  // namespace detail
}  // namespace winline
