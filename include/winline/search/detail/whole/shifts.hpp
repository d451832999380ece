#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/crew.hpp>

namespace winline::detail {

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
class Shifts {
 public:
  explicit Shifts(Budget& budget)
      : budget_(budget), workers_(budget.meter()), pool_(budget, threads_of(budget.options())) {
    workers_.push(std::size_t{0}, &budget);
    if constexpr (Threads) {
      while (workers_.size() < pool_.size())
        workers_.push(workers_.size(), &pool_.budget(workers_.size()));
    }
  }
  Shifts(const Shifts&) = delete;
  Shifts& operator=(const Shifts&) = delete;
  ~Shifts() { publish(); }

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

}  // namespace winline::detail
