#pragma once

// Takes a plain struct apart into its fields.

#include <cstdlib>
#include <type_traits>

#include <winline/detail/numbers.hpp>  // refuses a compiler without C++20

namespace winline::detail {

inline constexpr int max_fields = 24;

struct AnyField {
  // Never called, but Clang wants a body when the field's type is local to a file.
  template <class Field>
  operator Field() const {
    std::abort();
  }
};

/// An empty pair of braces initializes exactly one field, even a C array, so the longest list of
/// them that compiles counts the fields. If a field is left that braces cannot initialize, it is 0.
template <class T>
constexpr int field_count() {
#define WINLINE_FITS(n, ...)        \
  if (requires { T{__VA_ARGS__}; }) \
    return (n) <= max_fields && requires { T{__VA_ARGS__, AnyField{}}; } ? 0 : (n);
  // clang-format off
  WINLINE_FITS(25, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
  WINLINE_FITS(24, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
  WINLINE_FITS(23, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
  WINLINE_FITS(22, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
  WINLINE_FITS(21, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
  WINLINE_FITS(20, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
  WINLINE_FITS(19, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
  WINLINE_FITS(18, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
  WINLINE_FITS(17, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
  WINLINE_FITS(16, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
  WINLINE_FITS(15, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
  WINLINE_FITS(14, {},{},{},{},{},{},{},{},{},{},{},{},{},{})
  WINLINE_FITS(13, {},{},{},{},{},{},{},{},{},{},{},{},{})
  WINLINE_FITS(12, {},{},{},{},{},{},{},{},{},{},{},{})
  WINLINE_FITS(11, {},{},{},{},{},{},{},{},{},{},{})
  WINLINE_FITS(10, {},{},{},{},{},{},{},{},{},{})
  WINLINE_FITS(9, {},{},{},{},{},{},{},{},{})
  WINLINE_FITS(8, {},{},{},{},{},{},{},{})
  WINLINE_FITS(7, {},{},{},{},{},{},{})
  WINLINE_FITS(6, {},{},{},{},{},{})
  WINLINE_FITS(5, {},{},{},{},{})
  WINLINE_FITS(4, {},{},{},{})
  WINLINE_FITS(3, {},{},{})
  WINLINE_FITS(2, {},{})
  WINLINE_FITS(1, {})
  // clang-format on
#undef WINLINE_FITS
  return 0;
}

template <class T>
struct AnyBaseOf {
  template <class Base>
    requires(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>)
  operator Base() const;
};

template <class T>
concept PlainStruct = std::is_class_v<T> && std::is_aggregate_v<T> &&
                      !requires { T{AnyBaseOf<T>{}}; } && field_count<T>() > 0;

/// Returns `use(fields...)`.
template <PlainStruct T, class Use>
auto with_fields(const T& value, Use use) {
  constexpr int count = field_count<T>();
#define WINLINE_BIND(n, ...)           \
  if constexpr (count == (n)) {        \
    const auto& [__VA_ARGS__] = value; \
    return use(__VA_ARGS__);           \
  }
  // clang-format off
  WINLINE_BIND(1, a)
  WINLINE_BIND(2, a, b)
  WINLINE_BIND(3, a, b, c)
  WINLINE_BIND(4, a, b, c, d)
  WINLINE_BIND(5, a, b, c, d, e)
  WINLINE_BIND(6, a, b, c, d, e, f)
  WINLINE_BIND(7, a, b, c, d, e, f, g)
  WINLINE_BIND(8, a, b, c, d, e, f, g, h)
  WINLINE_BIND(9, a, b, c, d, e, f, g, h, i)
  WINLINE_BIND(10, a, b, c, d, e, f, g, h, i, j)
  WINLINE_BIND(11, a, b, c, d, e, f, g, h, i, j, k)
  WINLINE_BIND(12, a, b, c, d, e, f, g, h, i, j, k, l)
  WINLINE_BIND(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  WINLINE_BIND(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  WINLINE_BIND(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  WINLINE_BIND(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  WINLINE_BIND(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  WINLINE_BIND(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  WINLINE_BIND(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  WINLINE_BIND(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
  WINLINE_BIND(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
  WINLINE_BIND(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
  WINLINE_BIND(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
  WINLINE_BIND(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
  // clang-format on
#undef WINLINE_BIND
}

}  // namespace winline::detail
