#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <winline/detail/keys/hash.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/detail/memory/bit_set.hpp>
#include <winline/detail/platform/simd.hpp>

namespace winline::detail {

/// A hash set of integers that keeps each in one slot of a cache-line bucket.
///
/// A key may be `high_bits` wider than a slot. The table is then cut into 2^high_bits regions, and
/// the key's high bits, scrambled by its low ones, choose the region. A probe never leaves its
/// region, so a slot and its place together give back the whole key.
template <class Slot>
class SlotTable {
 public:
  static constexpr unsigned slots = cache_line / sizeof(Slot);
  /// Regions of 2^6 buckets are large enough to fill evenly.
  static constexpr int least_region_bits = 6;

  explicit SlotTable(Meter& meter) : block_(meter), zero_slots_(meter) {}

  void open(int bucket_bits, int high_bits) {
    high_bits_ = high_bits;
    resize(bucket_bits);
  }

  int bucket_bits() const { return bucket_bits_; }
  int high_bits() const { return high_bits_; }
  std::size_t capacity() const { return (std::size_t{slots} * 3 / 4) << bucket_bits_; }

  /// Inserts `count` keys, for which there must be capacity. Writes the positions of those that
  /// were new to `fresh` and returns their number.
  std::size_t insert(const std::uint64_t* keys, std::size_t count, std::uint32_t* fresh) {
    constexpr std::size_t lead = 32;
    std::array<std::size_t, lead> homes;  // NOLINT(*-member-init): written before it is read
    View table = view();
    const auto aim = [&](std::size_t i) {
      homes[i % lead] = table.home(keys[i]);
      prefetch(table.bucket(homes[i % lead]));
    };
    for (std::size_t i = 0; i < count && i < lead; ++i) aim(i);
    std::size_t added = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Slot value = slot_value(keys[i]);
      Slot* slot = value == 0 ? nullptr : table.probe(homes[i % lead], value);
      if (i + lead < count) aim(i + lead);
      fresh[added] = std::uint32_t(i);
      if (slot != nullptr) [[likely]] {
        added += std::size_t{*slot == 0};  // no branch: this is the bit that cannot be predicted
        *slot = value;
      } else {
        added += std::size_t{insert_slowly(keys[i])};
        table = view();
        for (std::size_t j = i + 1; j < count && j <= i + lead; ++j) aim(j);
      }
    }
    return added;
  }

  /// True if the key was absent. Handles the rare cases: a slot value of 0, and a full region.
  // NOLINTNEXTLINE(misc-no-recursion): through `grow`, which doubles the table each time
  [[gnu::noinline]] bool insert_slowly(std::uint64_t key) {
    const Slot value = slot_value(key);
    if (value == 0) {
      zero_slots_.reach(high_part(key));
      last_zero_ = high_part(key) > last_zero_ ? high_part(key) : last_zero_;
      has_zeros_ = true;
      return zero_slots_.insert(high_part(key));
    }
    Slot* slot = nullptr;
    while ((slot = view().probe(view().home(key), value)) == nullptr) grow();
    const bool added = *slot == 0;
    *slot = value;
    return added;
  }

  /// Doubles in place. Buckets follow the hash's top bits, so going from last to first, each splits
  /// into two that are already empty. The few keys that had overflowed into it are put back last.
  void grow() {  // NOLINT(misc-no-recursion)
    const View old = view();
    resize(bucket_bits_ + 1);
    const View table = view();
    Array<std::uint64_t> strays(block_.meter());
    for (std::size_t at = std::size_t{1} << (bucket_bits_ - 1); at-- > 0;) {
      std::array<Slot, slots> values;  // NOLINT(*-member-init)
      std::memcpy(values.data(), table.bucket(at), cache_line);
      std::memset(table.bucket(at), 0, cache_line);
      Slot* even = table.bucket(2 * at);
      Slot* odd = table.bucket(2 * at + 1);
      for (const Slot value : values) {
        if (value == 0) break;
        const std::uint64_t key = old.key(at, value);
        const std::size_t side = table.home(key) - 2 * at;
        if (side > 1) {
          strays.push(key);
          continue;
        }
        even[(odd - even) * std::ptrdiff_t(side)] = value;
        even += 1 - side;
        odd += side;
      }
    }
    for (const std::uint64_t key : strays) insert_slowly(key);
  }

  /// Calls `use(key)` for each key, and is then as it was before it was opened.
  template <class Use>
  void drain(Use use) {
    const View table = view();
    for (std::size_t i = 0; i < std::size_t{slots} << bucket_bits_; ++i) {
      if (table.data[i] != 0) use(table.key(i / slots, table.data[i]));
    }
    for (std::uint64_t high = 0; has_zeros_ && high <= last_zero_; ++high) {
      if (zero_slots_.contains(high)) use(high << 32 | disguise);
    }
    *this = SlotTable(block_.meter());
  }

 private:
  static constexpr bool narrow = sizeof(Slot) == 4;
  /// 0 marks an empty slot and is a likely key, so slots hold keys in disguise.
  static constexpr Slot disguise = Slot(0xA5C3'96E1'B487'D2F0U);

  static Slot slot_value(std::uint64_t key) { return Slot(key) ^ disguise; }
  static std::uint64_t high_part(std::uint64_t key) { return narrow ? key >> 32 : 0; }

  /// The table's geometry, by value, so that the compiler keeps it in registers across stores.
  struct View {
    Slot* data;
    int shift;
    int region_bits;
    std::size_t region_mask;

    Slot* bucket(std::size_t at) const { return data + at * slots; }
    std::size_t home(std::uint64_t key) const {
      return std::size_t(hash_of(Slot(key)) >> shift ^ high_part(key) << region_bits);
    }
    std::uint64_t key(std::size_t at, Slot value) const {
      const Slot low = value ^ disguise;
      return narrow ? std::uint64_t{(at ^ home(low)) >> region_bits} << 32 | low : low;
    }
    /// Where the value is or belongs. Null if its region is full.
    Slot* probe(std::size_t start, Slot value) const {
      for (std::size_t at = start;;) {
        const unsigned slot = first_equal_or_empty(bucket(at), value);
        if (slot < slots) [[likely]] {
          return bucket(at) + slot;
        }
        at = (at & ~region_mask) | ((at + 1) & region_mask);
        if (at == start) return nullptr;
      }
    }
  };

  View view() const {
    const int region_bits = bucket_bits_ - high_bits_;
    return {block_.as<Slot>(), 64 - bucket_bits_, region_bits, (std::size_t{1} << region_bits) - 1};
  }

  void resize(int bucket_bits) {
    block_.grow_with_zeros(std::uint64_t{cache_line} << bucket_bits);
    bucket_bits_ = bucket_bits;
  }

  Block block_;
  int bucket_bits_ = 0;
  int high_bits_ = 0;
  BitSet zero_slots_;  ///< the high parts of the keys whose slot value is 0
  std::uint64_t last_zero_ = 0;
  bool has_zeros_ = false;
};

}  // namespace winline::detail
