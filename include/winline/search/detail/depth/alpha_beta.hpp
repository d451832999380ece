#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/stack_store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/depth/transpositions.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/folds.hpp>

namespace winline::detail {

/// Alpha-beta search cannot answer. Either a state came up twice on one line, where its bounds
/// would depend on the way to it, or a bound left the range of scores, which the truth need not.
struct BeyondAlphaBeta {};

inline std::int64_t bound_plus(std::int64_t step, std::int64_t total) {
  const std::int64_t sum = saturated_plus(step, total);
  if (is_finite(sum) != is_finite(total)) throw BeyondAlphaBeta{};
  return sum;
}

/// Alpha-beta search with a null window. If it `Reorders`, it first looks for a move whose bounds
/// are enough, and then tries the one that the table remembers. That changes which cycles it meets.
template <class G, bool Reorders>
class AlphaBeta {
 public:
  AlphaBeta(const G& game, Budget& budget, Transpositions<Identity<G>>& table)
      : game_(game),
        budget_(budget),
        table_(table),
        path_(budget.meter(), path_chains),
        successors_(budget.meter()),
        frames_(budget.meter()) {}

  /// Is the state worth at least `target`? A result of `target` or more is a lower bound on its
  /// worth, and any other an upper bound.
  [[gnu::flatten]] std::int64_t test(const State<G>& state, std::int64_t target) {
    successors_.push(state, 0);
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
      if constexpr (is_worth_folding<State<G>>) {
        if (folds_.covers(frames_.size() - 1)) [[unlikely]]
          folds_.unfold(frame, successors_, [&] { list(frame.self, frame.known.best); });
      }
      if (frames_.size() <= steered_depth_ && steer_(decided, bound)) [[unlikely]]
        continue;
      if (decided || frame.next == successors_.size()) {
        bound = leave(decided);
      } else {
        bound = enter(frame.next, bound_plus(-successors_[frame.next].gain, frame.target));
      }
    }
    successors_.clear();
    return bound.value_or(0);
  }

 private:
  template <class, bool>
  friend class Prover;

  struct Successor {
    State<G> state;
    std::int64_t gain;
  };
  struct Frame {
    Identity<G> key;
    std::uint64_t hash = 0;
    std::size_t self = 0, first = 0, next = 0;
    std::int64_t target = 0, best = 0;
    Finding known;
    std::int64_t expanded_before = 0;
    bool maximizes = true;
  };

  void prefetch_for(const State<G>& state) const {
    if constexpr (std::is_trivially_copyable_v<Identity<G>>)
      table_.prefetch_for(hash_of(identity_of(game_, state)));
  }

  /// The bound, if it is known without a search. Otherwise it opens a frame.
  std::optional<std::int64_t> enter(std::size_t self, std::int64_t target) {
    const Successor& entered = successors_[self];
    if (is_over(game_, entered.state)) return 0;
    const std::int64_t high = max_gain_of(game_, entered.state);
    if (high < target) return high;
    const std::int64_t low = min_gain_of(game_, entered.state);
    if (low >= target) return low;
    // Most states need only their first move, so the others' slots are fetched one at a time.
    if (self + 1 < successors_.size()) prefetch_for(successors_[self + 1].state);
    Identity<G> key = identity_of(game_, entered.state);
    const std::uint64_t hash = hash_of(key);
    const Finding& known = table_.find(key, hash);
    if (known.bounds.high < target) return known.bounds.high;
    if (known.bounds.low >= target) return known.bounds.low;

    budget_.count_visit();
    if (is_watched() && !path_.push(key, hash)) throw BeyondAlphaBeta{};
    const bool maximizes = turn_of(game_, entered.state) == Turn::player;
    const std::size_t first = successors_.size();
    list(self, known.best);
    const std::int64_t best = successors_.size() == first ? 0 : maximizes ? -infinity : infinity;
    frames_.push(std::move(key), hash, self, first, first, target, best, known,
                 budget_.stats().expanded, maximizes);
    budget_.reach_depth(std::int64_t(frames_.size()));
    if constexpr (Reorders && HasMinGain<G> && HasMaxGain<G>) {
      if (is_decided_by_bounds(frames_.back())) return leave(true);
    }
    if constexpr (is_worth_folding<State<G>>) folds_.fold_if_due(frames_, successors_);
    return std::nullopt;
  }

  /// A cycle that matters is played again and again, so it is enough to look for it deep down.
  bool is_watched() const { return !Reorders || frames_.size() >= 64; }

  /// The first successor is left out, as its turn comes next anyway.
  bool is_decided_by_bounds(Frame& frame) const {
    for (std::size_t i = frame.first + 1; i < successors_.size(); ++i) {
      const State<G>& next = successors_[i].state;
      const std::int64_t bound = is_over(game_, next) ? 0
                                 : frame.maximizes    ? min_gain_of(game_, next)
                                                      : max_gain_of(game_, next);
      const std::int64_t worth = bound_plus(successors_[i].gain, bound);
      if ((worth >= frame.target) != frame.maximizes) continue;
      frame.best = worth;
      frame.next = i + 1;
      return true;
    }
    return false;
  }

  void list(std::size_t self, std::size_t favourite) {
    const State<G> state = successors_[self].state;  // a copy, as the array may move
    const std::size_t first = successors_.size();
    budget_.list_moves(game_, state, [&](const Move<G>& move, const State<G>& next) {
      if (successors_.size() == first + (Reorders ? favourite : 0)) prefetch_for(next);
      successors_.push(next, gain_of(game_, state, move, next));
    });
    if (Reorders && favourite > 0 && first + favourite < successors_.size()) {
      Successor* const chosen = &successors_[first + favourite];
      std::rotate(&successors_[first], chosen, chosen + 1);
    }
  }

  std::int64_t leave([[maybe_unused]] bool decided) {
    const Frame& frame = frames_.back();
    Finding found = frame.known;
    (frame.best >= frame.target ? found.bounds.low : found.bounds.high) = frame.best;
    const auto work = std::uint64_t(budget_.stats().expanded - frame.expanded_before);
    found.work = std::max<std::uint8_t>(found.work, std::uint8_t(std::bit_width(work)));
    if constexpr (Reorders) {
      // The favourite was moved to the front, past those that were listed before it.
      const std::size_t tried = frame.next - frame.first - 1;
      if (decided && tried > 0) found.best = std::uint16_t(tried <= found.best ? tried - 1 : tried);
    }
    table_.store(frame.key, frame.hash, found);
    budget_.stats().states = table_.size();
    budget_.tick();
    const std::int64_t best = frame.best;
    close();
    return best;
  }

  void close() {
    successors_.truncate(frames_.back().first);
    frames_.pop();
    if (is_watched()) path_.pop();
  }

  const G& game_;
  Budget& budget_;
  Transpositions<Identity<G>>& table_;
  StackStore<Identity<G>> path_;
  Array<Successor> successors_;
  Array<Frame> frames_;
  Folds<Successor> folds_{budget_.meter()};
  /// Down to this depth, `steer_` may take a step in the search's place, and then returns true.
  std::size_t steered_depth_ = 0;
  std::function<bool(bool decided, std::optional<std::int64_t>& bound)> steer_;
};

}  // namespace winline::detail
