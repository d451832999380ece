#pragma once

// The ready rules for shrinking an input.

#include <cstddef>
#include <iterator>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <winline/detail/keys/kind.hpp>

namespace winline::detail {

// NOLINTBEGIN(misc-no-recursion): as deep as an input that is a tree
/// Makes `part` simpler in one way after another, the boldest first, and calls `keep()` on each. It
/// stops at the first that is kept, and tells whether one was; otherwise `part` is as before.
template <class T, class Keep>
bool simplify(T& part, Keep& keep) {
  constexpr Kind kind = kind_of<T>;
  [[maybe_unused]] const auto try_as = [&](auto other) {
    std::swap(part, other);
    if (keep()) return true;
    std::swap(part, other);
    return false;
  };
  if constexpr (std::is_same_v<T, bool>) {
    return part && try_as(false);
  } else if constexpr (std::is_same_v<T, char>) {
    const char plainest = part >= 'a' && part <= 'z'   ? 'a'
                          : part >= 'A' && part <= 'Z' ? 'A'
                          : part >= '0' && part <= '9' ? '0'
                                                       : part;
    for (char other = plainest; other < part; ++other) {
      if (try_as(other)) return true;
    }
  } else if constexpr (std::is_integral_v<T>) {
    // Halving steps close in on a threshold, and the small ones keep a remainder.
    for (T step = part; step != 0; step = T(step / 2)) {
      if (try_as(T(part - step))) return true;
    }
    for (T step = 2; step <= 16 && part / step != 0; ++step) {
      const T rest = T(part % step);
      const T next = T(part > 0 ? rest + step : rest - step);
      if (try_as(rest) || (next != part && try_as(next))) return true;
    }
  } else if constexpr (kind == Kind::optional) {
    return part && (try_as(T()) || detail::simplify(*part, keep));
  } else if constexpr (kind == Kind::sequence || kind == Kind::array) {
    if constexpr (kind == Kind::sequence) {
      for (std::ptrdiff_t run = std::ssize(part); run > 0; run /= 2) {
        for (std::ptrdiff_t first = 0; first + run <= std::ssize(part); first += run) {
          T shorter = part;
          shorter.erase(shorter.begin() + first, shorter.begin() + first + run);
          if (try_as(std::move(shorter))) return true;
        }
      }
    }
    for (std::size_t i = 0; i < std::size(part); ++i) {
      if constexpr (std::is_same_v<T, std::vector<bool>>) {
        T cleared = part;
        cleared[i] = false;
        if (part[i] && try_as(cleared)) return true;
      } else if (detail::simplify(part[i], keep)) {
        return true;
      }
    }
  } else if constexpr (kind == Kind::tuple || (kind == Kind::record && HasParts<T>)) {
    const auto any = [&](auto&... parts) -> bool { return (detail::simplify(parts, keep) || ...); };
    if constexpr (kind == Kind::tuple) {
      return std::apply(any, part);
    } else {
      return detail::with_fields(part, any);
    }
  }
  return false;
}
// NOLINTEND(misc-no-recursion)

}  // namespace winline::detail
