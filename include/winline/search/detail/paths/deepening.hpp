#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>

#include <winline/detail/edition.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/stack_store.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/rules_error.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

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
        path_(budget.meter(), path_chains),
        folds_(budget.meter()) {}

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

  /// A frame far above the deepest is folded, to keep a deep search small. It keeps only the node
  /// on the line, at the position of its depth, and lists its moves again when the search is back.
  struct Fold {
    Id count;    ///< of the frame's nodes
    Id current;  ///< which of them it has kept
  };
  static constexpr bool is_worth_folding = is_tuned && sizeof(State<G>) > 16;
  static constexpr std::size_t window = 512;  ///< so many nodes stay in any case

  /// True if it found a win. There is no cache miss to wait for here, so calls would dominate.
  [[gnu::flatten]] bool pass(const State<G>& start) {
    if (!enter(start, 0)) return false;
    for (;;) {
      Frame& frame = frames_.back();
      if (frame.next == nodes_.size()) {
        if constexpr (is_worth_folding) {
          if (folds_.size() == frames_.size()) [[unlikely]] {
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
    if constexpr (is_worth_folding) {
      if (nodes_.size() - folds_.size() > 2 * window) [[unlikely]]
        fold();
    }
    return true;
  }

  /// A frame folds only with at least as many nodes below it as it has, so listing them again at
  /// most doubles the work.
  [[gnu::noinline]] void fold() {
    for (std::size_t depth = folds_.size(); depth + 1 < frames_.size(); ++depth) {
      Frame& frame = frames_[depth];
      const std::size_t end = frames_[depth + 1].first;
      if (nodes_.size() - end < std::max<std::size_t>(window, end - frame.first)) break;
      folds_.push(Id(end - frame.first), Id(frame.next - frame.first));
      if (frame.next != depth) std::swap(nodes_[depth], nodes_[frame.next]);
      frame = {depth, depth};
    }
    const std::size_t folded = folds_.size();
    const std::size_t gap = frames_[folded].first - folded;
    if (gap == 0) return;
    std::rotate(&nodes_[folded], &nodes_[folded + gap], nodes_.end());
    nodes_.truncate(nodes_.size() - gap);
    for (std::size_t depth = folded; depth < frames_.size(); ++depth)
      frames_[depth] = {frames_[depth].first - gap, frames_[depth].next - gap};
  }

  [[gnu::noinline]] void unfold(const State<G>& start) {
    const Node* self = frames_.size() > 1 ? &nodes_[frames_[frames_.size() - 2].next] : nullptr;
    const State<G> state = self != nullptr ? self->state : start;
    const std::int64_t spent = self != nullptr ? self->cost : 0;
    Frame& frame = frames_.back();
    nodes_.truncate(frame.first);
    list(state, spent);
    if (nodes_.size() - frame.first != folds_.back().count)
      throw RulesError("moves() must give the same moves on every call");
    frame.next = frame.first + folds_.back().current + 1;
    folds_.pop();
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
  Array<Fold> folds_;  ///< for the first frames
  std::size_t split_depth_ = SIZE_MAX;
  std::function<bool()> takes_;
  std::int64_t threshold_ = 0;
  std::int64_t next_threshold_ = 0;
  bool overflowed_ = false;
};

}  // namespace winline::detail
