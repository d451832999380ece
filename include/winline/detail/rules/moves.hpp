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

/// The same for one that comes with a weight.
template <class G, class Weight>
bool is_possible(const G& game, const State<G>& from, const Move<G>& /*move*/,
                 const State<G>& /*to*/, const Weight& weight) {
  bool is_sound = game.chance_turn(from);
  if constexpr (std::is_arithmetic_v<Weight>) is_sound = is_sound && weight >= Weight(0);
  if constexpr (std::floating_point<Weight>) is_sound = is_sound && is_real(double(weight));
  if (!is_sound)
    throw RulesError(
        "only a move of chance can have a weight, which must be finite and not negative");
  if constexpr (std::equality_comparable<Weight>) return !(weight == Weight(0));
  return true;
}

/// Passes a move on with its weight, if it has one and `play` takes one.
template <class Play, class Move, class State, class... Weight>
void pass_on(Play& play, const Move& move, const State& next,
             [[maybe_unused]] const Weight&... weight) {
  if constexpr (std::invocable<Play&, const Move&, const State&, const Weight&...>) {
    play(move, next, weight...);
  } else {
    play(move, next);
  }
}

/// Calls `play(move, next)` for each move that play can take, which an outcome of odds 0 is not.
/// Whoever reads the odds must also take `play(move, next, weight)`.
template <class G, class Play>
void each_move(const G& game, const State<G>& state, Play& play) {
  if constexpr (HasChance<G>) {
    const bool is_chance = game.chance_turn(state);
    bool any = false;
    const auto if_possible = [&](const Move<G>& move, const State<G>& next, const auto&... weight) {
      if ((is_chance || sizeof...(weight) > 0) &&
          !detail::is_possible(game, state, move, next, weight...))
        return;
      any = true;
      detail::pass_on(play, move, next, weight...);
    };
    game.moves(state, if_possible);
    if (is_chance && !any && !is_over(game, state)) refuse_empty_chance();
  } else {
    game.moves(state, play);
  }
}

}  // namespace winline::detail
