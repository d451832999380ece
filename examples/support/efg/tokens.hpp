#pragma once

// Splits an .efg or .nfg file into words, braces and quoted texts.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include <winline/io/reader.hpp>

#include "number.hpp"

namespace efg {

[[noreturn]] inline void refuse(std::int64_t line, const std::string& cause) {
  throw winline::InputError(fmt::format("line {}: {}", line, cause));
}

class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) { advance(); }

  std::int64_t line() const { return line_; }
  bool at_end() const { return token_.empty(); }
  bool at_text() const { return token_.starts_with('"'); }
  bool at(std::string_view word) const { return token_ == word; }

  /// Takes the next token if it is this one.
  bool take(std::string_view word) {
    if (!at(word)) return false;
    advance();
    return true;
  }
  void expect(std::string_view word, std::string_view field) {
    if (!take(word)) reject(field, word);
  }

  std::string text(std::string_view field) {
    if (!at_text()) reject(field, "a text in straight quotes");
    std::string text;
    for (std::size_t i = 1; i + 1 < token_.size(); ++i)
      text += token_[escapes(token_, i) ? ++i : i];
    advance();
    return text;
  }

  /// Passes over a name or a comment, and tells whether there was one.
  bool skip_text() {
    if (!at_text()) return false;
    advance();
    return true;
  }

  int whole(std::string_view field, int least, int most = 999'999'999) {
    const int value =
        are_digits(token_) && token_.size() < 10 ? std::stoi(std::string(token_)) : -1;
    if (value < least || value > most) reject(field, fmt::format("{} to {}", least, most));
    advance();
    return value;
  }

  Number number(std::string_view field) {
    const std::optional<Number> number = number_in(token_);
    if (!number || !(std::abs(number->rounded) <= 1e100))
      reject(field, "a number such as -2, 0.5 or 1/3, of at most 1e100");
    advance();
    return *number;
  }

  [[noreturn]] void reject(std::string_view field, std::string_view allowed) const {
    constexpr std::size_t enough = 40;
    std::string found = at_end() ? "the end of the input" : "";
    for (const char byte : token_.substr(0, enough)) {
      const auto code = static_cast<unsigned char>(byte);
      found += code >= ' ' && code <= '~' ? std::string{byte} : fmt::format("\\x{:02X}", code);
    }
    if (token_.size() > enough) found += "...";
    if (token_.find('\0') != token_.npos) found += " (the input must be UTF-8 text)";
    refuse(line_, fmt::format("{} must be {}, found {}", field, allowed, found));
  }

 private:
  static bool escapes(std::string_view text, std::size_t at) {
    return text.substr(at, 2) == "\\\"" || text.substr(at, 2) == "\\\\";
  }

  /// The length of the space at the start of `text`, or 0. A comma counts as one, and so do the
  /// wide spaces and the byte-order mark that come with pasted text.
  static std::size_t space_in(std::string_view text) {
    if (text.starts_with("\xC2\xA0")) return 2;
    const std::string_view three = text.substr(0, 3);
    if ((three >= "\xE2\x80\x80" && three <= "\xE2\x80\x8B") || three == "\xE2\x80\xAF" ||
        three == "\xE3\x80\x80" || three == "\xEF\xBB\xBF")
      return 3;
    return !text.empty() && std::string_view(" \t\n\v\f\r,").find(text[0]) != text.npos ? 1 : 0;
  }

  void skip(std::size_t count) {
    for (; count > 0; --count, rest_.remove_prefix(1)) {
      if (rest_[0] == '\n' || (rest_[0] == '\r' && !rest_.starts_with("\r\n"))) ++next_line_;
    }
  }

  void advance() {
    while (const std::size_t space = space_in(rest_)) skip(space);
    if (!rest_.empty()) line_ = next_line_;
    token_ = rest_.substr(0, token_length());
    skip(token_.size());
  }

  std::size_t token_length() const {
    const auto stands_alone = [](char sign) { return sign == '{' || sign == '}' || sign == '"'; };
    std::size_t length = 1;
    if (rest_.starts_with('"')) {
      while (length < rest_.size() && rest_[length] != '"')
        length += escapes(rest_, length) ? 2U : 1U;
      if (length == rest_.size()) refuse(line_, "a text in quotes is never closed");
      return length + 1;
    }
    if (rest_.empty() || stands_alone(rest_[0])) return length;
    while (length < rest_.size() && !stands_alone(rest_[length]) &&
           space_in(rest_.substr(length)) == 0)
      ++length;
    return length;
  }

  std::string_view rest_, token_;
  std::int64_t line_ = 1, next_line_ = 1;
};

}  // namespace efg
