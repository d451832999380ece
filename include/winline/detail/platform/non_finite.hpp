#pragma once

// Infinities and NaN, told by their bits. Under -ffast-math the compiler assumes that there are
// none, and turns std::isinf, std::isnan and comparisons with them into constants.

#include <concepts>
#include <cstdint>
#include <cstring>
#include <limits>

namespace winline::detail {

enum class Finiteness { finite, infinite, minus_infinite, not_a_number };

inline constexpr std::uint64_t bits_of_infinity = std::uint64_t{0x7FF} << 52;

template <std::floating_point Real>
Finiteness finiteness_of(const Real& real) {
  // Scaled, so that no finite long double is too large for a double.
  constexpr bool is_wide = sizeof(Real) > sizeof(double);
  const volatile Real scaled = is_wide ? real * (std::numeric_limits<Real>::min)() : real;
  const volatile double stored = static_cast<double>(scaled);
  const double number = stored;
  std::uint64_t bits = 0;
  std::memcpy(&bits, &number, sizeof bits);
  const volatile std::uint64_t hidden = bits;
  const std::uint64_t size = hidden << 1 >> 1;
  if (size < bits_of_infinity) return Finiteness::finite;
  if (size > bits_of_infinity) return Finiteness::not_a_number;
  return size == hidden ? Finiteness::infinite : Finiteness::minus_infinite;
}

/// Infinity, where the compiler cannot see it.
inline double real_infinity() {
  const volatile std::uint64_t hidden = bits_of_infinity;
  const std::uint64_t bits = hidden;
  double number = 0;
  std::memcpy(&number, &bits, sizeof number);
  return number;
}

}  // namespace winline::detail
