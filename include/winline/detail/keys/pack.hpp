#pragma once

// Turns any plain value into one of three key types, so that storage knows only those.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <type_traits>

#include <winline/detail/keys/shape.hpp>

namespace winline::detail {

/// Feeds `write(address, size)` bytes that are equal exactly when the values' fields are.
template <Plain T, class Write>
void write_bytes(const T& value, Write& write) {
  constexpr Kind kind = kind_of<T>;
  if constexpr (Unpadded<T> || kind == Kind::scalar || kind == Kind::bits) {
    write(&value, sizeof(T));
  } else if constexpr (kind == Kind::array) {
    for (const auto& element : value) detail::write_bytes(element, write);
  } else if constexpr (kind == Kind::sequence) {
    using Element = typename T::value_type;
    // The length, seven bits a byte, keeps {"a", "bc"} apart from {"ab", "c"}.
    std::size_t length = value.size();
    for (; length >= 128; length /= 128) detail::write_bytes(std::uint8_t(length | 128), write);
    detail::write_bytes(std::uint8_t(length), write);
    if constexpr (Unpadded<Element> && !std::is_same_v<Element, bool>) {
      if (!value.empty()) write(value.data(), value.size() * sizeof(Element));
    } else {
      for (const auto& element : value) detail::write_bytes<Element>(element, write);
    }
  } else if constexpr (kind == Kind::optional) {
    detail::write_bytes(value.has_value(), write);
    if (value) detail::write_bytes(*value, write);
  } else if constexpr (kind != Kind::empty) {
    with_parts(value, [&](const auto&... parts) { (detail::write_bytes(parts, write), ...); });
  }
}

template <Plain T>
inline constexpr std::size_t packed_bytes = Unpadded<T> ? sizeof(T) : shape_of<T>().bytes;

template <Plain T>
using Packed =
    std::conditional_t<shape_of<T>().varies, std::string,
                       std::conditional_t<packed_bytes<T> <= 8, std::uint64_t,
                                          std::array<std::uint64_t, (packed_bytes<T> + 7) / 8>>>;

template <Plain T>
Packed<T> pack(const T& value) {
  Packed<T> key{};
  std::size_t written = 0;
  auto write = [&](const void* bytes, std::size_t size) {
    if constexpr (shape_of<T>().varies) {
      key.append(static_cast<const char*>(bytes), size);
    } else {
      std::memcpy(reinterpret_cast<char*>(&key) + written, bytes, size);
      written += size;
    }
  };
  detail::write_bytes(value, write);
  return key;
}

// Tables choose a bucket by a hash's top bits, which a final multiplication mixes best.

constexpr std::uint64_t hash_step(std::uint64_t word) {
  word *= 0x9E3779B97F4A7C15U;
  return word ^ word >> 32;
}

constexpr std::uint64_t hash_of(std::uint64_t key) { return hash_step(key) * 0xD6E8FEB86659FD93U; }

template <std::size_t N>
std::uint64_t hash_of(const std::array<std::uint64_t, N>& key) {
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i + 1 < N; ++i) hash = hash_step(hash + key[i]);
  return hash_of(hash + key[N - 1]);
}

inline std::uint64_t hash_of(const std::string& key) {
  std::uint64_t hash = key.size();
  std::size_t i = 0;
  for (std::uint64_t word = 0; i + 8 <= key.size(); i += 8) {
    std::memcpy(&word, key.data() + i, 8);
    hash = hash_step(hash + word);
  }
  std::uint64_t rest = 0;
  for (; i < key.size(); ++i) rest = rest << 8 | std::uint8_t(key[i]);
  return hash_of(hash_step(hash) + rest);
}

}  // namespace winline::detail
