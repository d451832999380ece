// The arithmetic beneath the proven bounds.

#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>

#include <winline/detail/platform/fused.hpp>
#include <winline/search/detail/chance/rational.hpp>
#include <winline/tools/compare.hpp>

#include "support/catch.hpp"
#include "support/scaled.hpp"

namespace arithmetic_tests {

using winline::Random;
using winline::detail::Natural;
using winline::detail::Rational;

/// Runs of 0s and 1s make the carries and the ties.
std::uint64_t ragged(Random& random) {
  const auto any = [&] { return random.between<std::uint64_t>(0, UINT64_MAX); };
  const std::uint64_t run = UINT64_MAX << random.between(0, 63) >> random.between(0, 63);
  return std::array{any(), run, ~run, any() & run}[random.between(0, 3)];
}

Natural long_number(Random& random) {
  Natural number(ragged(random) | 1);
  for (int words = random.between(0, 5); words > 0; --words)
    number.combine(1, number * Natural(1, 64), 1, Natural(ragged(random)));
  return number;
}

bool are_equal(const auto& a, const auto& b) { return !(a < b) && !(b < a); }

TEST_CASE("long division and the greatest common divisor undo multiplication", "[long]") {
  for (const int seed : seeds(1500)) {
    CAPTURE(seed);
    Random random(seed);
    const std::uint64_t x = ragged(random);
    const std::uint64_t y = ragged(random);
    REQUIRE((Natural(x) * Natural(y)).bits_from(0) == x * y);
    const Natural a = long_number(random);
    const Natural b = long_number(random);
    Natural nearly;  // a * b + (b - 1)
    nearly.combine(1, a * b, 1, b);
    nearly.combine(1, nearly, -1, Natural(1));
    REQUIRE(are_equal(a * b / b, a));
    REQUIRE(are_equal(nearly / b, a));
    REQUIRE(are_equal(gcd(a * Natural(x), a * Natural(y)), a * Natural(std::gcd(x, y))));
    REQUIRE(are_equal(gcd(nearly * a, b * a), a));
  }
}

TEST_CASE("the emulated fma rounds once, and fractions not at all", "[long]") {
  for (const int seed : seeds(1500)) {
    CAPTURE(seed);
    Random random(seed);
    const auto number = [&](int power) {
      const double sign = random.between(0, 1) == 0 ? 1 : -1;
      return std::ldexp(sign * double(ragged(random) >> 11 | 1ULL << 52), power - 52);
    };
    const int power = random.between(-480, 480);
    const double a = number(power);
    const double b = number(power);
    const double c = seed % 4 == 0 ? -(a * b) : number(2 * power + random.between(-60, 60));
    const double fused = winline::detail::emulated_fma(a, b, c);
    if (std::abs(fused) < 1e-300) continue;
    REQUIRE(fused == std::fma(a, b, c));
    const Rational exact = Rational(a) * Rational(b) + Rational(c);
    REQUIRE(std::abs(double(exact) / fused - 1) <= 0x1p-52);
    REQUIRE(double((exact - Rational(c)) / Rational(b)) == a);
  }
}

}  // namespace arithmetic_tests
