#pragma once

// Just enough of C++'s lexical rules to tell code from comments, literals and directives.

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bundle {

namespace fs = std::filesystem;

enum class Kind { blank, word, literal, symbol, directive };

struct Token {
  Kind kind;
  std::string text;  ///< a blank is white space or a comment; a directive is its whole line
};

inline bool is_word_byte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return std::isalnum(code) != 0 || byte == '_' || code >= 128;
}

class Lexer {
 public:
  explicit Lexer(std::string_view source) : rest_(source) {}

  std::vector<Token> tokens() {
    std::vector<Token> all;
    for (bool starts_line = true; !rest_.empty();) {
      Token token = next();
      if (starts_line && token.text == "#") {
        token.kind = Kind::directive;
        while (!rest_.empty() && rest_[0] != '\n') token.text += next().text;
      }
      starts_line = token.text == "\n" || (starts_line && token.kind == Kind::blank);
      all.push_back(std::move(token));
    }
    return all;
  }

 private:
  Token next() {
    if (rest_.starts_with("//")) return take(Kind::blank, end_of_line());
    if (rest_.starts_with("/*")) return take(Kind::blank, end_of("*/", 2));
    if (rest_.starts_with("\\\n")) return take(Kind::blank, 2);
    if (std::isspace(static_cast<unsigned char>(rest_[0])) != 0) return take(Kind::blank, 1);

    const bool is_number = std::isdigit(static_cast<unsigned char>(rest_[0])) != 0;
    std::size_t end = end_of_word(0);
    while (is_number && at(end) == '\'') end = end_of_word(end + 1);
    if (at(end) == '"' && end > 0 && at(end - 1) == 'R') {
      const std::size_t open = end_of("(", end);
      end = end_of(")" + std::string(rest_.substr(end + 1, open - end - 2)) + '"', open);
      return take(Kind::literal, end_of_word(end));
    }
    if (at(end) == '"' || at(end) == '\'')
      return take(Kind::literal, end_of_word(end_of_quote(end)));
    if (end == 0) return take(Kind::symbol, 1);
    return take(is_number ? Kind::literal : Kind::word, end);
  }

  char at(std::size_t i) const { return i < rest_.size() ? rest_[i] : '\n'; }

  std::size_t end_of(std::string_view closer, std::size_t from) const {
    const std::size_t found = rest_.find(closer, from);
    return found == std::string_view::npos ? rest_.size() : found + closer.size();
  }
  std::size_t end_of_word(std::size_t i) const {
    while (is_word_byte(at(i))) ++i;
    return i;
  }
  std::size_t end_of_line() const {
    std::size_t i = 0;
    while (i < rest_.size() && (at(i) != '\n' || at(i - 1) == '\\')) ++i;
    return i;
  }
  /// A quote that is left open, as in `#error don't`, ends with its line.
  std::size_t end_of_quote(std::size_t open) const {
    std::size_t i = open + 1;
    while (at(i) != at(open) && at(i) != '\n') i += at(i) == '\\' ? 2U : 1U;
    return at(i) == '\n' ? i : i + 1;
  }

  Token take(Kind kind, std::size_t length) {
    Token token{kind, std::string(rest_.substr(0, length))};
    rest_.remove_prefix(token.text.size());
    return token;
  }

  std::string_view rest_;
};

/// A directive after its `#`, without comments and with single spaces.
inline std::string directive_body(const Token& directive) {
  std::string body;
  for (const Token& token : Lexer(std::string_view(directive.text).substr(1)).tokens()) {
    if (token.kind != Kind::blank) {
      body += token.text;
    } else if (!body.empty() && body.back() != ' ') {
      body += ' ';
    }
  }
  if (body.ends_with(' ')) body.pop_back();
  return body;
}

inline std::string read_text(const fs::path& path) {
  if (!fs::is_regular_file(path)) throw std::runtime_error("cannot read " + path.string());
  std::ifstream file(path, std::ios::binary);
  std::string text(std::istreambuf_iterator<char>(file), {});
  if (text.find('\0') != std::string::npos)
    throw std::runtime_error(path.string() + " must be UTF-8 text");
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  std::erase(text, '\r');
  return text.ends_with('\n') ? text : text + '\n';
}

/// A token that is not blank, with the white space before it. Comments are gone.
struct Word : Token {
  std::string lead;

  bool starts_line() const { return lead.find('\n') != std::string::npos; }
  int indent() const { return int(lead.size() - (lead.rfind('\n') + 1)); }
  void shift(int columns) {
    if (starts_line()) lead.resize(lead.size() + std::size_t(std::max(columns, -indent())), ' ');
  }
};

inline std::vector<Word> words_of(std::string_view text) {
  std::vector<Word> words;
  std::string lead;
  for (Token& token : Lexer(text).tokens()) {
    if (token.kind != Kind::blank) {
      const bool would_join =
          !words.empty() && words.back().kind != Kind::symbol && token.kind != Kind::symbol;
      if (lead.empty() && would_join) lead = " ";
      words.push_back({std::move(token), std::exchange(lead, "")});
    } else if (token.text == "\n" || token.text == "\\\n") {
      lead = "\n";
    } else if (token.text == " " && (lead.empty() || lead[0] == '\n')) {
      lead += ' ';
    } else if (token.text.starts_with("/*") && lead == " ") {
      lead = "";  // a parameter's name, as in `int /*unused*/`
    }
  }
  return words;
}

}  // namespace bundle
