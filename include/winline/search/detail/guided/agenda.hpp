#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/guided/novelty.hpp>
#include <winline/search/detail/guided/queues.hpp>

namespace winline::detail {

/// Decides which state a guided search expands next. Every state is in each of these queues:
/// - one for each guess, which trusts it, but puts off a state that shows nothing new, so as not to
///   go through every variation of one position;
/// - one by the first guess plus the cost so far, which keeps lines short;
/// - a fair one, over groups of states with equal guesses, which trusts none.
///
/// They take turns, so one that is misled only costs its share of the time. A queue that finds a
/// better guess than any before goes on for a few more turns.
template <class Key, std::size_t Count>
class Agenda {
 public:
  using Guesses = std::array<std::int64_t, Count>;

  explicit Agenda(Meter& meter) : advisers_(meter), by_total_(meter), fair_(meter), done_(meter) {
    while (advisers_.size() < Count) advisers_.push(meter);
  }

  /// States are numbered as they come.
  void add(const Key& key, const Guesses& guesses, std::int64_t cost) {
    const auto id = Id(done_.size());
    done_.push(false);
    for (std::size_t i = 0; i < Count; ++i) {
      Adviser& adviser = advisers_[i];
      (adviser.novelty.add(guesses[i], key) ? adviser.novel : adviser.stale).push(guesses[i], id);
      if (guesses[i] >= adviser.best) continue;
      adviser.best = guesses[i];
      has_gained_ = true;
    }
    by_total_.push(saturated_plus(cost, guesses[0]), id);
    fair_.push(guesses, id);
  }

  /// `no_id` once every state has been taken.
  Id take() {
    if (!std::exchange(has_gained_, false) || ++streak_ == longest_streak) {
      turn_ = (turn_ + 1) % (Count + 2);
      streak_ = 0;
    }
    const auto is_done = [&](Id id) { return done_[id]; };
    Id id = turn_ < Count    ? advisers_[turn_].novel.pop(is_done)
            : turn_ == Count ? by_total_.pop(is_done)
                             : fair_.pop(is_done);
    if (id == no_id && turn_ < Count) id = advisers_[turn_].stale.pop(is_done);
    if (id != no_id) done_[id] = true;
    return id;
  }

 private:
  static constexpr int longest_streak = 16;

  struct Adviser {
    explicit Adviser(Meter& meter) : novelty(meter), novel(meter), stale(meter) {}
    Novelty<Key> novelty;
    RankedQueue novel, stale;
    std::int64_t best = infinity;
  };

  Array<Adviser> advisers_;
  RankedQueue by_total_;
  FairQueue<Guesses> fair_;
  Array<bool> done_;
  std::size_t turn_ = 0;
  int streak_ = 0;
  bool has_gained_ = false;
};

}  // namespace winline::detail
