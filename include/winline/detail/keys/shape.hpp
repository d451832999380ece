#pragma once

// Which types can serve as states and keys, and how they divide into parts.

#include <array>
#include <bitset>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <winline/detail/keys/fields.hpp>

namespace winline::detail {

enum class Kind { other, scalar, bits, array, sequence, optional, tuple, record, empty };

template <class T>
constexpr Kind kind_of_non_template() {
  if constexpr (std::is_enum_v<T> || (std::numeric_limits<T>::is_integer && !std::is_class_v<T>)) {
    return Kind::scalar;
  } else if constexpr (std::is_empty_v<T>) {
    return Kind::empty;
  } else {
    return PlainStruct<T> ? Kind::record : Kind::other;
  }
}

template <class T>
inline constexpr Kind kind_of = kind_of_non_template<T>();
template <std::size_t N>
inline constexpr Kind kind_of<std::bitset<N>> = N == 0 ? Kind::empty : Kind::bits;
template <class T, std::size_t N>
inline constexpr Kind kind_of<T[N]> = Kind::array;  // NOLINT(*-avoid-c-arrays)
template <class T, std::size_t N>
inline constexpr Kind kind_of<std::array<T, N>> = N == 0 ? Kind::empty : Kind::array;
template <class T>
inline constexpr Kind kind_of<std::vector<T>> = Kind::sequence;
template <class T>
inline constexpr Kind kind_of<std::basic_string<T>> = Kind::sequence;
template <class T>
inline constexpr Kind kind_of<std::optional<T>> = Kind::optional;
template <class A, class B>
inline constexpr Kind kind_of<std::pair<A, B>> = Kind::tuple;
template <class... T>
inline constexpr Kind kind_of<std::tuple<T...>> = Kind::tuple;

/// Returns `use(parts...)` for a tuple or a plain struct.
template <class T, class Use>
auto with_parts(const T& value, Use use) {
  if constexpr (kind_of<T> == Kind::tuple) {
    return std::apply(use, value);
  } else {
    return with_fields(value, use);
  }
}

enum class Fault { none, pointer, floating_point, too_many_fields, opaque };

struct Shape {
  std::size_t bytes = 0;  ///< without padding
  bool varies = false;    ///< in length: it holds a vector or a string
  Fault fault = Fault::none;

  constexpr Shape operator+(Shape next) const {
    return {bytes + next.bytes, varies || next.varies, fault != Fault::none ? fault : next.fault};
  }
};

template <class T>
constexpr Shape shape_of();

struct ShapeOfParts {
  template <class... Part>
  auto operator()(const Part&... /*parts*/) const {
    return std::integral_constant<Shape, (Shape{} + ... + shape_of<Part>())>{};
  }
};

template <class T>
constexpr Shape shape_of() {
  constexpr Kind kind = kind_of<T>;
  if constexpr (kind == Kind::scalar || kind == Kind::bits) {
    return {sizeof(T)};
  } else if constexpr (kind == Kind::empty) {
    return {};
  } else if constexpr (kind == Kind::array) {
    using Element = std::remove_cvref_t<decltype(std::declval<T&>()[0])>;
    Shape shape = shape_of<Element>();
    shape.bytes *= sizeof(T) / sizeof(Element);
    return shape;
  } else if constexpr (kind == Kind::sequence || kind == Kind::optional) {
    return Shape{1, kind == Kind::sequence} + shape_of<typename T::value_type>();
  } else if constexpr (kind == Kind::other) {
    if (std::is_floating_point_v<T>) return {.fault = Fault::floating_point};
    const bool is_view = std::is_trivially_copyable_v<T> && requires(T view) { view.data(); };
    return {.fault = std::is_pointer_v<T> || is_view ? Fault::pointer : Fault::opaque};
  } else if constexpr (kind == Kind::record && field_count<T>() > max_fields) {
    return {.fault = Fault::too_many_fields};
  } else {
    return decltype(with_parts(std::declval<const T&>(), ShapeOfParts{}))::value;
  }
}

/// Types that the library can compare and hash by itself.
template <class T>
concept Plain = shape_of<T>().fault == Fault::none;

/// Plain types whose bytes are their value. One that cannot be assigned may hold a reference.
template <class T>
concept Unpadded = Plain<T> && !shape_of<T>().varies && shape_of<T>().bytes >= sizeof(T) &&
                   std::has_unique_object_representations_v<T> &&
                   std::is_copy_assignable_v<std::remove_all_extents_t<T>>;

/// What a value owns outside itself, as far as its type shows.
template <class T>
std::size_t heap_bytes(const T& value) {
  constexpr Kind kind = kind_of<T>;
  std::size_t bytes = 0;
  if constexpr (std::is_trivially_destructible_v<T>) {
    return bytes;
  } else if constexpr (kind == Kind::sequence) {
    using Element = typename T::value_type;
    constexpr std::size_t allocator_overhead = 24;
    const std::size_t slots =
        std::is_same_v<Element, bool> ? value.capacity() / 8 : value.capacity();
    if (value.capacity() > T().capacity()) bytes = slots * sizeof(Element) + allocator_overhead;
    if constexpr (!std::is_trivially_destructible_v<Element>) {
      for (const Element& element : value) bytes += detail::heap_bytes(element);
    }
  } else if constexpr (kind == Kind::array) {
    for (const auto& element : value) bytes += detail::heap_bytes(element);
  } else if constexpr (kind == Kind::optional) {
    if (value) bytes = detail::heap_bytes(*value);
  } else if constexpr (kind == Kind::tuple ||
                       (kind == Kind::record && field_count<T>() <= max_fields)) {
    with_parts(value, [&](const auto&... parts) { ((bytes += detail::heap_bytes(parts)), ...); });
  }
  return bytes;
}

}  // namespace winline::detail
