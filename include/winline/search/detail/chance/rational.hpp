#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <winline/detail/platform/floating_point.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// A whole number of any size, from 0 up. It serves only the rare loops that doubles cannot solve,
/// so it is written to be short. The methods are those of Knuth, "The Art of Computer Programming",
/// sections 4.3.1 and 4.5.2.
class Natural {
 public:
  /// `number` times 2 to the `power`.
  [[gnu::cold, gnu::noinline]] explicit Natural(std::uint64_t number = 0, std::size_t power = 0)
      : digits_(power / 32 + 3) {
    const std::uint64_t low = (number & mask) << power % 32;
    const std::uint64_t high = (number >> 32 << power % 32) + (low >> 32);
    digits_[power / 32] = Digit(low);
    digits_[power / 32 + 1] = Digit(high);
    digits_[power / 32 + 2] = Digit(high >> 32);
    trim();
  }

  std::size_t size() const { return digits_.size(); }

  std::size_t bits() const {
    return size() == 0 ? 0 : 32 * size() - std::size_t(std::countl_zero(digits_.back()));
  }

  /// The 64 bits from the one worth 2 to the `power` on.
  [[gnu::noinline]] std::uint64_t bits_from(std::size_t power) const {
    const std::size_t at = power / 32;
    const std::uint64_t upper = digit(at + 2) << 32 | digit(at + 1);
    return upper << (32 - power % 32) | digit(at) >> power % 32;
  }

  [[gnu::cold, gnu::noinline]] friend bool operator<(const Natural& a, const Natural& b) {
    std::size_t at = a.size() + b.size();
    while (at > 0 && a.digit(at) == b.digit(at)) --at;
    return a.digit(at) < b.digit(at);
  }

  /// Sets this to `x * a + y * b`, which must not be negative. The factors are below 2^30 in size.
  [[gnu::noinline]] void combine(std::int64_t x, const Natural& a, std::int64_t y,
                                 const Natural& b) {
    const std::size_t count = (a.size() > b.size() ? a.size() : b.size()) + 1;
    while (size() < count) digits_.push_back(0);
    std::int64_t carry = 0;
    for (std::size_t at = 0; at < size(); ++at, carry >>= 32) {
      carry += x * std::int64_t(a.digit(at)) + y * std::int64_t(b.digit(at));
      digits_[at] = Digit(carry);
    }
    trim();
  }

  [[gnu::noinline]] friend Natural operator*(const Natural& a, const Natural& b) {
    Natural product = zeros(a.size() + b.size());
    for (std::size_t i = 0; i < a.size(); ++i) {
      std::uint64_t carry = 0;
      for (std::size_t j = 0; j <= b.size(); ++j, carry >>= 32) {
        carry += a.digit(i) * b.digit(j) + product.digits_[i + j];
        product.digits_[i + j] = Digit(carry);
      }
    }
    product.trim();
    return product;
  }

  /// Long division, rounding down. Each guess at a digit errs on the low side, and is repeated.
  [[gnu::noinline]] friend Natural operator/(const Natural& a, const Natural& b) {
    const Natural scale(1, 32 * b.size() - b.bits());
    const Natural divisor = b * scale;
    const std::size_t length = divisor.size();
    Natural rest = a * scale;
    Natural quotient = zeros(rest.size() < length ? 0 : rest.size() - length + 1);
    rest.digits_.push_back(0);
    for (std::size_t at = quotient.size(); at-- > 0;) {
      while (rest.holds(divisor, at)) {
        const std::uint64_t top = rest.digit(at + length) << 32 | rest.digit(at + length - 1);
        const std::uint64_t guess = top / (divisor.digit(length - 1) + 1);
        rest.take(guess > 0 ? guess : 1, divisor, at);
        quotient.digits_[at] += Digit(guess > 0 ? guess : 1);
      }
    }
    quotient.trim();
    return quotient;
  }

  /// Lehmer's method: it takes Euclid's steps on the leading bits for as long as those decide them.
  [[gnu::cold, gnu::noinline]] friend Natural gcd(Natural a, Natural b) {
    if (a < b) a.digits_.swap(b.digits_);
    for (Natural next; b.size() > 0; b.digits_.swap(next.digits_)) {
      const std::size_t dropped = a.bits() > leading_bits ? a.bits() - leading_bits : 0;
      Row upper{std::int64_t(a.bits_from(dropped)), 1, 0};
      Row lower{std::int64_t(b.bits_from(dropped)), 0, 1};
      while (lower.head + lower.of_a > 0 && lower.head + lower.of_b > 0) {
        const std::int64_t times = (upper.head + upper.of_a) / (lower.head + lower.of_a);
        if (times != (upper.head + upper.of_b) / (lower.head + lower.of_b)) break;
        upper =
            std::exchange(lower, {upper.head - times * lower.head, upper.of_a - times * lower.of_a,
                                  upper.of_b - times * lower.of_b});
      }
      if (upper.of_b == 0) {
        next.combine(1, a, -1, a / b * b);
        a.digits_.swap(b.digits_);
      } else {
        next.combine(lower.of_a, a, lower.of_b, b);
        a.combine(upper.of_a, a, upper.of_b, b);
      }
    }
    return a;
  }

 private:
  using Digit = std::uint32_t;
  static constexpr std::uint64_t mask = UINT32_MAX;

  /// The factors of a `Row` stay near the square root of its head, and so fit `combine`.
  static constexpr std::size_t leading_bits = 56;

  /// A remainder of Euclid's as a sum of multiples of the two numbers, with its leading bits.
  struct Row {
    std::int64_t head, of_a, of_b;
  };

  static Natural zeros(std::size_t count) {
    Natural number(1, 32 * count);
    number.digits_.pop_back();
    return number;
  }

  std::uint64_t digit(std::size_t at) const { return at < size() ? digits_[at] : 0; }

  void trim() {
    while (size() > 0 && digits_.back() == 0) digits_.pop_back();
  }

  /// Whether the digits from `at` on are worth at least `part`, which is one digit shorter.
  bool holds(const Natural& part, std::size_t at) const {
    std::size_t i = part.size();
    while (i > 0 && digit(at + i) == part.digit(i)) --i;
    return digit(at + i) >= part.digit(i);
  }

  /// Subtracts a multiple of `part` from the digits from `at` on.
  void take(std::uint64_t times, const Natural& part, std::size_t at) {
    std::uint64_t debt = 0;
    for (std::size_t i = 0; i <= part.size(); ++i) {
      debt += times * part.digit(i);
      const Digit old = std::exchange(digits_[at + i], digits_[at + i] - Digit(debt));
      debt = (debt >> 32) + (old < Digit(debt) ? 1 : 0);
    }
  }

  std::vector<Digit> digits_;  ///< the least first, and no 0 at the end
};

/// Thrown when fractions have grown too long, or cannot hold a number.
struct BeyondFractions {};

/// The work that a computation in fractions may still do. It is counted, not timed, so that the
/// same computations finish on every machine. A step is about a nanosecond.
struct Effort {
  Budget* budget;
  std::int64_t steps_left;

  void spend_on(std::size_t digits) {
    const auto steps = std::int64_t(2 * std::uint64_t{digits} * (digits + 100) + 200);
    budget->tick(steps >> 10);
    steps_left -= steps;
    if (steps_left < 0) throw BeyondFractions{};
  }
};

/// An exact fraction in lowest terms. Its arithmetic is charged to an `Effort`, if it has one, and
/// passes that on to the result.
class Rational {
 public:
  [[gnu::cold, gnu::noinline]] explicit Rational(double number = 0, Effort* effort = nullptr)
      : negative_(number < 0), effort_(effort) {
    if (!is_real(number)) throw BeyondFractions{};
    int power = 0;
    auto whole = std::uint64_t(std::ldexp(std::frexp(std::abs(number), &power), 53));
    for (power -= 53; power < 0 && whole % 2 == 0; ++power) whole /= 2;
    top_ = Natural(whole, std::size_t(power > 0 ? power : 0));
    bottom_ = Natural(1, std::size_t(power < 0 ? -power : 0));
  }

  // Out of line, like all else here, since every program with chance compiles it and few run it.
  [[gnu::cold, gnu::noinline]] Rational(const Rational&) = default;
  [[gnu::cold, gnu::noinline]] Rational& operator=(const Rational&) = default;
  [[gnu::cold, gnu::noinline]] ~Rational() = default;

  /// The double just below or just above it, and exact if there is one.
  [[gnu::cold, gnu::noinline]] explicit operator double() const {
    const auto up = std::int64_t(62 + bottom_.bits()) - std::int64_t(top_.bits());
    const Natural whole = top_ * Natural(1, std::size_t(up > 0 ? up : 0)) /
                          (bottom_ * Natural(1, std::size_t(up < 0 ? -up : 0)));
    return std::ldexp(double(whole.bits_from(0)) * (negative_ ? -1 : 1), -int(up));
  }

  [[gnu::cold, gnu::noinline]] friend Rational operator+(const Rational& a, const Rational& b) {
    if (a.is_zero() || b.is_zero()) return a.is_zero() ? b : a;
    Rational sum = a.begin_with(b);
    const Natural shared = gcd(a.bottom_, b.bottom_);
    const Natural a_only = a.bottom_ / shared;
    const Natural from_a = a.top_ * (b.bottom_ / shared);
    const Natural from_b = b.top_ * a_only;
    const bool b_prevails = from_a < from_b;
    const int lesser = a.negative_ == b.negative_ ? 1 : -1;
    sum.top_.combine(b_prevails ? lesser : 1, from_a, b_prevails ? 1 : lesser, from_b);
    const Natural common = gcd(sum.top_, shared);
    sum.top_ = sum.top_ / common;
    sum.bottom_ = a_only * (b.bottom_ / common);
    sum.negative_ = !sum.is_zero() && (b_prevails ? b.negative_ : a.negative_);
    return sum;
  }

  friend Rational operator-(const Rational& a, Rational b) {
    b.negative_ = !b.negative_ && !b.is_zero();
    return a + b;
  }

  friend Rational operator*(const Rational& a, const Rational& b) {
    return a.times(b, b.top_, b.bottom_);
  }

  friend Rational operator/(const Rational& a, const Rational& b) {
    return a.times(b, b.bottom_, b.top_);
  }

  [[gnu::cold, gnu::noinline]] friend bool operator<(const Rational& a, const Rational& b) {
    if (a.negative_ != b.negative_) return a.negative_;
    if (a.is_zero() || b.is_zero()) return !b.is_zero();
    a.begin_with(b);
    const Rational& low = a.negative_ ? b : a;
    const Rational& high = a.negative_ ? a : b;
    return low.top_ * high.bottom_ < high.top_ * low.bottom_;
  }

 private:
  bool is_zero() const { return top_.size() == 0; }

  /// Pays for an operation with `other`, and returns a 0 for its result.
  [[gnu::cold, gnu::noinline]] Rational begin_with(const Rational& other) const {
    Effort* const effort = effort_ != nullptr ? effort_ : other.effort_;
    const std::size_t digits =
        top_.size() + bottom_.size() + other.top_.size() + other.bottom_.size();
    if (effort != nullptr) effort->spend_on(digits / 3);
    return Rational(0, effort);
  }

  [[gnu::cold, gnu::noinline]] Rational times(const Rational& other, const Natural& top,
                                              const Natural& bottom) const {
    Rational product = begin_with(other);
    if (is_zero() || top.size() == 0) return product;
    const Natural falling = gcd(top_, bottom);
    const Natural rising = gcd(top, bottom_);
    product.top_ = top_ / falling * (top / rising);
    product.bottom_ = bottom_ / rising * (bottom / falling);
    product.negative_ = negative_ != other.negative_;
    return product;
  }

  Natural top_, bottom_;
  bool negative_;
  Effort* effort_;
};

}  // namespace winline::detail
