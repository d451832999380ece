#pragma once

// Exact number types, as users bring them.

#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <stdexcept>

namespace numbers {

struct Fraction {
  std::int64_t top, bottom;

  explicit Fraction(std::int64_t a = 0, std::int64_t b = 1)
      : top(a / (b < 0 ? -std::gcd(a, b) : std::gcd(a, b))), bottom(std::abs(b) / std::gcd(a, b)) {}
  explicit operator long double() const { return static_cast<long double>(top) / bottom; }

  static std::int64_t times(std::int64_t a, std::int64_t b) {
    std::int64_t product = 0;
    if (__builtin_mul_overflow(a, b, &product)) throw std::overflow_error("fraction");
    return product;
  }
  bool operator==(const Fraction&) const = default;
  bool operator<(Fraction o) const { return times(top, o.bottom) < times(o.top, bottom); }
  Fraction operator+(Fraction o) const {
    return Fraction(times(top, o.bottom) + times(o.top, bottom), times(bottom, o.bottom));
  }
  Fraction operator*(Fraction o) const {
    return Fraction(times(top, o.top), times(bottom, o.bottom));
  }
  Fraction operator/(Fraction o) const {
    return Fraction(times(top, o.bottom), times(bottom, o.top));
  }
};

/// It has no order, no subtraction and no ==, and divides by 0 without a word.
template <std::int64_t Prime>
struct Modular {
  std::int64_t value;

  explicit Modular(std::int64_t number = 0) : value((number % Prime + Prime) % Prime) {}
  Modular operator+(Modular o) const { return Modular(value + o.value); }
  Modular operator*(Modular o) const { return Modular(value * o.value); }
  Modular operator/(Modular o) const {
    Modular quotient = *this;
    for (std::int64_t power = Prime - 2; power > 0; power /= 2, o = o * o) {
      if (power % 2 == 1) quotient = quotient * o;
    }
    return quotient;
  }
};

}  // namespace numbers
