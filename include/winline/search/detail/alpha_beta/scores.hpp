#pragma once

// From tests with a null window to a score and its line.

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>

#include <winline/detail/tables/stack_store.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/alpha_beta/aims.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// Halves the interval that holds the score. Against an infinite end it takes doubling steps.
/// `test(state, target)` returns a bound, and `show(interval)` is told of each step.
template <class G, class Tester, class Show>
std::int64_t narrow_down(const State<G>& start, Interval known, Tester& test, Show show) {
  auto [low, high] = known;
  for (std::int64_t step = 1; low < high; step = step < infinity / 4 ? 2 * step : step) {
    show(Interval{low, high});
    std::int64_t target = 0;
    if (is_finite(low) && is_finite(high)) {
      // Extreme targets are settled quickly, so try those before the ones near 0.
      const std::int64_t middle = std::midpoint(low, high);
      target = 1 + (middle <= 0 ? std::min<std::int64_t>(middle, low / 2)
                                : std::max<std::int64_t>(middle, high / 2));
    } else if (is_finite(low) || is_finite(high)) {
      target = is_finite(low) ? bound_plus(step, low) : bound_plus(1 - step, high);
    }
    const std::int64_t bound = test(start, target);
    (bound >= target ? low : high) = bound;
  }
  if (!is_finite(low)) give_up_alpha_beta();  // only endless play scores that
  show(Interval{low, low});
  return low;
}

/// The first move that keeps the `score` of a state where play is not over, if it has moves. The
/// score becomes that after the move.
template <class Aim, class G, class Tester>
std::optional<StepOf<G>> first_best_step(const G& game, const State<G>& state, std::int64_t& score,
                                         Tester& test, const Budget& budget) {
  Line<G> options;
  budget.list_moves(game, state, [&](const Move<G>& move, const State<G>& next) {
    options.push_back({move, next});
  });
  if (options.empty()) return std::nullopt;
  const auto score_after = [&](const StepOf<G>& step) {
    return bound_plus(-Aim::gain(game, state, step.move, step.state), score);
  };
  // If no other move keeps the score, the last one must.
  const auto best = std::find_if(options.begin(), options.end() - 1, [&](const StepOf<G>& step) {
    const std::int64_t target = score_after(step);
    if (turn_of(game, state) == Turn::player) return test(step.state, target) >= target;
    return test(step.state, bound_plus(1, target)) <= target;
  });
  score = score_after(*best);
  return std::move(*best);
}

/// Follows `next_step(state)` until that gives none, or play is over. It gives up on a cycle.
template <class G, class NextStep>
Line<G> play_out(const G& game, const State<G>& start, Budget& budget, NextStep next_step) {
  Meter unlimited;  // as for the line
  StackStore<Identity<G>> path(unlimited);
  Line<G> line;
  while (!is_over(game, detail::end_of(start, line))) {
    const Identity<G> key = identity_of(game, detail::end_of(start, line));
    if (!path.push(key, hash_of(key))) give_up_alpha_beta();
    budget.check_line(line.size());
    std::optional<StepOf<G>> step = next_step(detail::end_of(start, line));
    if (!step) break;
    line.push_back(*std::move(step));
  }
  return line;
}

}  // namespace winline::detail
