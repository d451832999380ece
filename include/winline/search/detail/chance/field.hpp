#pragma once

// What the searches with chance ask of a number type.

#include <concepts>
#include <cstring>
#include <limits>
#include <stdexcept>
#include <type_traits>

#include <winline/detail/platform/fused.hpp>
#include <winline/rules_error.hpp>

namespace winline::detail {

/// Numbers to take means of: floating-point, rational or modular, but not plain integers.
template <class Number>
concept Field = std::copyable<Number> && !std::integral<Number> &&
                requires(Number a) { a = (Number(1) + a * a) / a; };

template <class Number>
concept Ordered = requires(const Number& a) { a < a; };

template <class Number>
concept Rounds =
    std::numeric_limits<Number>::is_specialized && !std::numeric_limits<Number>::is_exact;

/// The one type in which bounds are proven.
template <class Number>
concept Bounded = std::same_as<Number, double>;

template <class Number, class Given>
Number as_number(const Given& given) {
  static_assert(
      std::floating_point<Number> || !std::floating_point<Given> || requires { Number{given}; },
      "winline: this number type would cut off a floating-point odds(), cost() or gain(): make the "
      "hook return the number type");
  return Number(given);
}

template <class Number>
bool is_less([[maybe_unused]] const Number& a, [[maybe_unused]] const Number& b) {
  if constexpr (Ordered<Number>) {
    return a < b;
  } else {
    throw RulesError("a player has a choice of moves, but the number type has no < to choose by");
  }
}

template <class Number>
concept HasZeroTest = std::equality_comparable<Number> || Ordered<Number> ||
                      std::has_unique_object_representations_v<Number>;

template <class Number>
bool is_zero([[maybe_unused]] const Number& number) {
  const Number zero = Number(0);
  if constexpr (std::equality_comparable<Number>) {
    return number == zero;
  } else if constexpr (Ordered<Number>) {
    return !(number < zero) && !(zero < number);
  } else if constexpr (HasZeroTest<Number>) {
    return std::memcmp(&number, &zero, sizeof zero) == 0;
  } else {
    throw RulesError("play can loop, but the number type has no == to find a division by zero");
  }
}

/// A sum of odds is above 0, but need not be so modulo a prime.
template <class Number>
void check_divisor([[maybe_unused]] const Number& divisor) {
  if constexpr (!Rounds<Number>) {
    if (detail::is_zero(divisor))
      throw std::domain_error("winline: a division by zero: try another prime");
  }
}

template <class Number>
Number negated(const Number& number) {
  if constexpr (requires { number - number; }) {
    return Number(0) - number;
  } else {
    return Number(-1) * number;
  }
}

template <class Number>
Number magnitude(const Number& number) {
  return number < Number(0) ? detail::negated(number) : number;
}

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
