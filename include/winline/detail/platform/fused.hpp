#pragma once

// Sums and products without error, and from those an fma that is the same everywhere.

#include <bit>
#include <cmath>
#include <cstdint>

#include <winline/detail/platform/floating_point.hpp>

namespace winline::detail {

/// A result, and what rounding took from it.
struct Split {
  double high, low;
};

/// Knuth's TwoSum.
inline Split exact_sum(double a, double b) {
  a = rounded(a);
  b = rounded(b);
  const double sum = rounded(a + b);
  const double b_part = rounded(sum - a);
  return {sum, rounded(rounded(a - rounded(sum - b_part)) + rounded(b - b_part))};
}

/// Dekker's product, from halves of 26 bits. It is exact unless it underflows.
inline Split exact_product(double a, double b) {
  const auto halves = [](double number) {
    const std::uint64_t bits = std::bit_cast<std::uint64_t>(number) + (1U << 26);
    const auto high = std::bit_cast<double>(bits >> 27 << 27);
    return Split{high, rounded(number - high)};
  };
  const Split x = halves(a);
  const Split y = halves(b);
  const double product = rounded(a * b);
  double error = -product;
  for (const double part : {x.high * y.high, x.high * y.low, x.low * y.high, x.low * y.low})
    error = rounded(error + rounded(part));
  return {product, error};
}

/// `a * b + c`, rounded once, as in Boldo and Melquiond, "Emulation of FMA and correctly rounded
/// sums: proved algorithms using rounding to odd" (2008).
inline double emulated_fma(double a, double b, double c) {
  if (!is_real(a * b) || !is_real(c)) return rounded(a * b) + c;
  // Tiny terms are scaled up, so that the error of their product is a double too.
  const double scale = std::abs(a * b) < 0x1p-900 && std::abs(c) < 0x1p-400 ? 0x1p600 : 1;
  double& smaller = std::abs(a) < std::abs(b) ? a : b;
  smaller = rounded(smaller * scale);
  const Split product = exact_product(a, b);
  const Split sum = exact_sum(c * scale, product.high);
  const Split rest = exact_sum(sum.low, product.low);
  auto odd = std::bit_cast<std::uint64_t>(rest.high);
  if (rest.low != 0 && odd % 2 == 0) odd = (rest.low > 0) == (rest.high > 0) ? odd + 1 : odd - 1;
  return rounded(sum.high + std::bit_cast<double>(odd)) / scale;
}

/// MinGW's `fma` rounds twice, and under -ffast-math a compiler may split it in two.
inline double fused(double a, double b, double c) {
#if defined(__MINGW32__) || defined(__FAST_MATH__)
  return emulated_fma(a, b, c);
#else
  return std::fma(a, b, c);
#endif
}

}  // namespace winline::detail
