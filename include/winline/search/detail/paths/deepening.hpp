#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <type_traits>
#include <utility>

#include <winline/detail/edition.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/stack_store.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/rules_error.hpp>
#include <winline/search/detail/run/budget.hpp>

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

/// What a pass of `Deepening` has found.
template <class G>
struct Pass {
  Line<G> line;
  std::int64_t cost = infinity;            ///< of the line, if it wins
  std::int64_t next_threshold = infinity;  ///< the least estimate that was too high
  bool overflowed = false;
};

/// IDA*: looks for a win that costs less than the result's, from its `bound` upwards. That holds
/// each pass's threshold, which no win can beat.
template <class G, class Passes>
void deepen(const G& game, Passes passes, const State<G>& start, Budget& budget,
            CostResult<G>& result) {
  budget.count_state();
  if (game.won(start)) result.cost = 0;
  if (game.won(start) || cannot_win(game, start)) return;
  bool overflowed = false;
  for (auto next = std::max<std::int64_t>(result.bound, min_cost_of(game, start));
       next < result.cost;) {
    Pass<G> pass = passes.run(start, result.bound = next);
    if (pass.cost != infinity) {
      result.line = std::move(pass.line);
      result.cost = pass.cost;
      return;
    }
    next = pass.next_threshold;
    overflowed = overflowed || pass.overflowed;
  }
  if (overflowed && result.cost == infinity) overflow();
}

/// Depth-first passes, each through the lines whose cost plus bound is within a threshold. One
/// that `Splits` can leave branches to others.
template <class G, bool Splits = false>
class Deepening {
 public:
  Deepening(const G& game, Budget& budget)
      : game_(game),
        budget_(budget),
        nodes_(budget.meter()),
        frames_(budget.meter()),
        path_(budget.meter(), path_chains) {}

  /// After a win or an exception, there can be no other pass.
  Pass<G> run(const State<G>& start, std::int64_t threshold) {
    threshold_ = threshold;
    next_threshold_ = infinity;
    if (!pass(start)) return {{}, infinity, next_threshold_, overflowed_};
    Line<G> line;
    for (const Frame& frame : frames_)
      line.push_back({nodes_[frame.next].move, nodes_[frame.next].state});
    return {std::move(line), nodes_[frames_.back().next].cost};
  }

  /// From now on it goes into a state at this depth only if `takes()`.
  void split_at(std::size_t depth, std::function<bool()> takes) {
    split_depth_ = depth;
    takes_ = std::move(takes);
  }

 private:
  struct Node {
    State<G> state;
    std::int64_t cost;
    Move<G> move;
  };
  struct Frame {
    std::size_t first, next;  ///< positions among the nodes; the line goes through `next`
  };

  /// True if it found a win. There is no cache miss to wait for here, so calls would dominate.
  [[gnu::flatten]] bool pass(const State<G>& start) {
    if (!enter(start, 0)) return false;
    for (;;) {
      Frame& frame = frames_.back();
      if (frame.next == nodes_.size()) {
        if constexpr (is_worth_folding<State<G>>) {
          if (folds_.covers(frames_.size() - 1)) [[unlikely]] {
            unfold(start);
            continue;
          }
        }
        nodes_.truncate(frame.first);
        frames_.pop();
        path_.pop();
        if (frames_.empty()) return false;
        ++frames_.back().next;
        continue;
      }
      const Node& node = nodes_[frame.next];
      if (game_.won(node.state)) return true;
      if (cannot_win(game_, node.state) || !enter(node.state, node.cost)) ++frame.next;
    }
  }

  /// Opens a frame, unless the state is on the line already or leads nowhere within the threshold.
  /// Takes a copy, as the nodes may move.
  bool enter(State<G> state, std::int64_t spent) {  // NOLINT(*-unnecessary-value-param)
    if constexpr (Splits) {
      if (frames_.size() == split_depth_ && !takes_()) [[unlikely]]
        return false;
    }
    const Identity<G> key = identity_of(game_, state);
    const std::uint64_t hash = hash_of(key);
    if (path_.find(key, hash) != no_id) return false;
    if (std::int64_t(frames_.size()) >= budget_.stats().depth) {
      budget_.count_state();
      budget_.reach_depth(std::int64_t(frames_.size()) + 1);
    }
    budget_.count_visit();
    const std::size_t first = nodes_.size();
    list(state, spent);
    if (nodes_.size() == first) return false;
    path_.add(key, hash);
    frames_.push(first, first);
    if constexpr (is_worth_folding<State<G>>) folds_.fold_if_due(frames_, nodes_);
    return true;
  }

  [[gnu::noinline]] void unfold(const State<G>& start) {
    const Node* self = frames_.size() > 1 ? &nodes_[frames_[frames_.size() - 2].next] : nullptr;
    const State<G> state = self != nullptr ? self->state : start;
    const std::int64_t spent = self != nullptr ? self->cost : 0;
    folds_.unfold(frames_.back(), nodes_, [&] { list(state, spent); });
  }

  /// Appends the successors that are within the threshold.
  void list(const State<G>& state, std::int64_t spent) {
    budget_.list_moves(game_, state, [&](const Move<G>& move, const State<G>& next) {
      // Two numbers below 2^63 cannot wrap an unsigned sum.
      const std::uint64_t cost =
          std::uint64_t(spent) + std::uint64_t(cost_of(game_, state, move, next));
      const std::int64_t left = min_cost_of(game_, next);
      const std::uint64_t estimate = cost + std::uint64_t(left);
      if (estimate >= infinity || cost >= infinity) [[unlikely]] {
        overflowed_ = overflowed_ || left != infinity;
      } else if (std::int64_t(estimate) <= threshold_) {
        nodes_.push(next, std::int64_t(cost), move);
      } else {
        next_threshold_ = std::min<std::int64_t>(next_threshold_, std::int64_t(estimate));
      }
    });
  }

  const G& game_;
  Budget& budget_;
  Array<Node> nodes_;
  Array<Frame> frames_;
  StackStore<Identity<G>> path_;
  Folds<Node> folds_{budget_.meter()};
  std::size_t split_depth_ = SIZE_MAX;
  std::function<bool()> takes_;
  std::int64_t threshold_ = 0;
  std::int64_t next_threshold_ = 0;
  bool overflowed_ = false;
};

}  // namespace winline::detail
