#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/hands.hpp>

namespace winline::detail {

/// One thread at work under a budget that all share. The first is the caller's, and shows progress.
template <class Key>  // so that only a program with a table compiles this
class alignas(cache_line) WorkerOn {
 public:
  WorkerOn(std::size_t own_number, Budget& budget)
      : number(own_number), keys(budget.meter()), budget_(&budget) {}

  /// Call this for each position.
  void tick() {
    constexpr unsigned ticks_a_look = 32;
    if (number == 0) return budget_->tick();
    if (++ticks_ % ticks_a_look == 0) budget_->check_interruptions();
  }

  /// Calls `use(next)` for each move of `game`.
  template <class G, class Use>
  void expand(const G& game, const State<G>& state, Use use) {
    ++expanded;
    budget_->list_moves(game, state,
                        [&](const Move<G>& /*move*/, const State<G>& next) { use(next); });
  }

  std::size_t number;
  Array<Key> keys;            ///< scratch space
  std::int64_t states = 0;    ///< not yet reported
  std::int64_t expanded = 0;  ///< likewise

 private:
  Budget* budget_;
  unsigned ticks_ = 0;
};

using Worker = WorkerOn<std::size_t>;

/// Shares out numbered tasks among the threads, or without `Threads` does them all by itself.
template <bool Threads>
class Shifts {
 public:
  explicit Shifts(Budget& budget)
      : budget_(budget), workers_(budget.meter()), hands_(budget.options(), budget.stats()) {
    workers_.push(Worker(0, budget));
    if constexpr (Threads) {
      while (workers_.size() < hands_.size) workers_.push(Worker(workers_.size(), budget));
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
      if (is_shared_) return hands_.run(work);
    }
    work(0);
  }

 private:
  void report(Worker& worker) {
    if (worker.expanded > 0) expanded_ += std::exchange(worker.expanded, 0);
    if (worker.states > 0) states_ += std::exchange(worker.states, 0);
    if (states_ > budget_.options().max_states) throw Stopped{Limit::states};
    if (worker.number == 0) publish();
  }

  void publish() {
    budget_.stats().states = std::min<std::int64_t>(states_, budget_.options().max_states);
    budget_.stats().expanded = expanded_;
  }

  Budget& budget_;
  Array<Worker> workers_;
  std::atomic<std::int64_t> states_ = 0;
  std::atomic<std::int64_t> expanded_ = 0;
  bool is_shared_ = false;
  IfNeeded<Threads, Hands> hands_;
};

}  // namespace winline::detail
