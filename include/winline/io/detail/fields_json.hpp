#pragma once

#include <concepts>
#include <iterator>
#include <string>
#include <type_traits>
#include <variant>

#include <winline/detail/keys/kind.hpp>
#include <winline/io/describe.hpp>
#include <winline/io/detail/datum.hpp>

namespace winline::detail {

/// A state or a move for a program to read: structs and containers become lists.
// NOLINTBEGIN(misc-no-recursion): as deep as the value, if that is a tree
template <class T>
std::string fields_json(const T& value) {
  constexpr Kind kind = kind_of<T>;
  std::string list = "[";
  if constexpr (std::same_as<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::same_as<T, std::string>) {
    return json_string(value);
  } else if constexpr (kind == Kind::array || kind == Kind::sequence || kind == Kind::collection) {
    using Element = std::remove_cvref_t<decltype(*std::cbegin(value))>;
    for (const auto& element : value)
      add_item(list, detail::fields_json(static_cast<const Element&>(element)));
    return list + ']';
  } else if constexpr (kind == Kind::optional) {
    return value ? detail::fields_json(*value) : "null";
  } else if constexpr (kind == Kind::variant) {
    const auto held = std::visit([](const auto& one) { return detail::fields_json(one); }, value);
    return list + std::to_string(value.index()) + ',' + held + ']';
  } else if constexpr (HasParts<T>) {
    detail::with_parts(
        value, [&](const auto&... parts) { (add_item(list, detail::fields_json(parts)), ...); });
    return list + ']';
  } else {
    return detail::datum_of(value).json();
  }
}
// NOLINTEND(misc-no-recursion)

}  // namespace winline::detail
