#pragma once

// How the memo leaves a state of chance unsolved, once it cannot be the player's best move. This is
// Ballard's Star1 (1983), one move deep, so that a state is listed once for each move to it at
// most.

#include <winline/game.hpp>

namespace winline::detail {

/// Call this before the deepest frame goes on to its next successor.
template <class Memo>
bool is_beaten(Memo& memo) {
  const auto& [successors, frames, listed] = memo.stack;
  const auto& frame = frames.back();
  constexpr Id most_looks = 16;  // each adds up all outcomes
  if (frames.size() < 2 || frame.tally.turn != Turn::chance || frame.waits ||
      (frame.next - frame.first) % ((listed - frame.first) / most_looks + 1) != 0)
    return false;
  // It might be solved in a later turn, and then outlive the state that it chooses.
  if (memo.table.is_passing(memo.stack.self(frame).state)) return false;
  auto at_best = frame.tally;
  for (Id i = frame.next; i < listed; ++i)
    memo.question.add_least(at_best, successors[i].weight, successors[i].outlook.least);
  return memo.question.is_beaten(at_best, memo.stack.self(frame).weight,
                                 frames[frames.size() - 2].tally);
}

/// For a frame that `is_beaten`. All that it has met is solved, so nothing waits for it.
template <class Memo>
void give_up(Memo& memo) {
  auto& [successors, frames, listed] = memo.stack;
  auto& self = memo.stack.self(frames.back());
  memo.table.set_rank(self.id, no_id);
  self.id = no_id;
  successors.truncate(listed = frames.back().first);
  frames.pop();
  ++frames.back().next;
}

}  // namespace winline::detail
