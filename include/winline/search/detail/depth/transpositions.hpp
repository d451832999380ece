#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <winline/detail/keys/hash.hpp>
#include <winline/detail/memory/array.hpp>

namespace winline::detail {

struct Interval {
  std::int64_t low = -infinity;
  std::int64_t high = infinity;
};

/// Bounds on the values of states, by whole key. It doubles until it has its share of memory, and
/// then new entries push out old ones, which loses time but never truth.
template <class Key>
class Transpositions {
 public:
  Transpositions(Meter& meter, std::int64_t max_bytes)
      : meter_(meter), max_bytes_(std::uint64_t(max_bytes)), slots_(meter) {}

  std::int64_t size() const { return std::int64_t(size_); }
  void prefetch_for(std::uint64_t hash) const {
    prefetch(slots_.begin() + (hash >> shift_ & mask_));
  }

  Interval find(const Key& key, std::uint64_t hash) const {
    if (slots_.empty()) return {};
    const Slot& slot = slots_[hash >> shift_];
    return slot.key == key ? slot.bounds : Interval{};
  }

  void store(const Key& key, std::uint64_t hash, Interval bounds) {
    if (2 * size_ >= slots_.size() && can_double()) double_up();
    if (slots_.empty()) return;
    Slot& slot = slots_[hash >> shift_];
    if constexpr (!std::is_trivially_destructible_v<Key>) {
      const std::size_t more = detail::heap_bytes(key);
      if (owned_ + more + slots_.size() * sizeof(Slot) > max_bytes_ + detail::heap_bytes(slot.key))
        return;
      const std::size_t less = detail::heap_bytes(slot.key);
      Key(key).swap(slot.key);
      meter_.charge(detail::heap_bytes(slot.key));
      meter_.refund(less);
      owned_ += detail::heap_bytes(slot.key) - less;
    } else {
      slot.key = key;
    }
    size_ += is_empty(slot) ? 1U : 0U;
    slot.bounds = bounds;
  }

 private:
  struct Slot {
    Key key{};
    Interval bounds;
  };

  static bool is_empty(const Slot& slot) {
    return slot.bounds.low == -infinity && slot.bounds.high == infinity;
  }

  std::size_t doubled() const { return slots_.empty() ? 64 : 2 * slots_.size(); }
  bool can_double() const {
    return std::uint64_t{doubled()} * sizeof(Slot) + 2 * owned_ <= max_bytes_;
  }

  [[gnu::noinline]] void double_up() {
    const std::size_t old_count = slots_.size();
    slots_.extend(doubled(), Slot{});
    mask_ = slots_.size() - 1;
    shift_ = 64 - std::countr_zero(slots_.size());
    // The top bits choose the slot, so each entry moves to one that was dealt with before it.
    for (std::size_t i = old_count; i-- > 0;) {
      if (!is_empty(slots_[i])) std::swap(slots_[i], slots_[hash_of(slots_[i].key) >> shift_]);
    }
  }

  Meter& meter_;
  std::uint64_t max_bytes_;
  Array<Slot> slots_;
  std::size_t size_ = 0;
  std::size_t owned_ = 0;
  std::size_t mask_ = 0;
  int shift_ = 0;
};

}  // namespace winline::detail
