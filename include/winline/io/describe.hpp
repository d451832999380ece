#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

#include <fmt/format.h>

#include <winline/detail/keys/kind.hpp>
#include <winline/io/detail/utf8.hpp>

namespace winline {
namespace detail {

/// An enumerator's name, cut from the compiler's name for this function. Empty if there is none.
template <auto Value>
std::string_view enumerator_name() {
#ifdef __GNUC__
  std::string_view name = __PRETTY_FUNCTION__;  // "... [with auto Value = Move::left; ...]"
  name.remove_prefix(name.find("Value = ") + 8);
  name = name.substr(0, std::min<std::size_t>(name.find(';'), name.rfind(']')));
  name.remove_prefix(name.find_last_of(":)") + 1);
  if (!name.empty() && (name[0] < '0' || name[0] > '9')) return name;
#endif
  return {};
}

template <class Enum>
std::string describe_enum(Enum value) {
  const auto number = +static_cast<std::underlying_type_t<Enum>>(value);
  // Only an enum with a fixed underlying type may be given numbers that it does not list.
  if constexpr (requires { Enum{std::underlying_type_t<Enum>{}}; }) {
    const auto names = []<int... I>(std::integer_sequence<int, I...>) {
      return std::array{enumerator_name<static_cast<Enum>(I)>()...};
    }(std::make_integer_sequence<int, 32>{});
    const auto index = static_cast<std::size_t>(number);
    if (index < names.size() && !names[index].empty()) return std::string(names[index]);
  }
  return fmt::to_string(number);
}

template <class T>
concept HasFormatAs = requires(const T& value) { format_as(value); };

}  // namespace detail

/// A state or a move as text: by its fmt formatter if it has one, and otherwise field by field,
/// with enumerators by name.
template <class T>
std::string describe(const T& value) {
  using detail::Kind;
  constexpr Kind kind = detail::kind_of<T>;
  std::string list;
  [[maybe_unused]] auto add = [&list, separator = ""](const auto& part) mutable {
    list += std::exchange(separator, ", ");
    list += winline::describe(part);
  };
  if constexpr (detail::HasFormatAs<T>) {
    return winline::describe(format_as(value));
  } else if constexpr (kind == Kind::array || kind == Kind::sequence) {
    using Element = std::remove_cvref_t<decltype(*std::cbegin(value))>;
    if constexpr (std::is_same_v<Element, char>) {
      const std::string text(std::begin(value), std::end(value));
      const auto is_text = [](char byte) {
        return byte == '\n' || static_cast<unsigned char>(byte) >= ' ';
      };
      if (std::all_of(text.begin(), text.end(), is_text) && detail::is_utf8(text)) return text;
      for (const char byte : value) add(int{static_cast<signed char>(byte)});
    } else {
      for (const auto& element : value) add(static_cast<const Element&>(element));
    }
    return "[" + list + "]";
  } else if constexpr (std::is_same_v<T, char>) {
    const int number = static_cast<signed char>(value);  // NOLINT(*-signed-char-misuse)
    return number < 0 ? fmt::to_string(number) : std::string{value};
  } else if constexpr (kind == Kind::optional) {
    return value ? winline::describe(*value) : "none";
  } else if constexpr (kind == Kind::bits) {
    return value.to_string();
  } else if constexpr (kind != Kind::tuple && kind != Kind::variant &&
                       std::is_default_constructible_v<fmt::formatter<T>>) {
    return fmt::format("{}", value);
  } else if constexpr (std::is_enum_v<T>) {
    return detail::describe_enum(value);
  } else if constexpr (kind == Kind::collection) {
    for (const auto& element : value) add(element);
    return detail::Sorted<T> ? "{" + list + "}" : "[" + list + "]";
  } else if constexpr (kind == Kind::variant) {
    return std::visit([](const auto& choice) { return winline::describe(choice); }, value);
  } else if constexpr (detail::HasParts<T>) {
    detail::with_parts(value, [&](const auto&... parts) { (add(parts), ...); });
    return "{" + list + "}";
  } else {
    return kind == Kind::empty ? "{}" : "?";
  }
}

}  // namespace winline
