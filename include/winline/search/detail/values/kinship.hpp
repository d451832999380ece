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
concept AreKin = ShareRules<A, B> || (std::same_as<State<A>, State<B>> && IsOwnType<State<A>>);

/// Whether the table's best moves must all be moves of G. One of two kindred games may prune them.
template <class G, class Table>
concept HasSameMoves = DeclaresValues<Table> && (std::same_as<G, typename Table::Game> ||
                                                 !ShareRules<G, typename Table::Game>);

template <class Solved, class G>
constexpr bool require_values() {
  using Table = std::remove_reference_t<Solved>;
  if constexpr (DeclaresValues<Table>) {
    static_assert(AreKin<G, typename Table::Game>,
                  "winline: these values are those of another game: solve the game that you pass, "
                  "or derive one of the two from the other");
  }
  static_assert(
      !std::is_void_v<SourceFor<G, Solved>>,
      "winline: this needs a value for each state, which a result with just one line lacks: pass "
      "what explore_distances, level_report, distance_table, who_wins, win_chance, expected_cost "
      "or expected_gain returns, or a solver such as ScoreSolver, WinSolver or MinimaxSolver");
  return true;
}

/// A table or solver that has a value for each state of G.
template <class Solved, class G>
concept HasValues = require_values<Solved, G>();

}  // namespace winline::detail
