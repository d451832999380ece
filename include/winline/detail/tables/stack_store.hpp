#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/edition.hpp>
#include <winline/detail/keys/hash.hpp>
#include <winline/detail/memory/array.hpp>

namespace winline::detail {

/// Numbers keys in order of arrival, and can forget the newest again. A key is first in its chain
/// when it leaves. It suits tables that stay in the cache, and is the plain twin of `BucketStore`.
template <class Key, class Value = Nothing>
class StackStore {
 public:
  /// A collision is a mispredicted branch, so a busy small table does well with many `chains`.
  explicit StackStore(Meter& meter, std::size_t chains = 64)
      : entries_(meter), heads_(meter), chains_(chains) {}

  Id size() const { return Id(entries_.size()); }
  const Key& key(Id id) const { return entries_[id].key; }
  Value& operator[](Id id) const { return entries_[id].value; }

  // Hints that it has no use for.
  void prefetch_bucket(std::uint64_t /*hash*/) const {}
  void prefetch_entry(std::uint64_t /*hash*/) const {}
  void prefetch_entry_at(Id /*id*/) const {}
  void reserve(Id /*count*/) {}

  Id find(const Key& key, std::uint64_t hash) const {
    Id id = heads_.empty() ? no_id : heads_[chain_of(key, hash)];
    while (id != no_id && !same_key(entries_[id].key, key)) id = entries_[id].next;
    return id;
  }
  Id find(const Key& key) const { return find(key, hash_of(key)); }

  /// The key must be absent.
  Id add(const Key& key, std::uint64_t hash, Value value = {}) {
    if (2 * entries_.size() >= heads_.size()) grow();
    entries_.push(key, std::move(value));
    return link(size() - 1, hash);
  }

  /// False, and no change, if the key is there already.
  bool push(const Key& key, std::uint64_t hash) {
    return find(key, hash) == no_id && add(key, hash) != no_id;
  }

  void pop() {
    heads_[entries_.back().chain] = entries_.back().next;
    entries_.pop();
  }

 private:
  struct Entry {
    Key key;
    [[no_unique_address]] Value value;
    Id chain = 0;
    Id next = no_id;
  };

  Id chain_of([[maybe_unused]] const Key& key, std::uint64_t hash) const {
    // As a bundle's only table it outgrows the cache. Keys that differ only in their low bits tend
    // to come up together, so there their chains share a few cache lines.
    if constexpr (!is_tuned && sizeof(Key) == 8) {
      const auto word = std::bit_cast<std::uint64_t>(key);
      return Id(hash_of(word / 64) >> shift_ ^ word % 64);
    }
    return Id(hash >> shift_);
  }

  Id link(Id id, std::uint64_t hash) {
    Entry& entry = entries_[id];
    entry.chain = chain_of(entry.key, hash);
    entry.next = std::exchange(heads_[entry.chain], id);
    return id;
  }

  [[gnu::noinline]] void grow() {
    if (size() > no_id / 4) throw OutOfIds{};
    heads_.reserve(chains_);
    heads_.clear();
    heads_.extend(chains_, no_id);
    shift_ = 64 - std::countr_zero(chains_);
    chains_ *= 2;
    for (Id id = 0; id < size(); ++id) link(id, hash_of(key(id)));
  }

  Array<Entry> entries_;
  Array<Id> heads_;
  std::size_t chains_;  ///< after the next growth
  int shift_ = 0;
};

/// For the keys on the current path of a search that stores no others.
inline constexpr std::size_t path_chains = 2048;

}  // namespace winline::detail
