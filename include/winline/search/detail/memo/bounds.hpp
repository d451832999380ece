#pragma once

// How the memo prunes by the least that a move may cost. It tries the least first, passes over what
// is ruled out, and leaves a state of chance unsolved once that cannot be the player's best move.
// The last is Ballard's Star1 (1983), one move deep, so that a state is listed at most once for
// each move to it.

#include <algorithm>
#include <compare>

#include <winline/search/detail/memo/question.hpp>

namespace winline::detail {

/// A move's bound, and its place, which breaks ties.
struct Outlook {
  double least = 0;
  Id place = 0;

  auto operator<=>(const Outlook&) const = default;
};

template <class Ask, class Next>
void sort_by_outlook(const Ask& question, Next* first, Next* last) {
  for (Next* next = first; next != last; ++next)
    next->outlook = {question.least_after(next->weight, next->state), Id(next - first)};
  std::sort(first, last, [](const Next& a, const Next& b) { return a.outlook < b.outlook; });
}

/// Call this before the deepest frame goes on to its next successor.
template <class Ask, class Stack>
bool is_beaten(const Ask& question, const Stack& stack) {
  const auto& frame = stack.frames.back();
  const auto end = Id(stack.successors.size());
  constexpr Id most_looks = 16;  // each adds up all outcomes
  if (stack.frames.size() < 2 || frame.tally.turn != Turn::chance || frame.waits ||
      frame.tally.has_self_loop ||
      (frame.next - frame.first) % ((end - frame.first) / most_looks + 1) != 0)
    return false;
  auto at_best = frame.tally;
  for (Id i = frame.next; i < end; ++i)
    question.add_least(at_best, stack.successors[i].weight, stack.successors[i].outlook.least);
  const auto& parent = stack.frames[stack.frames.size() - 2];
  return question.is_beaten(at_best, stack.successors[parent.next].weight, parent.tally);
}

}  // namespace winline::detail
