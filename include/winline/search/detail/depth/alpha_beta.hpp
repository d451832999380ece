#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/stack_store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/depth/duel.hpp>
#include <winline/search/detail/depth/transpositions.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/folds.hpp>

namespace winline::detail {

/// Alpha-beta search with a null window, in the order of the rules. If it `Reorders`, it first
/// looks for a move whose bounds are enough, and then tries the one that the table remembers.
///
/// Whether it meets a cycle decides which line a game with cycles gets, so its order is fixed for
/// ever. It also follows lines of any length.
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

  /// Empty, and of no further use, once all tests together pass `most_expansions`, unless they
  /// have already met a line that is half as long as a `Scout` can follow.
  Bound test(const State<G>& state, std::int64_t target, std::int64_t most_expansions) {
    successors_.push(state, 0);
    Bound bound = enter(0, target);
    while (!frames_.empty()) {
      has_gone_deep_ = has_gone_deep_ || 2 * frames_.size() > longest_scouted;
      if (expanded_ > most_expansions && !has_gone_deep_) return std::nullopt;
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
          folds_.unfold(frame, successors_, [&] { list(frame.self, frame.known); });
      }
      if (decided || frame.next == successors_.size()) {
        bound = leave(decided);
      } else {
        bound = enter(frame.next, bound_plus(-successors_[frame.next].gain, frame.target));
      }
    }
    successors_.clear();
    return bound;
  }

 private:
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
  Bound enter(std::size_t self, std::int64_t target) {
    const Successor& entered = successors_[self];
    const Interval given = ForScore<G>::bounds(game_, entered.state);
    if (given.decides(target)) return given.verdict(target);
    // Most states need only their first move, so the others' slots are fetched one at a time.
    if (self + 1 < successors_.size()) prefetch_for(successors_[self + 1].state);
    Identity<G> key = identity_of(game_, entered.state);
    const std::uint64_t hash = hash_of(key);
    const Finding known = table_.find(key, hash);
    if (known.bounds.decides(target)) return known.bounds.verdict(target);

    budget_.count_visit();
    if (is_watched() && !path_.push(key, hash)) throw BeyondAlphaBeta{};
    const bool maximizes = turn_of(game_, entered.state) == Turn::player;
    const std::size_t first = successors_.size();
    list(self, known);
    const std::int64_t best = successors_.size() == first ? 0 : maximizes ? -infinity : infinity;
    frames_.push(std::move(key), hash, self, first, first, target, best, known, ++expanded_,
                 maximizes);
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

  static std::size_t favourite_in(const Finding& known) {
    return Reorders && known.favourite > 0 ? known.favourite - 1U : 0U;
  }

  void list(std::size_t self, const Finding& known) {
    const std::size_t favourite = favourite_in(known);
    const State<G> state = successors_[self].state;  // a copy, as the array may move
    const std::size_t first = successors_.size();
    budget_.list_moves(game_, state, [&](const Move<G>& move, const State<G>& next) {
      if (successors_.size() == first + favourite) prefetch_for(next);
      successors_.push(next, gain_of(game_, state, move, next));
    });
    if (favourite > 0 && first + favourite < successors_.size()) {
      Successor* const chosen = &successors_[first + favourite];
      std::rotate(&successors_[first], chosen, chosen + 1);
    }
  }

  std::int64_t leave([[maybe_unused]] bool decided) {
    const Frame& frame = frames_.back();
    Finding found = frame.known;
    (frame.best >= frame.target ? found.bounds.low : found.bounds.high) = frame.best;
    found.note_work(expanded_ - frame.expanded_before);
    if constexpr (Reorders) {
      // The favourite was moved to the front, past those that were listed before it.
      const std::size_t tried = frame.next - frame.first - 1;
      if (decided && tried > 0) found.favour(tried <= favourite_in(found) ? tried - 1 : tried);
    }
    table_.store(frame.key, frame.hash, found);
    budget_.stats().states = table_.size();
    budget_.tick();
    const std::int64_t best = frame.best;
    successors_.truncate(frame.first);
    frames_.pop();
    if (is_watched()) path_.pop();
    return best;
  }

  const G& game_;
  Budget& budget_;
  Transpositions<Identity<G>>& table_;
  StackStore<Identity<G>> path_;
  Array<Successor> successors_;
  Array<Frame> frames_;
  Folds<Successor> folds_{budget_.meter()};
  std::int64_t expanded_ = 0;
  bool has_gone_deep_ = false;
};

}  // namespace winline::detail
