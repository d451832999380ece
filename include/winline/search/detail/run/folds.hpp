#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include <winline/detail/edition.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/rules_error.hpp>

namespace winline::detail {

/// Whether a depth-first search over such states has much to save by folding.
template <class State>
inline constexpr bool is_worth_folding = is_tuned && sizeof(State) > 16;

/// Keeps a deep depth-first search small.
///
/// Each frame of such a search has its successors in one array, from `first` on, and has descended
/// into the one at `next`. A frame far above the deepest is folded: it keeps only that successor,
/// and a `Note` of each, and lists them again when the search returns to it. A frame folds only
/// with at least as many successors below it as it has, so no more than twice as many are listed.
template <class Item, class Note = Nothing>
class Folds {
 public:
  struct Fold {
    std::size_t first_note;
    Id count;    ///< of the frame's successors
    Id current;  ///< which of them it has kept
  };

  explicit Folds(Meter& meter) : notes(meter), folds_(meter) {}

  bool covers(std::size_t depth) const { return depth < depth_; }
  const Fold& at(std::size_t depth) const { return folds_[depth]; }

  /// Call this after opening a frame.
  template <class Frame>
  void fold_if_due(Array<Frame>& frames, Array<Item>& items) {
    if (items.size() - depth_ > 2 * window) [[unlikely]]
      fold(frames, items);
  }

  /// For the deepest frame, if it is folded, and has dealt with the successor that it kept. Calls
  /// `list()` to append its successors, and points it to the next one.
  template <class Frame, class List>
  [[gnu::noinline]] void unfold(Frame& frame, Array<Item>& items, List list) {
    const Fold fold = folds_.back();
    list();
    if (items.size() - frame.first != fold.count + std::size_t{1}) {
      throw RulesError("moves() must give the same moves on every call");
    }
    Item* const kept = &items[frame.first];
    std::iter_swap(kept, kept + 1 + fold.current);
    std::rotate(kept, kept + 1, items.end());
    items.pop();
    if constexpr (takes_notes) {
      for (Id i = 0; i < fold.current; ++i) notes[fold.first_note + i].restore(kept[i]);
    }
    frame.next = frame.first + fold.current + 1;
    drop();
  }

  /// For a folded frame that needs no more of its successors.
  void drop() {
    notes.truncate(folds_.back().first_note);
    folds_.truncate(--depth_);
  }

  void clear() {
    notes.clear();
    folds_.truncate(depth_ = 0);
  }

  Array<Note> notes;

 private:
  static constexpr std::size_t window = 512;
  static constexpr bool takes_notes = !std::is_same_v<Note, Nothing>;

  template <class Frame>
  [[gnu::noinline]] void fold(Array<Frame>& frames, Array<Item>& items) {
    // What can run out of memory comes first, so that the frames stay fit for an estimate.
    for (std::size_t depth = depth_; depth + 1 < frames.size(); ++depth) {
      const Frame& frame = frames[depth];
      const std::span<Item> own(&items[frame.first], frames[depth + 1].first - frame.first);
      if (items.size() - frames[depth + 1].first < std::max<std::size_t>(window, own.size())) break;
      folds_.push(notes.size(), Id(own.size()), Id(frame.next - frame.first));
      if constexpr (takes_notes) {
        for (const Item& item : own) notes.push(item);
      }
    }
    if (folds_.size() > depth_) close_ranks(frames, items);
  }

  template <class Frame>
  void close_ranks(Array<Frame>& frames, Array<Item>& items) {
    auto end = frames[depth_].first;
    for (; depth_ < folds_.size(); ++depth_, ++end) {
      if (frames[depth_].next != end) std::swap(items[end], items[frames[depth_].next]);
      frames[depth_].first = frames[depth_].next = end;
      if constexpr (requires { frames[0].self; }) frames[depth_ + 1].self = end;
    }
    const auto gap = frames[depth_].first - end;
    if (gap == 0) return;
    for (std::size_t i = end; i + gap < items.size(); ++i) std::swap(items[i], items[i + gap]);
    items.truncate(items.size() - gap);
    for (std::size_t depth = depth_; depth < frames.size(); ++depth) {
      frames[depth].first -= gap;
      frames[depth].next -= gap;
      if constexpr (requires { frames[0].self; }) frames[depth].self -= depth > depth_ ? gap : 0;
    }
  }

  Array<Fold> folds_;
  std::size_t depth_ = 0;  ///< how many frames are folded
};

}  // namespace winline::detail
