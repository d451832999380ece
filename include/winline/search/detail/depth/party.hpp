#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <thread>
#include <utility>
#include <vector>

#include <winline/detail/platform/atomic_ref.hpp>
#include <winline/search/detail/depth/coach.hpp>
#include <winline/search/detail/depth/scout.hpp>
#include <winline/search/detail/run/crew.hpp>

namespace winline::detail {

/// Holds a bucket of a table. Two threads seldom want the same one, and never for long.
class SpinLatch {
 public:
  explicit SpinLatch(std::uint8_t& latch) : latch_(latch) {
    while (latch_.exchange(1, std::memory_order_acquire) != 0) std::this_thread::yield();
  }
  SpinLatch(const SpinLatch&) = delete;
  SpinLatch& operator=(const SpinLatch&) = delete;
  ~SpinLatch() { latch_.store(0, std::memory_order_release); }

 private:
  AtomicRef<std::uint8_t> latch_;
};

/// Scouts on other threads, which work on the lead's test and share its table.
///
/// They spread out as in Weill's ABDADA: a scout puts off a move that another is at, unless it is
/// the first, which most often is enough. They work in rounds, so that between those the table can
/// grow and the habits can change.
template <class Aim>
class Party {
 public:
  using G = typename Aim::Game;
  using Latch = SpinLatch;
  using Member = Scout<Aim, Latch>;

  Party(const G& game, Transpositions<Identity<G>>& table, Budget& budget)
      : game_(game), table_(table), budget_(budget), crew_(size_, &budget.stats()) {}

  void begin() {
    has_joined_ = false;
    steps_alone_ = 0;
  }

  /// Most tests are short, so the lead starts alone. True once the others are at work too.
  bool joins(Member& lead, const Test<G>& test, const Coach& coach) {
    if (has_joined_ || ++steps_alone_ <= most_steps_alone) return has_joined_;
    while (helpers_.size() + 1 < size_) helpers_.emplace_back(*this, coach.habits);
    lead.ledger.shares = std::int64_t(size_);
    for (Helper& helper : helpers_) {
      helper.scout.begin(test);
      helper.history = lead.history_at_start();
    }
    return has_joined_ = true;
  }

  /// The answer, if a scout finds it. The lead works on the caller's thread, with its budget.
  Bound round(Member& lead, Coach& coach) {
    const std::int64_t room = budget_.options().max_states - budget_.stats().expanded;
    const std::int64_t quota =
        std::min<std::int64_t>({room / std::int64_t(size_), coach.searched / 64, longest_round});
    Bound answer;
    is_over_ = false;
    std::atomic<bool> is_answered = false;
    const Reckoning reckoning{*this, coach};
    crew_.run([&](std::size_t thread) {
      const Whistle whistle{is_over_};
      const Bound bound = thread == 0 ? work(lead, lead_trail_, budget_, quota)
                                      : helpers_[thread - 1].work(*this, quota);
      if (bound && !is_answered.exchange(true)) answer = bound;
    });
    return answer;
  }

 private:
  static constexpr int most_steps_alone = 16;
  static constexpr std::int64_t longest_round = 1 << 16;  ///< in expansions of one scout
  static constexpr std::int64_t stride = 128;             ///< between two looks at the others

  /// The frames at which a scout has told the others that it is.
  struct alignas(cache_line) Trail {
    std::vector<std::uint64_t> hashes;
    std::uint64_t news = 0;
  };

  struct Helper {
    Helper(Party& party, const Habits& habits)
        : budget(party.budget_, party.nothing_to_watch_),
          scout(party.game_, party.table_, habits, history, budget.meter()) {
      scout.ledger.shares = std::int64_t(party.size_);
    }
    Bound work(Party& party, std::int64_t quota) { return party.work(scout, trail, budget, quota); }

    Trail trail;
    Budget budget;
    History history;
    Member scout;
  };

  /// Ends the round for all when one is done, even by an exception.
  struct Whistle {
    ~Whistle() { is_over = true; }
    std::atomic<bool>& is_over;
  };

  /// Adds the helpers' work to the totals after a round, however it ends.
  struct Reckoning {
    ~Reckoning() {
      for (Helper& helper : party.helpers_) {
        const std::int64_t expanded = std::exchange(helper.budget.stats().expanded, 0);
        party.budget_.stats().expanded += expanded;
        party.budget_.reach_depth(helper.budget.stats().depth);
        party.table_.book(helper.scout.ledger);
        coach.searched += expanded;
      }
    }
    Party& party;
    Coach& coach;
  };

  Bound work(Member& scout, Trail& trail, Budget& budget, std::int64_t quota) {
    const std::int64_t last = scout.expanded + quota;
    Bound bound;
    do {
      bound = scout.advance(make_way(scout, trail) ? 1 : stride, budget);
    } while (!bound && scout.expanded < last && !is_over_.load(std::memory_order_relaxed));
    return bound;
  }

  /// It goes by the hash alone, as it only decides the order of work.
  std::atomic<std::uint8_t>& visitors(std::uint64_t hash) {
    return visitors_[std::size_t(hash >> 50)];
  }

  /// Tells the others where a scout is, and takes it out of their way. True if it has put off a
  /// move.
  bool make_way(Member& scout, Trail& trail) {
    if (const std::uint64_t news = news_; std::exchange(trail.news, news) != news)
      scout.catch_up(trail.hashes.size());
    std::vector<std::uint64_t>& hashes = trail.hashes;
    std::size_t at = 0;
    while (at < hashes.size() && at < scout.depth() && hashes[at] == scout.hash_at(at)) ++at;
    bool has_left_company = false;
    for (; hashes.size() > at; hashes.pop_back()) has_left_company |= --visitors(hashes.back()) > 0;
    bool has_put_off = false;
    for (; at < scout.depth(); ++at) {
      has_put_off = visitors(scout.hash_at(at)) > 0 && scout.put_off(at);
      if (!has_put_off) ++visitors(hashes.emplace_back(scout.hash_at(at)));
    }
    if (has_left_company) ++news_;
    return has_put_off;
  }

  const G& game_;
  Transpositions<Identity<G>>& table_;
  Budget& budget_;
  std::size_t size_ = threads_of(budget_.options());
  const std::function<void()> nothing_to_watch_ = [] {};
  bool has_joined_ = false;
  int steps_alone_ = 0;
  Trail lead_trail_;
  std::deque<Helper> helpers_;
  std::array<std::atomic<std::uint8_t>, 1 << 14> visitors_{};
  /// Goes up when a scout leaves a state that another is at, which may now be decided.
  alignas(cache_line) std::atomic<std::uint64_t> news_ = 0;
  alignas(cache_line) std::atomic<bool> is_over_ = false;
  Crew crew_;
};

}  // namespace winline::detail
