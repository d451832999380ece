#pragma once

// How the searches for two read a game: as gains, and bounds on what is still to come.

#include <cstdint>
#include <optional>

#include <winline/game.hpp>
#include <winline/search/detail/alpha_beta/interval.hpp>

namespace winline::detail {

/// Alpha-beta search cannot answer. Either a state came up twice on one line, where its bounds
/// would depend on the way to it, or a bound left the range of scores, which the truth need not.
struct BeyondAlphaBeta {};

[[noreturn, gnu::noinline]] inline void give_up_alpha_beta() { throw BeyondAlphaBeta{}; }

inline std::int64_t bound_plus(std::int64_t step, std::int64_t total) {
  if (!is_finite(total)) return total;
  if (step > 0 ? total >= infinity - step : total <= -infinity - step) give_up_alpha_beta();
  return step + total;
}

/// Is a state worth at least `target`?
template <class G>
struct Test {
  State<G> state;
  std::int64_t target;
};

/// The answer to a test, once it is known. One of `target` or more says yes, and is a lower bound
/// on the state's worth. Any other is an upper bound.
using Bound = std::optional<std::int64_t>;

enum class Cycles : std::uint8_t { end_the_search, fail, are_ignored };

/// The game's own score.
template <class G>
struct ForScore {
  using Game = G;
  static constexpr bool is_auxiliary = false;

  static std::int64_t without_moves(const State<G>& /*state*/) { return 0; }
  static Cycles cycles(std::int64_t /*target*/) { return Cycles::end_the_search; }
  static std::int64_t gain(const G& game, const State<G>& from, const Move<G>& move,
                           const State<G>& to) {
    return gain_of(game, from, move, to);
  }
  static Interval bounds(const G& game, const State<G>& state) {
    if (is_over(game, state)) return {0, 0};
    return {min_gain_of(game, state), max_gain_of(game, state)};
  }
};

/// Each move costs 1, and all but a win is worth minus infinity. So a lower bound tells how long a
/// win takes at most, and an upper bound how long at least.
template <class G>
struct ForWin {
  using Game = G;
  static constexpr bool is_auxiliary = false;
  /// The target that a win of any length meets.
  static constexpr std::int64_t any_win = -infinity / 4;

  static std::int64_t without_moves(const State<G>& /*state*/) { return -infinity; }
  /// A test for a win within some moves ends by itself.
  static Cycles cycles(std::int64_t target) {
    return target < any_win / 2 ? Cycles::fail : Cycles::are_ignored;
  }
  static std::int64_t gain(const G& /*game*/, const State<G>& /*from*/, const Move<G>& /*move*/,
                           const State<G>& /*to*/) {
    return -1;
  }
  static Interval bounds(const G& game, const State<G>& state) {
    if (is_won(game, state)) return {0, 0};
    return {-infinity, cannot_win(game, state) ? -infinity : -1};
  }
};

/// What the rules and a table say of a state, without a search.
template <class Aim, class G, class Table>
Interval known_bounds(const G& game, const Table& table, const State<G>& state) {
  Interval bounds = Aim::bounds(game, state);
  if (bounds.is_exact()) return bounds;
  const Identity<G> key = identity_of(game, state);
  bounds.narrow(table.find(key, hash_of(key)).bounds);
  return bounds;
}

}  // namespace winline::detail
