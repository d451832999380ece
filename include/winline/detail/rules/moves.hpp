#pragma once

#include <concepts>
#include <type_traits>

#include <winline/detail/rules/hooks.hpp>
#include <winline/detail/rules/readings.hpp>
#include <winline/rules_error.hpp>

namespace winline::detail {

/// For an outcome of chance.
template <class G>
bool is_possible([[maybe_unused]] const G& game, [[maybe_unused]] const State<G>& from,
                 [[maybe_unused]] const Move<G>& move, [[maybe_unused]] const State<G>& to) {
  if constexpr (HasOdds<G>) {
    using Odds = std::remove_cvref_t<decltype(game.odds(from, move, to))>;
    if constexpr (std::equality_comparable<Odds>) return !(game.odds(from, move, to) == Odds(0));
  }
  return true;
}

[[noreturn, gnu::cold, gnu::noinline]] inline void refuse_empty_chance() {
  throw RulesError(
      "a state has chance_turn(), but no outcome with odds above 0: check its odds, or if play "
      "ends there, say so in won() or lost(), or let chance_turn() be false");
}

/// Calls `play(move, next)` for each move that play can take, which an outcome of odds 0 is not.
template <class G, class Play>
void each_move(const G& game, const State<G>& state, Play& play) {
  if constexpr (HasChance<G>) {
    const bool is_chance = game.chance_turn(state);
    bool any = false;
    const auto if_possible = [&](const Move<G>& move, const State<G>& next) {
      if (is_chance && !detail::is_possible(game, state, move, next)) return;
      any = true;
      play(move, next);
    };
    game.moves(state, if_possible);
    if (is_chance && !any && !is_over(game, state)) refuse_empty_chance();
  } else {
    game.moves(state, play);
  }
}

}  // namespace winline::detail
