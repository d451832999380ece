#pragma once

#include <cstdint>
#include <vector>

#include <winline/detail/numbers.hpp>
#include <winline/game.hpp>

namespace winline {

/// No limit in an option, no bound in a result.
using detail::infinity;

enum class Verdict { win, no_win, unknown };

/// What stopped a search before it had its answer.
enum class Limit { none, states, memory, time, stop };

struct Stats {
  std::int64_t states = 0;    ///< distinct states stored
  std::int64_t expanded = 0;  ///< how often the search listed a state's moves
  std::int64_t depth = 0;     ///< the most moves from the start that it looked
  std::int64_t memory = 0;    ///< its peak, in bytes
  double seconds = 0;
};

template <class State, class Move>
struct Step {
  Move move;
  State state;  ///< after the move
};

/// It asks less than `Game`, so that a game can name its own lines.
template <class G>
  requires requires {
    typename G::State;
    typename G::Move;
  }
using Line = std::vector<Step<typename G::State, typename G::Move>>;

/// What every search returns or extends. The verdict is `unknown` exactly when `limit` is not
/// `none`.
template <Game G>
struct Result {
  Verdict verdict = Verdict::unknown;
  Limit limit = Limit::none;
  Line<G> line;
  Stats stats;
};

template <Game G>
struct CostResult : Result<G> {
  std::int64_t cost = infinity;  ///< of `line`, if that wins
  std::int64_t bound = 0;        ///< proven: no win costs less
};

template <Game G>
struct ScoreResult : Result<G> {
  std::int64_t score = -infinity;  ///< proven: the player can be sure of this much
  std::int64_t bound = infinity;   ///< proven: the player cannot be sure of more
};

namespace detail {

template <class G>
using StepOf = Step<State<G>, Move<G>>;

template <class G>
void conclude(Result<G>& result, bool win) {
  if (result.limit == Limit::none) result.verdict = win ? Verdict::win : Verdict::no_win;
}

}  // namespace detail
}  // namespace winline
