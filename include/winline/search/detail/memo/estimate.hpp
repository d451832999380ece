#pragma once

// The best so far, after a limit has stopped the memo.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include <winline/game.hpp>
#include <winline/search/detail/memo/lines.hpp>

namespace winline::detail {

/// The value of the start if every unsolved state off the walk's path were worth `guess(state)`.
/// Leaves in `path` the keys of the best line as far as that follows the walk, last first.
template <class G, class Ask>
typename Ask::Value estimate(Memo<G, Ask>& memo, const State<G>& start,
                             Callback<typename Ask::Value, const State<G>&> guess,
                             [[maybe_unused]] Budget& budget,
                             [[maybe_unused]] std::vector<Identity<G>>& path) {
  if (const Found found = memo.find(start); is_solved(found)) return memo.table.value(found);
  typename Ask::Value value = guess(start);
  if constexpr (has_options) {
    const auto& frames = memo.walk.stack.frames;
    Id deeper = no_id;
    const auto is_deeper = [&](Found found) { return deeper != no_id && found.id == deeper; };
    std::size_t depth = frames.size();
    if (depth > 0 && !frames.back().is_listed) --depth;  // its moves may never end
    for (depth = std::min<std::size_t>(depth, budget.affordable_depth()); depth-- > 0;) {
      const State<G>& state = memo.walk.stack.state_of(frames[depth]);
      typename Ask::Tally tally = memo.question.begin(state);
      const auto best = detail::add_successors(memo, state, tally, [&](const State<G>& next) {
        const Found found = memo.find(next);
        if (is_solved(found)) return typename Ask::Value(memo.table.value(found));
        return is_deeper(found) ? value : guess(next);
      });
      const Found chosen = best ? memo.find(best->state) : Found{};
      if (!is_deeper(chosen) || is_solved(chosen)) path.clear();
      if (is_deeper(chosen) || is_solved(chosen))
        path.push_back(identity_of(memo.game, best->state));
      const bool is_sound = !detail::needs_resolving(tally);
      value = is_sound ? memo.question.finish(tally, state) : guess(state);
      deeper = frames[depth].id;
    }
  }
  return value;
}

}  // namespace winline::detail
