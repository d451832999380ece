#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

#include <winline/detail/keys/hash.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/alpha_beta/bucket.hpp>

namespace winline::detail {
/// What one thread has done to a table since it last called `settle`.
struct TableCounts {
  std::int64_t shares = 1;  ///< how many write at once
  std::int64_t added = 0;   ///< keys that were not there
  std::int64_t filled = 0;  ///< slots that were empty
  std::int64_t owned = 0;   ///< bytes that keys hold outside the table
  bool lacks_width = false;
};

/// Entries by whole key, in buckets of a cache line. It doubles until it has its share of memory.
/// A full bucket gives up the entry that is oldest or took least work, which loses time but never
/// truth.
///
/// Threads may `find` and `update` at once, if each holds the `latch` of the bucket.
template <class Key>
class Transpositions {
 public:
  explicit Transpositions(Meter& meter) : meter_(meter), buckets_(meter), wide_(meter) {}
  Transpositions(const Transpositions&) = delete;
  Transpositions& operator=(const Transpositions&) = delete;
  ~Transpositions() { clear(); }

  /// Call this before each question. A table that is larger than `max_bytes` starts afresh.
  void renew(std::int64_t max_bytes) {
    if (4 * added_in_age_ > slots()) {
      age_ = (age_ + 1) % Bucket::ages;
      added_in_age_ = 0;
    }
    added_in_question_ = 0;
    allow(max_bytes);
  }

  void allow(std::int64_t max_bytes) {
    max_bytes_ = max_bytes;
    is_grown_ = false;
    if (spare_bytes() < 0) clear();
  }

  /// Lifts a limit that an earlier question has set.
  void allow_at_least(std::int64_t max_bytes) {
    allow(std::max<std::int64_t>(max_bytes, max_bytes_));
  }

  void clear() {
    if constexpr (keys_own_memory) {
      for (const Bucket& bucket : buckets_) meter_.refund(detail::heap_bytes(bucket.keys));
    }
    buckets_ = Array<Bucket>(meter_);
    wide_ = Array<Interval>(meter_);
    count_ = size_ = owned_ = added_in_question_ = added_in_age_ = 0;
    is_grown_ = false;
  }

  bool is_full() const { return is_grown_; }
  std::int64_t size() const { return size_; }
  std::int64_t slots() const { return count_ * std::int64_t{ways}; }
  std::uint8_t& latch(std::uint64_t hash) const { return buckets_[home(hash)].latch; }
  void prefetch_for(std::uint64_t hash) const { prefetch(buckets_.begin() + home(hash)); }

  TableEntry find(const Key& key, std::uint64_t hash) const {
    if (count_ == 0) return {};
    const std::size_t at = home(hash);
    for (std::size_t way = 0; way < ways; ++way) {
      if (buckets_[at].keys[way] == key) return entry_in(at, way);
    }
    return {};
  }

  /// Calls `change(entry)` on what the table knows of a key, and keeps the result if it can.
  template <class Change>
  void update(const Key& key, std::uint64_t hash, TableCounts& counts, Change change) {
    if (count_ == 0) return;
    const std::size_t at = home(hash);
    Bucket& bucket = buckets_[at];
    const std::size_t way = bucket.way_for(key, age_);
    const bool is_new = bucket.keys[way] != key || bucket.is_empty(way);
    TableEntry entry = is_new ? TableEntry{} : entry_in(at, way);
    change(entry);
    const PackedEntry packed = PackedEntry::of(entry);
    if (!packed.has_bounds() && wide_.empty()) [[unlikely]] {
      counts.lacks_width = true;
      return;
    }
    if (!replace(bucket.keys[way], key, counts)) return;
    counts.added += is_new ? 1 : 0;
    counts.filled += bucket.is_empty(way) ? 1 : 0;
    if (!packed.has_bounds()) wide_[at * ways + way] = entry.bounds;
    bucket.packed[way] = packed;
    bucket.stamp(way, entry.work, age_);
  }

  /// Takes in a thread's counts. For this and the next, no other thread may be using the table.
  void add_counts(TableCounts& counts) {
    const TableCounts done = std::exchange(counts, {.shares = counts.shares});
    size_ += done.filled;
    owned_ += done.owned;
    added_in_question_ += done.added;
    added_in_age_ += done.added;
    lacks_width_ = lacks_width_ || done.lacks_width;
  }

  /// The same, and then it grows as needed.
  void settle(TableCounts& counts) {
    add_counts(counts);
    if (lacks_width_ && !is_wide_) widen();
    while (2 * size_ >= slots() && grow_if_needed(added_in_question_)) continue;
  }

  /// For a thread that has the table to itself.
  void store(const Key& key, std::uint64_t hash, const TableEntry& entry) {
    TableCounts counts{.lacks_width = !PackedEntry::fits(entry.bounds)};
    settle(counts);
    update(key, hash, counts, [&](TableEntry& kept) { kept = entry; });
    settle(counts);
  }

  void forget_best_moves() {
    for (Bucket& bucket : buckets_) {
      for (PackedEntry& packed : bucket.packed) packed.forget_best_move();
    }
  }

  /// For an empty table, which will get this many entries in any order.
  void reserve(std::int64_t count) {
    while (2 * count >= slots() && grow_if_needed(2 * count)) continue;
  }

  /// Calls `use(key, entry)` for each entry.
  template <class Use>
  void for_each(Use use) const {
    for (std::size_t at = 0; at < buckets_.size(); ++at) {
      for (std::size_t way = 0; way < ways; ++way) {
        if (!buckets_[at].is_empty(way)) use(buckets_[at].keys[way], entry_in(at, way));
      }
    }
  }

 private:
  static constexpr bool keys_own_memory = !std::is_trivially_destructible_v<Key>;
  using Bucket = EntryBucket<Key>;
  static constexpr std::size_t ways = Bucket::ways;
  static constexpr std::int64_t first_buckets = 64;
  /// A larger table is slower, so it grows past this only if one question has filled it.
  static constexpr std::int64_t quick_bytes = 16 << 20;

  std::size_t home(std::uint64_t hash) const {
    return std::size_t((hash >> 32) * std::uint64_t(count_) >> 32);
  }

  TableEntry entry_in(std::size_t at, std::size_t way) const {
    const PackedEntry packed = buckets_[at].packed[way];
    return {packed.has_bounds() ? packed.bounds() : wide_[at * ways + way], packed.best_move(),
            buckets_[at].work(way)};
  }

  bool replace(Key& held, const Key& key, [[maybe_unused]] TableCounts& counts) {
    if constexpr (keys_own_memory) {
      Key copy = key;
      const std::size_t more = detail::heap_bytes(copy);
      const std::size_t less = detail::heap_bytes(held);
      const std::int64_t owned = counts.owned + std::int64_t(more) - std::int64_t(less);
      if (more > less && owned * counts.shares > spare_bytes()) return false;
      meter_.charge(more);
      meter_.refund(less);
      counts.owned = owned;
      held.swap(copy);
    } else {
      held = key;
    }
    return true;
  }

  std::int64_t bucket_bytes() const {
    return std::int64_t(sizeof(Bucket) + (is_wide_ ? ways * sizeof(Interval) : 0));
  }
  std::int64_t spare_bytes() const { return max_bytes_ - count_ * bucket_bytes() - owned_; }

  [[gnu::noinline]] void widen() {
    const std::size_t slots = buckets_.size() * ways;
    if (std::int64_t(slots * sizeof(Interval)) > spare_bytes()) {
      clear();
    } else {
      wide_.extend(slots, {});
    }
    is_wide_ = true;
  }

  /// False if it stays as it is.
  bool grow_if_needed(std::int64_t entries) {
    const bool is_needed = entries >= slots() || 2 * count_ * bucket_bytes() <= quick_bytes;
    return is_needed && !is_grown_ && grow();
  }

  [[gnu::noinline]] bool grow() {
    const std::int64_t count = next_count();
    is_grown_ = count <= count_ + count_ / 8;
    if (is_grown_) return false;
    try {
      if (is_wide_) wide_.extend(std::size_t(count) * ways, {});
      buckets_.extend(std::size_t(count), {});
    } catch (const std::bad_alloc&) {
      if (meter_.affords(std::uint64_t(count * bucket_bytes()))) throw;  // the system has no more
      is_grown_ = true;
      return false;
    }
    // The hash's top bits choose the bucket, so entries move to buckets that were dealt with
    // before.
    for (auto at = std::size_t(std::exchange(count_, count)); at-- > 0;) scatter(at);
    return true;
  }

  /// Twice as many buckets, or as many as fit with room for their keys.
  std::int64_t next_count() const {
    constexpr std::int64_t page = 2 << 20;  // large blocks come in these
    const std::int64_t bytes = bucket_bytes() + (count_ == 0 ? 0 : owned_ / count_);
    std::int64_t fit = std::min<std::int64_t>(max_bytes_ / bytes, PTRDIFF_MAX / 4 / bytes);
    if (const std::int64_t unit = page / cache_line; fit > unit) fit = fit / unit * unit;
    return std::min<std::int64_t>({count_ == 0 ? first_buckets : 2 * count_, fit, INT32_MAX});
  }

  void scatter(std::size_t from) {
    Bucket old = std::exchange(buckets_[from], {});
    std::array<Interval, ways> wide;
    if (is_wide_) std::copy_n(&wide_[from * ways], ways, wide.begin());
    for (std::size_t i = 0; i < ways && !old.is_empty(i); ++i) {
      const std::size_t at = home(hash_of(old.keys[i]));
      Bucket& bucket = buckets_[at];
      const std::size_t way = bucket.way_for(old.keys[i], age_);
      if (!bucket.is_empty(way)) {
        --size_;
        owned_ -= std::int64_t(detail::heap_bytes(bucket.keys[way]));
        meter_.refund(detail::heap_bytes(bucket.keys[way]));
      }
      std::swap(bucket.keys[way], old.keys[i]);
      bucket.packed[way] = old.packed[i];
      bucket.stamps[way] = old.stamps[i];
      if (is_wide_) wide_[at * ways + way] = wide[i];
    }
  }

  Meter& meter_;
  Array<Bucket> buckets_;
  Array<Interval> wide_;  ///< for each slot, once some bounds have not fitted a `PackedEntry`
  std::int64_t count_ = 0;
  int age_ = 0;
  bool lacks_width_ = false;
  bool is_wide_ = false;
  bool is_grown_ = false;
  std::int64_t max_bytes_ = 0;
  std::int64_t size_ = 0;
  std::int64_t owned_ = 0;
  std::int64_t added_in_question_ = 0;
  std::int64_t added_in_age_ = 0;
};

}  // namespace winline::detail
