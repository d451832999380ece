#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <winline/detail/keys/hash.hpp>

namespace winline::detail {

/// Cuts the space of keys into even parts.
class Shards {
 public:
  explicit Shards(std::size_t count) : count_(count), bits_(int(std::bit_width(count)) - 1) {}

  template <class Key>
  std::size_t owner_of(const Key& key) const {
    return share_of(hash_of(key), count_);
  }

  /// The same, where the owner will keep the key. The owner of an integer stands for its low bits,
  /// so this removes them, and narrow keys stay as dense as they were.
  template <class Key>
  std::size_t take(Key& key) const {
    return owner_of(key);
  }
  std::size_t take(std::uint64_t& key) const {
    const auto low = std::size_t(key & ((std::uint64_t{1} << bits_) - 1));
    const std::size_t owner = share_of(key >>= bits_, count_) + low;
    return owner < count_ ? owner : owner - count_;
  }

  /// What `take` leaves of a declared largest key.
  std::uint64_t last_of(std::uint64_t last) const {
    return last == UINT64_MAX ? last : last >> bits_;
  }

 private:
  std::size_t count_;
  int bits_;
};

}  // namespace winline::detail
