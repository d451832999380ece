#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <new>
#include <utility>
#include <vector>

#include <winline/detail/memory/fixed_array.hpp>
#include <winline/search/detail/memo/forager.hpp>
#include <winline/search/detail/memo/memo.hpp>
#include <winline/search/detail/run/crew.hpp>

namespace winline::detail {

/// Gives a memo a head start on all threads. They solve what lies before no cycle, until one of
/// them meets a cycle or room gets short. The memo's own walk then does the rest, if there is any,
/// and finds there the very values that it would have worked out.
template <class G, class Ask>
class SharedMemo {
 public:
  static void head_start(Memo<G, Ask>& memo, const State<G>& start, Budget& budget) {
    if (budget.options().threads == 1) return;
    std::size_t depth = 0;
    try {
      SharedMemo(memo, budget).run(start, depth);
    } catch (const Stopped& stopped) {
      if (stopped.limit != Limit::stop || depth <= Budget::short_line)
        reopen(memo, start, budget, depth);
      throw;
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): one walk may still fit
    }
  }

 private:
  /// A search with fewer new states than this starts no thread.
  static constexpr Id small_search = 1024;
  /// Rounds end so that the table can grow. This many states take some milliseconds.
  static constexpr Id longest_round = 1 << 17;
  /// States that are left for the memo's own walk to find a line with, before it meets a limit.
  static constexpr Id spare = 256;

  SharedMemo(Memo<G, Ask>& memo, Budget& chief)
      : memo_(memo),
        chief_(chief),
        table_(memo.table),
        foragers_(threads_of(chief.options()),
                  [&](std::size_t thread) {
                    const auto watch = [&chief, thread] {
                      if (thread == 0)
                        chief.tick(longest_round);  // for progress, on the caller's thread
                    };
                    return Forager<G, Ask>(memo, table_, chief, thread, watch);
                  }),
        leases_(foragers_.size()),
        crew_(foragers_.size(), &chief.stats()) {}

  /// After a limit, the best so far comes from the memo's open frames. So its walk goes as deep as
  /// the first forager was.
  static void reopen(Memo<G, Ask>& memo, const State<G>& start, Budget& chief, std::size_t depth) {
    const Options brief{
        std::min<std::int64_t>(chief.options().max_states, memo.states_ + std::int64_t(depth)),
        chief.options().max_memory};
    Budget budget(brief, memo.meter);
    const auto search = [&] { memo.search(start, budget); };
    detail::limit_reached_by(search);
    chief.stats().states = memo.states_;
  }

  void run(const State<G>& start, std::size_t& depth) {
    const auto begin = [&](const auto&... /*new_numbers*/) {
      for (Forager<G, Ask>& forager : foragers_) forager.begin_at(start);
    };
    begin();
    const auto least = Id(foragers_.size()) * table_.lease_length;
    for (Id added = 0; !has_ended_;) {
      const std::int64_t allowed =
          chief_.options().max_states - memo_.states_ - spare - std::int64_t(depth);
      if (allowed < table_.lease_length) return;
      if constexpr (MemoTable<G, Ask>::can_be_dense) {
        if (memo_.table.may_turn_dense()) memo_.table.consider_dense(memo_.meter, begin);
      }
      const bool is_shared = added >= small_search;
      const Id wanted = std::clamp<Id>(added / 2, is_shared ? least : small_search, longest_round);
      table_.open_round(Id(std::min<std::int64_t>(wanted, allowed)), least, spare);
      std::exception_ptr error;
      try {
        const auto job = [&](std::size_t thread) { work(thread, allowed); };
        is_shared ? crew_.run(job) : job(0);
      } catch (...) {
        error = std::current_exception();
      }
      added += close_round();
      depth = foragers_[0].depth();
      if (error) std::rethrow_exception(error);
    }
  }

  void work(std::size_t thread, std::int64_t allowed) {
    try {
      foragers_[thread].work(has_ended_, allowed);
    } catch (...) {
      has_ended_ = true;
      throw;
    }
  }

  Id close_round() {
    Stats& stats = chief_.stats();
    for (std::size_t thread = 0; thread < foragers_.size(); ++thread) {
      leases_[thread] = foragers_[thread].lease;
      Stats& own = foragers_[thread].budget.stats();
      stats.expanded += std::exchange(own.expanded, 0);
      chief_.reach_depth(own.depth);
    }
    const Id added = table_.close_round(leases_);
    stats.states = memo_.states_ += added;
    return added;
  }

  Memo<G, Ask>& memo_;
  Budget& chief_;
  SharedTable<G, Ask> table_;
  FixedArray<Forager<G, Ask>> foragers_;
  std::vector<Lease> leases_;
  Crew crew_;
  alignas(cache_line) std::atomic<bool> has_ended_ = false;
};

}  // namespace winline::detail
