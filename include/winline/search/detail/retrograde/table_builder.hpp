#pragma once

// What the ways of finding the next layer have in common.

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/memory/block.hpp>
#include <winline/detail/platform/atomic_ref.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/graph/kept_moves.hpp>
#include <winline/search/detail/retrograde/endings.hpp>
#include <winline/search/detail/retrograde/index.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/thread_pool.hpp>

namespace winline::detail {

/// A set of indices, a bit each, which is listed or cleared in time proportional to what it
/// holds. So a million thin layers take no longer than one thick one. Each part has a summary, with
/// a bit for each of its words that is in use, and the parts in use are listed.
template <class Index>  // so that only a program with a table compiles this
class IndexSetOf {
  static_assert(part_size == std::size_t{64} * 64);

 public:
  IndexSetOf(Meter& meter, Index size) : words_(meter), summaries_(meter), parts_(meter) {
    words_.grow_with_zeros((size / 64 + 1) * 8);
    summaries_.grow_with_zeros(parts_for(size) * 8);
    parts_.grow(parts_for(size) * sizeof(Index));
  }

  /// Threads may call this at once.
  void insert(Index index) {
    const std::size_t part = index / part_size;
    if (!set_first(word(index / 64), index % 64) || !set_first(summary(part), index / 64 % 64))
      return;
    parts_.as<Index>()[atomically(count_).fetch_add(1, std::memory_order_relaxed)] = part;
  }

  bool empty() const { return count_ == 0; }
  std::span<Index> parts() const { return {parts_.as<Index>(), count_}; }

  /// Puts the parts in order, as memory is best read that way.
  void sort() { std::sort(parts().begin(), parts().end()); }

  /// Whether a sorted set has a part from `first` to `last`.
  bool touches(std::size_t first, std::size_t last) const {
    const auto next = std::lower_bound(parts().begin(), parts().end(), first);
    return next != parts().end() && *next <= last;
  }

  /// Whether it holds enough to be worth waking other threads for.
  bool is_thick() const {
    constexpr int least_words = 16;
    int words = 0;
    for (std::size_t i = 0; i < count_ && words < least_words; ++i)
      words += std::popcount(summary(parts()[i]));
    return words >= least_words;
  }

  template <class Use>
  void for_each_in(std::size_t part, Use use) const {
    each_bit(summary(part), part, [&](std::size_t at) { each_bit(word(at), at, use); });
  }

  void clear() {
    for (const std::size_t part : parts()) {
      each_bit(summary(part), part, [&](std::size_t at) { word(at) = 0; });
      summary(part) = 0;
    }
    count_ = 0;
  }

 private:
  std::uint64_t& word(std::size_t at) const { return words_.as<std::uint64_t>()[at]; }
  std::uint64_t& summary(std::size_t part) const { return summaries_.as<std::uint64_t>()[part]; }

  /// Sets a bit, and tells whether it is the first of its word.
  static bool set_first(std::uint64_t& bits, std::size_t bit) {
    return atomically(bits).fetch_or(std::uint64_t{1} << bit, std::memory_order_relaxed) == 0;
  }

  /// Calls `use` with the number of each bit of the word that has the number `at`.
  static void each_bit(std::uint64_t bits, std::size_t at, const auto& use) {
    for (; bits != 0; bits &= bits - 1) use(64 * at + std::size_t(std::countr_zero(bits)));
  }

  Block words_;
  Block summaries_;
  Block parts_;
  Index count_ = 0;
};

using IndexSet = IndexSetOf<std::size_t>;

/// One thread of a `ParallelFor`.
template <class Key>  // so that only a program with a table compiles this
struct alignas(cache_line) WorkerOn {
  /// Call this for each position.
  void tick() const { budget->tick(); }

  /// Calls `use(next)` for each move of `game`.
  template <class G, class Use>
  void expand(const G& game, const State<G>& state, Use use) const {
    ++budget->stats().expanded;
    budget->list_moves(game, state,
                       [&](const Move<G>& /*move*/, const State<G>& next) { use(next); });
  }

  std::size_t number = 0;
  Budget* budget = nullptr;
  Array<Key> keys{budget->meter()};  ///< scratch space
  std::int64_t states = 0;           ///< not yet reported
};

using Worker = WorkerOn<std::size_t>;

/// Shares out numbered tasks among the threads, or without `Threads` does them all by itself.
template <bool Threads>
class ParallelFor {
 public:
  explicit ParallelFor(Budget& budget)
      : budget_(budget), workers_(budget.meter()), pool_(budget, threads_of(budget.options())) {
    workers_.push(std::size_t{0}, &budget);
    if constexpr (Threads) {
      while (workers_.size() < pool_.size())
        workers_.push(workers_.size(), &pool_.budget(workers_.size()));
    }
  }
  ParallelFor(const ParallelFor&) = delete;
  ParallelFor& operator=(const ParallelFor&) = delete;
  ~ParallelFor() { publish(); }

  std::size_t size() const { return workers_.size(); }
  /// Within a job: whether other threads are at it too.
  bool is_shared() const { return is_shared_; }

  /// Calls `job(worker, task)` for each task below `count`. A worker gets its own in rising order.
  /// Once one throws, the others take no more. Only that first exception is kept, as the caller may
  /// recover from it and go on.
  template <class Job>
  void share(std::size_t count, bool is_worth_threads, const Job& job) {
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> has_failed = false;
    const auto work = [&](std::size_t member) {
      try {
        for (std::size_t task = next++; task < count; task = next++) {
          job(workers_[member], task);
          report(workers_[member]);
        }
      } catch (...) {
        next = count;
        if (!has_failed.exchange(true)) throw;
      }
    };
    is_shared_ = is_worth_threads && count > 1 && size() > 1;
    if constexpr (Threads) {
      if (is_shared_) return pool_.run(work);
    }
    work(0);
  }

 private:
  void report(Worker& worker) {
    if (worker.states > 0) states_ += std::exchange(worker.states, 0);
    if (states_ > budget_.options().max_states) throw Stopped{Limit::states};
    if (worker.number == 0) publish();
  }

  void publish() {
    budget_.stats().states = std::min<std::int64_t>(states_, budget_.options().max_states);
  }

  Budget& budget_;
  Array<Worker> workers_;
  std::atomic<std::int64_t> states_ = 0;
  bool is_shared_ = false;
  IfNeeded<Threads, ThreadPool> pool_;
};

/// A table in the making, with its rules and its threads.
template <class G>
struct TableInProgress {
  TableInProgress(const G& rules, NarrowArray& own_codes, Budget& own_budget)
      : game(rules), codes(own_codes), budget(own_budget), tasks(own_budget) {}

  std::size_t key_of(const State<G>& state) const {
    return std::size_t(detail::identity_within(game, state, codes.size() - 1));
  }

  /// For an index that has been seen to be a position.
  State<G> state_at(std::size_t index) const {
    std::optional<State<G>> state = game.state_at(std::int64_t(index));
    if (!state) refuse_gap(index);
    return *std::move(state);
  }

  /// For the key of a state that a move leads to.
  std::uint64_t code_after_move(std::size_t key) const {
    if (codes[key] == EndingCode::absent) refuse_gap(key);
    return codes[key];
  }

  /// Whether the mover is the one who would rather not reach `goal`.
  bool resists(const State<G>& state, Outcome goal) const {
    return (turn_of(game, state) == Turn::player) != (goal == Outcome::win);
  }

  /// Calls `use(worker, index)` for every index, on all threads.
  template <class Use>
  void each_index(Use use) {
    tasks.share(parts_for(codes.size()), true,
                [&](Worker& worker, std::size_t part) { each_index_in(part, worker, use); });
  }

  template <class Use>
  void each_index_in(std::size_t part, Worker& worker, const Use& use) const {
    worker.tick();
    const std::size_t end = end_of_part(part, codes.size());
    for (std::size_t index = part * part_size; index < end; ++index) use(worker, index);
  }

  const G& game;
  NarrowArray& codes;
  Budget& budget;
  ParallelFor<IsThreadSafe<G>> tasks;
};

}  // namespace winline::detail
