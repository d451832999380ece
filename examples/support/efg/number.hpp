#pragma once

// The numbers of an .efg or .nfg file: 3, -0.25, .5, 1e-3 and 2/3, with any count of digits.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

namespace efg {

/// A fraction's remainders by four primes, to add and compare without rounding and without growing.
/// Two fractions pass for equal only if they are, or if the top of their difference, before any
/// cancelling, is a multiple of all four: a number of 38 digits or more.
class Exact {
 public:
  explicit Exact(std::uint64_t whole = 0) {
    for (std::size_t i = 0; i < primes.size(); ++i) parts_[i] = {whole, 1};
  }

  Exact operator+(const Exact& other) const {
    return with(other, [](Part a, Part b) {
      return Part{a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom};
    });
  }
  Exact operator*(const Exact& other) const {
    return with(other, [](Part a, Part b) { return Part{a.top * b.top, a.bottom * b.bottom}; });
  }
  Exact operator/(const Exact& other) const {
    return with(other, [](Part a, Part b) { return Part{a.top * b.bottom, a.bottom * b.top}; });
  }
  Exact operator-() const {
    Exact negated = *this;
    for (std::size_t i = 0; i < primes.size(); ++i)
      negated.parts_[i].top = primes[i] - parts_[i].top;
    return negated;
  }
  bool operator==(const Exact& other) const {
    return std::ranges::all_of((*this + -other).parts_, [](Part part) { return part.top == 0; });
  }

 private:
  static constexpr std::array<std::uint64_t, 4> primes{2147483647, 2147483629, 2147483587,
                                                       2147483579};
  struct Part {
    std::uint64_t top, bottom;
  };

  Exact with(const Exact& other, Part (*combine)(Part, Part)) const {
    Exact result;
    for (std::size_t i = 0; i < primes.size(); ++i) {
      const Part part = combine(parts_[i], other.parts_[i]);
      result.parts_[i] = {part.top % primes[i], part.bottom % primes[i]};
    }
    return result;
  }

  std::array<Part, primes.size()> parts_{};
};

struct Number {
  double rounded = 0;
  Exact exact{};

  Number operator+(const Number& other) const {
    return {rounded + other.rounded, exact + other.exact};
  }
  bool operator==(const Number& other) const { return exact == other.exact; }
};

inline bool are_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == text.npos;
}

/// Removes a sign, and tells whether it was a minus.
inline bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

/// Digits with an optional point and exponent.
inline std::optional<Number> decimal_in(std::string_view text) {
  constexpr std::size_t exponent_digits = 3;
  const std::size_t mark = std::min<std::size_t>(text.find_first_of("eE"), text.size());
  std::string digits(text.substr(0, mark));
  std::int64_t power = 0;
  if (mark < text.size()) {
    std::string_view exponent = text.substr(mark + 1);
    const int sign = take_sign(exponent) ? -1 : 1;
    if (!are_digits(exponent) || exponent.size() > exponent_digits) return std::nullopt;
    power = sign * std::stoll(std::string(exponent));
  }
  if (const std::size_t point = digits.find('.'); point != digits.npos) {
    digits.erase(point, 1);
    power -= std::int64_t(digits.size() - point);
  }
  if (!are_digits(digits)) return std::nullopt;
  Exact exact;
  for (const char digit : digits) exact = exact * Exact(10) + Exact(std::uint64_t(digit - '0'));
  for (; power > 0; --power) exact = exact * Exact(10);
  for (; power < 0; ++power) exact = exact / Exact(10);
  return Number{std::strtod(std::string(text).c_str(), nullptr), exact};
}

inline std::optional<Number> number_in(std::string_view text) {
  const bool negative = take_sign(text);
  const std::size_t slash = text.find('/');
  std::optional<Number> number = decimal_in(text.substr(0, slash));
  if (number && slash != text.npos) {
    const std::optional<Number> divisor = decimal_in(text.substr(slash + 1));
    if (!divisor || divisor->rounded == 0) return std::nullopt;
    number = {number->rounded / divisor->rounded, number->exact / divisor->exact};
  }
  if (number && negative) number = {-number->rounded, -number->exact};
  return number;
}

}  // namespace efg
