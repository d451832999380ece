#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>

#include <winline/detail/tables/stack_store.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/depth/alpha_beta.hpp>
#include <winline/search/detail/questions/score.hpp>
#include <winline/search/detail/run/retrace.hpp>
#include <winline/search/detail/run/threaded.hpp>

namespace winline::detail {

/// Halves the interval that holds the score. Against an infinite end it takes doubling steps.
template <class G, class Search>
void narrow_down(const G& game, Search& search, const State<G>& start, ScoreResult<G>& result) {
  std::int64_t& low = result.score = is_over(game, start) ? 0 : min_gain_of(game, start);
  std::int64_t& high = result.bound = is_over(game, start) ? 0 : max_gain_of(game, start);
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
  if (!is_finite(low)) throw BeyondAlphaBeta{};  // only endless play scores that
}

/// Each side takes its first move that keeps the score.
template <class G, class Search>
void play_out(const G& game, Search& search, const State<G>& start, Budget& budget,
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

template <class Search, class G>
void ask_alpha_beta(const G& game, Transpositions<Identity<G>>& table, const State<G>& start,
                    bool with_line, Budget& budget, ScoreResult<G>& result) {
  budget.run(result, [&] {
    Search search(game, budget, table);
    detail::narrow_down(game, search, start, result);
    if (with_line) detail::play_out(game, search, start, budget, result);
  });
  conclude(result, true);
}

/// Answers by alpha-beta search, or else by the memo, which shares its meter with the table.
template <bool Reorders, bool Threads, class G>
void ask_minimax(Memo<G, ScoreQuestion<G>>& memo, Transpositions<Identity<G>>& table,
                 const State<G>& start, bool with_line, Budget& budget, ScoreResult<G>& result) {
  if constexpr (Threads) {
    try {
      if (budget.options().threads > 1) {
        return detail::ask_alpha_beta<SharedAlphaBeta<G, Reorders>>(memo.game, table, start,
                                                                    with_line, budget, result);
      }
    } catch (...) {
      // Threads look where one would not. Only one can tell whether a cycle or an error matters.
      table.clear();
      result = {};
    }
  }
  try {
    detail::ask_alpha_beta<AlphaBeta<G, Reorders>>(memo.game, table, start, with_line, budget,
                                                   result);
  } catch (const BeyondAlphaBeta&) {
    table.clear();
    result = {};
    detail::ask_score(memo, start, budget, result);
    if (!with_line) result.line.clear();
  }
}

}  // namespace winline::detail
