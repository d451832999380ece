#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include <winline/detail/callback.hpp>
#include <winline/detail/tables/store.hpp>

namespace winline::detail {

using Word = std::uint32_t;

/// A key's number and its word. If the key is absent, the word is 0.
struct Found {
  Id id = no_id;
  Word word = 0;
};

/// Gives the new number for each old one, and leaves any other number as it is.
using NewIds = Callback<Id, Id>;
/// What a table calls just before all its numbers change.
using Renumber = Callback<void, NewIds>;
inline constexpr auto holds_no_ids = [](NewIds /*new_id*/) {};

/// A key that is ready to be looked up.
template <class Key>
class Hashed {
 public:
  explicit Hashed(Key packed) : key(std::move(packed)) {
    if constexpr (keeps_hash) hash_ = hash_of(key);
  }

  std::uint64_t hash() const {
    if constexpr (keeps_hash) return hash_;
    return hash_of(key);
  }

  Key key;

 private:
  /// A short key is hashed again faster than its hash is read.
  static constexpr bool keeps_hash = is_tuned && sizeof(Key) > 32;

  [[no_unique_address]] std::conditional_t<keeps_hash, std::uint64_t, Nothing> hash_{};
};

/// A word for each key, in a hash table. Keys keep their numbers.
template <class Key>
class HashedWords {
 public:
  static constexpr bool renumbers = false;

  explicit HashedWords(Meter& meter, std::uint64_t /*key_count*/ = 0) : store_(meter) {}

  std::int64_t size() const { return store_.size(); }
  /// One more than the last number.
  Id id_count() const { return store_.size(); }

  /// Whether look-ups are so quick that there is no need to prefetch. A bundle cannot anyway.
  bool is_near() const { return !is_tuned || store_.size() < cached_size; }
  void prefetch_bucket(const Hashed<Key>& key) const { store_.prefetch_bucket(key.hash()); }
  void prefetch_entry(const Hashed<Key>& key) const { store_.prefetch_entry(key.hash()); }

  Found find(const Hashed<Key>& key) const {
    const Id id = store_.find(key.key, key.hash());
    return {id, id != no_id ? store_[id] : 0};
  }
  /// For an absent key, and the number that `find` has given for it. Set its word next.
  Id add(const Hashed<Key>& key, Id /*found*/) { return store_.add(key.key, key.hash()); }

  Word& operator[](Id id) const { return store_[id]; }
  const Key& key(Id id) const { return store_.key(id); }

 private:
  /// A table with fewer keys stays in the cache.
  static constexpr Id cached_size = 1 << 14;

  Store<Key, Word> store_;
};

}  // namespace winline::detail
