#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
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

/// What every search returns or extends. The verdict is `unknown` exactly when `limit` is not
/// `none`.
///
/// Each kind of result has a `winline_print`, which tells a printer what it adds to the verdict.
template <Game G>
struct Result {
  Verdict verdict = Verdict::unknown;
  Limit limit = Limit::none;
  Line<G> line;
  Stats stats;

  friend void winline_print(const Result& /*result*/, auto& /*out*/) {}
};

template <Game G>
struct CostResult : Result<G> {
  std::int64_t cost = infinity;  ///< of `line`, if that wins
  std::int64_t bound = 0;        ///< proven: no win costs less

  /// Whether `line` wins, and no win costs less. The verdict does not say: `guided_win` may finish
  /// with a dearer win, and a limit may come just as the cheapest is proved.
  bool is_optimal() const { return cost != infinity && cost <= bound; }

  friend void winline_print(const CostResult& result, auto& out) {
    if (result.limit != Limit::none) return out.totals("cost", result.bound, result.cost);
    if (result.cost != infinity) out.total("cost", result.cost);
  }
};

template <Game G>
struct ScoreResult : Result<G> {
  std::int64_t score = -infinity;  ///< proven: the player can be sure of this much
  std::int64_t bound = infinity;   ///< proven: the player cannot be sure of more

  friend void winline_print(const ScoreResult& result, auto& out) {
    if (result.limit != Limit::none) return out.totals("score", result.score, result.bound);
    out.total("score", result.score);
  }
};

namespace detail {

inline std::string limit_text(Limit limit) {
  return std::array{"no limit", "state limit", "memory limit", "time limit",
                    "stop request"}[std::size_t(limit)];
}

}  // namespace detail

/// What `or_throw` throws.
class LimitError : public std::runtime_error {
 public:
  [[gnu::cold]] explicit LimitError(Limit reached)
      : std::runtime_error("winline: a " + detail::limit_text(reached) + " came before the answer"),
        limit(reached) {}

  Limit limit;
};

/// The result, if its search has finished. Use it wherever an answer is read without a look at
/// `limit`: even with no limit set, memory can run out.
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
  if (result.limit == Limit::none) result.verdict = win ? Verdict::win : Verdict::no_win;
}

}  // namespace detail
}  // namespace winline
