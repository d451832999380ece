#pragma once

// One value of an export, with its forms in JSON and in CSV.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>

#include <winline/detail/numbers.hpp>
#include <winline/detail/platform/floating_point.hpp>
#include <winline/io/describe.hpp>
#include <winline/io/detail/text.hpp>

namespace winline::detail {

constexpr const char* json_flag(bool flag) { return flag ? "true" : "false"; }

/// A number, a text or nothing.
struct Datum {
  enum class Type { none, integer, real, text };
  Type type = Type::none;
  std::string text{};

  WINLINE_COLD Piece json() const {
    return type == Type::none ? "null" : type == Type::text ? in_json(text) : Piece(text);
  }
  /// An integer that a spreadsheet would round goes as text.
  WINLINE_COLD Piece csv() const {
    constexpr std::size_t spreadsheet_digits = 15;
    const bool is_long =
        type == Type::integer && text.size() > spreadsheet_digits + (text[0] == '-' ? 1 : 0);
    return is_long || type == Type::text ? in_csv(text) : Piece(text);
  }
};

WINLINE_COLD inline Datum text_datum(std::string_view text) {
  return {Datum::Type::text, joined({text})};
}

/// A count, a cost or a score. `infinity` is written as a word.
WINLINE_COLD inline Datum total_datum(std::int64_t total) {
  if (is_finite(total)) return {Datum::Type::integer, joined({total})};
  return text_datum(total > 0 ? "infinity" : "-infinity");
}

template <class T>
concept PlainInteger = std::integral<T> && !std::same_as<T, bool> && !AnyCharacter<T>;

template <class T>
WINLINE_COLD Datum datum_of(const T& value) {
  if constexpr (std::floating_point<T>) {
    const Finiteness kind = detail::finiteness_of(value);
    if (kind == Finiteness::finite) return {Datum::Type::real, detail::formatted(value)};
    if (kind == Finiteness::not_a_number) return text_datum("no value");
    return total_datum(kind == Finiteness::infinite ? infinity : -infinity);
  } else {
    return {PlainInteger<T> ? Datum::Type::integer : Datum::Type::text, winline::describe(value)};
  }
}

template <class Number>
concept Approximates = requires(const Number& number) { static_cast<long double>(number); };

/// A user's number type that `describe` cannot see into may still have a `<<` or a conversion.
template <class Number>
Datum number_datum(const Number& number) {
  if constexpr (std::is_class_v<Number> && requires(std::ostream& out) { out << number; }) {
    if (winline::describe(number) == "?") return text_datum((std::ostringstream() << number).str());
  } else if constexpr (!std::is_arithmetic_v<Number> && Approximates<Number>) {
    if (winline::describe(number) == "?")
      return detail::datum_of(double(static_cast<long double>(number)));
  }
  return detail::datum_of(number);
}

}  // namespace winline::detail
