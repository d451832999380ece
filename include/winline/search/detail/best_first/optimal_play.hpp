#pragma once

#include <cstdint>

#include <winline/game.hpp>
#include <winline/search/detail/best_first/best_first.hpp>

namespace winline::detail {

/// The game without dominance, which would hide wins that are just as cheap.
template <class G>
struct Measured {
  using State = typename G::State;
  using Move = typename G::Move;
  G game;
  bool by_moves;

  void moves(const State& state, auto&& play) const { game.moves(state, play); }
  bool won(const State& state) const { return game.won(state); }
  bool lost(const State& state) const { return cannot_win(game, state); }
  Identity<G> key(const State& state) const { return identity_of(game, state); }
  std::int64_t cost(const State& from, const Move& move, const State& to) const {
    return by_moves ? 1 : cost_of(game, from, move, to);
  }
  std::int64_t min_cost(const State& state) const {
    return by_moves ? 0 : min_cost_of(game, state);
  }
};

/// The game cut down to the moves that reach a state at its least cost, once `costs` has found all
/// the wins of least cost. Its wins are just those.
template <class G>
struct OptimalPlay {
  using State = typename G::State;
  using Move = typename G::Move;
  const G* game;
  const BestFirst<G>* costs;

  void moves(const State& state, auto&& play) const {
    const std::int64_t spent = costs->cost_to(state);
    const auto play_if_cheapest = [&](const Move& move, const State& next) {
      const std::int64_t total = saturated_plus(spent, cost_of(*game, state, move, next));
      if (total <= costs->best_cost() && total == costs->cost_to(next)) play(move, next);
    };
    game->moves(state, play_if_cheapest);
  }
  bool won(const State& state) const { return game->won(state); }
  bool lost(const State& state) const {
    const std::int64_t least = saturated_plus(costs->cost_to(state), min_cost_of(*game, state));
    return least > costs->best_cost() || cannot_win(*game, state);
  }
  Identity<G> key(const State& state) const { return identity_of(*game, state); }
};

}  // namespace winline::detail
