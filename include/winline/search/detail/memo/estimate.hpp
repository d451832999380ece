#pragma once

#include <cstddef>
#include <vector>

#include <winline/game.hpp>
#include <winline/search/detail/memo/memo.hpp>

namespace winline::detail {

#ifndef WINLINE_SUBMISSION
/// Adds the successors of a folded frame, those before the one that it kept or those after.
template <class G, class Ask>
void add_folded(Memo<G, Ask>& memo, std::size_t depth, bool before, typename Ask::Tally& tally,
                const typename Ask::Value& unknown) {
  if constexpr (Memo<G, Ask>::can_fold) {
    if (!memo.folds.covers(depth) || memo.frames[depth].decided) return;
    const auto [first, count, current] = memo.folds.at(depth);
    for (Id i = before ? 0 : current + 1; i < (before ? current : count); ++i) {
      const auto& note = memo.folds.notes[first + i];
      if (!before || note.awaited) memo.question.add(tally, note.weight, unknown, no_id);
    }
  }
}
#endif

/// After a search that was stopped: the value of its start if every unsolved state off the current
/// path were worth `guess(state)`, or `unknown` where the state has been folded away. Leaves in
/// `path` the choices that this calls for, last first.
template <class G, class Ask, class Guess>
typename Ask::Value estimate(Memo<G, Ask>& memo, const State<G>& start, Guess guess,
                             [[maybe_unused]] const typename Ask::Value& unknown,
                             [[maybe_unused]] std::vector<Id>& path) {
  const auto& table = memo.table;
  const Id start_id = table.find_state(start);
  if (start_id != no_id && table.is_solved(start_id)) return table.value(start_id);
  typename Ask::Value value = guess(start);
#ifndef WINLINE_NO_OPTIONS
  Id deeper = no_id;
  std::size_t end = memo.listed;
  for (std::size_t depth = memo.frames.size(); depth-- > 0;) {
    const auto& frame = memo.frames[depth];
    auto tally = frame.tally;
#ifndef WINLINE_SUBMISSION
    detail::add_folded(memo, depth, true, tally, unknown);
#endif
    // A guess decides nothing, since the line must hold against every move that is left.
    for (std::size_t i = frame.first; i < end && !frame.decided; ++i) {
      const auto& next = memo.successors[i];
      if (i < frame.next && !next.awaited) continue;
      const Id id = table.find_state(next.state);
      const bool solved = id != no_id && table.is_solved(id);
      if (solved || (id != no_id && id == deeper)) {
        memo.question.add(tally, next.weight, solved ? table.value(id) : value, id);
      } else {
        memo.question.add(tally, next.weight, guess(next.state), no_id);
      }
    }
#ifndef WINLINE_SUBMISSION
    detail::add_folded(memo, depth, false, tally, unknown);
#endif
    if constexpr (Chooses<Ask>) {
      if (tally.choice != deeper || deeper == no_id) path.clear();
      if (tally.choice != no_id) path.push_back(tally.choice);
    }
    value = memo.question.finish(tally, memo.successors[frame.self].state);
    deeper = memo.successors[frame.self].id;
    end = frame.first;
  }
#endif
  return value;
}

}  // namespace winline::detail
