#pragma once

// Sets that only tell new keys from old ones, a batch at a time.

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/memory/bit_set.hpp>
#include <winline/detail/tables/slot_table.hpp>
#include <winline/detail/tables/store.hpp>

namespace winline::detail {

/// The first few hundred integer keys of a search, which for many searches are all of them. It
/// allocates nothing, and it has no cache miss to hide, so plain probing beats vector code.
class TinySet {
 public:
  static constexpr std::size_t capacity = 256;

  // NOLINTNEXTLINE(*-member-init, *-equals-default): a slot is read only once it is marked as used
  TinySet() {}

  /// True if the key was absent.
  bool insert(std::uint64_t key) {
    auto at = std::size_t(key * 0x9E3779B97F4A7C15U >> 55);
    for (; used_[at]; at = (at + 1) % slots) {
      if (keys_[at] == key) return false;
    }
    used_[at] = true;
    keys_[at] = key;
    return true;
  }

  template <class Use>
  void for_each(Use use) const {
    for (std::size_t at = 0; at < slots; ++at) {
      if (used_[at]) use(keys_[at]);
    }
  }

 private:
  static constexpr std::size_t slots = 512;

  std::array<bool, slots> used_{};
  std::array<std::uint64_t, slots> keys_;
};

template <class Key>
class KeySet {
 public:
  KeySet(Meter& meter, std::uint64_t /*last*/) : store_(meter), hashes_(meter) {}

  void reserve(std::uint64_t size) { store_.reserve(Id(std::min<std::uint64_t>(size, no_id))); }

  /// Writes the positions of the keys that were new to `fresh` and returns their number.
  std::size_t insert(const Key* keys, std::size_t count, std::uint32_t* fresh) {
    std::uint64_t* const hashes = hashes_.make_room(count);
    for (std::size_t i = 0; i < count; ++i) hashes[i] = hash_of(keys[i]);
    std::size_t added = 0;
    const auto insert_one = [&](std::size_t i) {
      if (store_.find(keys[i], hashes[i]) != no_id) return;
      store_.add(keys[i], hashes[i]);
      fresh[added++] = std::uint32_t(i);
    };
    pipeline(store_, count, [&](std::size_t i) { return hashes[i]; }, insert_one);
    return added;
  }

 private:
  Store<Key> store_;
  Array<std::uint64_t> hashes_;
};

/// Integer keys live in the table itself. They move to a tighter layout as soon as the set is large
/// enough for their width: from 8 bytes a slot to 4, and then to one bit a possible key.
///
/// Where the game declares no width, the set goes by the keys that it has seen, and moves back if a
/// wider one comes. It tightens only when it doubles, so the moves cost no more than the doublings.
template <std::same_as<std::uint64_t> Key>
class KeySet<Key> {
 public:
  /// No key will exceed `last`.
  KeySet(Meter& meter, std::uint64_t last)
      : meter_(&meter),
        is_declared_(last != UINT64_MAX),
        last_(is_declared_ ? last : 0),
        wide_(meter),
        narrow_(meter),
        dense_(meter) {}

  void reserve(std::uint64_t size) {
    while (size > capacity_) grow();
  }

  std::size_t insert(const std::uint64_t* keys, std::size_t count, std::uint32_t* fresh) {
    if (!is_declared_) {
      std::uint64_t bits = last_;
      for (std::size_t i = 0; i < count; ++i) bits |= keys[i];
      if (bits != last_) widen(bits);
    }
    reserve(size_ + count);
    const std::size_t added = layout_ == Layout::narrow  ? narrow_.insert(keys, count, fresh)
                              : layout_ == Layout::dense ? dense_.insert(keys, count, fresh)
                                                         : wide_.insert(keys, count, fresh);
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
  using Wide = SlotTable<Key>;
  using Narrow = SlotTable<std::uint32_t>;
  static constexpr int first_bucket_bits = 7;

  [[gnu::noinline]] bool insert_as_batch(std::uint64_t key) {
    std::uint32_t position = 0;
    return insert(&key, 1, &position) == 1;
  }

  [[gnu::noinline]] void grow() {
    if (layout_ == Layout::tiny) {
      if (!is_declared_) tiny_.for_each([&](std::uint64_t key) { widen(last_ | key); });
      wide_.open(first_bucket_bits, 0);
      return move_to(Layout::wide);
    }
    const int bucket_bits = layout_ == Layout::wide ? wide_.bucket_bits() : narrow_.bucket_bits();
    if (suits_dense(std::uint64_t{cache_line} << (bucket_bits + 1))) {
      dense_.reach(last_);
      return move_to(Layout::dense);
    }
    const int spare_bits = bucket_bits - Narrow::least_region_bits;
    if (layout_ == Layout::wide && high_bits() <= spare_bits) {
      narrow_.open(bucket_bits, is_declared_ ? high_bits() : spare_bits);
      return move_to(Layout::narrow);
    }
    layout_ == Layout::wide ? wide_.grow() : narrow_.grow();
    count_capacity();
  }

  /// Makes room for keys that have no other bits than these.
  [[gnu::noinline]] void widen(std::uint64_t bits) {
    last_ = UINT64_MAX >> std::countl_zero(bits | 1);
    if (layout_ == Layout::dense && suits_dense(16 * size_)) return dense_.reach(last_);
    if (layout_ == Layout::dense ||
        (layout_ == Layout::narrow && high_bits() > narrow_.high_bits())) {
      wide_.open(
          std::max<int>(first_bucket_bits, int(std::bit_width(size_ / (Wide::slots * 3 / 4)))), 0);
      move_to(Layout::wide);
    }
  }

  int high_bits() const { return int(std::bit_width(last_ >> 32)); }

  /// Bits are so much faster that they are worth four times a table's memory, if they will stay.
  bool suits_dense(std::uint64_t table_bytes) const {
    const std::uint64_t bytes = BitSet::bytes_for(last_);
    return bytes / (is_declared_ ? 4 : 1) <= table_bytes && meter_->affords(2 * bytes);
  }

  /// The new layout must be open.
  [[gnu::noinline]] void move_to(Layout layout) {
    const auto put = [&](std::uint64_t key) {
      layout == Layout::wide     ? wide_.insert_slowly(key)
      : layout == Layout::narrow ? narrow_.insert_slowly(key)
                                 : dense_.insert(key);
    };
    if (layout_ == Layout::tiny) tiny_.for_each(put);
    if (layout_ == Layout::wide) wide_.drain(put);
    if (layout_ == Layout::narrow) narrow_.drain(put);
    if (layout_ == Layout::dense) std::exchange(dense_, BitSet(*meter_)).for_each(put);
    layout_ = layout;
    count_capacity();
  }

  void count_capacity() {
    capacity_ = layout_ == Layout::wide     ? wide_.capacity()
                : layout_ == Layout::narrow ? narrow_.capacity()
                                            : UINT64_MAX;
  }

  Meter* meter_;
  bool is_declared_;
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
