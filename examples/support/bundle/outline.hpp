#pragma once

// Finds the declarations and statements in the library's words. It knows only the C++ written
// there.

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lexer.hpp"

namespace bundle {

/// Positions among the words, both included.
struct Span {
  std::size_t first = 0, last = 0;
};

struct Declaration {
  enum class Sort { space, type, function, data, other };

  Sort sort = Sort::other;
  Span span{};
  std::string name{};      ///< empty if it can be used without being named
  std::size_t body = 0;    ///< its opening brace, if it has one
  std::size_t parent = 0;  ///< the namespace or type that it is in
};

class Outline {
 public:
  explicit Outline(std::vector<Word> all) : words(std::move(all)), partner(words.size()) {
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (is_any(i, "([{")) open.push_back(i);
      if (!is_any(i, ")]}")) continue;
      partner[i] = open.back();
      partner[open.back()] = i;
      open.pop_back();
    }
    declarations.push_back({Declaration::Sort::space});
    read_scope(0, words.size(), 0);
  }

  std::vector<Word> words;
  std::vector<std::size_t> partner;       ///< of each bracket
  std::vector<Declaration> declarations;  ///< in order, after the global namespace

  bool is(std::size_t i, std::string_view text) const {
    return i < words.size() && words[i].text == text;
  }
  bool is_any(std::size_t i, std::string_view symbols) const {
    return words[i].kind == Kind::symbol && symbols.find(words[i].text) != std::string_view::npos;
  }
  bool is_attribute(std::size_t i) const { return is(i, "[") && is(i + 1, "["); }

  /// The next of these symbols that is not within brackets.
  std::size_t next_of(std::size_t i, std::string_view symbols) const {
    while (!is_any(i, symbols)) i = is_any(i, "([{") ? partner[i] + 1 : i + 1;
    return i;
  }

  // NOLINTBEGIN(misc-no-recursion): as deep as the code is nested
  /// The last word of the statement that starts at `i`.
  std::size_t statement_end(std::size_t i) const {
    while (is_attribute(i)) i = partner[i] + 1;
    if (is(i, "{")) return partner[i];
    if (is(i, "try")) {
      for (i = partner[i + 1]; is(i + 1, "catch");) i = partner[partner[i + 2] + 1];
      return i;
    }
    if (!is(i, "if") && !is(i, "for") && !is(i, "while")) return next_of(i, ";");
    const std::size_t end = statement_end(partner[next_of(i, "(")] + 1);
    return is(i, "if") && is(end + 1, "else") ? statement_end(end + 2) : end;
  }

 private:
  void read_scope(std::size_t i, std::size_t end, std::size_t parent) {
    while (i < end) {
      if (words[i].kind == Kind::directive) {
        ++i;
      } else if (is(i, "public") || is(i, "protected") || is(i, "private")) {
        i += 2;
      } else {
        const Declaration declaration = read_declaration(i, parent);
        declarations.push_back(declaration);
        if (declaration.sort <= Declaration::Sort::type && declaration.body != 0)
          read_scope(declaration.body + 1, partner[declaration.body], declarations.size() - 1);
        i = declaration.span.last + 1;
      }
    }
  }
  // NOLINTEND(misc-no-recursion)

  std::size_t after_angles(std::size_t i) const {
    for (int depth = 0; is(i, "<") || depth > 0; i = is_any(i, "([{") ? partner[i] + 1 : i + 1) {
      depth += int{is(i, "<")} - int{is(i, ">") && !is(i - 1, "-")};
    }
    return i;
  }

  std::size_t after_name(std::size_t i) const {
    for (i = after_angles(i + 1); is(i, ":") && is(i + 1, ":");) i = after_angles(i + 3);
    return i;
  }

  std::size_t after_template_head(std::size_t i) const {
    while (is(i, "template")) i = after_angles(i + 1);
    if (!is(i, "requires")) return i;
    for (--i; true;) {
      i += 2;
      i = is(i, "requires") ? partner[next_of(i, "{")] + 1
          : is(i, "(")      ? partner[i] + 1
                            : after_name(i);
      if (!is_any(i, "&|")) return i;
    }
  }

  Declaration read_declaration(std::size_t first, std::size_t parent) const {
    using Sort = Declaration::Sort;
    std::size_t i = after_template_head(first);
    const auto up_to_semicolon = [&](Sort sort, std::string name, std::size_t body = 0) {
      return Declaration{sort, {first, next_of(i, ";")}, std::move(name), body, parent};
    };
    if (is(i, "namespace")) {
      const std::size_t brace = next_of(i, "{");
      std::string name;
      while (++i < brace) name += words[i].text;
      return {Sort::space, {first, partner[brace]}, name, brace, parent};
    }
    if (is(i, "struct") || is(i, "class") || is(i, "union")) {
      const std::size_t stop = next_of(i, "{;");
      std::size_t name = is(i + 1, "alignas") ? partner[i + 2] + 1 : i + 1;
      while (is(name + 1, ":") && is(name + 2, ":")) name += 3;
      return up_to_semicolon(Sort::type, name == stop ? "" : words[name].text,
                             is(stop, "{") ? stop : 0);
    }
    if (is(i, "enum"))
      return up_to_semicolon(Sort::other, is(i + 1, "class") ? words[i + 2].text : "");
    if (is(i, "concept") || (is(i, "friend") && (is(i + 1, "class") || is(i + 1, "struct"))))
      return up_to_semicolon(Sort::other, words[next_of(i, "=;<") - 1].text);
    if (is(i, "using")) {
      const std::string& name = words[next_of(i, "=;") - 1].text;
      return up_to_semicolon(Sort::other,
                             name.ends_with("_type") || is(next_of(i, "=;") - 4, name) ? "" : name);
    }
    if (is(i, "static_assert")) return up_to_semicolon(Sort::other, "static_assert");

    std::size_t name = i;
    while (!is(i, "operator") && !is_any(i, "(={;,")) {
      if (is_attribute(i) || is(i, "decltype")) {
        i = partner[is(i, "decltype") ? i + 1 : i] + 1;
      } else {
        if (words[i].kind == Kind::word) name = i;
        i = after_angles(i + 1);
      }
    }
    if (!is(i, "(") && !is(i, "operator"))
      return up_to_semicolon(Sort::data, is(i, ",") ? "" : words[name].text);
    return read_function(first, is(i, "operator") ? i : name, parent);
  }

  Declaration read_function(std::size_t first, std::size_t name, std::size_t parent) const {
    std::size_t end = next_of(next_of(name, "("), "{;");
    while (is(end, "{") && words[end - 1].text.ends_with('_'))
      end = next_of(partner[end] + 1, "{;");
    const std::string& text = words[name].text;
    const bool implicit =
        text == "operator" || text == "begin" || text == "end" || text == declarations[parent].name;
    // A conversion is there for the compiler to reason about, whether or not it is ever called.
    const bool converts = text == "operator" && words[name + 1].kind == Kind::word;
    const bool has_body = is(end, "{");
    return {Declaration::Sort::function,
            {first, has_body ? partner[end] : end},
            implicit ? "" : text,
            has_body && !converts ? end : 0,
            parent};
  }
};

}  // namespace bundle
