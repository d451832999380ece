#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <type_traits>
#include <utility>

#include <winline/detail/keys/pack.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/heap.hpp>
#include <winline/detail/tables/store.hpp>

namespace winline::detail {

/// Numbers by rank, the least first, and of equal ranks the newest.
class RankedQueue {
 public:
  explicit RankedQueue(Meter& meter) : heap_(meter) {}

  void push(std::int64_t rank, Id id) { heap_.push({rank, id}); }

  /// Passes over those that are `done(id)`. Returns `no_id` if no other is left.
  template <class Done>
  Id pop(Done done) {
    while (!heap_.empty()) {
      const Id id = heap_.pop().id;
      if (!done(id)) return id;
    }
    return no_id;
  }

 private:
  struct Entry {
    std::int64_t rank;
    Id id;

    bool operator>(const Entry& other) const {
      return rank != other.rank ? rank > other.rank : id < other.id;
    }
  };

  Heap<Entry> heap_;
};

/// Numbers in groups that take turns, each giving its oldest. So each number has its turn at last,
/// and a group with few is not buried under one with many. The numbers must be 0, 1, 2, ...
template <class Group>
class FairQueue {
 public:
  explicit FairQueue(Meter& meter) : groups_(meter), after_(meter), round_(meter), next_(meter) {}

  void push(const Group& name, Id id) {
    const Packed<Group> key = detail::pack(name);
    Id group = groups_.find(key);
    if (group == no_id) group = groups_.add(key, hash_of(key));
    after_.push(no_id);
    List& list = groups_[group];
    if (list.first == no_id) next_.push(group);
    (list.first == no_id ? list.first : after_[list.last]) = id;
    list.last = id;
  }

  template <class Done>
  Id pop(Done done) {
    for (;;) {
      if (turn_ == round_.size()) {
        if (next_.empty()) return no_id;
        round_.swap(next_);
        next_.clear();
        turn_ = 0;
      }
      const Id group = round_[turn_++];
      Id id = groups_[group].first;
      while (id != no_id && done(id)) id = after_[id];
      groups_[group].first = id != no_id ? after_[id] : no_id;
      if (groups_[group].first != no_id) next_.push(group);
      if (id != no_id) return id;
    }
  }

 private:
  struct List {
    Id first = no_id, last = no_id;
  };

  Store<Packed<Group>, List> groups_;
  Array<Id> after_;  ///< each number's follower in its group
  Array<Id> round_, next_;
  std::size_t turn_ = 0;
};

/// Tells whether a key is unlike all earlier ones with its guess: whether it is the first to have
/// some bit set, or clear. Of a key of varying size, only the first 128 bytes count.
template <class Key>
class Novelty {
 public:
  explicit Novelty(Meter& meter) : seen_(meter) {}

  bool add(std::int64_t guess, const Key& key) {
    Bits bits{};
    if constexpr (varies) {
      std::memcpy(bits.data(), key.data(), std::min<std::size_t>(key.size(), sizeof bits));
    } else {
      std::memcpy(bits.data(), &key, sizeof bits);
    }
    const auto group = std::uint64_t(guess);
    const Id id = seen_.find(group);
    Seen& seen = seen_[id != no_id ? id : seen_.add(group, hash_of(group))];
    std::uint64_t fresh = 0;
    for (std::size_t i = 0; i < bits.size(); ++i) {
      fresh |= (bits[i] & ~seen.set[i]) | (~bits[i] & ~seen.clear[i]);
      seen.set[i] |= bits[i];
      seen.clear[i] |= ~bits[i];
    }
    return fresh != 0;
  }

 private:
  static constexpr bool varies = std::is_same_v<Key, std::string>;
  using Bits = std::array<std::uint64_t, varies ? 16 : sizeof(Key) / 8>;
  struct Seen {
    Bits set{}, clear{};
  };

  Store<std::uint64_t, Seen> seen_;
};

/// Decides which state a guided search expands next. Every state is in each of these queues:
/// - one for each guess, which trusts it, but puts off a state that shows nothing new, so as not to
///   go through every variation of one position;
/// - one by the first guess plus the cost so far, which keeps lines short;
/// - a fair one, over groups of states with equal guesses, which trusts none.
///
/// They take turns, so one that is misled only costs its share of the time. A queue that finds a
/// better guess than any before goes on for a few more turns.
template <class Key, std::size_t Count>
class OpenList {
 public:
  using Guesses = std::array<std::int64_t, Count>;

  explicit OpenList(Meter& meter)
      : heuristics_(meter), by_total_(meter), fair_(meter), done_(meter) {
    while (heuristics_.size() < Count) heuristics_.push(meter);
  }

  /// States are numbered as they come.
  void add(const Key& key, const Guesses& guesses, std::int64_t cost) {
    const auto id = Id(done_.size());
    done_.push(false);
    for (std::size_t i = 0; i < Count; ++i) {
      Heuristic& heuristic = heuristics_[i];
      (heuristic.novelty.add(guesses[i], key) ? heuristic.novel : heuristic.stale)
          .push(guesses[i], id);
      if (guesses[i] >= heuristic.best) continue;
      heuristic.best = guesses[i];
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
    Id id = turn_ < Count    ? heuristics_[turn_].novel.pop(is_done)
            : turn_ == Count ? by_total_.pop(is_done)
                             : fair_.pop(is_done);
    if (id == no_id && turn_ < Count) id = heuristics_[turn_].stale.pop(is_done);
    if (id != no_id) done_[id] = true;
    return id;
  }

 private:
  static constexpr int longest_streak = 16;

  struct Heuristic {
    explicit Heuristic(Meter& meter) : novelty(meter), novel(meter), stale(meter) {}
    Novelty<Key> novelty;
    RankedQueue novel, stale;
    std::int64_t best = infinity;
  };

  Array<Heuristic> heuristics_;
  RankedQueue by_total_;
  FairQueue<Guesses> fair_;
  Array<bool> done_;
  std::size_t turn_ = 0;
  int streak_ = 0;
  bool has_gained_ = false;
};

}  // namespace winline::detail
