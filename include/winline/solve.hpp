#pragma once

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/replay.hpp>
#include <winline/result.hpp>
#include <winline/search/best_score.hpp>
#include <winline/search/cheapest_win.hpp>
#include <winline/search/equilibrium.hpp>
#include <winline/search/expected_cost.hpp>
#include <winline/search/expected_gain.hpp>
#include <winline/search/minimax.hpp>
#include <winline/search/richest_win.hpp>
#include <winline/search/shortest_win.hpp>
#include <winline/search/who_wins.hpp>
#include <winline/search/win_chance.hpp>

namespace winline {
namespace detail {

/// Chance counts by its odds, unless the game is a `WorstCase`.
template <class G>
concept HasLuck = HasChance<G> && !(HasGain<G> && requires { typename G::ChanceIsAnOpponent; });

/// The game whose hooks pick the search. That is G, unless it is `Following` another.
template <class G>
struct Asked {
  using Rules = G;
};
template <class G>
  requires requires { typename G::Followed; }
struct Asked<G> : Asked<typename G::Followed> {};

template <class G>
constexpr bool require_one_question() {
  // clang-format off
  static_assert(HasView<G> || HasWon<G> || HasGain<G>, "winline: solve() needs a goal: add `bool won(const State&) const` or `int gain(const State& from, Move, const State& to) const` to the game");
  if constexpr (!HasView<G> && HasGain<G> && HasCost<G>) {
    static_assert(!HasLuck<G>, "winline: the game has both cost() and gain(), so solve() cannot tell which you mean: call expected_cost or expected_gain");
    static_assert(!Solitaire<G> || !HasWon<G>, "winline: the game has both cost() and gain(), so solve() cannot tell which you mean: call cheapest_win or richest_win");
  }
  // clang-format on
  return true;
}

template <class G>
concept Solvable = Game<G> && require_one_question<typename Asked<G>::Rules>();

}  // namespace detail

/// Asks the question that the game's hooks call for, and returns that search's own result. It picks
/// the search at compile time, by the first case below that fits.
template <detail::Solvable G>
auto solve(const G& game, const typename G::State& start, const Options& options = {}) {
  using namespace detail;
  using Rules = typename Asked<G>::Rules;
  if constexpr (HasView<G>) {
    return winline::equilibrium(game, start, options);
  } else if constexpr (HasLuck<G> && HasGain<Rules>) {
    return winline::expected_gain(game, start, options);
  } else if constexpr (HasLuck<G> && HasCost<Rules>) {
    return winline::expected_cost(game, start, options);
  } else if constexpr (HasLuck<G>) {
    return winline::win_chance(game, start, options);
  } else if constexpr (!Solitaire<G> && HasGain<G>) {
    return winline::minimax(game, start, options);
  } else if constexpr (!Solitaire<G>) {
    return winline::who_wins(game, start, options);
  } else if constexpr (HasGain<G> && HasWon<G>) {
    return winline::richest_win(game, start, options);
  } else if constexpr (HasGain<G>) {
    return winline::best_score(game, start, options);
  } else if constexpr (HasCost<G> || HasMinCost<G>) {
    return winline::cheapest_win(game, start, options);
  } else {
    return winline::shortest_win(game, start, options);
  }
}

}  // namespace winline
