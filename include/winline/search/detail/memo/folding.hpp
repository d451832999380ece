#pragma once

// How the memo keeps a deep stack of large states small: see `Folds`.

#include <cstddef>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/search/detail/memo/frames.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/folds.hpp>

namespace winline::detail {

/// What a folded frame keeps of a successor.
struct SuccessorNote {
  template <class Next>
  explicit SuccessorNote(const Next& next) : id(next.id), awaited(next.awaited) {}

  void restore(auto& next) const {
    next.id = id;
    next.awaited = awaited;
  }

  Id id;
  bool awaited;
};

template <class G, class Ask>
class MemoFolds : public Folds<Successor<G, Ask>, SuccessorNote> {
 public:
  explicit MemoFolds(Meter& meter) : MemoFolds::Folds(meter) {}

  /// Call this after opening a frame.
  void fold_if_due(MemoStack<G, Ask>& stack) {
    MemoFolds::Folds::fold_if_due(stack.frames, stack.successors);
    stack.listed = Id(stack.successors.size());
  }

  /// For a deepest frame that has no successor left on the stack. True if it was folded and needs
  /// the others, which it now has.
  template <class Memo>
  bool resume(Memo& memo, const Budget& budget) {
    auto& [successors, frames, listed] = memo.stack;
    if (!this->covers(frames.size() - 1)) return false;
    if (frames.back().decided) {
      this->drop();
      return false;
    }
    const auto push = [&memo](bool taken, const State<G>& next, const auto& weight) {
      if (!taken) memo.stack.successors.push(next, memo.table.address_of(next), weight);
    };
    auto& frame = frames.back();
    this->unfold(frame, successors, [&] { detail::list_again(memo, frame, budget, push); });
    listed = Id(successors.size());
    return true;
  }

  /// Calls `use(state, weight)` for each successor of a folded frame that its tally does not hold.
  template <class Memo, class Use>
  void each_outstanding(const Memo& memo, std::size_t depth, Use use) const {
    const auto& frame = memo.stack.frames[depth];
    const auto& fold = this->at(depth);
    const auto is_outstanding = [&](Id i) {
      if (i < fold.current) return this->notes[fold.first_note + i].awaited;
      const Id next_up = fold.current + (frame.next - frame.first);
      return i >= next_up || memo.stack.successors[frame.first].awaited;
    };
    const Options no_limits;  // the list is known to end
    Meter unused;
    Id position = 0;
    detail::list_again(memo, frame, Budget(no_limits, unused),
                       [&](bool taken, const State<G>& next, const auto& weight) {
                         if (!taken && is_outstanding(position++)) use(next, weight);
                       });
  }
};

}  // namespace winline::detail
