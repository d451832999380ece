#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

#include <winline/detail/edition.hpp>
#include <winline/detail/keys/kind.hpp>

namespace winline::detail {

// Which types can serve as states and keys, and how many bytes their values take.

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

// Turns any plain value into one of three key types, so that storage knows only those.

// NOLINTBEGIN(misc-no-recursion): as deep as a state that is a tree
/// Feeds `write(address, size)` bytes that are equal exactly when the values' fields are.
template <class T, class Write>
void write_bytes(const T& value, Write& write) {
  constexpr Kind kind = kind_of<T>;
  if constexpr (Unpadded<T> || kind == Kind::scalar || kind == Kind::bits) {
    write(&value, sizeof(T));
  } else if constexpr (kind == Kind::array) {
    for (const auto& element : value) detail::write_bytes(element, write);
  } else if constexpr (kind == Kind::sequence || kind == Kind::collection) {
    using Element = typename T::value_type;
    // The length, seven bits a byte, keeps {"a", "bc"} apart from {"ab", "c"}.
    std::size_t length = value.size();
    for (; length >= 128; length /= 128) detail::write_bytes(std::uint8_t(length | 128), write);
    detail::write_bytes(std::uint8_t(length), write);
    if constexpr (kind == Kind::sequence && Unpadded<Element> && !std::is_same_v<Element, bool>) {
      if (!value.empty()) write(value.data(), value.size() * sizeof(Element));
    } else {
      for (const auto& element : value) detail::write_bytes<Element>(element, write);
    }
  } else if constexpr (kind == Kind::optional) {
    detail::write_bytes(value.has_value(), write);
    if (value) detail::write_bytes(*value, write);
  } else if constexpr (kind == Kind::variant) {
    static_assert(std::variant_size_v<T> <= 256, "winline: a variant can have at most 256 types");
    detail::write_bytes(std::uint8_t(value.index()), write);
    std::visit([&](const auto& choice) { detail::write_bytes(choice, write); }, value);
  } else if constexpr (kind != Kind::empty) {
    with_parts(value, [&](const auto&... parts) { (detail::write_bytes(parts, write), ...); });
  }
}
// NOLINTEND(misc-no-recursion)

template <class T>
inline constexpr std::size_t packed_bytes = Unpadded<T> ? sizeof(T) : shape_of<T>().bytes;

/// A bundle has one kind of key for every size, as the judge's `long` may not be ours.
template <std::size_t Bytes>
using Words = std::conditional_t<is_tuned && Bytes <= 8, std::uint64_t,
                                 std::array<std::uint64_t, (Bytes + 7) / 8 + (Bytes == 0)>>;

template <class T>
using Packed = std::conditional_t<shape_of<T>().varies, std::string, Words<packed_bytes<T>>>;

template <class T>
inline constexpr bool packs_by_words = Unpadded<T> && sizeof(T) > 8 && sizeof(T) <= 128;

/// Word by word, so that the key can stay in registers. One copy would end in overlapping stores,
/// and reading those back stalls the processor.
template <class T, std::size_t... I>
Packed<T> pack_words(const T& value, std::index_sequence<I...> /*words*/) {
  const auto word_at = [&](std::size_t first) {
    std::uint64_t word = 0;
    std::memcpy(&word, reinterpret_cast<const char*>(&value) + first,
                first + 8 < sizeof(T) ? 8 : sizeof(T) - first);
    return word;
  };
  return {word_at(8 * I)...};
}

template <class T>
Packed<T> pack(const T& value) {
  static_assert(Plain<T>);
  if constexpr (packs_by_words<T>)
    return detail::pack_words(value, std::make_index_sequence<(sizeof(T) + 7) / 8>{});
  Packed<T> key{};
  [[maybe_unused]] std::size_t end = 0;
  auto write = [&](const void* bytes, std::size_t size) {
    if constexpr (shape_of<T>().varies) {
      key.append(static_cast<const char*>(bytes), size);
    } else if (sizeof key <= 32 && end % 8 + size <= 8 &&
               std::endian::native == std::endian::little) {
      // A short key stays in registers, where narrow stores would stall the load of a word.
      std::uint64_t word = 0;
      std::memcpy(&word, bytes, size);
      reinterpret_cast<std::uint64_t*>(&key)[end / 8] |= word << end % 8 * 8;
    } else {
      std::memcpy(reinterpret_cast<char*>(&key) + end, bytes, size);
    }
    end += size;
  };
  detail::write_bytes(value, write);
  return key;
}

}  // namespace winline::detail
