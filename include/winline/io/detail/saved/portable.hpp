#pragma once

// Integers and checksums that are the same on every target. Saved tables and the digests of games
// depend on them, so they must never change.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

namespace winline::detail {

template <class T>
concept Character =
    std::is_same_v<T, char> || std::is_same_v<T, wchar_t> || std::is_same_v<T, char8_t> ||
    std::is_same_v<T, char16_t> || std::is_same_v<T, char32_t>;

/// The integer type with a scalar's bytes. A `char` is signed on some targets only, so characters
/// count as unsigned.
template <class T>
struct IntegerFor : std::type_identity<T> {};
template <Character T>
struct IntegerFor<T> : std::make_unsigned<T> {};
template <class T>
  requires std::is_enum_v<T>
struct IntegerFor<T> : IntegerFor<std::underlying_type_t<T>> {};

/// The number in `size` bytes, lowest first.
inline std::uint64_t little_endian(const char* bytes, std::size_t size) {
  std::uint64_t word = 0;
  if constexpr (std::endian::native == std::endian::little) {
    std::memcpy(&word, bytes, size);
  } else {
    while (size-- > 0) word = word << 8 | std::uint8_t(bytes[size]);
  }
  return word;
}

/// XXH64, after Yann Collet's specification.
inline std::uint64_t checksum_of(std::string_view bytes, std::uint64_t seed = 0) {
  constexpr std::uint64_t p1 = 0x9E3779B185EBCA87U;
  constexpr std::uint64_t p2 = 0xC2B2AE3D27D4EB4FU;
  constexpr std::uint64_t p3 = 0x165667B19E3779F9U;
  constexpr std::uint64_t p4 = 0x85EBCA77C2B2AE63U;
  constexpr std::uint64_t p5 = 0x27D4EB2F165667C5U;
  const auto mix = [](std::uint64_t lane, std::uint64_t word) {
    return std::rotl(lane + word * p2, 31) * p1;
  };
  const char* at = bytes.data();
  const char* const end = at + bytes.size();

  std::uint64_t sum = seed + p5;
  if (end - at >= 32) {
    std::uint64_t a = seed + p1 + p2;
    std::uint64_t b = seed + p2;
    std::uint64_t c = seed;
    std::uint64_t d = seed - p1;
    for (; end - at >= 32; at += 32) {
      a = mix(a, little_endian(at, 8));
      b = mix(b, little_endian(at + 8, 8));
      c = mix(c, little_endian(at + 16, 8));
      d = mix(d, little_endian(at + 24, 8));
    }
    sum = std::rotl(a, 1) + std::rotl(b, 7) + std::rotl(c, 12) + std::rotl(d, 18);
    for (const std::uint64_t lane : std::array{a, b, c, d}) sum = (sum ^ mix(0, lane)) * p1 + p4;
  }
  sum += bytes.size();
  for (; end - at >= 8; at += 8) sum = std::rotl(sum ^ mix(0, little_endian(at, 8)), 27) * p1 + p4;
  for (; end - at >= 4; at += 4) sum = std::rotl(sum ^ little_endian(at, 4) * p1, 23) * p2 + p3;
  for (; at != end; ++at) sum = std::rotl(sum ^ little_endian(at, 1) * p5, 11) * p1;
  sum = (sum ^ sum >> 33) * p2;
  sum = (sum ^ sum >> 29) * p3;
  return sum ^ sum >> 32;
}

}  // namespace winline::detail
