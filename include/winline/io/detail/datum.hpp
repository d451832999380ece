#pragma once

// Values as JSON and as CSV. Whatever a text holds, it stays text.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <fmt/format.h>

#include <winline/detail/numbers.hpp>
#include <winline/io/describe.hpp>
#include <winline/io/detail/utf8.hpp>

namespace winline::detail {

/// Appends the text with each ASCII character passed through `escape`, and `\xFF` for each byte
/// that is not UTF-8.
inline void append_escaped(std::string& out, std::string_view text,
                           void (*escape)(std::string&, char)) {
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    if (length == 1) escape(out, text[0]);
    if (length > 1) out += text.substr(0, length);
    if (length == 0) {
      escape(out, '\\');
      out += fmt::format("x{:02X}", static_cast<unsigned char>(text[0]));
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
}

/// It holds no `<`, so that it cannot end the script element that it stands in.
inline std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  append_escaped(quoted, text, [](std::string& out, char letter) {
    if (letter == '"' || letter == '\\' || letter == '\n') {
      out += {'\\', letter == '\n' ? 'n' : letter};
    } else if (letter < ' ' || letter == '<') {
      out += fmt::format("\\u{:04x}", int{letter});
    } else {
      out += letter;
    }
  });
  return quoted + '"';
}

/// The byte-order mark, without which Excel does not read a file as UTF-8.
inline constexpr std::string_view csv_start = "\xEF\xBB\xBF";

/// Quotes do not stop a spreadsheet from reading a formula, a number or a date, so a text that
/// starts like one gets an apostrophe. So does one that has an apostrophe, to tell the two apart.
inline std::string csv_string(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  const bool may_be_evaluated =
      first != text.npos && std::string_view("=+-@'.0123456789").find(text[first]) != text.npos;
  std::string quoted = may_be_evaluated ? "\"'" : "\"";
  append_escaped(quoted, text, [](std::string& out, char letter) {
    out.append(letter == '"' ? 2 : 1, letter == '\0' ? ' ' : letter);
  });
  return quoted + '"';
}

/// A number, a text or nothing.
struct Datum {
  enum class Type { none, number, text };
  Type type = Type::none;
  std::string text{};

  std::string json() const {
    return type == Type::none ? "null" : type == Type::text ? json_string(text) : text;
  }
  std::string csv() const { return type == Type::text ? csv_string(text) : text; }
};

inline Datum text_datum(std::string text) { return {Datum::Type::text, std::move(text)}; }

/// A count, a cost or a score, in which `infinity` is no number.
inline Datum total_datum(std::int64_t total) {
  if (is_finite(total)) return {Datum::Type::number, fmt::to_string(total)};
  return text_datum(total > 0 ? "infinity" : "-infinity");
}

template <class T>
concept PlainInteger = std::integral<T> && !std::same_as<T, bool> && !std::same_as<T, char>;

template <class T>
Datum datum_of(const T& value) {
  if constexpr (std::floating_point<T>) {
    if (std::isnan(value)) return text_datum("no value");
    if (std::isinf(value)) return total_datum(value > 0 ? infinity : -infinity);
  }
  constexpr bool is_number = std::floating_point<T> || PlainInteger<T>;
  return {is_number ? Datum::Type::number : Datum::Type::text, winline::describe(value)};
}

template <class Number>
concept Approximates = requires(const Number& number) { static_cast<long double>(number); };

/// A user's number type that `describe` cannot see into may still have a `<<` or a conversion.
template <class Number>
Datum number_datum(const Number& number) {
  Datum datum = detail::datum_of(number);
  if constexpr (std::is_class_v<Number> && requires(std::ostream& out) { out << number; }) {
    if (datum.text == "?") return text_datum((std::ostringstream() << number).str());
  } else if constexpr (Approximates<Number>) {
    if (datum.text == "?") return detail::datum_of(double(static_cast<long double>(number)));
  }
  return datum;
}

/// Appends an item to a JSON list or object that is still open.
inline void add_item(std::string& json, std::string_view item) {
  if (json.back() != '[' && json.back() != '{') json += ',';
  json += item;
}

}  // namespace winline::detail
