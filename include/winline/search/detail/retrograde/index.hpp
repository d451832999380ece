#pragma once

// A game's positions by number, as `key_count` and `state_at` describe them, and the ways back.

#include <cstdint>
#include <optional>
#include <string>

#include <winline/detail/keys/hash.hpp>
#include <winline/game.hpp>
#include <winline/undo.hpp>

namespace winline::detail {

template <class G>
concept HasIndex = HasKeyCount<G> && !HasResources<G> && HasStateAt<G>;

template <class G>
constexpr bool require_index() {
  // clang-format off
  static_assert(!HasChance<G>, "winline: outcome_table has no meaning for a game with chance_turn(): use win_chance, or find_win for a certain win");
  static_assert(!HasResources<G>, "winline: outcome_table needs a key() that holds the whole state: move what resources() returns into it");
  static_assert(HasKeyCount<G>, "winline: outcome_table needs `int key_count() const` in the game, and an integer key below it; who_wins needs no index");
  static_assert(!HasKeyCount<G> || HasResources<G> || HasIndex<G>, "winline: outcome_table needs `std::optional<State> state_at(std::int64_t index) const` in the game");
  // clang-format on
  return true;
}

/// A winnable game without chance, whose positions are numbered.
template <class G>
concept Indexed = Winnable<G> && require_index<G>();

template <class G>
std::uint64_t index_size(const G& game) {
  return detail::declared_last_key(game) + 1;
}

[[noreturn, gnu::noinline]] inline void refuse_index(std::uint64_t index, std::uint64_t key) {
  throw RulesError("state_at(" + std::to_string(index) + ") gives a state whose key is " +
                   std::to_string(key) + ": it must be empty unless the two are equal");
}

[[noreturn, gnu::noinline]] inline void refuse_gap(std::uint64_t key) {
  throw RulesError("state_at(" + std::to_string(key) + ") is empty, but a position has that key");
}

/// The position with this index, if there is one.
template <class G>
std::optional<State<G>> position_at(const G& game, std::uint64_t index) {
  std::optional<State<G>> state = game.state_at(std::int64_t(index));
  if (state && identity_of(game, *state) != index) refuse_index(index, identity_of(game, *state));
  return state;
}

/// At most `most` indices: all of them, or else a sample from all over.
struct Spread {
  Spread(std::uint64_t indices, std::uint64_t most)
      : size(indices), count(indices < most ? indices : most) {}
  std::uint64_t operator[](std::uint64_t i) const { return count == size ? i : hash_of(i) % size; }

  std::uint64_t size;
  std::uint64_t count;
};

/// `Undo::by_moves` promises nothing of a lost state, so it serves only a game that has none.
template <class G>
concept UndoesByMoves = HasUndo<G> && G::undo == Undo::by_moves && Solitaire<G> && !HasLost<G>;

template <class G>
concept CanGoBack = ListsMovesBack<G> || UndoesByMoves<G>;

/// The game with each move turned round.
template <CanGoBack G>
struct Reversed {
  using State = typename G::State;
  using Move = typename G::Move;
  const G* game;

  void moves(const State& state, auto&& play) const {
    if constexpr (ListsMovesBack<G>) {
      game->moves_back(state, play);
    } else {
      game->moves(state, play);
    }
  }
};

}  // namespace winline::detail
