#pragma once

// `winline::describe(value)` gives a state or a move as text.

#include <concepts>
#include <cstdint>
#include <iterator>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

#include <fmt/format.h>

#include <winline/detail/keys/enumerator.hpp>
#include <winline/detail/keys/kind.hpp>
#include <winline/detail/platform/floating_point.hpp>
#include <winline/io/detail/text.hpp>

namespace winline::detail {

// Wide characters as UTF-8.

template <class T>
concept WideCharacter = std::same_as<T, wchar_t> || std::same_as<T, char8_t> ||
                        std::same_as<T, char16_t> || std::same_as<T, char32_t>;

template <class T>
concept AnyCharacter = std::same_as<T, char> || WideCharacter<T>;

/// False, with nothing appended, for a number that stands for no character.
inline bool append_utf8(std::string& out, std::uint32_t code) {
  if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return false;
  const int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  out += char(tail == 0 ? code : 0xFF80U >> tail | code >> 6 * tail);
  for (int left = tail; left-- > 0;) out += char(0x80 | (code >> 6 * left & 0x3F));
  return true;
}

template <class Unit>
std::uint32_t code_of(Unit unit) {
  return static_cast<std::make_unsigned_t<Unit>>(unit);
}

/// Appends UTF-8, UTF-16 or UTF-32, by the size of its units. False if wider units are no text;
/// bytes are taken as they are.
template <class Units>
bool append_units(std::string& out, const Units& units) {
  std::uint32_t high = 0;  // the first half of a surrogate pair
  for (const auto unit : units) {
    std::uint32_t code = detail::code_of(unit);
    if constexpr (sizeof(unit) == 1) {
      out += char(code);
    } else if (sizeof(unit) == 2 && high == 0 && code >> 10 == 0xD800 >> 10) {
      high = code;
    } else {
      if (high != 0 && code >> 10 != 0xDC00 >> 10) return false;
      if (high != 0) code = 0x10000 + ((high & 0x3FF) << 10 | (code & 0x3FF));
      high = 0;
      if (!append_utf8(out, code)) return false;
    }
  }
  return high == 0;
}

}  // namespace winline::detail

namespace winline {
namespace detail {

template <class T>
concept HasFormatAs = requires(const T& value) { format_as(value); };

/// The core of fmt formats the first three, although it may name no formatter for them.
template <class T>
concept HasFormatter =
    std::integral<T> || std::same_as<T, std::string_view> || std::same_as<T, const char*> ||
    std::is_default_constructible_v<fmt::formatter<T>>;

/// `fmt::format` would have the compiler check the format again for each type.
template <class T>
std::string formatted(const T& value, const char* format = "{}") {
  return fmt::vformat(format, fmt::make_format_args(value));
}

template <std::floating_point Real>
std::string describe_real(const Real& real) {
  const Finiteness kind = detail::finiteness_of(real);
  if (kind == Finiteness::finite) return detail::formatted(real);
  return joined({kind == Finiteness::not_a_number ? "nan"
                 : kind == Finiteness::infinite   ? "inf"
                                                  : "-inf"});
}

/// The number that stands for a character which is no text.
template <AnyCharacter T>
std::int64_t number_of(T letter) {
  if constexpr (std::same_as<T, char>) return static_cast<signed char>(letter);  // NOLINT(*-char-*)
  return std::int64_t(letter);
}

WINLINE_COLD inline bool is_printable(std::string_view text) {
  for (const char byte : text) {
    if (byte != '\n' && static_cast<unsigned char>(byte) < ' ') return false;
  }
  return is_utf8(text);
}

template <class Characters>
std::string describe_characters(const Characters& characters) {
  std::string text;
  if (detail::append_units(text, characters) && is_printable(text)) return text;
  text.clear();
  for (const auto letter : characters)
    append(text, {text.empty() ? "[" : ", ", detail::number_of(letter)});
  append(text, {"]"});
  return text;
}

}  // namespace detail

/// A state or a move as text: by its fmt formatter if it has one, and otherwise field by field,
/// with enumerators by name.
template <class T>
WINLINE_COLD std::string describe(const T& value) {
  using detail::joined, detail::Kind;
  constexpr Kind kind = detail::kind_of<T>;
  std::string list;
  [[maybe_unused]] auto add = [&list, separator = ""](const auto& part) mutable {
    detail::append(list, {std::exchange(separator, ", "), winline::describe(part)});
  };
  if constexpr (detail::HasFormatAs<T>) {
    return winline::describe(format_as(value));
  } else if constexpr (requires { typename T::IsAPile; }) {
    return winline::describe(value.cards());
  } else if constexpr (kind == Kind::array || kind == Kind::sequence) {
    using Element = std::remove_cvref_t<decltype(*std::cbegin(value))>;
    if constexpr (detail::AnyCharacter<Element>) {
      return detail::describe_characters(value);
    } else {
      for (const auto& element : value) add(static_cast<const Element&>(element));
      return joined({"[", list, "]"});
    }
  } else if constexpr (detail::AnyCharacter<T>) {
    const std::uint32_t code = detail::code_of(value);
    if ((sizeof(T) > 1 || code < 0x80) && detail::append_utf8(list, code)) return list;
    return joined({detail::number_of(value)});
  } else if constexpr (std::same_as<T, bool>) {
    return joined({value ? "true" : "false"});
  } else if constexpr (std::integral<T> && std::numeric_limits<std::decay_t<T>>::digits < 64) {
    return joined({value});
  } else if constexpr (std::floating_point<T>) {
    return detail::describe_real(value);
  } else if constexpr (kind == Kind::optional) {
    return value ? winline::describe(*value) : "none";
  } else if constexpr (kind == Kind::bits) {
    return value.to_string();
  } else if constexpr (kind != Kind::tuple && kind != Kind::variant && detail::HasFormatter<T>) {
    return detail::formatted(value);
  } else if constexpr (detail::Residue<T>) {
    return winline::describe(value.val());
  } else if constexpr (std::is_enum_v<T>) {
    if (const std::string_view name = detail::enumerator_name(value); !name.empty())
      return joined({name});
    return winline::describe(+static_cast<std::underlying_type_t<T>>(value));
  } else if constexpr (kind == Kind::collection) {
    for (const auto& element : value) add(element);
    return detail::Sorted<T> ? joined({"{", list, "}"}) : joined({"[", list, "]"});
  } else if constexpr (kind == Kind::variant) {
    return std::visit([](const auto& choice) { return winline::describe(choice); }, value);
  } else if constexpr (detail::HasParts<T>) {
    detail::with_parts(value, [&](const auto&... parts) { (add(parts), ...); });
    return joined({"{", list, "}"});
  } else {
    return kind == Kind::empty ? "{}" : "?";
  }
}

}  // namespace winline
