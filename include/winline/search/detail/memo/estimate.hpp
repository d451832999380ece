#pragma once

#include <cstddef>
#include <vector>

#include <winline/game.hpp>
#include <winline/search/detail/memo/memo.hpp>

namespace winline::detail {

/// Calls `use(state, weight)` for each successor of a frame that its tally does not hold yet.
template <class G, class Ask, class Use>
void each_outstanding(Memo<G, Ask>& memo, std::size_t depth, Use use) {
  const auto& frame = memo.stack.frames[depth];
  if (frame.decided) return;
  if constexpr (Memo<G, Ask>::can_fold) {
    if (memo.folds().covers(depth)) return memo.folds().each_outstanding(memo, depth, use);
  }
  const Id end =
      depth + 1 < memo.stack.frames.size() ? memo.stack.frames[depth + 1].first : memo.stack.listed;
  for (Id i = frame.first; i < end; ++i) {
    const auto& next = memo.stack.successors[i];
    if (i >= frame.next || next.awaited) use(next.state, next.weight);
  }
}

/// Finishes the open frames, deepest first, with a guess for each unsolved state off their path.
template <class G, class Ask, class Guess>
typename Ask::Value finish_by_guesses(Memo<G, Ask>& memo, const State<G>& start, Guess guess,
                                      const Budget& budget, std::vector<Id>& path) {
  const auto& table = memo.table;
  typename Ask::Value value = guess(start);
  std::size_t depth = memo.stack.frames.size();
  if constexpr (Memo<G, Ask>::can_fold) {
    // Folded frames need the rules again, just as a line does.
    if (budget.is_stopped() && memo.folds().covers(Budget::short_line)) depth = Budget::short_line;
  }
  for (Id deeper = no_id; depth-- > 0;) {
    const auto& frame = memo.stack.frames[depth];
    auto tally = frame.tally;
    // A guess decides nothing, since the line must hold against every move that is left.
    detail::each_outstanding(memo, depth, [&](const State<G>& next, const auto& weight) {
      const Id id = table.find_state(next);
      const bool solved = id != no_id && table.is_solved(id);
      if (solved || (id != no_id && id == deeper)) {
        memo.question.add(tally, weight, solved ? table.value(id) : value, id);
      } else {
        memo.question.add(tally, weight, guess(next), no_id);
      }
    });
    if constexpr (Chooses<Ask>) {
      if (tally.choice != deeper || deeper == no_id) path.clear();
      if (tally.choice != no_id) path.push_back(tally.choice);
    }
    value = memo.question.finish(tally, memo.stack.self(frame).state);
    deeper = memo.stack.self(frame).id;
  }
  return value;
}

/// After a search that was stopped: the value of its start if every unsolved state off the current
/// path were worth `guess(state)`. Leaves in `path` the choices that this calls for, last first.
template <class G, class Ask, class Guess>
typename Ask::Value estimate(Memo<G, Ask>& memo, const State<G>& start, Guess guess,
                             [[maybe_unused]] const Budget& budget,
                             [[maybe_unused]] std::vector<Id>& path) {
  const Id id = memo.table.find_state(start);
  if (id != no_id && memo.table.is_solved(id)) return memo.table.value(id);
  if constexpr (has_options) return detail::finish_by_guesses(memo, start, guess, budget, path);
  return guess(start);
}

}  // namespace winline::detail
