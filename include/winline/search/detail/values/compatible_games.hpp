#pragma once

// Whether values that were found for one game can be those of another. A game is often solved with
// a pruning and shown with a picture, so the two types need not be the same.

#include <concepts>
#include <type_traits>

#include <winline/game.hpp>
#include <winline/search/detail/values/sources.hpp>

namespace winline::detail {

template <class G>
using PlayPointer = void (*)(const Move<G>&, const State<G>&);

/// Both have this member from one base.
template <class A, class B>
concept ShareABase =
    requires { requires& A::won == &B::won; } || requires { requires& A::gain == &B::gain; } ||
    requires { requires& A::template moves<PlayPointer<A>> == &B::template moves<PlayPointer<A>>; };

template <class Outer, class Inner>
concept Wraps =
    requires(Inner& inner) { Outer{inner}; } || requires(Inner& inner) { Outer{&inner}; };

template <class A, class B>
concept ShareRules = std::is_base_of_v<A, B> || std::is_base_of_v<B, A> || ShareABase<A, B> ||
                     Wraps<A, B> || Wraps<B, A>;

/// Unlike an `int` or a `std::array`, a type that the user has declared says whose state it is.
template <class T>
concept IsOwnType = std::is_enum_v<T> || kind_of<T> == Kind::record || kind_of<T> == Kind::listed ||
                    kind_of<T> == Kind::other;

template <class A, class B>
concept CompatibleGames =
    ShareRules<A, B> || (std::same_as<State<A>, State<B>> && IsOwnType<State<A>>);

template <class Solved, class G>
constexpr bool require_values() {
  using Table = std::remove_reference_t<Solved>;
  if constexpr (HasView<G>) {
    static_assert(!HasView<G>,
                  "winline: a value for each state would give away what the game's view() hides: "
                  "use live_page, or pass what equilibrium returns to strategy_table, or to "
                  "write_csv(to, result) or write_json(to, result)");
  } else if constexpr (Valued<Table>) {
    static_assert(CompatibleGames<G, typename Table::Game>,
                  "winline: these values are those of another game: solve the game that you pass, "
                  "or derive one of the two from the other");
  } else if constexpr (requires(Table& result) { result.finished(); }) {
    static_assert(
        Valued<Table>,
        "winline: this needs a value for each state, which a result with just one line lacks: pass "
        "what explore_distances, level_report, distance_table, who_wins, win_chance, expected_cost "
        "or expected_gain returns, or a solver such as ScoreSolver, WinSolver or MinimaxSolver");
  } else {
    static_assert(Valued<Table>,
                  "winline: this needs a value for each state: give your own table `using Game = "
                  "YourGame;`, `using Scale = winline::DistanceScale;` or another scale, "
                  "`std::optional<Scale::Value> value(State) const` and "
                  "`std::optional<winline::Step<State, Move>> best_move(State) const`");
  }
  return true;
}

/// A table or solver that has a value for each state of G.
template <class Solved, class G>
concept HasValues = require_values<Solved, G>();

}  // namespace winline::detail
