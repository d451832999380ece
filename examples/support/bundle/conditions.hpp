#pragma once

// Follows #if and #define as far as that can be done without knowing the judge's compiler.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "lexer.hpp"

namespace bundle {

enum class Truth { no, maybe, yes };

inline Truth opposite(Truth truth) { return Truth(2 - int(truth)); }

class Conditions {
 public:
  /// `by_default(name)` tells whether a macro is defined before any source does so.
  explicit Conditions(std::function<Truth(const std::string&)> by_default)
      : by_default_(std::move(by_default)) {}

  /// Whether the code at this point is compiled.
  Truth here() const { return open_.empty() ? Truth::yes : open_.back().here; }
  std::size_t depth() const { return open_.size(); }

  Truth is_defined(const std::string& name) const {
    const auto found = macros_.find(name);
    return found != macros_.end() ? found->second : by_default_(name);
  }

  /// Takes note of a directive. True for part of a conditional that is decided either way.
  bool follow(const std::string& body) {
    words_ = words_of(body);
    at_ = 1;
    const std::string name = words_.empty() ? "" : words_[0].text;
    if (name == "define" || name == "undef") set(peek(), name == "define" ? Truth::yes : Truth::no);
    if (name.starts_with("if")) open_.push_back({here()});
    if (open_.empty() || !(name.starts_with("if") || name.starts_with("el") || name == "endif"))
      return false;
    Branch& branch = open_.back();
    const bool decided = branch.decided;
    if (name == "endif") {
      open_.pop_back();
      return decided;
    }
    const Truth holds = name == "else"           ? Truth::yes
                        : name.ends_with("ndef") ? opposite(is_defined(peek()))
                        : name.ends_with("def")  ? is_defined(peek())
                                                 : whole_condition();
    branch.here = std::min({branch.outer, opposite(branch.taken), holds});
    branch.decided = decided && (holds != Truth::maybe || branch.taken == Truth::yes ||
                                 branch.outer == Truth::no);
    branch.taken = std::max(branch.taken, holds);
    return branch.decided;
  }

 private:
  struct Branch {
    Truth outer;
    Truth here = Truth::no;
    Truth taken = Truth::no;  ///< whether an earlier branch was
    bool decided = true;
  };

  void set(const std::string& name, Truth defined) {
    if (here() != Truth::no && is_defined(name) != defined)
      macros_[name] = here() == Truth::yes ? defined : Truth::maybe;
  }

  std::string peek() const { return at_ < words_.size() ? words_[at_].text : ""; }
  bool take(const std::string& text) { return peek() == text && ++at_ != 0; }

  /// Understands `defined`, numbers, `!`, `&&`, `||` and parentheses. Anything else may be either.
  Truth whole_condition() {
    const Truth truth = any_of();
    return at_ == words_.size() ? truth : Truth::maybe;
  }

  // NOLINTBEGIN(misc-no-recursion): as deep as the parentheses
  Truth any_of() {
    Truth truth = all_of();
    while (take("|") && take("|")) truth = std::max(truth, all_of());
    return truth;
  }
  Truth all_of() {
    Truth truth = term();
    while (take("&") && take("&")) truth = std::min(truth, term());
    return truth;
  }
  Truth term() {
    if (take("!")) return opposite(term());
    if (take("(")) {
      const Truth truth = any_of();
      return take(")") ? truth : Truth::maybe;
    }
    const bool asks = take("defined");
    const bool enclosed = asks && take("(");
    const std::string word = peek();
    at_ += enclosed ? 2 : 1;
    if (asks) return is_defined(word);
    if (word == "0" || word == "false") return Truth::no;
    if (word == "1" || word == "true") return Truth::yes;
    const bool is_name = !word.empty() && std::isalpha(static_cast<unsigned char>(word[0])) != 0;
    return is_name ? std::min(is_defined(word), Truth::maybe) : Truth::maybe;
  }
  // NOLINTEND(misc-no-recursion)

  std::function<Truth(const std::string&)> by_default_;
  std::map<std::string, Truth> macros_;
  std::vector<Branch> open_;
  std::vector<Word> words_;  ///< of the directive at hand
  std::size_t at_ = 0;
};

struct Include {
  std::string target;
  bool quoted = false;
};

/// What a directive includes. The target is empty for any other directive.
inline Include include_in(const std::string& body) {
  const std::size_t open = body.find_first_of("<\"");
  if (!body.starts_with("include") || open == std::string::npos) return {};
  return {body.substr(open + 1, body.size() - open - 2), body[open] == '"'};
}

}  // namespace bundle
