#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <type_traits>

#include <winline/detail/tables/store.hpp>

namespace winline::detail {

/// Tells whether a key is unlike all earlier ones with its guess: whether it is the first to have
/// some bit set, or clear. Of a key of varying size, only the first 128 bytes count.
template <class Key>
class Novelty {
 public:
  explicit Novelty(Meter& meter) : seen_(meter) {}

  bool add(std::int64_t guess, const Key& key) {
    Bits bits{};
    if constexpr (varies) {
      std::memcpy(bits.data(), key.data(), std::min<std::size_t>(key.size(), sizeof bits));
    } else {
      std::memcpy(bits.data(), &key, sizeof bits);
    }
    const auto group = std::uint64_t(guess);
    const Id id = seen_.find(group);
    Seen& seen = seen_[id != no_id ? id : seen_.add(group, hash_of(group))];
    std::uint64_t fresh = 0;
    for (std::size_t i = 0; i < bits.size(); ++i) {
      fresh |= (bits[i] & ~seen.set[i]) | (~bits[i] & ~seen.clear[i]);
      seen.set[i] |= bits[i];
      seen.clear[i] |= ~bits[i];
    }
    return fresh != 0;
  }

 private:
  static constexpr bool varies = std::is_same_v<Key, std::string>;
  using Bits = std::array<std::uint64_t, varies ? 16 : sizeof(Key) / 8>;
  struct Seen {
    Bits set{}, clear{};
  };

  Store<std::uint64_t, Seen> seen_;
};

}  // namespace winline::detail
