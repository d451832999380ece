#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <winline/detail/keys/pack.hpp>
#include <winline/detail/memory/array.hpp>

namespace winline::detail {

/// The keys on the current path of a search that stores no others. Keys leave in the reverse order
/// of their arrival, so each is first in its chain when it does.
template <class Key>
class PathSet {
 public:
  explicit PathSet(Meter& meter) : links_(meter), heads_(meter) {}

  std::size_t size() const { return links_.size(); }

  /// False, and no change, if the key is on the path already.
  bool push(const Key& key, std::uint64_t hash) {
    if (size() >= capacity_) grow();
    Id& head = heads_[hash >> shift_];
    for (Id at = head; at != no_id; at = links_[at].next) {
      if (links_[at].key == key) return false;
    }
    const Id id = Id(size());
    links_.push(key, hash, head);
    head = id;
    return true;
  }

  void pop() {
    heads_[links_.back().hash >> shift_] = links_.back().next;
    links_.pop();
  }

 private:
  struct Link {
    Key key;
    std::uint64_t hash;
    Id next;
  };

  [[gnu::noinline]] void grow() {
    if (size() > no_id / 4) throw OutOfIds{};
    // Short paths get a very sparse table, since a collision is a mispredicted branch.
    const std::size_t count = std::bit_ceil(4 * size() + 2048);
    heads_.clear();
    heads_.extend(count, no_id);
    shift_ = 64 - std::countr_zero(count);
    capacity_ = count / 2;
    for (Id id = 0; id < size(); ++id) {
      links_[id].next = std::exchange(heads_[links_[id].hash >> shift_], id);
    }
  }

  Array<Link> links_;
  Array<Id> heads_;
  std::size_t capacity_ = 0;
  int shift_ = 0;
};

}  // namespace winline::detail
