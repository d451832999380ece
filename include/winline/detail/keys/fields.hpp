#pragma once

// Takes a plain struct apart into its fields.

#include <cstddef>
#include <cstdlib>
#include <type_traits>
#include <utility>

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

struct AnyFieldButUnion {
  template <class Field>
    requires(!std::is_union_v<Field>)
  operator Field() const {
    std::abort();
  }

 private:
  // If it were deleted, Clang would go on to the union's first member.
  template <class Field>
    requires std::is_union_v<Field>
  operator Field() const {
    std::abort();
  }
};

template <class T>
struct AnyBaseOf {
  template <class Base>
    requires(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>)
  operator Base() const;
};

template <class T, std::size_t>
using Repeated = T;

/// Can this many values initialize a T? A C array takes one for each of its elements.
template <class T, class Value, std::size_t... I>
constexpr bool takes(std::index_sequence<I...> /*count*/) {
  return requires { T{Repeated<Value, I>{}...}; };
}

template <class T, std::size_t Count, class Value = AnyField>
inline constexpr bool takes_values = takes<T, Value>(std::make_index_sequence<Count>{});

/// An empty pair of braces initializes exactly one field, even a C array, so the longest list of
/// them that compiles counts the fields. If a field is left that braces cannot initialize, it is 0.
template <class T>
constexpr int count_by_braces() {
#define WINLINE_FITS(n, ...)                                                        \
  if constexpr (requires { T{__VA_ARGS__}; }) {                                     \
    return (n) <= max_fields && requires { T{__VA_ARGS__, AnyField{}}; } ? 0 : (n); \
  }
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

/// For a struct with a field that has no default constructor. Parentheses, unlike braces, never
/// reach into a C array, so they confirm that each value went to a field of its own.
template <class T, std::size_t... I>
constexpr int count_by_values(std::index_sequence<I...> each) {
  constexpr std::size_t count = sizeof...(I);
  if constexpr (takes_values<T, count> && !takes_values<T, count + 1>) {
    return requires { T(Repeated<AnyField, I>{}...); } ? int(each.size()) : 0;
  } else if constexpr (count < max_fields) {
    return count_by_values<T>(std::make_index_sequence<count + 1>{});
  }
  return 0;
}

/// An anonymous union cannot be bound to a name. This bisects for the most values that T takes.
template <class T, std::size_t Count, std::size_t Step = takes_values<T, Count + 1> ? 512 : 0>
constexpr bool has_union() {
  if constexpr (Step > 0) {
    return has_union<T, takes_values<T, Count + Step> ? Count + Step : Count, Step / 2>();
  }
  return takes_values<T, Count> && !takes_values<T, Count, AnyFieldButUnion>;
}

template <class T>
constexpr int count_fields() {
  if constexpr (count_by_braces<T>() == 0) {
    return count_by_values<T>(std::make_index_sequence<1>{});
  } else {
    return count_by_braces<T>();
  }
}

/// 0 for a type that cannot be taken apart.
// NOLINTBEGIN(bugprone-branch-clone): each test compiles only if those before it fail
template <class T>
constexpr int field_count() {
  if constexpr (!std::is_class_v<T> || !std::is_aggregate_v<T>) {
    return 0;
  } else if constexpr (requires { T{AnyBaseOf<T>{}}; }) {
    return 0;
  } else if constexpr (has_union<T, std::size_t{count_fields<T>()}>()) {
    return 0;
  } else {
    return count_fields<T>();
  }
}
// NOLINTEND(bugprone-branch-clone)

/// Returns `use(fields...)`.
template <class T, class Use, int Count = field_count<std::remove_const_t<T>>()>
auto with_fields(T& value, Use use) {
#define WINLINE_BIND(n, ...)     \
  if constexpr (Count == (n)) {  \
    auto& [__VA_ARGS__] = value; \
    return use(__VA_ARGS__);     \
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
