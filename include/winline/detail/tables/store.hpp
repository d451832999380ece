#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include <winline/detail/edition.hpp>
#include <winline/detail/keys/hash.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/detail/numbers.hpp>
#include <winline/detail/platform/simd.hpp>
#include <winline/detail/tables/stack_store.hpp>

namespace winline::detail {

/// The tuned `Store`, which numbers keys in order of arrival and keeps a value beside each.
///
/// Entries lie in one array, and an index of cache-line buckets points into it. A look-up thus
/// waits for memory twice; callers hide both waits by prefetching for many keys at once.
template <class Key, class Value>
class BucketStore {
 public:
  explicit BucketStore(Meter& meter) : entries_(meter), index_(meter) {}

  Id size() const { return Id(entries_.size()); }
  const Key& key(Id id) const { return entries_[id].key; }
  Value& operator[](Id id) const { return entries_[id].value; }

  void prefetch_bucket(std::uint64_t hash) const { prefetch(buckets() + home(hash)); }

  /// Best called a while after `prefetch_bucket`.
  void prefetch_entry(std::uint64_t hash) const {
    if (capacity_ == 0) return;
    const Bucket& bucket = buckets()[home(hash)];
    // With no match this fetches some other entry, which is cheaper than a branch.
    const unsigned matches = bucket.matches(hash);
    const Id id = matches == 0 ? 0 : bucket.ids[std::size_t(std::countr_zero(matches))];
    prefetch_entry_at(id);
  }

  void prefetch_entry_at(Id id) const {
    const auto* entry = reinterpret_cast<const char*>(entries_.begin() + id);
    prefetch(entry);
    if constexpr (cache_line % sizeof(Entry) != 0) prefetch(entry + sizeof(Entry) - 1);
  }

  Id find(const Key& key, std::uint64_t hash) const {
    if (capacity_ == 0) return no_id;
    for (std::size_t at = home(hash);; at = (at + 1) & mask_) {
      const Bucket& bucket = buckets()[at];
      for (unsigned matches = bucket.matches(hash); matches != 0; matches &= matches - 1) {
        const Id id = bucket.ids[std::size_t(std::countr_zero(matches))];
        if (same_key(entries_[id].key, key)) return id;
      }
      if (bucket.used < slots) return no_id;
    }
  }
  Id find(const Key& key) const { return find(key, hash_of(key)); }

  /// The key must be absent.
  Id add(const Key& key, std::uint64_t hash, Value value = {}) {
    if (size() == no_id) throw OutOfIds{};
    if (size() >= capacity_) grow();
    const Id id = size();
    entries_.push(key, std::move(value));
    link(id, hash);
    return id;
  }

  /// Makes room for `count` keys in all.
  void reserve(Id count) {
    if (count <= capacity_) return;
    entries_.reserve(count);
    index_anew(std::bit_ceil(std::max<std::size_t>((count - 1) / keys_a_bucket + 1, 8)));
  }

 private:
  static constexpr unsigned slots = 12;
  static constexpr unsigned keys_a_bucket = slots * 3 / 4;

  struct Entry {
    Key key;
    [[no_unique_address]] Value value;
  };

  struct Bucket {
    std::array<std::uint8_t, 15> tags;
    std::uint8_t used;
    std::array<Id, slots> ids;

    unsigned matches(std::uint64_t hash) const {
      return equal_bytes(reinterpret_cast<const std::uint8_t*>(this), tag(hash)) &
             ((1U << used) - 1);
    }
  };
  static_assert(sizeof(Bucket) == cache_line);

  static std::uint8_t tag(std::uint64_t hash) { return std::uint8_t(hash >> 24); }
  Bucket* buckets() const { return index_.as<Bucket>(); }
  std::size_t home(std::uint64_t hash) const { return std::size_t(hash >> shift_) & mask_; }

  void link(Id id, std::uint64_t hash) {
    std::size_t at = home(hash);
    while (buckets()[at].used == slots) at = (at + 1) & mask_;
    Bucket& bucket = buckets()[at];
    const unsigned slot = bucket.used++;
    bucket.tags[slot] = tag(hash);
    bucket.ids[slot] = id;
  }

  [[gnu::noinline]] void grow() {
    if (capacity_ == 0) entries_.reserve(16);
    index_anew(capacity_ == 0 ? 8 : 2 * (mask_ + 1));
  }

  /// Rebuilds the index from the entries, with `count` buckets.
  void index_anew(std::size_t count) {
    const std::size_t stale = index_.size();
    index_.grow_with_zeros(std::uint64_t{count} * sizeof(Bucket));
    std::memset(index_.as<void>(), 0, stale);
    mask_ = count - 1;
    shift_ = 64 - std::countr_zero(count);
    capacity_ = count * keys_a_bucket;

    std::array<std::uint64_t, 64> hashes{};
    for (Id first = 0, batch = 0; first < size(); first += batch) {
      batch = std::min<Id>(size() - first, hashes.size());
      for (Id i = 0; i < batch; ++i) {
        hashes[i] = hash_of(entries_[first + i].key);
        prefetch_bucket(hashes[i]);
      }
      for (Id i = 0; i < batch; ++i) link(first + i, hashes[i]);
    }
  }

  Array<Entry> entries_;
  Block index_;
  std::size_t mask_ = 0;
  std::size_t capacity_ = 0;
  int shift_ = 0;
};

/// Calls `use(i)` for each i below `count`, by when the memory for `hash_at(i)` has arrived.
template <class Table, class HashAt, class Use>
void pipeline([[maybe_unused]] const Table& store, std::size_t count,
              [[maybe_unused]] HashAt hash_at, Use use) {
  if constexpr (is_a<Table, BucketStore>) {
    constexpr std::size_t lead = 16;
    for (std::size_t i = 0; i < count && i < 2 * lead; ++i) store.prefetch_bucket(hash_at(i));
    for (std::size_t i = 0; i < count && i < lead; ++i) store.prefetch_entry(hash_at(i));
    for (std::size_t i = 0; i < count; ++i) {
      if (i + 2 * lead < count) store.prefetch_bucket(hash_at(i + 2 * lead));
      if (i + lead < count) store.prefetch_entry(hash_at(i + lead));
      use(i);
    }
  } else {
    for (std::size_t i = 0; i < count; ++i) use(i);
  }
}

}  // namespace winline::detail
