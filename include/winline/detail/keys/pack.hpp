#pragma once

// Turns any plain value into one of three key types, so that storage knows only those.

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
#include <winline/detail/keys/shape.hpp>

namespace winline::detail {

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
