#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <utility>
#include <vector>

#include <winline/search/detail/paths/deepening.hpp>
#include <winline/search/detail/run/thread_pool.hpp>

namespace winline::detail {

/// The passes of `Deepening`, on several threads.
///
/// All of them walk the top of the tree, down to a depth that has many states. Those are branches,
/// which they claim in order. Of the wins and exceptions that they meet, the first in that order
/// counts, as it would on one thread.
template <class G>
class SharedDeepening {
 public:
  SharedDeepening(const G& game, Budget& budget)
      : game_(game),
        budget_(budget),
        pool_(budget, threads_of(budget.options()), [this](std::size_t thread) { watch(thread); }),
        walkers_(pool_.size()) {}

  Pass<G> run(const State<G>& start, std::int64_t threshold) {
    const std::int64_t before = budget_.stats().expanded;
    std::optional<Pass<G>> pass;
    if (last_work_ < worth_sharing) pass = try_alone(start, threshold);
    if (!pass) pass = share(start, threshold, depth_to_split(start, threshold));
    last_work_ = budget_.stats().expanded - before;
    return *std::move(pass);
  }

 private:
  static constexpr std::int64_t worth_sharing = 8192;  ///< expansions in the pass before
  static constexpr std::size_t no_split = SIZE_MAX;
  static constexpr std::uint64_t nowhere = UINT64_MAX;

  /// Unwinds a walk that is of no more use.
  struct Cancelled {};

  struct alignas(cache_line) Walker {
    /// Grows along the walk of one thread. A branch comes before the top's states that follow it.
    std::uint64_t place() const { return 2 * passed - (passed > 0 && claim == passed ? 1 : 0); }

    std::uint64_t passed = 0;  ///< branches, its own included
    std::uint64_t claim = 0;   ///< counted from 1
    std::optional<Pass<G>> pass;
    std::exception_ptr error;
  };

  std::optional<Pass<G>> try_alone(const State<G>& start, std::int64_t threshold) {
    walk(false, start, threshold, no_split, 8 * worth_sharing, [](Walker&) { return true; });
    if (walkers_[0].error) std::rethrow_exception(walkers_[0].error);
    return std::move(walkers_[0].pass);
  }

  /// Longer passes get more branches, since their sizes vary widely.
  std::size_t depth_to_split(const State<G>& start, std::int64_t threshold) {
    const auto threads = std::int64_t(pool_.size());
    const std::int64_t wanted = std::clamp(last_work_ / 512, 128 * threads, 16384 * threads);
    const std::int64_t deadline = budget_.stats().expanded + 32 * wanted;
    std::size_t best = no_split;
    std::uint64_t most = 1;
    for (std::size_t depth = 1; budget_.stats().expanded < deadline; depth += 1 + depth / 16) {
      walk(false, start, threshold, depth, deadline - budget_.stats().expanded,
           [&](Walker& walker) {
             if (++walker.passed >= std::uint64_t(wanted)) throw Cancelled{};
             return false;
           });
      const Walker& walker = walkers_[0];
      if (walker.passed > most) best = depth;
      most = std::max<std::uint64_t>(most, walker.passed);
      if (walker.passed == 0 || !walker.pass) break;
    }
    return best;
  }

  Pass<G> share(const State<G>& start, std::int64_t threshold, std::size_t depth) {
    std::atomic<std::uint64_t> claims = 0;
    walk(depth != no_split, start, threshold, depth, infinity, [&](Walker& walker) {
      if (walker.claim < ++walker.passed) walker.claim = ++claims;
      if (walker.place() > first_event_) throw Cancelled{};
      return walker.claim == walker.passed;
    });
    Pass<G> all;
    for (Walker& walker : walkers_) {
      if (walker.place() == first_event_) {
        if (walker.error) std::rethrow_exception(walker.error);
        if (walker.pass && walker.pass->cost != infinity) return *std::move(walker.pass);
      }
      if (!walker.pass) continue;
      all.next_threshold = std::min<std::int64_t>(all.next_threshold, walker.pass->next_threshold);
      all.overflowed = all.overflowed || walker.pass->overflowed;
    }
    return all;
  }

  /// Each walker is left with a pass, an error, or neither if it was cancelled.
  template <class Takes>
  void walk(bool together, const State<G>& start, std::int64_t threshold, std::size_t depth,
            std::int64_t most_work, Takes takes) {
    for (Walker& walker : walkers_) walker = {};
    first_event_ = nowhere;
    last_expansion_ = saturated_plus(pool_.budget(0).stats().expanded, most_work);
    const auto job = [&](std::size_t thread) {
      Walker& walker = walkers_[thread];
      try {
        Deepening<G, true> passes(game_, pool_.budget(thread));
        passes.split_at(depth, [&] { return takes(walker); });
        walker.pass = passes.run(start, threshold);
        if (walker.pass->cost == infinity) return;
      } catch (const Cancelled&) {
        return;
      } catch (...) {
        walker.error = std::current_exception();
      }
      std::uint64_t first = first_event_;
      while (walker.place() < first && !first_event_.compare_exchange_weak(first, walker.place())) {
      }
    };
    pool_.run(job, together);
    budget_.stats().states = budget_.stats().depth + 1;
  }

  void watch(std::size_t thread) {
    if (pool_.expanded(thread) > budget_.options().max_states) throw Stopped{Limit::states};
    if (walkers_[thread].place() > first_event_ ||
        pool_.budget(thread).stats().expanded > last_expansion_) {
      throw Cancelled{};
    }
  }

  const G& game_;
  Budget& budget_;
  ThreadPool pool_;
  std::vector<Walker> walkers_;
  std::atomic<std::uint64_t> first_event_ = nowhere;  ///< the place of a win or an exception
  std::int64_t last_expansion_ = infinity;
  std::int64_t last_work_ = 0;
};

}  // namespace winline::detail
