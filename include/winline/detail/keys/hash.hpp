#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

namespace winline::detail {

// Tables choose a bucket by a hash's top bits, which a final multiplication mixes best.

constexpr std::uint64_t hash_step(std::uint64_t word) {
  word *= 0x9E3779B97F4A7C15U;
  return word ^ word >> 32;
}

/// Which of `count` even shares a word falls into.
constexpr std::size_t share_of(std::uint64_t word, std::size_t count) {
  return std::size_t((hash_step(word) >> 32) * count >> 32);
}

constexpr std::uint64_t hash_of(std::uint64_t key) { return hash_step(key) * 0xD6E8FEB86659FD93U; }

template <std::size_t N>
std::uint64_t hash_of(const std::array<std::uint64_t, N>& key) {
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i + 1 < N; ++i) hash = hash_step(hash + key[i]);
  return hash_of(hash + key[N - 1]);
}

template <std::same_as<std::string> Text>
std::uint64_t hash_of(const Text& key) {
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

template <class Key>
bool same_key(const Key& a, const Key& b) {
  return a == b;
}

/// `==` would call memcmp.
template <std::size_t N>
bool same_key(const std::array<std::uint64_t, N>& a, const std::array<std::uint64_t, N>& b) {
  std::uint64_t difference = 0;
  for (std::size_t i = 0; i < N; ++i) difference |= a[i] ^ b[i];
  return difference == 0;
}

}  // namespace winline::detail
