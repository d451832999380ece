#pragma once

// Counts and binds the fields of a game. Unlike a state, it may have references and empty bases,
// and has no reason to be small.

#include <cstddef>
#include <cstdlib>
#include <tuple>
#include <type_traits>
#include <utility>

#include <winline/detail/keys/fields.hpp>

namespace winline::detail {

inline constexpr int max_members = 2 * max_fields;

/// Initializes any field, even a reference, but for a C array.
struct AnyLvalue {
  template <class Field>
  operator Field&() const {
    std::abort();
  }
};

struct AnyLvalueButUnion {
  template <class Field>
    requires(!std::is_union_v<Field>)
  operator Field&() const {
    std::abort();
  }
};

/// Parentheses never reach into a C array, so they confirm that each value has a field of its own.
template <class T, std::size_t... I>
constexpr int count_by_lvalues(std::index_sequence<I...> /*count*/) {
  constexpr std::size_t count = sizeof...(I);
  if constexpr (takes_values<T, count, AnyLvalue> && !takes_values<T, count + 1, AnyLvalue>) {
    return requires { T(Repeated<AnyLvalueButUnion, I>{}...); } ? int(count) : 0;
  } else if constexpr (count < max_members) {
    return count_by_lvalues<T>(std::make_index_sequence<count + 1>{});
  }
  return 0;
}

/// How many bases and fields an aggregate has, or 0 if its fields cannot be bound to names.
template <class T>
constexpr int element_count() {
  constexpr int count = count_fields<T>();
  if constexpr (requires { std::tuple_size<T>::value; }) {
    return 0;
  } else if constexpr (count > 0 && count <= max_fields) {
    return has_union<T, std::size_t{count}>() ? 0 : count;
  } else {
    return count_by_lvalues<T>(std::make_index_sequence<1>{});
  }
}

/// Calls `use(fields...)`.
template <int Count, class T, class Use>
void with_own_fields(const T& value, Use use) {
  if constexpr (Count <= max_fields) detail::with_fields<const T, Use, Count>(value, use);
  // clang-format off
#define WINLINE_FIRST a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x
#define WINLINE_BIND(count, ...)                \
  if constexpr (Count == (count)) {             \
    auto& [WINLINE_FIRST, __VA_ARGS__] = value; \
    use(WINLINE_FIRST, __VA_ARGS__);            \
  }
  WINLINE_BIND(25, a2)
  WINLINE_BIND(26, a2,b2)
  WINLINE_BIND(27, a2,b2,c2)
  WINLINE_BIND(28, a2,b2,c2,d2)
  WINLINE_BIND(29, a2,b2,c2,d2,e2)
  WINLINE_BIND(30, a2,b2,c2,d2,e2,f2)
  WINLINE_BIND(31, a2,b2,c2,d2,e2,f2,g2)
  WINLINE_BIND(32, a2,b2,c2,d2,e2,f2,g2,h2)
  WINLINE_BIND(33, a2,b2,c2,d2,e2,f2,g2,h2,i2)
  WINLINE_BIND(34, a2,b2,c2,d2,e2,f2,g2,h2,i2,j2)
  WINLINE_BIND(35, a2,b2,c2,d2,e2,f2,g2,h2,i2,j2,k2)
  WINLINE_BIND(36, a2,b2,c2,d2,e2,f2,g2,h2,i2,j2,k2,l2)
  WINLINE_BIND(37, a2,b2,c2,d2,e2,f2,g2,h2,i2,j2,k2,l2,m2)
  WINLINE_BIND(38, a2,b2,c2,d2,e2,f2,g2,h2,i2,j2,k2,l2,m2,n2)
  WINLINE_BIND(39, a2,b2,c2,d2,e2,f2,g2,h2,i2,j2,k2,l2,m2,n2,o2)
  WINLINE_BIND(40, a2,b2,c2,d2,e2,f2,g2,h2,i2,j2,k2,l2,m2,n2,o2,p2)
  WINLINE_BIND(41, a2,b2,c2,d2,e2,f2,g2,h2,i2,j2,k2,l2,m2,n2,o2,p2,q2)
  WINLINE_BIND(42, a2,b2,c2,d2,e2,f2,g2,h2,i2,j2,k2,l2,m2,n2,o2,p2,q2,r2)
  WINLINE_BIND(43, a2,b2,c2,d2,e2,f2,g2,h2,i2,j2,k2,l2,m2,n2,o2,p2,q2,r2,s2)
  WINLINE_BIND(44, a2,b2,c2,d2,e2,f2,g2,h2,i2,j2,k2,l2,m2,n2,o2,p2,q2,r2,s2,t2)
  WINLINE_BIND(45, a2,b2,c2,d2,e2,f2,g2,h2,i2,j2,k2,l2,m2,n2,o2,p2,q2,r2,s2,t2,u2)
  WINLINE_BIND(46, a2,b2,c2,d2,e2,f2,g2,h2,i2,j2,k2,l2,m2,n2,o2,p2,q2,r2,s2,t2,u2,v2)
  WINLINE_BIND(47, a2,b2,c2,d2,e2,f2,g2,h2,i2,j2,k2,l2,m2,n2,o2,p2,q2,r2,s2,t2,u2,v2,w2)
  WINLINE_BIND(48, a2,b2,c2,d2,e2,f2,g2,h2,i2,j2,k2,l2,m2,n2,o2,p2,q2,r2,s2,t2,u2,v2,w2,x2)
  // clang-format on
#undef WINLINE_BIND
#undef WINLINE_FIRST
}

}  // namespace winline::detail
