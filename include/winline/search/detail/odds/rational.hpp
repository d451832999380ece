#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/platform/non_finite.hpp>
#include <winline/search/detail/odds/natural.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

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
