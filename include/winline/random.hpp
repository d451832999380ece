#pragma once

#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <type_traits>

#include <winline/detail/keys/hash.hpp>

namespace winline {

/// Seeded random numbers that, unlike the standard distributions, are the same on every compiler.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// From `least` to `most`, both included.
  template <std::integral T>
  T between(T least, std::type_identity_t<T> most) {
    if (most < least) throw std::invalid_argument("winline: between() needs least <= most");
    const std::uint64_t span = std::uint64_t(most) - std::uint64_t(least) + 1;
    std::uint64_t draw = next();
    // The draws below 2^64 mod span would favour the low numbers.
    while (span != 0 && draw < (0 - span) % span) draw = next();
    return static_cast<T>(std::uint64_t(least) + (span == 0 ? draw : draw % span));
  }

  /// 64 random bits.
  std::uint64_t next() {
    state_ += 0x9E3779B97F4A7C15U;
    return detail::hash_step(detail::hash_step(detail::hash_step(state_ ^ state_ >> 31)));
  }

 private:
  std::uint64_t state_;
};

}  // namespace winline
