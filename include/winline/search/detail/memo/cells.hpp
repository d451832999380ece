#pragma once

// Where the memo keeps what it knows of a state.

#include <cstdint>
#include <type_traits>
#include <utility>

#include <winline/detail/memory/bit_set.hpp>
#include <winline/detail/tables/store.hpp>

namespace winline::detail {

/// A key that is ready to be looked up. A word is hashed again faster than its hash is read.
template <class Key>
struct Hashed {
  explicit Hashed(Key packed) : key(std::move(packed)) {}
  std::uint64_t hash() const { return hash_of(key); }

  Key key;
};

#ifndef WINLINE_SUBMISSION
template <class Key>
  requires(sizeof(Key) > 8)
struct Hashed<Key> {
  explicit Hashed(Key packed) : key(std::move(packed)), kept_hash(hash_of(key)) {}
  std::uint64_t hash() const { return kept_hash; }

  Key key;
  std::uint64_t kept_hash;
};
#endif

/// A state's `link` is its rank while it is open, its choice once it is solved, and else `no_id`.
template <class Value, bool HasChoice>
struct Cell {
  [[no_unique_address]] Value value{};
  Id link = no_id;
};

#ifndef WINLINE_SUBMISSION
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
#endif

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
