#pragma once

// The standard's distributions differ from one library to the next, so a seed would not carry over.

#include <concepts>
#include <cstddef>
#include <vector>

#include <winline/detail/platform/rounding.hpp>

namespace winline::detail::hidden {

/// `std::uniform_random_bit_generator`, without the time that <random> takes to compile.
template <class Random>
concept RandomBits = requires(Random& random) {
  { random() } -> std::unsigned_integral;
  requires(Random::min)() < (Random::max)();
};

/// A position, drawn by the odds. One with odds of 0 never comes.
template <RandomBits Random>
std::size_t draw(const std::vector<double>& odds, Random& random) {
  const double range = rounded(rounded(double((Random::max)() - (Random::min)())) + 1);
  double point = 0;
  for (double unit = 1; unit > 0x1p-53;) {
    unit = rounded(unit / range);
    point = rounded(point + rounded(unit * rounded(double(random() - (Random::min)()))));
  }
  std::size_t drawn = 0;
  for (std::size_t i = 0; i < odds.size() && point >= 0; ++i) {
    if (odds[i] > 0) drawn = i;
    point = rounded(point - odds[i]);
  }
  return drawn;
}

}  // namespace winline::detail::hidden
