#pragma once

#include <chrono>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

#include <winline/detail/platform/floating_point.hpp>
#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/choose/move_search.hpp>

namespace winline {
namespace detail {

/// The bundler takes this error as its cue to keep the options.
template <class G>
constexpr bool require_options() {
  static_assert(has_options || sizeof(G) == 0,
                "winline: choose_move needs its limits, so do not define WINLINE_NO_OPTIONS");
  return true;
}

template <class G>
concept Choosable = InPlainSight<G> && require_copyable<G>() && require_options<G>();

/// A bound as users know it: in doubles, an infinity if there is none.
template <class Score>
Score public_bound(Score bound) {
  if constexpr (std::floating_point<Score>) {
    if (std::abs(bound) == no_bound<Score>()) return bound * real_infinity();
  }
  return bound;
}

/// The options, with a time limit if nothing else would end the search.
template <class Limits>
Limits with_an_end(Limits limits) {
  const bool is_timed = limits.max_time.count() < static_cast<double>(infinity);
  if (!is_timed && limits.max_states == infinity && limits.stop == nullptr)
    limits.max_time = std::chrono::seconds(1);
  return limits;
}

}  // namespace detail

/// The line is the one move to play, also after a limit. It is empty only if no side has a move.
///
/// Scores are the player's, whoever is to move: the expected sum of the gains still to come or,
/// without `gain`, of 1 for a win and -1 for a loss. Only a game without `gain` and
/// chance has a verdict, which is `win` if the player can force one.
template <Game G>
struct ChoiceResult : std::conditional_t<detail::IsWinOrLose<G>, Result<G>, BasicResult<G>> {
  /// `std::int64_t`, or `double` in a game with chance or with gains that are not integers.
  using Score = detail::ScoreOf<G>;

  double estimate = 0;  ///< only an opinion, unless `is_proved()`
  Score lower = detail::public_bound(-detail::no_bound<Score>());  ///< proven, also after a limit
  Score upper = detail::public_bound(detail::no_bound<Score>());   ///< likewise

  /// Whether the estimate is the true score, and the move a best one.
  bool is_proved() const { return this->finished(); }

  friend void winline_print(const ChoiceResult& result, auto& out) {
    if (result.is_proved()) {
      out << ", score " << result.estimate;
    } else {
      out << ", estimate " << result.estimate;
      out.totals("score", result.stats.lower, result.stats.upper);
    }
  }
};

/// `choose_move` for the moves of a whole game: it keeps what it has learnt. The limits on states
/// and time apply to each move.
template <detail::Choosable G>
class ChoiceSolver {
 public:
  explicit ChoiceSolver(G game)
      : memory_(std::make_unique<detail::ChoiceMemory<G>>(std::move(game))) {}

  ChoiceResult<G> solve(const typename G::State& start, const Options& options = {},
                        std::uint64_t seed = 0) {
    const Options limits = detail::with_an_end(options);
    detail::Budget budget(limits, memory_->exact.meter());
    if (std::exchange(is_new_, false)) detail::check_equality(memory_->game, start, budget);
    detail::MoveSearch<G> search(*memory_, start, budget, seed);
    ChoiceResult<G> result;
    budget.run(result, [&] { search.think(); });
    if (!result.is_proved()) budget.run(result, [&] { search.wind_up(); });
    detail::Decision<G> best = search.conclusion();
    if (best.step) result.line.push_back(*std::move(best.step));
    result.estimate = best.score;
    result.lower = detail::public_bound(best.proved.low);
    result.upper = detail::public_bound(best.proved.high);
    detail::show_in(result.stats, best.proved);
    result.stats.states = search.new_states();
    if constexpr (detail::IsWinOrLose<G>) detail::conclude(result, result.lower > 0);
    return result;
  }

 private:
  std::unique_ptr<detail::ChoiceMemory<G>> memory_;
  bool is_new_ = true;
};

/// What should I play here? The best move that the limits allow, for whichever side is to move.
/// With `estimate`, or gains along the way, it deepens step by step, and otherwise it samples
/// playouts. Without `max_states`, `max_time` or `stop` it thinks for at most a second.
template <detail::Choosable G>
ChoiceResult<G> choose_move(const G& game, const typename G::State& start,
                            const Options& options = {}, std::uint64_t seed = 0) {
  return ChoiceSolver<G>(game).solve(start, options, seed);
}

}  // namespace winline
