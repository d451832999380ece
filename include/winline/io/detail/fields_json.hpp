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

/// Appends a state or a move, after `lead`, for a program to read: structs and containers become
/// lists.
// NOLINTBEGIN(misc-no-recursion): as deep as the value, if that is a tree
template <class T>
WINLINE_COLD void append_fields(std::string& json, const T& value, const char* lead = "") {
  constexpr Kind kind = kind_of<T>;
  [[maybe_unused]] const auto add = [&json](const auto& part) {
    detail::append_fields(json, part, json.back() == '[' ? "" : ",");
  };
  if constexpr (std::same_as<T, bool>) {
    append(json, {lead, json_flag(value)});
  } else if constexpr (std::same_as<T, std::string>) {
    append(json, {lead, in_json(value)});
  } else if constexpr (kind == Kind::array || kind == Kind::sequence || kind == Kind::collection) {
    using Element = std::remove_cvref_t<decltype(*std::cbegin(value))>;
    if constexpr (is_a<T, std::basic_string> && WideCharacter<Element>) {
      if (std::string text; detail::append_units(text, value))
        return append(json, {lead, in_json(text)});
    }
    append(json, {lead, "["});
    for (const auto& element : value) add(static_cast<const Element&>(element));
    append(json, {"]"});
  } else if constexpr (kind == Kind::optional) {
    value ? detail::append_fields(json, *value, lead) : append(json, {lead, "null"});
  } else if constexpr (kind == Kind::variant) {
    append(json, {lead, "[", value.index()});
    std::visit(add, value);
    append(json, {"]"});
  } else if constexpr (HasParts<T>) {
    append(json, {lead, "["});
    detail::with_parts(value, [&](const auto&... parts) { (add(parts), ...); });
    append(json, {"]"});
  } else {
    append(json, {lead, detail::datum_of(value).json()});
  }
}
// NOLINTEND(misc-no-recursion)

}  // namespace winline::detail
