#pragma once

// Floating point that means the same under any compiler flags.

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>

#include <winline/detail/edition.hpp>

namespace winline::detail {

/// Makes the compiler round a result where it is written, whatever its flags. Otherwise it may fuse
/// it with the next operation or regroup the two, and answers would depend on the compiler.
template <class Number>
Number rounded(Number number) {  // NOLINT(*-value-param): it is moved on
  return number;
}

inline double rounded(double number) {
#ifdef WINLINE_PORTABLE
  const volatile double stored = number;
  return stored;
#elif defined(__GNUC__) && defined(__SSE2_MATH__)
  __asm__("" : "+x"(number));
  return number;
#elif defined(__GNUC__) && defined(__aarch64__)
  __asm__("" : "+w"(number));
  return number;
#else
  const volatile double stored = number;
  return stored;
#endif
}

// Infinities and NaN, told by their bits. Under -ffast-math the compiler assumes that there are
// none, and turns std::isinf, std::isnan and comparisons with them into constants.

inline constexpr std::uint64_t bits_of_infinity = std::uint64_t{0x7FF} << 52;

/// The compiler cannot see what this returns.
inline double hidden_double(std::uint64_t bits) {
  const volatile std::uint64_t hidden = bits;
  return std::bit_cast<double>(std::uint64_t{hidden});
}

inline double real_infinity() { return hidden_double(bits_of_infinity); }
inline double real_nan() { return hidden_double(bits_of_infinity | std::uint64_t{1} << 51); }

/// Nor can it see where these bits come from.
inline std::uint64_t hidden_bits(double number) {
  const volatile auto hidden = std::bit_cast<std::uint64_t>(rounded(number));
  return hidden;
}

/// Neither infinite nor NaN.
inline bool is_real(double number) {
  return (hidden_bits(number) & bits_of_infinity) != bits_of_infinity;
}

enum class Finiteness { finite, infinite, minus_infinite, not_a_number };

template <std::floating_point Real>
Finiteness finiteness_of(const Real& real) {
  // Scaled, so that no finite long double is too large for a double.
  constexpr bool is_wide = sizeof(Real) > sizeof(double);
  const volatile Real scaled = is_wide ? real * (std::numeric_limits<Real>::min)() : real;
  const std::uint64_t bits = hidden_bits(static_cast<double>(scaled));
  const std::uint64_t size = bits << 1 >> 1;
  if (size < bits_of_infinity) return Finiteness::finite;
  if (size > bits_of_infinity) return Finiteness::not_a_number;
  return size == bits ? Finiteness::infinite : Finiteness::minus_infinite;
}

}  // namespace winline::detail
