#pragma once

// Takes apart an aggregate that has base classes, which a structured binding cannot do.

#include <bit>
#include <cstddef>
#include <cstdlib>
#include <type_traits>
#include <utility>

#include <winline/detail/keys/fields.hpp>
#include <winline/detail/keys/unpack.hpp>

namespace winline::detail {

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

// A constraint would be checked only after the answer has been given.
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

/// Nested, these lay out their numbers as one derived struct does, and each has a name.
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

  /// This is no constant if it reads a bit-field, a pointer or padding.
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
