#pragma once

// Each hook, with its default for a game that lacks it. They are objects, so
// that a user's function of the same name cannot be found in their place.

#include <cstdint>
#include <string>

#include <winline/detail/numbers.hpp>
#include <winline/detail/platform/floating_point.hpp>
#include <winline/detail/rules/hooks.hpp>
#include <winline/rules_error.hpp>

namespace winline::detail {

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

[[noreturn, gnu::noinline]] inline void refuse_cost(std::int64_t cost) {
  throw RulesError("cost() must not be negative, but gave " + std::to_string(cost));
}

inline constexpr auto cost_of = []<class G>(const G& game, const State<G>& from,
                                            const Move<G>& move,
                                            const State<G>& to) -> std::int64_t {
  static_assert(!HasRealCost<G>,
                "winline: only expected_cost takes a cost() that is a real number: declare `int "
                "cost(const State& from, Move, const State& to) const`");
  if constexpr (HasCost<G>) {
    const std::int64_t cost = saturated(game.cost(from, move, to));
    if (cost < 0) refuse_cost(cost);
    return cost;
  }
  return 1;
};

/// For what takes a real cost as well.
inline constexpr auto any_cost_of = []<class G>(const G& game, const State<G>& from,
                                                const Move<G>& move, const State<G>& to) {
  if constexpr (HasRealCost<G>) {
    const auto cost = game.cost(from, move, to);
    if (!is_real(double(cost)) || cost < 0)
      throw RulesError("cost() must be finite, and not negative");
    return cost;
  } else {
    return cost_of(game, from, move, to);
  }
};

/// Like `gain_of`, this leaves out a real number.
inline constexpr auto whole_cost_of = []<class G>(const G& game,
                                                  const auto&... play) -> std::int64_t {
  if constexpr (HasRealCost<G>) {
    return 0;
  } else {
    return cost_of(game, play...);
  }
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

}  // namespace winline::detail
