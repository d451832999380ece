#pragma once

#include <concepts>
#include <cstdint>
#include <vector>

#include <winline/game.hpp>

namespace winline {

/// Says how a game is played backwards: `static constexpr auto undo = winline::Undo::by_moves;`.
enum class Undo {
  by_moves,      ///< `moves` can take back each move, at the same cost
  by_moves_back  ///< `moves_back(state, play)` calls `play(move, previous)` for each move into it
};

namespace detail {

template <class G>
concept HasOneGoal = requires(const G& game) {
  { game.goal() } -> std::convertible_to<State<G>>;
};

template <class G>
constexpr bool require_undo() {
  // clang-format off
  static_assert(HasUndo<G>, "winline: this search plays backwards: add `static constexpr auto undo = winline::Undo::by_moves;` if each move can be taken back, or else `Undo::by_moves_back` and a member moves_back()");
  static_assert(HasGoal<G>, "winline: this search needs `State goal() const` in the game, or a std::vector of all won states");
  if constexpr (HasUndo<G>) {
    static_assert(G::undo == Undo::by_moves || ListsMovesBack<G>, "winline: Undo::by_moves_back needs `void moves_back(const State&, auto&& play) const`");
  }
  // clang-format on
  return true;
}

/// A game for one that can be played backwards from its goals.
template <class G>
concept Undoable = InPlainSight<G> && require_solitaire<G>() && require_undo<G>();

template <class G>
std::vector<State<G>> goals_of(const G& game) {
  if constexpr (HasOneGoal<G>) {
    return std::vector<State<G>>(1, game.goal());
  } else {
    return game.goal();
  }
}

/// The game in one direction, without the lost states. Both directions have the same keys.
template <class G, bool Back>
struct OneWay {
  using State = typename G::State;
  using Move = typename G::Move;
  const G* game;

  void moves(const State& state, auto&& play) const {
    const auto unless_lost = [&](const Move& move, const State& next) {
      if (!cannot_win(*game, next) || is_won(*game, next)) play(move, next);
    };
    if constexpr (Back && G::undo == Undo::by_moves_back) {
      game->moves_back(state, unless_lost);
    } else {
      game->moves(state, unless_lost);
    }
  }
  std::int64_t cost(const State& from, const Move& move, const State& to) const {
    return Back && G::undo == Undo::by_moves_back ? cost_of(*game, to, move, from)
                                                  : cost_of(*game, from, move, to);
  }
  Identity<G> key(const State& state) const { return identity_of(*game, state); }
};

template <class G>
using Backwards = OneWay<G, true>;

}  // namespace detail

}  // namespace winline
