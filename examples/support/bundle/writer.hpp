#pragma once

// Writes a bundle out: readably, or with the library's part in as few bytes as its tokens allow.

#include <algorithm>
#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lexer.hpp"

namespace bundle {

/// Judges count a line's end as two bytes.
inline std::size_t size_with_crlf(const std::string& text) {
  return text.size() + std::size_t(std::ranges::count(text, '\n'));
}

inline std::set<std::string> names_in(const std::string& text) {
  std::set<std::string> names;
  for (Token& token : Lexer(text).tokens()) {
    if (token.kind == Kind::word) names.insert(std::move(token.text));
    if (token.kind != Kind::directive || token.text.find("include") != std::string::npos) continue;
    for (const Word& word : words_of(directive_body(token))) names.insert(word.text);
  }
  return names;
}

/// The `#include` lines, without the rare ones whose type is named nowhere.
inline std::string includes_for(const std::set<std::string>& headers, const std::string& code) {
  const std::set<std::string> rare{"atomic", "bitset", "chrono", "deque", "map", "span", "variant"};
  std::string text;
  for (const std::string& header : headers) {
    if (!rare.contains(header) || code.find(header) != std::string::npos)
      text += "#include <" + header + ">\n";
  }
  return text;
}

inline bool would_join(const Token& a, const Token& b) {
  constexpr std::string_view operators = "+-*/%&|^<>=!:.";
  if (a.kind != Kind::symbol && b.kind != Kind::symbol) return true;
  return operators.find(a.text) != std::string::npos && operators.find(b.text) != std::string::npos;
}

/// Keeps a line for each statement, and its indentation, with a tab for four spaces. Within a line,
/// spaces stay only between words and after commas.
inline std::string readable_text(const std::vector<Word>& words) {
  std::string text;
  bool is_complete = true;
  const Word* last = nullptr;
  for (const Word& given : words) {
    Word word = given;
    if (word.starts_line() && !is_complete && word.kind != Kind::directive) word.lead = " ";
    if (word.lead == " " && last != nullptr && last->text != "," && !would_join(*last, word))
      word.lead = "";
    last = &given;
    const auto columns = std::size_t(word.starts_line() ? word.indent() : 0);
    word.lead.replace(word.lead.size() - columns, columns / 4 * 4, columns / 4, '\t');
    text += word.lead + word.text;
    is_complete = word.kind == Kind::directive || word.text == "{" || word.text == "}" ||
                  word.text == ";" || text.ends_with(" public:") || text.ends_with(" private:");
  }
  return text + "\n";
}

struct Piece {
  Token token;
  bool is_library;  ///< the user's own text is never changed
};

/// Drops the library's comments, and the white space that keeps no tokens apart.
inline std::vector<Piece> strip(const std::vector<Piece>& pieces) {
  std::vector<Piece> kept{
      {{Kind::directive, R"(#pragma GCC diagnostic ignored "-Wmisleading-indentation")"}, true}};
  bool after_blank = false;
  for (Piece piece : pieces) {
    if (piece.is_library && piece.token.kind == Kind::blank) {
      after_blank = true;
      continue;
    }
    if (piece.is_library && piece.token.kind == Kind::directive) {
      piece.token.text = "#" + directive_body(piece.token);
    } else if (piece.is_library && after_blank && kept.back().is_library &&
               kept.back().token.kind != Kind::directive &&
               would_join(kept.back().token, piece.token)) {
      kept.push_back({{Kind::blank, " "}, true});
    }
    after_blank = false;
    kept.push_back(std::move(piece));
  }
  return kept;
}

inline std::string text_of(std::span<const Piece> pieces) {
  constexpr std::size_t long_line = 200;
  std::string text;
  std::size_t line_start = 0;
  const auto end_line = [&] {
    if (!text.empty() && text.back() != '\n') text += '\n';
    line_start = text.size();
  };
  for (const auto& [token, is_library] : pieces) {
    const bool own_line = is_library && token.kind == Kind::directive;
    if (own_line) end_line();
    text += token.text;
    if (own_line || (is_library && token.text == ";" && text.size() > line_start + long_line))
      end_line();
  }
  return text;
}

}  // namespace bundle
