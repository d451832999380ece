#pragma once

#include <cstddef>
#include <cstdint>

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

}  // namespace winline::detail
