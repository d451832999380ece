#pragma once

// Where the memo keeps what it knows of a state.

#include <cstdint>
#include <type_traits>
#include <utility>

#include <winline/detail/edition.hpp>
#include <winline/detail/memory/bit_set.hpp>
#include <winline/detail/tables/store.hpp>

namespace winline::detail {

/// A word is hashed again faster than its hash is read.
template <class Key>
inline constexpr bool keeps_hash = is_tuned && sizeof(Key) > 8;

/// A key that is ready to be looked up.
template <class Key>
class Hashed {
 public:
  explicit Hashed(Key packed) : key(std::move(packed)) {
    if constexpr (keeps_hash<Key>) hash_ = hash_of(key);
  }
  std::uint64_t hash() const {
    if constexpr (keeps_hash<Key>) return hash_;
    return hash_of(key);
  }

  Key key;

 private:
  [[no_unique_address]] std::conditional_t<keeps_hash<Key>, std::uint64_t, Nothing> hash_{};
};

/// A state's `link` is its rank while it is open, its choice once it is solved, and else `no_id`.
template <class Value, bool HasChoice>
struct Cell {
  [[no_unique_address]] Value value{};
  Id link = no_id;
};

/// With no choice to keep, the rank can lie where the value will.
template <class Value>
  requires std::is_trivially_copyable_v<Value>
struct Cell<Value, false> {
  Cell() : link(no_id) {}
  union {
    Value value;
    Id link;
  };
};

/// Cells in a hash table, numbered in order of arrival.
template <class Keys>
struct HashedCells {
  explicit HashedCells(Meter& meter) : store(meter), solved(meter) {}

  Id add(const auto& key, std::uint64_t hash) {
    solved.reach(store.size());
    return store.add(key, hash);
  }

  Keys store;
  BitSet solved;
};

}  // namespace winline::detail
