#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include <winline/detail/callback.hpp>
#include <winline/detail/platform/atomic_ref.hpp>
#include <winline/search/detail/alpha_beta/alpha_beta.hpp>
#include <winline/search/detail/alpha_beta/order_tuner.hpp>
#include <winline/search/detail/run/thread_pool.hpp>

namespace winline::detail {

/// Holds a bucket of a table. Two threads seldom want the same one, and never for long.
class SpinLatch {
 public:
  SpinLatch(std::uint8_t& latch, bool is_needed) : latch_(latch), is_held_(is_needed) {
    while (is_held_ && latch_.exchange(1, std::memory_order_acquire) != 0)
      std::this_thread::yield();
  }
  SpinLatch(const SpinLatch&) = delete;
  SpinLatch& operator=(const SpinLatch&) = delete;
  ~SpinLatch() {
    if (is_held_) latch_.store(0, std::memory_order_release);
  }

 private:
  AtomicRef<std::uint8_t> latch_;
  bool is_held_;
};

/// Helpers on other threads, which work on the lead's test and share its table.
///
/// They spread out as in Weill's ABDADA: a thread puts off a move that another is at, unless it is
/// the first, which most often is enough. They work in rounds, so that between those the table can
/// grow and the order can change.
template <class Aim>
class ParallelAlphaBeta {
 public:
  using G = typename Aim::Game;
  using Latch = SpinLatch;
  using Member = AlphaBeta<Aim, Latch>;

  ParallelAlphaBeta(const G& game, Transpositions<Identity<G>>& table, Budget& budget)
      : game_(game), table_(table), budget_(budget) {}

  void begin() {
    has_joined_ = false;
    steps_alone_ = 0;
  }

  void dismiss() {
    size_ = 1;
    helpers_.clear();
  }

  /// Most tests are short, so the lead starts alone. True once the others are at work too.
  bool join(Member& lead, const Test<G>& test, const OrderTuner& tuner) {
    if (size_ == 1) return false;
    if (has_joined_ || ++steps_alone_ <= most_steps_alone) return has_joined_;
    if (!pool_) pool_.emplace(budget_, size_);
    while (helpers_.size() + 1 < size_) helpers_.emplace_back(*this, tuner.order);
    lead.counts.shares = std::int64_t(size_);
    for (Helper& helper : helpers_) {
      helper.search.first_choice = lead.first_choice;
      helper.search.begin(test);
      helper.history = lead.history_at_start();
    }
    return has_joined_ = true;
  }

  /// The answer, if a thread finds it. The lead works on the caller's thread, with its budget.
  Bound round(Member& lead, const Test<G>& test, OrderTuner& tuner) {
    try {
      return run_round(lead, tuner);
    } catch (const Stopped&) {
      throw;
    } catch (...) {
      // Threads look where one would not. Only one can tell whether an error matters.
      dismiss();
      lead.counts.shares = 1;
      lead.begin(test);
      return std::nullopt;
    }
  }

  bool are_running = false;

 private:
  static constexpr int most_steps_alone = 16;
  /// A round is one of so many parts of the search so far.
  static constexpr std::int64_t rounds_so_far = 64;
  static constexpr std::int64_t longest_round = 1 << 15;  ///< in expansions of one search
  static constexpr std::int64_t stride = 128;             ///< between two looks at the others

  /// The frames at which a search has told the others that it is.
  struct alignas(cache_line) PublishedLine {
    std::vector<std::uint64_t> hashes;
    std::uint64_t departures = 0;
  };

  struct Helper {
    Helper(ParallelAlphaBeta& owner, const MoveOrder& order)
        : search(owner.game_, owner.table_, order, history, owner.are_running,
                 owner.budget_.meter()) {
      search.counts.shares = std::int64_t(owner.size_);
    }

    PublishedLine line;
    History history;
    Member search;
    std::int64_t counted = 0;  ///< of its expansions
  };

  Bound run_round(Member& lead, OrderTuner& tuner) {
    const std::int64_t room = budget_.options().max_states - budget_.stats().expanded;
    const std::int64_t quota = std::min<std::int64_t>(
        {room / std::int64_t(size_), tuner.searched / rounds_so_far, longest_round});
    Bound answer;
    std::atomic<bool> is_answered = false;
    is_over_ = false;
    are_running = true;
    const AtExit count_work([&] {
      are_running = false;
      for (Helper& helper : helpers_) {
        table_.add_counts(helper.search.counts);
        tuner.searched +=
            helper.search.expanded - std::exchange(helper.counted, helper.search.expanded);
        helper.history.share_with(tuner.history);
      }
    });
    pool_->run([&](std::size_t thread) {
      const AtExit end_round([&] { is_over_ = true; });
      const Bound bound = thread == 0 ? work(lead, lead_line_, budget_, quota)
                                      : work(helpers_[thread - 1].search, helpers_[thread - 1].line,
                                             pool_->budget(thread), quota);
      if (bound && !is_answered.exchange(true)) answer = bound;
    });
    return answer;
  }

  Bound work(Member& search, PublishedLine& line, Budget& budget, std::int64_t quota) {
    const std::int64_t last = search.expanded + quota;
    Bound bound;
    do {
      bound = search.advance(avoid_others(search, line) ? 1 : stride, budget);
    } while (!bound && search.expanded < last && !is_over_.load(std::memory_order_relaxed));
    return bound;
  }

  /// It goes by the hash alone, as it only decides the order of work.
  std::atomic<std::uint8_t>& visitors(std::uint64_t hash) {
    return visitors_[std::size_t(hash >> 50)];
  }

  /// Tells the others where a search is, and takes it out of their way. True if it has put off a
  /// move.
  bool avoid_others(Member& search, PublishedLine& line) {
    if (const std::uint64_t departures = departures_;
        std::exchange(line.departures, departures) != departures)
      search.catch_up(line.hashes.size());
    std::vector<std::uint64_t>& hashes = line.hashes;
    std::size_t at = 0;
    while (at < hashes.size() && at < search.depth() && hashes[at] == search.hash_at(at)) ++at;
    bool has_left_shared_state = false;
    for (; hashes.size() > at; hashes.pop_back())
      has_left_shared_state |= --visitors(hashes.back()) > 0;
    bool has_put_off = false;
    for (; at < search.depth(); ++at) {
      has_put_off = visitors(search.hash_at(at)) > 0 && search.put_off(at);
      if (!has_put_off) ++visitors(hashes.emplace_back(search.hash_at(at)));
    }
    if (has_left_shared_state) ++departures_;
    return has_put_off;
  }

  const G& game_;
  Transpositions<Identity<G>>& table_;
  Budget& budget_;
  std::size_t size_ = threads_of(budget_.options());
  bool has_joined_ = false;
  int steps_alone_ = 0;
  PublishedLine lead_line_;
  std::deque<Helper> helpers_;
  std::array<std::atomic<std::uint8_t>, 1 << 14> visitors_{};
  /// Goes up when a search leaves a state that another is at, which may now be decided.
  alignas(cache_line) std::atomic<std::uint64_t> departures_ = 0;
  alignas(cache_line) std::atomic<bool> is_over_ = false;
  std::optional<ThreadPool> pool_;
};

}  // namespace winline::detail
