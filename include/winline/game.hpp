#pragma once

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

/// Asks `best_score` or `minimax` what is sure in a game with chance, whatever its outcomes.
template <Game G>
struct WorstCase : G {
  using ChanceIsAnOpponent = void;
};
template <class G>
WorstCase(G) -> WorstCase<G>;

namespace detail {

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
template <class G>
constexpr bool require_worst_case() {
  static_assert(
      !HasChance<G> || requires { typename G::ChanceIsAnOpponent; },
      "winline: this search would play chance as an opponent: use expected_gain for the mean, or "
      "pass winline::WorstCase{game} for what is sure");
  return true;
}

/// A game whose moves have integer gains.
template <class G>
concept Scored = InPlainSight<G> && require_gain<G>() && require_worst_case<G>();

}  // namespace detail
}  // namespace winline
