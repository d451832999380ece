#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/stack_store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/depth/transpositions.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Alpha-beta search cannot answer. Either a state came up twice on one line, where its bounds
/// would depend on the way to it, or a bound left the range of scores, which the truth need not.
struct BeyondAlphaBeta {};

inline std::int64_t bound_plus(std::int64_t step, std::int64_t total) {
  const std::int64_t sum = saturated_plus(step, total);
  if (is_finite(sum) != is_finite(total)) throw BeyondAlphaBeta{};
  return sum;
}

/// Alpha-beta search with a null window.
template <class G>
class AlphaBeta {
 public:
  AlphaBeta(const G& game, Budget& budget, std::int64_t table_bytes)
      : game_(game),
        budget_(budget),
        table_(budget.meter(), table_bytes),
        path_(budget.meter(), path_chains),
        successors_(budget.meter()),
        frames_(budget.meter()) {}

  /// Is the state worth at least `target`? A result of `target` or more is a lower bound on its
  /// worth, and any other an upper bound.
  std::int64_t test(const State<G>& state, std::int64_t target) {
    push_successor(state, 0);
    std::optional<std::int64_t> bound = enter(0, target);
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      bool decided = false;
      if (bound) {
        const std::int64_t worth = bound_plus(successors_[frame.next++].gain, *bound);
        frame.best = frame.maximizes ? std::max<std::int64_t>(frame.best, worth)
                                     : std::min<std::int64_t>(frame.best, worth);
        decided = (worth >= frame.target) == frame.maximizes;
      }
      if (decided || frame.next == successors_.size()) {
        bound = leave();
      } else {
        bound = enter(frame.next, bound_plus(-successors_[frame.next].gain, frame.target));
      }
    }
    successors_.clear();
    return bound.value_or(0);
  }

 private:
  struct Successor {
    State<G> state;
    Identity<G> key;
    std::uint64_t hash;
    std::int64_t gain;
  };
  struct Frame {
    std::size_t self = 0, first = 0, next = 0;
    std::int64_t target = 0, best = 0;
    Interval known;
    bool maximizes = true;
  };

  void push_successor(const State<G>& state, std::int64_t gain) {
    Identity<G> key = identity_of(game_, state);
    const std::uint64_t hash = hash_of(key);
    table_.prefetch_for(hash);
    successors_.push(state, std::move(key), hash, gain);
  }

  /// The bound, if it is known without a search. Otherwise it opens a frame.
  std::optional<std::int64_t> enter(std::size_t self, std::int64_t target) {
    const Successor& entered = successors_[self];
    if (is_over(game_, entered.state)) return 0;
    const std::int64_t high = max_gain_of(game_, entered.state);
    if (high < target) return high;
    const std::int64_t low = min_gain_of(game_, entered.state);
    if (low >= target) return low;
    const Interval known = table_.find(entered.key, entered.hash);
    if (known.high < target) return known.high;
    if (known.low >= target) return known.low;

    budget_.count_visit();
    if (!path_.push(entered.key, entered.hash)) throw BeyondAlphaBeta{};
    const State<G> state = entered.state;  // a copy, as the array may move
    const std::size_t first = successors_.size();
    budget_.list_moves(game_, state, [&](const Move<G>& move, const State<G>& next) {
      push_successor(next, gain_of(game_, state, move, next));
    });
    const bool maximizes = turn_of(game_, state) == Turn::player;
    const std::int64_t best = successors_.size() == first ? 0 : maximizes ? -infinity : infinity;
    frames_.push(self, first, first, target, best, known, maximizes);
    budget_.reach_depth(std::int64_t(frames_.size()));
    return std::nullopt;
  }

  std::int64_t leave() {
    Frame frame = frames_.back();
    (frame.best >= frame.target ? frame.known.low : frame.known.high) = frame.best;
    table_.store(successors_[frame.self].key, successors_[frame.self].hash, frame.known);
    budget_.stats().states = table_.size();
    budget_.tick();
    successors_.truncate(frame.first);
    frames_.pop();
    path_.pop();
    return frame.best;
  }

  const G& game_;
  Budget& budget_;
  Transpositions<Identity<G>> table_;
  StackStore<Identity<G>> path_;
  Array<Successor> successors_;
  Array<Frame> frames_;
};

}  // namespace winline::detail
