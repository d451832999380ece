#pragma once

// Builds text from pieces. Unlike a format string, a list of pieces instantiates no template.

#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include <winline/io/detail/cold.hpp>
#include <winline/io/detail/utf8.hpp>

namespace winline::detail {

/// A number, or a view of a text. Whatever a quoted text holds, it stays text.
struct Piece {
  enum class Form { plain, number, json, csv };

  // NOLINTBEGIN(*-explicit-*): callers list the texts and numbers themselves
  constexpr Piece(std::string_view view, Form how = Form::plain) : text(view), form(how) {}
  constexpr Piece(const char* words) : text(words) {}
  Piece(const std::string& words) : text(words) {}
  template <std::integral Whole>
  constexpr Piece(Whole whole) : number(std::int64_t(whole)), form(Form::number) {}
  // NOLINTEND(*-explicit-*)

  std::string_view text;
  std::int64_t number = 0;
  Form form = Form::plain;
};

constexpr Piece in_json(std::string_view text) { return {text, Piece::Form::json}; }
constexpr Piece in_csv(std::string_view text) { return {text, Piece::Form::csv}; }

/// The byte-order mark, without which Excel does not read a file as UTF-8.
inline constexpr std::string_view csv_start = "\xEF\xBB\xBF";

[[gnu::noinline]] inline void append_plain(std::string& out, std::string_view text) {
  out.append(text.data(), text.size());
}

[[gnu::noinline]] inline void append_number(std::string& out, std::int64_t number) {
  std::array<char, 20> digits{};
  const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  append_plain(out, {digits.data(), std::size_t(end - digits.data())});
}

/// Appends `lead`, and then the byte as two of the `digits`.
WINLINE_COLD inline void append_byte(std::string& out, const char* lead, char byte,
                                     const char* digits = "0123456789ABCDEF") {
  const std::array pair{digits[std::uint8_t(byte) / 16], digits[std::uint8_t(byte) % 16]};
  append_plain(out, lead);
  append_plain(out, {pair.data(), pair.size()});
}

/// Quotes do not stop a spreadsheet from reading a formula, a number or a date, so a text that
/// starts like one gets an apostrophe. So does one that has an apostrophe, to tell the two apart.
inline bool needs_apostrophe(std::string_view text) {
  for (const char sign : text) {
    if (sign != ' ' && sign != '\t' && sign != '\r' && sign != '\n')
      return std::string_view("=+-@'.0123456789").find(sign) != std::string_view::npos;
  }
  return false;
}

/// A byte that is not UTF-8 becomes `\xFF`. JSON holds no `<`, so that it cannot end the script
/// element that it stands in.
[[gnu::noinline]] inline void append_quoted(std::string& out, std::string_view text, bool is_json) {
  append_plain(out, !is_json && needs_apostrophe(text) ? "\"'" : "\"");
  const char* copied = text.data();
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    const char* const at = text.data();
    text.remove_prefix(length > 0 ? length : 1);
    const bool is_special =
        *at == '"' || *at == '\0' || (is_json && (*at < ' ' || *at == '\\' || *at == '<'));
    if (length > 1 || (length == 1 && !is_special)) continue;
    append_plain(out, {copied, std::size_t(at - copied)});
    copied = at + 1;
    if (length == 0) {
      append_byte(out, is_json ? "\\\\x" : "\\x", *at);
    } else if (!is_json) {
      append_plain(out, *at == '"' ? "\"\"" : " ");
    } else if (*at == '"' || *at == '\\' || *at == '\n') {
      append_plain(out, *at == '"' ? "\\\"" : *at == '\n' ? "\\n" : "\\\\");
    } else {
      append_byte(out, "\\u00", *at, "0123456789abcdef");
    }
  }
  append_plain(out, {copied, std::size_t(text.data() - copied)});
  append_plain(out, "\"");
}

[[gnu::noinline]] inline void append(std::string& out, std::initializer_list<Piece> pieces) {
  for (const Piece& piece : pieces) {
    if (piece.form == Piece::Form::plain) {
      append_plain(out, piece.text);
    } else if (piece.form == Piece::Form::number) {
      append_number(out, piece.number);
    } else {
      append_quoted(out, piece.text, piece.form == Piece::Form::json);
    }
  }
}

WINLINE_COLD inline std::string joined(std::initializer_list<Piece> pieces) {
  std::string text;
  append(text, pieces);
  return text;
}

/// Appends an item to a JSON list or object that is still open.
WINLINE_COLD inline void add_item(std::string& json, std::initializer_list<Piece> item) {
  if (json.back() != '[' && json.back() != '{') append_plain(json, ",");
  append(json, item);
}

}  // namespace winline::detail
