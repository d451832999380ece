#pragma once

// The laws that can be checked by looking one move ahead.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <tuple>
#include <vector>

#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/chance/expectation.hpp>
#include <winline/search/detail/run/dominance.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

template <class G>
concept HasRealOdds = requires(const G& game, const State<G>& state, const Move<G>& move) {
  static_cast<double>(game.odds(state, move, state));
};

/// What a search sees of a state one move ahead, whatever the moves' names and order.
template <class G>
auto outlook_of(const G& game, const State<G>& state) {
  std::vector<std::tuple<Identity<G>, std::conditional_t<HasRealCost<G>, float, std::int64_t>,
                         std::int64_t, long long>>
      moves;
  std::vector<double> shares;
  if constexpr (HasChance<G> && !HasOdds<G>) shares = detail::chances_in(game, state);
  for (const auto& [move, next] : detail::options_in(game, state)) {
    long long billionths = shares.empty() ? 0 : std::llround(1e9 * shares.at(moves.size()));
    if constexpr (HasRealOdds<G>)
      billionths = std::llround(1e9 * detail::odds_of<double>(game, state, move, next));
    moves.emplace_back(identity_of(game, next), any_cost_of(game, state, move, next),
                       gain_of(game, state, move, next), billionths);
  }
  std::ranges::sort(moves);
  const Turn turn = moves.empty() ? Turn::player : turn_of(game, state);
  return std::tuple(is_won(game, state), is_lost(game, state), turn, moves);
}

/// The game with each side in the other's part, as far as `outlook_of` reads it.
template <class G>
struct Reflected {
  using State = typename G::State;
  using Move = typename G::Move;
  const G* game;

  void moves(const State& state, auto&& play) const { game->moves(state, play); }
  bool won(const State& state) const { return is_lost(*game, state) && !is_won(*game, state); }
  bool lost(const State& state) const { return is_won(*game, state); }
  bool opponent_turn(const State& state) const { return turn_of(*game, state) == Turn::player; }
  bool chance_turn(const State& state) const { return turn_of(*game, state) == Turn::chance; }
  double odds(const State& from, const Move& move, const State& to) const
    requires HasRealOdds<G>
  {
    return double(game->odds(from, move, to));
  }
  Identity<G> key(const State& state) const {
    return identity_of(*game, game->sides_swapped(state));
  }
};

/// Is the twin's future that of the state, with the sides swapped? Costs and gains do not count.
template <HasSidesAlike G>
bool has_like_twin(const G& game, const State<G>& state) {
  const auto chances_of = [](auto outlook) {
    auto& [won, lost, turn, moves] = outlook;
    lost = lost && !won;
    for (auto& move : moves) std::get<1>(move) = std::get<2>(move) = 0;
    std::ranges::sort(moves);
    return outlook;
  };
  const State<G> twin = game.sides_swapped(state);
  return identity_of(game, game.sides_swapped(twin)) == identity_of(game, state) &&
         chances_of(outlook_of(game, twin)) == chances_of(outlook_of(Reflected<G>{&game}, state));
}

template <class G>
bool has_sound_odds([[maybe_unused]] const G& game, [[maybe_unused]] const State<G>& state) {
  if constexpr (HasRealOdds<G>) {
    const Line<G> outcomes = detail::options_in(game, state);
    if (turn_of(game, state) != Turn::chance || outcomes.empty()) return true;
    double least = 1;
    double sum = 0;
    for (const auto& [move, next] : outcomes) {
      const auto odds = detail::odds_of<double>(game, state, move, next);
      least = std::min<double>(least, odds);
      sum += odds;
    }
    return are_sound_odds(least, sum);
  }
  return true;
}

template <HasResources G>
bool dominates(const G& game, const State<G>& rich, const State<G>& poor) {
  return detail::pack(game.key(rich)) == detail::pack(game.key(poor)) &&
         no_worse(game.resources(rich), game.resources(poor));
}

/// Can `rich` do whatever `poor` can, at no higher cost, and stay at least as rich? Where the
/// opponent or chance moves, it is the other way round: they can do no more to `rich`.
template <HasResources G>
bool keeps_up(const G& game, const State<G>& rich, const State<G>& poor) {
  if (is_won(game, rich) || is_won(game, poor)) return is_won(game, rich);
  const Line<G> rich_options = detail::options_in(game, rich);
  const Line<G> poor_options = detail::options_in(game, poor);
  if (poor_options.empty()) return true;
  if (rich_options.empty() || turn_of(game, rich) != turn_of(game, poor)) return false;
  const auto matches = [&](const StepOf<G>& a, const StepOf<G>& b) {
    return detail::dominates(game, a.state, b.state) &&
           any_cost_of(game, rich, a.move, a.state) <= any_cost_of(game, poor, b.move, b.state);
  };
  const bool chooses = turn_of(game, rich) == Turn::player;
  return std::ranges::all_of(chooses ? poor_options : rich_options, [&](const StepOf<G>& given) {
    return std::ranges::any_of(chooses ? rich_options : poor_options, [&](const StepOf<G>& reply) {
      return chooses ? matches(reply, given) : matches(given, reply);
    });
  });
}

}  // namespace winline::detail
