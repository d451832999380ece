#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/detail/rules/moves.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>

namespace winline {

struct Replay {
  bool legal = true;
  std::int64_t steps = 0;  ///< how many were legal, which is the index of the first that was not
  bool won = false;        ///< whether the line is legal and ends in a won state
  std::int64_t cost = 0;   ///< 0 unless the game's costs are integers
  std::int64_t gain = 0;   ///< 0 unless the game's gains are integers
};

namespace detail {

template <class G>
bool same_state(const G& game, const State<G>& a, const State<G>& b) {
  if constexpr (Plain<State<G>>) {
    return detail::pack(a) == detail::pack(b);
  } else {
    return identity_of(game, a) == identity_of(game, b);
  }
}

template <class Move>
bool same_move(const Move& a, const Move& b) {
  if constexpr ((kind_of<Move> == Kind::record || kind_of<Move> == Kind::listed) &&
                std::equality_comparable<Move>) {
    return a == b;
  } else if constexpr (Plain<Move>) {
    return detail::pack(a) == detail::pack(b);
  } else {
    static_assert(std::equality_comparable<Move>,
                  "winline: to compare moves, give Move an operator== or only plain fields");
    return a == b;
  }
}

}  // namespace detail

/// Checks a line against the rules alone: each step must be a move that `moves` offers, with the
/// very state that it leads to, and play must not have ended before it.
template <Game G>
Replay replay(const G& game, const typename G::State& start, const Line<G>& line) {
  Replay report;
  typename G::State state = start;
  for (const auto& step : line) {
    // Play goes on from the state that the rules gave, as the line's may match it only by key.
    std::optional<typename G::State> reached;
    const auto compare = [&](const typename G::Move& move, const typename G::State& next) {
      if (!reached && detail::same_move(move, step.move) &&
          detail::same_state(game, next, step.state))
        reached = next;
    };
    if (!detail::is_over(game, state)) detail::each_move(game, state, compare);
    report.legal = reached.has_value();
    if (!reached) return report;
    report.cost =
        detail::plus(detail::whole_cost_of(game, state, step.move, *reached), report.cost);
    report.gain = detail::plus(detail::gain_of(game, state, step.move, *reached), report.gain);
    ++report.steps;
    state = *std::move(reached);
  }
  report.won = detail::is_won(game, state);
  return report;
}

/// Checks a lead-in and a loop, which must end in the same state (or key) as the lead-in does.
/// The cost and gain are those of one round of the loop.
template <Game G>
Replay replay(const G& game, const typename G::State& start, const Line<G>& lead_in,
              const Line<G>& loop) {
  const Replay before = replay(game, start, lead_in);
  if (!before.legal) return before;
  const typename G::State& entry = lead_in.empty() ? start : lead_in.back().state;
  Replay round = replay(game, entry, loop);
  round.steps += before.steps;
  round.legal = round.legal && !loop.empty() &&
                detail::identity_of(game, entry) == detail::identity_of(game, loop.back().state);
  return round;
}

}  // namespace winline
