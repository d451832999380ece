#pragma once

// From tests with a null window to a score and its line.

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>

#include <winline/detail/tables/stack_store.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/depth/duel.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// Halves the interval that holds the score. Against an infinite end it takes doubling steps.
/// `test(state, target)` returns a bound, and `show(interval)` is told of each step.
template <class G, class Tester, class Show>
std::int64_t narrow_down(const G& game, const State<G>& start, Tester& test, Show show) {
  auto [low, high] = ForScore<G>::bounds(game, start);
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

/// Each side takes its first move that keeps the score.
template <class G, class Tester>
Line<G> play_out(const G& game, const State<G>& start, std::int64_t score, Tester& test,
                 Budget& budget) {
  StackStore<Identity<G>> path(budget.meter());
  Line<G> line;
  Line<G> options;
  for (std::int64_t left = score; !is_over(game, detail::end_of(start, line));) {
    const State<G>& state = detail::end_of(start, line);
    const Identity<G> key = identity_of(game, state);
    if (!path.push(key, hash_of(key))) give_up_alpha_beta();
    options.clear();
    budget.check_line(line.size());
    budget.list_moves(game, state, [&](const Move<G>& move, const State<G>& next) {
      options.push_back({move, next});
    });
    if (options.empty()) break;
    const auto left_after = [&](const StepOf<G>& step) {
      return bound_plus(-gain_of(game, state, step.move, step.state), left);
    };
    // If no other move keeps the score, the last one must.
    const auto best = std::find_if(options.begin(), options.end() - 1, [&](const StepOf<G>& step) {
      const std::int64_t target = left_after(step);
      if (turn_of(game, state) == Turn::player) return test(step.state, target) >= target;
      return test(step.state, bound_plus(1, target)) <= target;
    });
    left = left_after(*best);
    line.push_back(*best);
  }
  return line;
}

}  // namespace winline::detail
