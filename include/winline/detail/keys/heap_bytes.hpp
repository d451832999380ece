#pragma once

#include <cstddef>
#include <deque>
#include <type_traits>
#include <variant>

#include <winline/detail/keys/kind.hpp>

namespace winline::detail {

// NOLINTBEGIN(misc-no-recursion): as deep as a state that is a tree
/// What a value owns outside itself, as far as its type shows.
template <class T>
std::size_t heap_bytes([[maybe_unused]] const T& value) {
  constexpr Kind kind = kind_of<T>;
  [[maybe_unused]] constexpr std::size_t allocator_overhead = 24;
  std::size_t bytes = 0;
  if constexpr (std::is_trivially_destructible_v<T>) {
    return bytes;
  } else if constexpr (kind == Kind::sequence) {
    using Element = typename T::value_type;
    const std::size_t slots = value.capacity() / (std::is_same_v<Element, bool> ? 8 : 1);
    if (value.capacity() > T().capacity()) bytes = slots * sizeof(Element) + allocator_overhead;
    if constexpr (!std::is_trivially_destructible_v<Element>) {
      for (const Element& element : value) bytes += detail::heap_bytes(element);
    }
  } else if constexpr (kind == Kind::collection) {
    // A deque starts with a whole block, and a tree has four words of links an element.
    constexpr std::size_t links = Deque<T> ? 0 : 4 * sizeof(void*) + allocator_overhead;
    bytes = Deque<T> ? 640 : 0;
    for (const auto& element : value) bytes += sizeof element + links + detail::heap_bytes(element);
  } else if constexpr (kind == Kind::array) {
    for (const auto& element : value) bytes += detail::heap_bytes(element);
  } else if constexpr (kind == Kind::optional) {
    if (value) bytes = detail::heap_bytes(*value);
  } else if constexpr (kind == Kind::variant) {
    std::visit([&](const auto& choice) { bytes = detail::heap_bytes(choice); }, value);
  } else if constexpr (HasParts<T>) {
    with_parts(value, [&](const auto&... parts) { ((bytes += detail::heap_bytes(parts)), ...); });
  }
  return bytes;
}
// NOLINTEND(misc-no-recursion)

}  // namespace winline::detail
