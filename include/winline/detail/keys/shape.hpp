#pragma once

// Which types can serve as states and keys, and how many bytes their values take.

#include <array>
#include <bit>
#include <cstddef>
#include <type_traits>
#include <utility>
#include <variant>

#include <winline/detail/edition.hpp>
#include <winline/detail/keys/kind.hpp>

namespace winline::detail {

enum class Fault { none, pointer, floating_point, too_many_fields, opaque };

struct Shape {
  std::size_t bytes = 0;  ///< without padding
  bool varies = false;    ///< in length: it holds a container
  bool hides = false;     ///< some bytes may lie outside of every part
  Fault fault = Fault::none;

  constexpr Shape operator+(Shape next) const {
    return {bytes + next.bytes, varies || next.varies, hides || next.hides,
            fault != Fault::none ? fault : next.fault};
  }
};

/// `Outer` are the types that this one lies within.
template <class T, class... Outer>
constexpr Shape shape_of();

template <class... Outer>
struct ShapeOfParts {
  template <class... Part>
  auto operator()(const Part&... /*parts*/) const {
    return std::integral_constant<Shape, (Shape{} + ... + shape_of<Part, Outer...>())>{};
  }
};

template <class... Outer, class... Choice>
constexpr Shape shape_of_choices(const std::variant<Choice...>* /*variant*/) {
  Shape shape = (Shape{0, false, true} + ... + shape_of<Choice, Outer...>());
  shape.bytes = 0;
  for (const Shape choice : {shape_of<Choice, Outer...>()...}) {
    if (choice.bytes >= shape.bytes) shape.bytes = choice.bytes + 1;
  }
  return shape;
}

template <class T, class... Outer>
constexpr Shape shape_of() {
  constexpr Kind kind = kind_of<T>;
  if constexpr ((std::is_same_v<T, Outer> || ...)) {
    return {0, true};  // a tree, whose other parts are looked at further out
  } else if constexpr (kind == Kind::scalar || kind == Kind::bits) {
    return {sizeof(T)};
  } else if constexpr (kind == Kind::empty) {
    return {};
  } else if constexpr (kind == Kind::array) {
    using Element = std::remove_cvref_t<decltype(std::declval<T&>()[0])>;
    Shape shape = shape_of<Element, Outer...>();
    shape.bytes *= sizeof(T) / sizeof(Element);
    return shape;
  } else if constexpr (kind == Kind::sequence || kind == Kind::collection ||
                       kind == Kind::optional) {
    return Shape{1, kind != Kind::optional, true} + shape_of<typename T::value_type, Outer...>();
  } else if constexpr (kind == Kind::variant) {
    return detail::shape_of_choices<Outer...>(static_cast<const T*>(nullptr));
  } else if constexpr (kind == Kind::other) {
    if (std::is_floating_point_v<T>) return {.fault = Fault::floating_point};
    const bool is_view = std::is_trivially_copyable_v<T> && requires(T view) { view.data(); };
    return {.fault = std::is_pointer_v<T> || is_view ? Fault::pointer : Fault::opaque};
  } else if constexpr (!HasParts<T>) {
    return {.fault = Fault::too_many_fields};
  } else {
    using Parts = decltype(with_parts(std::declval<const T&>(), ShapeOfParts<T, Outer...>{}));
    return Shape{0, false, kind == Kind::listed} + Parts::value;
  }
}

/// Types that the library can compare and hash by itself.
template <class T>
concept Plain = shape_of<T>().fault == Fault::none;

template <class T>
using BytesOf = std::array<unsigned char, sizeof(T)>;

#ifdef __clang__
template <class T>
concept AllBitsNamed = true;
#else
/// GCC says that a type with an unnamed bit-field has no padding, but will not let a constant
/// expression read those bits.
template <class T>
concept AllBitsNamed = std::is_scalar_v<std::remove_all_extents_t<T>> || requires {
  typename std::bool_constant<std::bit_cast<BytesOf<T>>(std::bit_cast<T>(BytesOf<T>{})) ==
                              BytesOf<T>{}>;
};
#endif

/// A type that cannot be assigned may hold a reference.
template <class T>
concept HasNoGaps = Plain<T> && !shape_of<T>().hides && shape_of<T>().bytes >= sizeof(T) &&
                    std::has_unique_object_representations_v<T> &&
                    std::is_copy_assignable_v<std::remove_all_extents_t<T>> && AllBitsNamed<T>;

/// Are a type's bytes its value? A bundle cannot know how the judge lays out a struct.
template <class T>
constexpr bool is_unpadded() {
  if constexpr (is_tuned) return HasNoGaps<T>;
  if constexpr (kind_of<T> == Kind::array)
    return kind_of<std::remove_cvref_t<decltype(std::declval<T&>()[0])>> == Kind::scalar;
  return kind_of<T> == Kind::scalar;
}

template <class T>
concept Unpadded = is_unpadded<T>();

}  // namespace winline::detail
