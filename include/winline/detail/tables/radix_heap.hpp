#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>

namespace winline::detail {

/// A priority queue for items whose `priority` is never below the least one taken so far. Bucket b
/// holds the items whose priority first differs from that in bit b - 1, so all work is sequential.
template <class Item>
class RadixHeap {
 public:
  explicit RadixHeap(Meter& meter) : buckets_(make(meter, std::make_index_sequence<64>{})) {}

  std::int64_t least() const { return least_; }

  /// The least priority, or `infinity`. Unlike `front`, this still allows smaller ones to come.
  std::int64_t peek() const {
    if (!buckets_[0].empty()) return least_;
    return filled_ < 2 ? infinity : leasts_[std::size_t(std::countr_zero(filled_ / 2)) + 1];
  }

  void push(Item item) {
    const auto bucket = std::size_t(std::bit_width(std::uint64_t(item.priority ^ least_)));
    if (buckets_[bucket].empty() || item.priority < leasts_[bucket])
      leasts_[bucket] = item.priority;
    buckets_[bucket].push(std::move(item));
    filled_ |= std::uint64_t{1} << bucket;
  }

  /// The items of least priority, for the caller to pop. Empty only if the heap is.
  Array<Item>& front() {
    filled_ &= ~std::uint64_t{1};
    if (buckets_[0].empty() && filled_ != 0) {
      least_ = peek();
      Array<Item>& bucket = buckets_[std::size_t(std::countr_zero(filled_))];
      filled_ &= filled_ - 1;
      for (const Item& item : bucket) push(item);
      // Every bucket gets its turn to hold most of the items, so large ones must not keep room.
      bucket.clear_and_shrink();
    }
    return buckets_[0];
  }

 private:
  template <std::size_t... I>
  static std::array<Array<Item>, 64> make(Meter& meter, std::index_sequence<I...> /*each*/) {
    return {(static_cast<void>(I), Array<Item>(meter))...};
  }

  std::array<Array<Item>, 64> buckets_;
  std::array<std::int64_t, 64> leasts_{};  ///< of the buckets that hold items
  std::uint64_t filled_ = 0;
  std::int64_t least_ = 0;
};

}  // namespace winline::detail
