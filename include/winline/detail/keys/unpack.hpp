#pragma once

// The way back from `pack`.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include <winline/detail/keys/pack.hpp>

namespace winline::detail {

template <class... T>
struct Types {};

struct TypesOfParts {
  template <class... Part>
  Types<Part...> operator()(const Part&... /*parts*/) const {
    return {};
  }
};

template <HasParts T>
using PartsOf = decltype(detail::with_parts(std::declval<const T&>(), TypesOfParts{}));

template <class Array>
using ElementOf = std::remove_cvref_t<decltype(std::declval<Array&>()[0])>;

template <class Array>
inline constexpr std::size_t length_of = sizeof(Array) / sizeof(ElementOf<Array>);

// NOLINTBEGIN(bugprone-branch-clone): each test compiles only if those before it fail
template <class T, class... Outer>
constexpr bool can_unpack() {
  constexpr Kind kind = kind_of<T>;
  if constexpr ((std::is_same_v<T, Outer> || ...)) {
    return false;
  } else if constexpr (kind == Kind::array || kind == Kind::sequence) {
    if constexpr (kind == Kind::array) return can_unpack<ElementOf<T>, Outer...>();
    if constexpr (kind == Kind::sequence) return can_unpack<typename T::value_type, Outer...>();
  } else if constexpr (HasParts<T> && kind != Kind::listed) {
    return []<class... Part>(Types<Part...> /*parts*/) {
      // Each element of a C array takes an initializer, and thousands are slow to compile.
      return (can_unpack<Part, T, Outer...>() && ...) &&
             (Unpadded<T> || ((!std::is_array_v<Part> || sizeof(Part) <= 1024) && ...));
    }(PartsOf<T>{});
  } else {
    return kind == Kind::scalar || kind == Kind::bits || kind == Kind::empty;
  }
}
// NOLINTEND(bugprone-branch-clone)

/// Numbers, bitsets, arrays, vectors, strings, tuples and plain structs of those, but no trees:
/// the types that can be unpacked whatever their constructors do.
template <class T>
concept Unpackable = can_unpack<T>() && std::is_default_constructible_v<T>;

inline const char* bytes_of(const std::string& key) { return key.data(); }
template <class Key>
const char* bytes_of(const Key& key) {
  return reinterpret_cast<const char*>(&key);
}

// NOLINTBEGIN(misc-no-recursion): as deep as a state that is a tree
// These read what `write_bytes` wrote, and leave `at` behind it.

template <class T>
void unpack_into(T& value, const char*& at);

template <class T>
T unpack(const char*& at);

inline std::size_t unpack_length(const char*& at) {
  std::size_t length = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = std::uint8_t(*at++);
    length |= std::size_t{byte & 127U} << shift;
    if (byte < 128) return length;
  }
}

template <class Field>
inline constexpr std::size_t initializers_for = 1;
template <class Element, std::size_t N>
// NOLINTNEXTLINE(*-c-arrays)
inline constexpr std::size_t initializers_for<Element[N]> = N * initializers_for<Element>;

/// A struct's initializers: one for each field, or for each element of a C array.
template <class... Field>
struct Initializers {
  static constexpr std::array counts{initializers_for<Field>...};
  static constexpr std::size_t size = (initializers_for<Field> + ...);

  static constexpr std::size_t field_of(std::size_t position) {
    std::size_t field = 0;
    while (position >= counts[field]) position -= counts[field++];
    return field;
  }
  template <std::size_t Position>
  using At =
      std::tuple_element_t<field_of(Position), std::tuple<std::remove_all_extents_t<Field>...>>;
};

// Only initialization reaches a bit-field that has no name here. It may cut a value off.
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#endif
/// Makes a struct of its fields, which were packed one by one.
template <class T, class... Field>
T unpack_fields(Types<Field...> /*fields*/, const char*& at) {
  using List = Initializers<Field...>;
  return [&]<std::size_t... I>(std::index_sequence<I...> /*each*/) {
    return T{detail::unpack<typename List::template At<I>>(at)...};
  }(std::make_index_sequence<List::size>{});
}
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

template <class T>
concept HasBlank = std::is_default_constructible_v<T> || std::is_trivially_copyable_v<T>;

template <class... Part>
constexpr bool all_have_blanks(Types<Part...> /*parts*/) {
  return (HasBlank<Part> && ...);
}

/// A value to unpack into.
template <class T>
T blank() {
  static_assert(HasBlank<T>,
                "winline: to be rebuilt within a container, a class that owns memory needs a "
                "default constructor");
  if constexpr (std::is_default_constructible_v<T>) {
    return T{};
  } else {
    return std::bit_cast<T>(std::array<char, sizeof(T)>{});
  }
}

template <class Variant, std::size_t Index = 0>
Variant unpack_choice(std::size_t index, const char*& at) {
  if constexpr (Index + 1 < std::variant_size_v<Variant>) {
    if (index > Index) return detail::unpack_choice<Variant, Index + 1>(index, at);
  }
  return Variant(std::in_place_index<Index>,
                 detail::unpack<std::variant_alternative_t<Index, Variant>>(at));
}

template <class... Field>
void unpack_listed(const std::tuple<Field...>& fields, const char*& at) {
  static_assert((std::is_reference_v<Field> && ...),
                "winline: to be rebuilt, a class must list its fields with std::tie");
  std::apply(
      [&](const auto&... field) {
        (detail::unpack_into(const_cast<std::remove_cvref_t<Field>&>(field), at), ...);
      },
      fields);
}

template <class T>
T unpack(const char*& at) {
  constexpr Kind kind = kind_of<T>;
  if constexpr (kind == Kind::variant) {
    return detail::unpack_choice<T>(detail::unpack<std::uint8_t>(at), at);
  } else if constexpr (kind == Kind::tuple || (kind == Kind::record && !HasBlank<T>)) {
    return detail::unpack_fields<T>(PartsOf<T>{}, at);
  } else {
    T value = blank<T>();
    detail::unpack_into(value, at);
    return value;
  }
}

template <class T>
void unpack_into(T& value, const char*& at) {
  constexpr Kind kind = kind_of<T>;
  [[maybe_unused]] const auto each_in_place = [&](auto&... parts) {
    (detail::unpack_into(parts, at), ...);
  };
  if constexpr (Unpadded<T> || kind == Kind::scalar || kind == Kind::bits) {
    std::memcpy(static_cast<void*>(&value), std::exchange(at, at + sizeof(T)), sizeof(T));
  } else if constexpr (kind == Kind::array) {
    for (auto& element : value) each_in_place(element);
  } else if constexpr (kind == Kind::sequence || kind == Kind::collection) {
    const std::size_t length = unpack_length(at);
    value.clear();
    if constexpr (kind == Kind::sequence) value.reserve(length);
    while (value.size() < length)
      value.insert(value.end(), detail::unpack<typename T::value_type>(at));
  } else if constexpr (kind == Kind::optional) {
    value.reset();
    if (detail::unpack<bool>(at)) value = detail::unpack<typename T::value_type>(at);
  } else if constexpr (kind == Kind::variant) {
    value = detail::unpack<T>(at);
  } else if constexpr (kind == Kind::tuple) {
    std::apply(each_in_place, value);
  } else if constexpr (kind == Kind::listed) {
    detail::unpack_listed(winline_fields(std::as_const(value)), at);
  } else if constexpr (kind == Kind::record) {
    if constexpr (all_have_blanks(PartsOf<T>{})) {
      value = detail::unpack_fields<T>(PartsOf<T>{}, at);
    } else {
      detail::with_fields(value, each_in_place);
    }
  }
}
// NOLINTEND(misc-no-recursion)

}  // namespace winline::detail
