#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <winline/detail/numbers.hpp>
#include <winline/game.hpp>

namespace winline {

/// No limit in an option, no bound in a result.
using detail::infinity;

enum class Verdict { win, no_win, unknown };

/// What stopped a search before it had its answer.
enum class Limit {
  none,
  states,
  memory,
  time,
  stop,
  precision  ///< doubles could not reach the tolerance
};

struct Stats {
  std::int64_t states = 0;    ///< distinct states stored
  std::int64_t expanded = 0;  ///< how often the search listed a state's moves
  std::int64_t depth = 0;     ///< the most moves from the start that it looked
  std::int64_t memory = 0;    ///< its peak, in bytes
  double seconds = 0;
  std::int64_t threads = 1;  ///< how many took part
  /// What `minimax` or `choose_move` has proved so far of the score, or `prove_win` of the moves
  /// that a win takes.
  std::int64_t lower = -infinity;
  std::int64_t upper = infinity;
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

/// How a search ended. One that was given no limit finishes, or throws `LimitError`.
struct SearchStatus {
  Limit limit = Limit::none;
#ifndef WINLINE_NO_OPTIONS
  Stats stats;
#endif

  bool finished() const { return limit == Limit::none; }
};

/// What every search of a game returns or extends.
///
/// Each kind of result has a `winline_print`, which tells a printer what it adds.
template <Game G>
struct BasicResult : SearchStatus {
  Line<G> line;

  friend void winline_print(const BasicResult& /*result*/, auto& /*out*/) {}
};

/// For a question about winning. The verdict is `unknown` exactly if the search has not finished.
template <Game G>
struct Result : BasicResult<G> {
  Verdict verdict = Verdict::unknown;
};

template <Game G>
struct CostResult : Result<G> {
  std::int64_t cost = infinity;  ///< of `line`, if that wins
  std::int64_t bound = 0;        ///< proven: no win costs less

  /// Whether `line` wins, and no win costs less. The verdict does not say: `guided_win` may finish
  /// with a dearer win, and a limit may come just as the cheapest is proved.
  bool is_optimal() const { return cost != infinity && cost <= bound; }

  friend void winline_print(const CostResult& result, auto& out) {
    if (!result.finished()) return out.totals("cost", result.bound, result.cost);
    if (result.cost != infinity) out.total("cost", result.cost);
  }
};

namespace detail {
template <class G>
struct NoCost {
  static_assert(!HasCost<G>,
                "winline: this search counts moves and ignores cost(): read `length`, or ask "
                "cheapest_win");
  static constexpr std::int64_t value = infinity;
};
}  // namespace detail

/// For a search that counts moves, in a game where they have a `cost` of their own.
template <Game G>
struct LengthResult : Result<G> {
  std::int64_t length = infinity;  ///< of `line`, if that wins
  std::int64_t bound = 0;          ///< proven: no win is shorter

  /// Reading this is a compile error that says why.
  static inline const std::int64_t cost = detail::NoCost<G>::value;

  friend void winline_print(const LengthResult& result, auto& out) {
    if (!result.finished()) return out.totals("length", result.bound, result.length);
    if (result.length != infinity) out.total("length", result.length);
  }
};

/// What the searches for the fewest moves return. Without the hook `cost`, each move costs 1.
template <Game G>
using ShortestResult = std::conditional_t<detail::HasCost<G>, LengthResult<G>, CostResult<G>>;

template <Game G>
struct ScoreResult : BasicResult<G> {
  std::int64_t score = -infinity;  ///< proven: the player can be sure of this much
  std::int64_t bound = infinity;   ///< proven: the player cannot be sure of more

  friend void winline_print(const ScoreResult& result, auto& out) {
    if (!result.finished()) return out.totals("score", result.score, result.bound);
    out.total("score", result.score);
  }
};

namespace detail {

inline std::string limit_text(Limit limit) {
  return std::array{"no limit",   "state limit",  "memory limit",
                    "time limit", "stop request", "precision limit"}[std::size_t(limit)];
}

}  // namespace detail

/// What `or_throw` throws, and a search without limits that cannot finish.
class LimitError : public std::runtime_error {
 public:
  [[gnu::cold]] explicit LimitError(Limit reached)
      : std::runtime_error("winline: a " + detail::limit_text(reached) + " came before the answer"),
        limit(reached) {}

  Limit limit;
};

/// The result, if its search has finished.
template <class AnyResult>
  requires std::same_as<decltype(AnyResult::limit), Limit>
AnyResult or_throw(AnyResult result) {
  if (result.limit != Limit::none) throw LimitError(result.limit);
  return result;
}

namespace detail {

template <class G>
using StepOf = Step<State<G>, Move<G>>;

template <class G>
void conclude(Result<G>& result, bool win) {
  if (result.finished()) result.verdict = win ? Verdict::win : Verdict::no_win;
}

/// For a result whose `cost` is a number of moves.
template <class G>
ShortestResult<G> in_moves(CostResult<G> result) {
  if constexpr (HasCost<G>) {
    return {std::move(static_cast<Result<G>&>(result)), result.cost, result.bound};
  } else {
    return result;
  }
}

}  // namespace detail
}  // namespace winline
