#pragma once

#include <concepts>
#include <utility>

#include <winline/game.hpp>
#include <winline/replay.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline {

/// The game in which the player always makes the move `policy(state)`. `solve` gives the exact
/// value of that policy against the opponent's best, by `win_chance`, `expected_cost` or
/// `expected_gain`.
template <detail::InPlainSight G, std::invocable<const typename G::State&> Policy>
class Following {
 public:
  using State = typename G::State;
  using Move = typename G::Move;
  /// This has every hook, so `solve` goes by those of the game itself.
  using Followed = G;

  Following(G game, Policy policy) : game_(std::move(game)), policy_(std::move(policy)) {}

  void moves(const State& state, auto&& play) const {
    if (detail::turn_of(game_, state) == detail::Turn::player) return follow(state, play);
    const auto forward = [&](const Move& move, const State& next, const auto&... weight) {
      if constexpr (detail::HasOdds<G>) {
        if (chance_turn(state)) return void(play(move, next, game_.odds(state, move, next)));
      }
      play(move, next, weight...);
    };
    detail::each_move(game_, state, forward);
  }

  bool won(const State& state) const { return detail::is_won(game_, state); }
  bool lost(const State& state) const { return detail::is_lost(game_, state); }
  bool hopeless(const State& state) const {
    return !won(state) && detail::cannot_win(game_, state);
  }
  bool chance_turn(const State& state) const {
    return detail::turn_of(game_, state) == detail::Turn::chance;
  }
  bool opponent_turn(const State& state) const {
    return detail::turn_of(game_, state) == detail::Turn::opponent;
  }
  auto cost(const State& from, const Move& move, const State& to) const {
    return detail::any_cost_of(game_, from, move, to);
  }
  auto gain([[maybe_unused]] const State& from, [[maybe_unused]] const Move& move,
            [[maybe_unused]] const State& to) const {
    if constexpr (detail::HasGain<G>) {
      return game_.gain(from, move, to);
    } else {
      return 0;
    }
  }

  /// A policy may tell apart the states that the game's own key merges.
  auto key(const State& state) const {
    if constexpr (detail::Plain<State>) {
      return state;
    } else {
      return detail::identity_of(game_, state);
    }
  }

 private:
  void follow(const State& state, auto& play) const {
    const Line<G> options = detail::options_in(game_, state);
    if (options.empty()) return;
    const Move wanted = policy_(state);
    for (const auto& [move, next] : options) {
      if (detail::same_move(move, wanted)) return void(play(move, next));
    }
    throw RulesError("the policy gave a move that is not legal");
  }

  G game_;
  Policy policy_;
};

}  // namespace winline
