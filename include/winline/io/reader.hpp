#pragma once

#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace winline {

namespace detail {
template <class A, class B, class Common = std::common_type_t<A, B>>
using Holding =
    std::conditional_t<std::is_unsigned_v<Common> && (std::is_signed_v<A> || std::is_signed_v<B>),
                       std::int64_t, Common>;
}

/// Its message reads like "line 4: card must be 1 to 7, found 9".
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Reads a judge's input as words between any white space, and checks each against its limits.
class Reader {
 public:
  explicit Reader(std::istream& input) : input_(input.rdbuf()) {}

  /// Its type is that of the limits, or `std::int64_t` if only one is signed, as with `-1` and a
  /// `size()`.
  template <std::integral Least, std::integral Most>
  detail::Holding<Least, Most> integer(std::string_view field, Least least, Most most) {
    using T = detail::Holding<Least, Most>;
    take();
    if (word_.starts_with('-')) return T(number<std::int64_t>(field, least, most));
    const auto value = number<std::uint64_t>(field, least, most);
    if (T(value) < T{1} && value != 0)
      throw std::invalid_argument("winline: to read 2^63 or more, make both limits unsigned");
    return T(value);
  }

  /// A word of `least` to `most` characters (1,000 at the very most), all from `alphabet`.
  std::string word(std::string_view field, std::string_view alphabet, int least, int most) {
    take();
    const auto length = static_cast<int>(word_.size());
    if (length == 0 || length < least || length > most || word_.size() > longest ||
        word_.find_first_not_of(alphabet) != std::string::npos) {
      reject(field, range(least, most) + " characters from " + std::string(alphabet));
    }
    return word_;
  }

  /// The rest of the line, or nothing at the end of the input. Wide spaces become plain ones, and
  /// what lies beyond `most` bytes is dropped. Do not call it right after `at_end` or `peek`.
  std::optional<std::string> line(std::size_t most = longest) {
    if (previous_ == '\r' && input_->sgetc() == '\n') previous_ = input_->sbumpc();
    if (input_->sgetc() == std::char_traits<char>::eof()) return std::nullopt;
    word_line_ = line_++;
    for (word_.clear(); (previous_ = input_->sbumpc()) != std::char_traits<char>::eof();) {
      if (previous_ == '\r' || previous_ == '\n') break;
      if (word_.size() == most) continue;
      word_ += static_cast<char>(previous_);
      const bool has_width = !word_.ends_with("\xEF\xBB\xBF") && !word_.ends_with("\xE2\x80\x8B");
      if (const std::size_t space = wide_space_ending(word_); space > 0)
        word_.replace(word_.size() - space, space, has_width ? " " : "");
    }
    return word_;
  }

  /// The line, from 1, of what was read last.
  std::int64_t line_number() const { return word_line_; }

  bool at_end() {
    take();
    peeked_ = true;
    return word_.empty();
  }

  /// The next word, which stays unread, or an empty one at the end of a line. Right after `at_end`
  /// it is the word which that has found, on whichever line.
  std::string peek() {
    take(Reach::line);
    peeked_ = !word_.empty();
    return word_;
  }

  /// Reads a word, whatever it is.
  void skip() { take(); }

  void expect_end() {
    if (!at_end()) reject("what follows the last case", "the end of the input");
  }

  /// Refuses the word that was read last, for a rule that a range cannot express.
  [[noreturn]] void reject(std::string_view field, std::string_view allowed) const {
    throw InputError("line " + std::to_string(word_line_) + ": " + std::string(field) +
                     " must be " + std::string(allowed) + ", found " + shown());
  }

 private:
  static constexpr std::size_t longest = 1000;
  enum class Reach { line, input };

  template <class T>
  T number(std::string_view field, auto least, auto most) const {
    const char* const end = word_.data() + word_.size();
    T value{};
    const auto [stop, error] =
        std::from_chars(word_.data() + (word_.starts_with('+') ? 1 : 0), end, value);
    if (error != std::errc{} || stop != end || word_.size() > longest ||
        std::cmp_less(value, least) || std::cmp_greater(value, most)) {
      reject(field, range(least, most));
    }
    return value;
  }

  template <std::integral Least, std::integral Most>
  static std::string range(Least least, Most most) {
    return std::to_string(least) +
           (std::cmp_equal(least, most) ? "" : " to " + std::to_string(most));
  }

  /// The length of the UTF-8 space or byte-order mark that ends `text`, or 0.
  static std::size_t wide_space_ending(std::string_view text) {
    if (text.ends_with("\xC2\xA0")) return 2;
    if (text.size() < 3) return 0;
    const std::string_view last = text.substr(text.size() - 3);
    const bool typographic = last >= "\xE2\x80\x80" && last <= "\xE2\x80\x8B";
    return typographic || last == "\xE2\x80\xAF" || last == "\xE3\x80\x80" || last == "\xEF\xBB\xBF"
               ? 3
               : 0;
  }

  /// Reads the next word, which is empty at the end of its reach.
  void take(Reach reach = Reach::input) {
    if (peeked_) {
      peeked_ = false;
      return;
    }
    word_.clear();
    std::int64_t line = line_;
    while (word_.size() <= longest) {
      if (reach == Reach::line && (previous_ == '\n' || previous_ == '\r')) break;
      const int byte = input_->sbumpc();
      if (byte == std::char_traits<char>::eof()) break;
      if (byte == '\r' || (byte == '\n' && previous_ != '\r')) ++line_;
      previous_ = byte;
      if (byte != ' ' && (byte < '\t' || byte > '\r')) {
        line = line_;
        word_ += static_cast<char>(byte);
        const std::size_t space = byte < 128 ? 0 : wide_space_ending(word_);
        if (space == 0) continue;
        word_.erase(word_.size() - space);
      }
      if (!word_.empty()) break;
    }
    if (!word_.empty()) word_line_ = line;
  }

  std::string shown() const {
    if (word_.empty()) return "the end of the input";
    constexpr std::size_t enough = 60;
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string text;
    for (const char character : word_.substr(0, enough)) {
      const auto byte = static_cast<unsigned char>(character);
      const bool printable = byte > ' ' && byte < 127;
      text += printable ? std::string{character}
                        : std::string{'\\', 'x', digits[byte / 16], digits[byte % 16]};
    }
    if (word_.size() > enough) text += "...";
    if (word_.find('\0') != std::string::npos) text += " (the input must be UTF-8 text)";
    return text;
  }

  std::streambuf* input_;
  std::string word_;
  bool peeked_ = false;
  int previous_ = 0;
  std::int64_t line_ = 1;
  std::int64_t word_line_ = 1;
};

}  // namespace winline
