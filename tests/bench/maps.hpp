#pragma once

// The peers' maps. Integers get each library's own hash, and structs a hash of their bytes.

#include <cstring>
#include <string_view>
#include <type_traits>

#include <absl/container/flat_hash_map.h>
#include <boost/unordered/unordered_flat_map.hpp>

namespace bench {

struct ByBytes {
  using is_avalanching = void;

  template <class T>
  std::size_t operator()(const T& value) const {
    return absl::Hash<std::string_view>{}({reinterpret_cast<const char*>(&value), sizeof value});
  }
  template <class T>
  bool operator()(const T& a, const T& b) const {
    static_assert(std::has_unique_object_representations_v<T>);
    return std::memcmp(&a, &b, sizeof a) == 0;
  }
};

template <class Key, class Value>
using Boost = std::conditional_t<std::is_integral_v<Key>, boost::unordered_flat_map<Key, Value>,
                                 boost::unordered_flat_map<Key, Value, ByBytes, ByBytes>>;
template <class Key, class Value>
using Abseil = std::conditional_t<std::is_integral_v<Key>, absl::flat_hash_map<Key, Value>,
                                  absl::flat_hash_map<Key, Value, ByBytes, ByBytes>>;

}  // namespace bench
