#pragma once

#ifndef __cpp_concepts
#error "winline needs C++20: compile with -std=c++20"
#endif

#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <type_traits>

namespace winline::detail {

inline constexpr std::int64_t infinity = INT64_MAX;

/// Numbers a stored state or a node of a graph.
using Id = std::uint32_t;
inline constexpr Id no_id = UINT32_MAX;

/// `winline::Modular`, or ac-library's `modint`.
template <class T>
concept Residue = requires(const T& number) {
  { number.val() } -> std::integral;
  { T::mod() } -> std::integral;
};

struct Nothing {};

/// Stands in for a member that only some games need.
struct Unneeded {
  constexpr explicit Unneeded(const auto&... /*arguments*/) {}
};
template <bool Needed, class T>
using IfNeeded = std::conditional_t<Needed, T, Unneeded>;

/// Thrown instead of handing out `no_id`.
struct OutOfIds {};

[[noreturn, gnu::noinline]] inline void overflow() {
  throw std::overflow_error("winline: a total of costs or gains does not fit in 64 bits");
}

constexpr bool is_finite(std::int64_t value) { return value > -infinity && value < infinity; }

/// A hook's number, with everything past the finite range taken as an infinity.
template <std::integral T>
constexpr std::int64_t saturated(T value) {
  if constexpr (sizeof(T) < sizeof(std::int64_t)) {
    return value;
  } else {
    if (value >= T{infinity}) return infinity;
    if constexpr (std::signed_integral<T>) {
      if (value <= T{-infinity}) return -infinity;
    }
    return static_cast<std::int64_t>(value);
  }
}

/// `step + total`, which stays infinite if `total` is and throws rather than become so.
constexpr std::int64_t plus(std::int64_t step, std::int64_t total) {
  // Terms within 2^61 of 0 are the rule, and take one test between them.
  constexpr std::uint64_t half = std::uint64_t{1} << 61;
  if (((std::uint64_t(step) + half) | (std::uint64_t(total) + half)) < 2 * half) [[likely]]
    return step + total;
  if (!is_finite(total)) return total;
  if (step > 0 ? total >= infinity - step : total <= -infinity - step) overflow();
  return step + total;
}

/// The same sum for bounds, where leaving the finite range is no fault.
constexpr std::int64_t saturated_plus(std::int64_t step, std::int64_t total) {
  if (!is_finite(total)) return total;
  if (step > 0) return total >= infinity - step ? infinity : step + total;
  return total <= -infinity - step ? -infinity : step + total;
}

/// A sum of two costs as a bound, which must not say that there is no win.
constexpr std::int64_t finite_sum(std::int64_t total, std::int64_t step) {
  return step >= infinity - total ? infinity - 1 : total + step;
}

}  // namespace winline::detail
