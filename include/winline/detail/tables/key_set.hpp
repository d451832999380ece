#pragma once

// Sets that only tell new keys from old ones, a batch at a time.

#include <bit>
#include <cstddef>
#include <cstdint>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/memory/bit_set.hpp>
#include <winline/detail/tables/slot_table.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/detail/tables/tiny_set.hpp>

namespace winline::detail {

/// `Bounded` says that the keys are integers up to some `last`.
template <class Key, bool Bounded>
class KeySet {
 public:
  KeySet(Meter& meter, std::uint64_t /*last*/) : store_(meter), hashes_(meter) {}

  /// Writes the positions of the keys that were new to `fresh` and returns their number.
  std::size_t insert(const Key* keys, std::size_t count, std::uint32_t* fresh) {
    hashes_.clear();
    for (std::size_t i = 0; i < count; ++i) hashes_.push(hash_of(keys[i]));
    std::size_t added = 0;
    const auto insert_one = [&](std::size_t i) {
      if (store_.find(keys[i], hashes_[i]) != no_id) return;
      store_.add(keys[i], hashes_[i]);
      fresh[added++] = std::uint32_t(i);
    };
    pipeline(store_, count, [&](std::size_t i) { return hashes_[i]; }, insert_one);
    return added;
  }

 private:
  Store<Key> store_;
  Array<std::uint64_t> hashes_;
};

/// Integer keys live in the table itself. Bounded ones move to a tighter layout as soon as the set
/// is large enough for it: from 8 bytes a slot to 4, and then to one bit a possible key.
template <bool Bounded>
class KeySet<std::uint64_t, Bounded> {
 public:
  KeySet(Meter& meter, std::uint64_t last)
      : meter_(&meter), last_(last), wide_(meter), narrow_(meter), dense_(meter) {}

  std::size_t insert(const std::uint64_t* keys, std::size_t count, std::uint32_t* fresh) {
    while (size_ + count > capacity_) grow();
    const std::size_t added = insert_in_layout(keys, count, fresh);
    size_ += added;
    return added;
  }

  /// A set is tiny until it has a few hundred keys or gets its first batch.
  bool is_tiny() const { return layout_ == Layout::tiny; }

  /// True if the key was absent. Faster than a batch while the set is tiny.
  bool insert(std::uint64_t key) {
    if (!is_tiny() || size_ == TinySet::capacity) [[unlikely]] {
      return insert_as_batch(key);
    }
    if (!tiny_.insert(key)) return false;
    ++size_;
    return true;
  }

 private:
  enum class Layout { tiny, wide, narrow, dense };
  using Wide = SlotTable<std::uint64_t>;
  using Narrow = SlotTable<std::uint32_t>;
  static constexpr int first_bucket_bits = 7;

  [[gnu::noinline]] bool insert_as_batch(std::uint64_t key) {
    std::uint32_t position = 0;
    return insert(&key, 1, &position) == 1;
  }

  std::size_t insert_in_layout(const std::uint64_t* keys, std::size_t count, std::uint32_t* fresh) {
    if constexpr (Bounded) {
      if (layout_ == Layout::narrow) return narrow_.insert(keys, count, fresh);
      if (layout_ == Layout::dense) return insert_dense(keys, count, fresh);
    }
    return wide_.insert(keys, count, fresh);
  }

  /// Most keys are old. A first pass that only reads drops them without waiting on any write.
  std::size_t insert_dense(const std::uint64_t* keys, std::size_t count, std::uint32_t* fresh) {
    constexpr std::size_t lead = 32;
    std::size_t absent = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (i + lead < count) prefetch(dense_.address(keys[i + lead]));
      fresh[absent] = std::uint32_t(i);
      absent += std::size_t{!dense_.contains(keys[i])};
    }
    std::size_t added = 0;
    for (std::size_t i = 0; i < absent; ++i) {
      const std::uint32_t position = fresh[i];
      fresh[added] = position;
      added += std::size_t{dense_.insert(keys[position])};
    }
    return added;
  }

  [[gnu::noinline]] void grow() {
    if (layout_ == Layout::tiny) {
      wide_.open(first_bucket_bits, 0);
      tiny_.for_each([&](std::uint64_t key) { wide_.insert_slowly(key); });
      layout_ = Layout::wide;
      capacity_ = wide_.capacity();
      return;
    }
    if constexpr (Bounded) {
      if (layout_ == Layout::narrow) {
        if (!move_to_dense(narrow_)) double_up(narrow_);
        return;
      }
      if (move_to_dense(wide_) || move_to_narrow()) return;
    }
    double_up(wide_);
  }

  template <class Table>
  void double_up(Table& table) {
    table.grow();
    capacity_ = table.capacity();
  }

  bool move_to_narrow() {
    const auto high_bits = static_cast<int>(std::bit_width(last_ >> 32));
    if (wide_.bucket_bits() < high_bits + Narrow::least_region_bits) return false;
    narrow_.open(wide_.bucket_bits(), high_bits);
    wide_.for_each([&](std::uint64_t key) { narrow_.insert_slowly(key); });
    wide_ = Wide(*meter_);
    layout_ = Layout::narrow;
    capacity_ = narrow_.capacity();
    return true;
  }

  /// Bits are so much faster that they are worth four times the doubled table's memory.
  template <class Table>
  bool move_to_dense(Table& table) {
    const std::uint64_t bytes = BitSet::bytes_for(last_);
    if (bytes / 8 > std::uint64_t{cache_line} << table.bucket_bits()) return false;
    if (!meter_->affords(2 * bytes)) return false;
    dense_.reach(last_);
    table.for_each([&](std::uint64_t key) { dense_.insert(key); });
    table = Table(*meter_);
    layout_ = Layout::dense;
    capacity_ = UINT64_MAX;
    return true;
  }

  Meter* meter_;
  std::uint64_t last_;
  Layout layout_ = Layout::tiny;
  std::uint64_t size_ = 0;
  std::uint64_t capacity_ = 0;
  TinySet tiny_;
  Wide wide_;
  Narrow narrow_;
  BitSet dense_;
};

}  // namespace winline::detail
