#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>

#include <winline/detail/tables/stack_store.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/depth/alpha_beta.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// Halves the interval that holds the score. Against an infinite end it takes doubling steps.
template <class G>
void narrow_down(AlphaBeta<G>& search, const State<G>& start, ScoreResult<G>& result) {
  std::int64_t& low = result.score;
  std::int64_t& high = result.bound;
  for (std::int64_t step = 1; low < high; step = step < infinity / 4 ? 2 * step : step) {
    std::int64_t target = 0;
    if (is_finite(low) && is_finite(high)) {
      // Extreme targets are settled quickly, so try those before the ones near 0.
      const std::int64_t middle = std::midpoint(low, high);
      target = 1 + (middle <= 0 ? std::min<std::int64_t>(middle, low / 2)
                                : std::max<std::int64_t>(middle, high / 2));
    } else if (is_finite(low) || is_finite(high)) {
      target = is_finite(low) ? bound_plus(step, low) : bound_plus(1 - step, high);
    }
    const std::int64_t bound = search.test(start, target);
    (bound >= target ? low : high) = bound;
  }
}

/// Each side takes its first move that keeps the score.
template <class G>
void play_out(const G& game, AlphaBeta<G>& search, const State<G>& start, Budget& budget,
              ScoreResult<G>& result) {
  StackStore<Identity<G>> path(budget.meter());
  Line<G> line;
  Line<G> options;
  for (std::int64_t left = result.score; !is_over(game, detail::end_of(start, line));) {
    const State<G>& state = detail::end_of(start, line);
    const Identity<G> key = identity_of(game, state);
    if (!path.push(key, hash_of(key))) throw BeyondAlphaBeta{};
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
      if (turn_of(game, state) == Turn::player) return search.test(step.state, target) >= target;
      return search.test(step.state, bound_plus(1, target)) <= target;
    });
    left = left_after(*best);
    line.push_back(*best);
  }
  result.line = std::move(line);
}

}  // namespace winline::detail
