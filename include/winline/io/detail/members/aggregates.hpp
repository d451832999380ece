#pragma once

// Takes a game apart into its bases and fields. Unlike a state, it may have references and many
// fields, and it may have base classes, which a structured binding cannot take apart.

#include <bit>
#include <cstddef>
#include <cstdlib>
#include <tuple>
#include <type_traits>
#include <utility>

#include <winline/detail/keys/fields.hpp>
#include <winline/detail/keys/unpack.hpp>

namespace winline::detail {

inline constexpr int max_members = 2 * max_fields;

/// Initializes any field except a C array, even a reference.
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

// C++20 cannot list the elements of an aggregate. But an initializer that converts to anything is
// told which type is wanted, and can keep that as the return type of a friend function.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wnon-template-friend"
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
template <class Probe>
struct ProbeTag {
  friend auto probed_type(ProbeTag /*tag*/);
};
template <class Probe, class Element>
struct ProbeAnswer {
  friend auto probed_type(ProbeTag<Probe> /*tag*/) { return std::type_identity<Element>{}; }
};
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

template <class Base, class T, class... Before>
concept NextBase = std::is_base_of_v<Base, T> && !std::is_same_v<Base, T> &&
                   !std::is_const_v<Base> && !(std::is_base_of_v<Base, Before> || ...);

template <class T>
concept NumberOrEnum = std::is_arithmetic_v<T> || std::is_enum_v<T>;

// This uses `enable_if`, since a constraint would be checked only after the type has been recorded.
template <class T, class... Before>
struct BaseProbe {
  template <class Base, class = std::enable_if_t<NextBase<Base, T, Before...>>,
            std::size_t = sizeof(ProbeAnswer<BaseProbe, Base>)>
  operator Base() const {
    std::abort();
  }
};

template <class T, class... Before>
struct NumberProbe {
  template <class Number, class = std::enable_if_t<NumberOrEnum<Number>>,
            std::size_t = sizeof(ProbeAnswer<NumberProbe, Number>)>
  operator Number() const {
    std::abort();
  }
};

/// Adds to the first elements of T those that follow, for as long as a `Probe` fits them.
template <template <class...> class Probe, class T, class... Known>
constexpr auto probe_elements(Types<Known...> known) {
  using Next = Probe<T, Known...>;
  // The probe gets its answer even if a later element lacks an initializer.
  [[maybe_unused]] constexpr bool is_complete = requires { T{std::declval<Known>()..., Next{}}; };
  if constexpr (sizeof...(Known) < max_fields && requires { probed_type(ProbeTag<Next>{}); }) {
    using Element = typename decltype(probed_type(ProbeTag<Next>{}))::type;
    return detail::probe_elements<Probe, T>(Types<Known..., Element>{});
  } else {
    return known;
  }
}

template <class T>
constexpr auto find_bases() {
  if constexpr (std::is_class_v<T> && std::is_aggregate_v<T>) {
    return detail::probe_elements<BaseProbe, T>(Types<>{});
  } else {
    return Types<>{};
  }
}

/// The direct bases of an aggregate, as `Types`. Any other type has none.
template <class T>
using BasesOf = decltype(find_bases<T>());

template <class... Base>
struct AllBases : Base... {};

/// Adds one number to `Front`. A chain of these has the layout of a derived struct of numbers, and
/// unlike that struct it can list them.
template <class Front, class Last>
struct Appended : Front {
  Last last;

  template <class Use>
  constexpr void each_appended(Use& use) const {
    if constexpr (is_a<Front, Appended>) Front::each_appended(use);
    use(last);
  }
};

template <class Front, class... Number>
struct WithNumbers : std::type_identity<Front> {};
template <class Front, class First, class... Rest>
struct WithNumbers<Front, First, Rest...> : WithNumbers<Appended<Front, First>, Rest...> {};

template <auto Value>
struct Constant {
  static constexpr auto value = Value;
};

/// Only a type without `mutable` members can be a template argument.
template <class T>
concept Structural = std::is_trivially_copyable_v<T> && requires { typename Constant<T{}>; };

template <class T, class... Base>
struct OwnNumbers {
  template <class... Number>
  using Copy = typename WithNumbers<AllBases<Base...>, Number...>::type;

  /// The call is not a constant expression if it reads a bit-field, a pointer or padding.
  template <class... Number>
  static constexpr bool is_laid_out_alike(const T& ones) {
    bool alike = true;
    auto check = [&]<class N>(N number) { alike = alike && number == N(1); };
    std::bit_cast<Copy<Number...>>(ones).each_appended(check);
    return alike;
  }

  template <class Use, class... Number>
  static void visit([[maybe_unused]] const T& value, [[maybe_unused]] Use& use,
                    Types<Base..., Number...> /*elements*/) {
    if constexpr (sizeof...(Number) > 0 && sizeof(Copy<Number...>) == sizeof(T)) {
      if constexpr (requires {
                      requires Constant<is_laid_out_alike<Number...>(
                          T{Base{}..., Number(1)...})>::value;
                    })
        std::bit_cast<Copy<Number...>>(value).each_appended(use);
    }
  }
};

/// Calls `use(number)` for each member that T adds to its bases, if all of T is numbers. With other
/// members, C++20 could not tell where they lie, nor which of them are `mutable`.
template <class T, class Use, class... Base>
void each_own_number([[maybe_unused]] const T& value, [[maybe_unused]] Use use,
                     [[maybe_unused]] Types<Base...> bases) {
  if constexpr (Structural<T>)
    OwnNumbers<T, Base...>::visit(value, use, detail::probe_elements<NumberProbe, T>(bases));
}

}  // namespace winline::detail
