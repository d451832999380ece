#pragma once

// Writes a bundle out, with the library's part in as few bytes as its tokens allow.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "inliner.hpp"
#include "lexer.hpp"

namespace bundle {

/// Drops the library's comments, and the white space that keeps no tokens apart.
inline std::vector<Piece> strip(const std::vector<Piece>& pieces) {
  const auto would_join = [](const Token& a, const Token& b) {
    constexpr std::string_view operators = "+-*/%&|^<>=!:.";
    if (a.kind != Kind::symbol && b.kind != Kind::symbol) return true;
    return operators.find(a.text) != std::string::npos &&
           operators.find(b.text) != std::string::npos;
  };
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
