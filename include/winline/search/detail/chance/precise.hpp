#pragma once

#include <type_traits>

#include <winline/detail/platform/fused.hpp>
#include <winline/search/detail/chance/field.hpp>

namespace winline::detail {

/// A number of about 104 bits, as the sum of two doubles. One step round a loop with odds of 1e-17
/// changes a value by less than a double can show.
struct TwoDoubles {
  /// The error of a sum or product, as a share of the size of its terms.
  static constexpr double epsilon = 0x1p-104;

  explicit TwoDoubles(double number = 0, double rest = 0) : high(number), low(rest) {}
  explicit operator double() const { return high; }

  /// Without error.
  static TwoDoubles sum(double a, double b) {
    const Split split = exact_sum(a, b);
    return TwoDoubles(split.high, split.low);
  }

  [[gnu::noinline]] friend TwoDoubles operator+(TwoDoubles a, TwoDoubles b) {
    const TwoDoubles highs = sum(a.high, b.high);
    return sum(highs.high, highs.low + rounded(a.low + b.low));
  }
  friend TwoDoubles operator-(TwoDoubles a, TwoDoubles b) {
    return a + TwoDoubles(-b.high, -b.low);
  }
  friend TwoDoubles operator*(double a, TwoDoubles b) {
    const double product = rounded(a * b.high);
    return sum(product, fused(a, b.low, fused(a, b.high, -product)));
  }

  double high, low;
};

template <class Number>
using Precise = std::conditional_t<Bounded<Number>, TwoDoubles, Number>;

}  // namespace winline::detail
