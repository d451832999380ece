#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <new>

#include <winline/search/detail/memo/memo.hpp>
#include <winline/search/detail/memo/worker_table.hpp>
#include <winline/search/detail/run/crew.hpp>

namespace winline::detail {

/// Gives a memo a head start on all threads. They solve what lies before no cycle, until one of
/// them meets a cycle or room gets short. The memo's own walk then does the rest, if there is any,
/// and finds there the very values that it would have worked out.
///
/// Each thread walks from the start, but goes into a state's successors in an order of its own, so
/// they seldom solve the same state (Stivala, Stuckey, Garcia de la Banda, Hermenegildo and Wirth
/// 2010, "Lock-free parallel dynamic programming"). They all add the successors up in the same
/// order.
template <class G, class Ask>
class SharedMemo {
 public:
  static void head_start(Memo<G, Ask>& memo, const State<G>& start, Budget& budget) {
    if (budget.options().threads == 1) return;
    SharedMemo shared(memo, start, budget);
    try {
      if (!shared.run(1, memo.table.size() + small_search))
        shared.run(threads_of(budget.options()), infinity);
    } catch (const Stopped& stopped) {
      if (stopped.limit != Limit::stop || shared.depth_ <= Budget::short_line) shared.descend();
      throw;
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): one walk may still fit
    }
  }

 private:
  using Table = WithPassing<G, Ask, WorkerTable<G, Ask>>;

  /// A search with fewer new solved states than this starts no thread.
  static constexpr std::int64_t small_search = 1024;
  /// States that are left, beside its depth, for the memo's own walk to find a line with, before it
  /// meets a limit.
  static constexpr std::int64_t spare = 256;

  SharedMemo(Memo<G, Ask>& memo, const State<G>& start, Budget& chief)
      : memo_(memo), start_(start), chief_(chief) {}

  /// True if the start is solved.
  bool run(std::size_t threads, std::int64_t most_solved) {
    const std::int64_t passing = memo_.table.size() - lasting_part(memo_.table).size();
    const std::int64_t most_states =
        chief_.options().max_states - spare - std::int64_t(depth_) - passing;
    SharedTable<G, Ask> shared{memo_.table, most_states, most_solved, std::int64_t(threads)};
    const auto note_states = [&](std::size_t thread) {
      if (thread == 0) chief_.stats().states = memo_.table.size();
    };
    const AtExit at_end([&] { note_states(0); });
    ThreadPool pool(chief_, threads, note_states);
    pool.run([&](std::size_t thread) {
      shared.phases.begin_reading();
      const AtExit end_all([&] {
        shared.has_ended = true;
        shared.phases.end_reading();
      });
      walk(shared, thread, pool.budget(thread));
    });
    return is_over_;
  }

  void walk(SharedTable<G, Ask>& shared, std::size_t thread, Budget& budget) {
    Table table(memo_.game, memo_.meter, shared, thread);
    MemoWalk<G, Ask, Table, NoCycles<end_sharing>> walk(memo_.game, memo_.question, table,
                                                        memo_.meter);
    try {
      walk.run(start_, budget);
      is_over_ = true;
    } catch (const SharingEnds&) {  // NOLINT(bugprone-empty-catch): what is solved still counts
    } catch (const Stopped&) {
      if (thread == 0) depth_ = walk.stack.frames.size();
      throw;
    }
    if (thread == 0) depth_ = walk.stack.frames.size();
    shared.phases.write([&] { lasting_part(table).hand_over(); });
  }

  /// After a limit, the best so far comes from the memo's open frames. So its walk goes as deep as
  /// the first thread was.
  void descend() {
    const Options brief{std::min<std::int64_t>(chief_.options().max_states,
                                               memo_.table.size() + std::int64_t(depth_)),
                        chief_.options().max_memory};
    Budget budget(brief, memo_.meter);
    const auto search = [&] { memo_.walk.run(start_, budget); };
    detail::limit_reached_by(search);
    chief_.stats().states = memo_.table.size();
  }

  Memo<G, Ask>& memo_;
  const State<G>& start_;
  Budget& chief_;
  std::size_t depth_ = 0;
  std::atomic<bool> is_over_ = false;
};

}  // namespace winline::detail
