#pragma once

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lexer.hpp"
#include "writer.hpp"

namespace bundle {

/// Shortens the library's own names, and defines macros for frequent phrases such as `std::size_t`.
class Abbreviator {
 public:
  explicit Abbreviator(std::vector<Piece> pieces) : pieces_(std::move(pieces)) {}

  /// Abbreviates no more than it takes to fit `limit` bytes.
  std::string fit(std::size_t limit) {
    std::string text = text_of(pieces_);
    if (size_with_crlf(text) <= limit) return text;
    rename_own_words(free_names(text, "PONMLHGFEDCBA"));
    text = text_of(pieces_);
    // By their odd shape, these will not come up in a system header either.
    std::vector<std::string> names = free_names(text, "jkqzYXWVKJZQ");
    for (const std::string& phrase : phrases_by_saving()) {
      if (size_with_crlf(text) <= limit || names.empty()) break;
      if (!replace(phrase, names.back())) continue;
      definitions_ += "#define " + names.back() + " " + phrase + "\n";
      names.pop_back();
      text = definitions_ + text_of(pieces_);
    }
    return text;
  }

 private:
  static std::ptrdiff_t saving(const std::string& phrase, std::ptrdiff_t uses) {
    return uses * (std::ssize(phrase) - 2) - std::ssize("#define Qa " + phrase + "\n");
  }

  static std::vector<std::string> free_names(const std::string& text, std::string_view initials) {
    std::vector<std::string> names;
    for (const char first : initials) {
      for (int letter = 25; letter >= 0; --letter) {
        const std::string name{first, char((first < 'a' ? 'a' : 'A') + letter)};
        if (text.find(name) == std::string::npos) names.push_back(name);
      }
    }
    return names;
  }

  /// No name in the standard library is in CamelCase or ends in one underscore. So such a word is
  /// winline's to change, unless the user, a directive or a string mentions it.
  void rename_own_words(std::vector<std::string> names) {
    std::string mentions;
    for (const auto& [token, is_library] : pieces_) {
      if (!is_library || token.kind != Kind::word) mentions += token.text;
    }
    const auto is_own = [&](const std::string& word) {
      const bool camel_case =
          word.size() > 2 && std::isupper(word[0]) != 0 && std::islower(word[1]) != 0;
      if (word.ends_with("Error")) return false;  // a crash prints these
      return (camel_case || (word[0] != '_' && word.back() == '_')) &&
             mentions.find(word) == std::string::npos;
    };
    std::map<std::string, std::string> renamed;
    for (auto& [token, is_library] : pieces_) {
      if (!is_library || token.kind != Kind::word) continue;
      const auto [entry, is_new] = renamed.try_emplace(token.text, token.text);
      if (is_new && !names.empty() && is_own(token.text)) {
        entry->second = names.back();
        names.pop_back();
      }
      token.text = entry->second;
    }
  }

  /// Calls `use(phrase, end)` for the phrases that start at `first`. They begin and end with a
  /// word, and hold no comma or parenthesis, which a macro's call must see for itself.
  template <class Use>
  void each_phrase(std::size_t first, Use use) const {
    if (pieces_[first].token.kind != Kind::word) return;
    std::string phrase;
    for (std::size_t i = first; i < std::min(first + 8, pieces_.size()); ++i) {
      const auto& [token, is_library] = pieces_[i];
      if (!is_library || token.kind == Kind::directive || token.text.starts_with('_') ||
          token.text.find_first_of("(,)") != std::string::npos) {
        return;
      }
      phrase += token.text;
      if (token.kind == Kind::word) use(phrase, i + 1);
    }
  }

  std::vector<std::string> phrases_by_saving() const {
    std::map<std::string, std::ptrdiff_t> uses;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      each_phrase(i, [&](const std::string& phrase, std::size_t /*end*/) { ++uses[phrase]; });
    }
    std::vector<std::string> phrases;
    for (const auto& [phrase, count] : uses) {
      if (saving(phrase, count) > 0) phrases.push_back(phrase);
    }
    std::ranges::sort(phrases, {}, [&](const std::string& phrase) {
      return std::pair(-saving(phrase, uses[phrase]), phrase);
    });
    return phrases;
  }

  /// False, and no change, if earlier abbreviations have left too little to save.
  bool replace(const std::string& phrase, const std::string& name) {
    std::vector<std::pair<std::size_t, std::size_t>> places;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      if (!phrase.starts_with(pieces_[i].token.text) ||
          (!places.empty() && i < places.back().second))
        continue;
      each_phrase(i, [&](const std::string& found, std::size_t end) {
        if (found == phrase) places.emplace_back(i, end);
      });
    }
    constexpr std::ptrdiff_t worth_a_name = 8;
    if (saving(phrase, std::ssize(places)) < worth_a_name) return false;
    for (const auto& [first, end] : places) {
      for (std::size_t i = first; i < end; ++i) pieces_[i].token.text = i == first ? name : "";
    }
    std::erase_if(pieces_, [](const Piece& piece) { return piece.token.text.empty(); });
    return true;
  }

  std::vector<Piece> pieces_;
  std::string definitions_;
};

}  // namespace bundle
