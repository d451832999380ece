#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>

#include <winline/detail/memory/fixed_array.hpp>
#include <winline/detail/platform/simd.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/crew.hpp>

namespace winline::detail {

/// Threads that each search for themselves, with budgets that add up to the chief's.
class Gang {
 public:
  /// A thread that is searching calls `watch(thread)` every few hundred states.
  Gang(Budget& chief, std::function<void(std::size_t)> watch)
      : chief_(chief),
        watch_(std::move(watch)),
        hands_(threads_of(chief.options()),
               [&](std::size_t thread) { return Hand(*this, thread); }),
        expanded_(chief.stats().expanded),
        crew_(hands_.size(), &chief.stats()) {}

  std::size_t size() const { return hands_.size(); }
  Budget& budget(std::size_t thread) { return hands_[thread].budget; }

  /// Runs `job(thread)` on all threads, or on the first alone. It must not throw.
  void run(bool together, const std::function<void(std::size_t)>& job) {
    together ? crew_.run(job) : job(0);
    for (Hand& hand : hands_) {
      report(hand);
      chief_.reach_depth(hand.budget.stats().depth);
    }
    chief_.stats().expanded = expanded_;
  }

 private:
  /// Reports are rare, so that the threads do not fight over the total.
  static constexpr std::int64_t expansions_a_report = 4096;

  struct alignas(cache_line) Hand {
    Hand(Gang& gang, std::size_t thread)
        : poll([&gang, thread] { gang.poll(thread); }), budget(gang.chief_, poll) {}

    std::int64_t unreported() { return budget.stats().expanded - reported; }

    std::function<void()> poll;
    Budget budget;
    std::int64_t reported = 0;
  };

  void report(Hand& hand) {
    expanded_ += hand.unreported();
    hand.reported = hand.budget.stats().expanded;
  }

  void poll(std::size_t thread) {
    Hand& hand = hands_[thread];
    if (hand.unreported() >= expansions_a_report) report(hand);
    const std::int64_t total = expanded_ + hand.unreported();
    if (total > chief_.options().max_states) throw Stopped{Limit::states};
    if (thread == 0) {  // the caller's, on which progress is shown
      chief_.stats().expanded = total;
      chief_.reach_depth(hand.budget.stats().depth);
      chief_.tick(expansions_a_report);
    }
    watch_(thread);
  }

  Budget& chief_;
  std::function<void(std::size_t)> watch_;
  FixedArray<Hand> hands_;
  std::atomic<std::int64_t> expanded_;
  Crew crew_;
};

}  // namespace winline::detail
