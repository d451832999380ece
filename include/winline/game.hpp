#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <tuple>

#include <winline/detail/keys/pack.hpp>
#include <winline/detail/numbers.hpp>
#include <winline/detail/rules/hooks.hpp>

namespace winline {

/// The rules of a game: types `State` and `Move`, and `void moves(const State&, auto&& play)
/// const`, which calls `play(move, next_state)` for each legal move. docs/rules.md lists the other
/// hooks.
///
/// A type that falls short stops the compiler with a sentence that says what to change.
template <class G>
concept Game = detail::check_game<G>();

/// A search found that the rules break a law of one of their hooks.
class RulesError : public std::logic_error {
 public:
  explicit RulesError(const std::string& problem) : std::logic_error("winline: " + problem) {}
};

// Each hook with its default. Searches read the rules only through these and `moves`. They are
// objects, so that a user's function of the same name cannot be found in their place.
namespace detail {

template <class G>
using State = typename G::State;
template <class G>
using Move = typename G::Move;

enum class Turn : std::uint8_t { player, opponent, chance };

inline constexpr auto turn_of = []<class G>([[maybe_unused]] const G& game,
                                            [[maybe_unused]] const State<G>& state) -> Turn {
  if constexpr (HasChance<G>) {
    if (game.chance_turn(state)) return Turn::chance;
  }
  if constexpr (HasOpponent<G>) {
    if (game.opponent_turn(state)) return Turn::opponent;
  }
  return Turn::player;
};

inline constexpr auto is_won = []<class G>(const G& game, const State<G>& state) -> bool {
  if constexpr (HasWon<G>) return game.won(state);
  return false;
};

inline constexpr auto is_lost = []<class G>(const G& game, const State<G>& state) -> bool {
  if constexpr (HasLost<G>) return game.lost(state);
  return false;
};

inline constexpr auto is_over = []<class G>(const G& game, const State<G>& state) -> bool {
  return is_won(game, state) || is_lost(game, state);
};

/// For a state that is not won: is it pointless to look for a win from here?
inline constexpr auto cannot_win = []<class G>(const G& game, const State<G>& state) -> bool {
  if constexpr (HasHopeless<G>) return is_lost(game, state) || game.hopeless(state);
  return is_lost(game, state);
};

inline constexpr auto cost_of = []<class G>(const G& game, const State<G>& from,
                                            const Move<G>& move,
                                            const State<G>& to) -> std::int64_t {
  if constexpr (HasCost<G>) {
    const std::int64_t cost = saturated(game.cost(from, move, to));
    if (cost < 0) throw RulesError("cost() must not be negative, but gave " + std::to_string(cost));
    return cost;
  }
  return 1;
};

inline constexpr auto gain_of = []<class G>(const G& game, const State<G>& from,
                                            const Move<G>& move,
                                            const State<G>& to) -> std::int64_t {
  if constexpr (HasWholeGain<G>) {
    const std::int64_t gain = saturated(game.gain(from, move, to));
    if (!is_finite(gain)) overflow();
    return gain;
  }
  return 0;
};

inline constexpr auto min_cost_of = []<class G>(const G& game,
                                                const State<G>& state) -> std::int64_t {
  if constexpr (HasMinCost<G>) {
    const std::int64_t bound = saturated(game.min_cost(state));
    return bound > 0 ? bound : 0;
  }
  return 0;
};

// A bound near the end of the range says nothing, and sums with it would overflow.
inline constexpr auto max_gain_of = []<class G>(const G& game,
                                                const State<G>& state) -> std::int64_t {
  if constexpr (HasMaxGain<G>) {
    if (const std::int64_t bound = saturated(game.max_gain(state)); bound < infinity / 2)
      return bound;
  }
  return infinity;
};

inline constexpr auto min_gain_of = []<class G>(const G& game,
                                                const State<G>& state) -> std::int64_t {
  if constexpr (HasMinGain<G>) {
    if (const std::int64_t bound = saturated(game.min_gain(state)); bound > -infinity / 2)
      return bound;
  }
  return -infinity;
};

template <class G>
concept DeclaresRange = HasStateBits<G> || HasKeyCount<G>;

/// The largest key that the game's declarations allow.
template <class G>
std::uint64_t declared_last_key([[maybe_unused]] const G& game) {
  std::uint64_t last = UINT64_MAX;
  if constexpr (HasStateBits<G>) last >>= 64 - G::state_bits;
  if constexpr (HasKeyCount<G>) {
    const auto count = game.key_count();
    if (count < 1) throw RulesError("key_count() must be at least 1");
    if (std::uint64_t(count) - 1 < last) last = std::uint64_t(count) - 1;
  }
  return last;
}

template <class Integer>
[[noreturn, gnu::noinline]] void key_out_of_range(Integer key, std::uint64_t last) {
  throw RulesError("state_bits or key_count() allows keys from 0 to " + std::to_string(last) +
                   ", but a state has key " + std::to_string(key));
}

/// What storage keeps of a state: two states are the same exactly when this is.
inline constexpr auto identity_of = []<class G>(const G& game, const State<G>& state) {
  if constexpr (DeclaresRange<G>) {
    const auto key = detail::key_or_state(game, state);
    const std::uint64_t last = detail::declared_last_key(game);
    if (std::uint64_t(key) > last) key_out_of_range(key, last);
    if constexpr (!HasResources<G>) {
      return std::uint64_t(key);
    } else {
      return detail::pack(std::tuple(key, game.resources(state)));
    }
  } else if constexpr (HasResources<G>) {
    return detail::pack(std::make_tuple(game.key(state), game.resources(state)));
  } else {
    return detail::pack(detail::key_or_state(game, state));
  }
};

template <class G>
using Identity = decltype(identity_of(std::declval<const G&>(), std::declval<const State<G>&>()));

template <class G>
constexpr bool require_won() {
  static_assert(HasWon<G>, "winline: this search needs `bool won(const State&) const` in the game");
  return true;
}

template <class G>
constexpr bool require_solitaire() {
  static_assert(Solitaire<G>,
                "winline: this search has no meaning for a game with opponent_turn() or "
                "chance_turn(): use find_win, who_wins, win_chance, best_score or minimax");
  return true;
}

template <class G>
constexpr bool require_gain() {
  static_assert(HasWholeGain<G>,
                "winline: this search needs `int gain(const State& from, Move, const State& to) "
                "const` in the game (any integer type)");
  return true;
}

template <class G>
constexpr bool require_copyable() {
  static_assert(std::copy_constructible<G>,
                "winline: this result keeps a copy of the game, so make the game copyable");
  return true;
}

/// A game that says when it is won.
template <class G>
concept Winnable = Game<G> && require_won<G>();
/// A winnable game for one player, without chance.
template <class G>
concept Puzzle = Winnable<G> && require_solitaire<G>();
/// A game whose moves have integer gains.
template <class G>
concept Scored = Game<G> && require_gain<G>();

}  // namespace detail
}  // namespace winline
