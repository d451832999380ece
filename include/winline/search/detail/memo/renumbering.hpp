#pragma once

// When the memo's table turns into an array, each state's key becomes its number. That can happen
// in the middle of a search, so whatever holds a number has to follow.

#include <winline/detail/numbers.hpp>
#include <winline/search/detail/memo/question.hpp>

namespace winline::detail {

/// Call this before adding a state.
template <class Memo>
void turn_dense_if_due(Memo& memo) {
  if (!memo.table.may_turn_dense()) return;
  memo.table.consider_dense(memo.meter, [&](auto new_id) {
    for (auto& next : memo.stack.successors) next.id = new_id(next.id);
    if constexpr (Chooses<decltype(memo.question)>) {
      for (auto& frame : memo.stack.frames) frame.tally.choice = new_id(frame.tally.choice);
    }
    if constexpr (Memo::can_fold) {
      for (auto& note : memo.folds().notes) note.id = new_id(note.id);
    }
    for (Id& id : memo.waiting.ids) id = new_id(id);
    for (Id node = 0; node < memo.waiting.graph.size(); ++node) {
      for (auto& edge : memo.waiting.graph.edges(node)) edge.to = new_id(edge.to);
    }
  });
}

}  // namespace winline::detail
