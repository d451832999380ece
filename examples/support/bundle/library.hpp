#pragma once

// Reads winline's headers as a submission sees them: with their plain twins, and without macros.

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "conditions.hpp"
#include "lexer.hpp"

namespace bundle {

class Library {
 public:
  Library(fs::path include_dir, bool has_options, bool has_tiles)
      : include_dir_(std::move(include_dir)) {
    if (!has_options) conditions_.follow("define WINLINE_NO_OPTIONS");
    if (!has_tiles) conditions_.follow("define WINLINE_NO_TILES");
  }

  std::vector<Word> words;
  std::set<std::string> system_headers;

  // NOLINTBEGIN(misc-no-recursion): as deep as the includes and the macros, and neither has a cycle
  void include(const std::string& target) {
    if (!included_.insert(target).second) return;
    const std::vector<Word> file = words_of("\n" + read_text(include_dir_ / target));
    for (std::size_t i = 0; i < file.size(); ++i) {
      if (file[i].kind == Kind::directive) {
        obey(file[i]);
      } else if (conditions_.here() != Truth::no) {
        i = copy(file, i);
      }
    }
  }

 private:
  struct Macro {
    std::vector<std::string> parameters;
    std::vector<Word> body;
  };

  void obey(const Word& directive) {
    const std::string body = directive_body(directive);
    const bool is_conditional =
        body.starts_with("if") || body.starts_with("el") || body.starts_with("endif");
    if (conditions_.follow(body) || (!is_conditional && conditions_.here() == Truth::no)) return;
    const std::string target = include_in(body).target;
    if (target.starts_with("winline/")) return include(target);
    if (!target.empty() && conditions_.here() == Truth::yes) {
      system_headers.insert(target);
    } else if (body.starts_with("define WINLINE_")) {
      define(words_of(directive.text.substr(directive.text.find("WINLINE_"))));
    } else if (body != "pragma once" && !body.starts_with("undef WINLINE_")) {
      words.push_back({{Kind::directive, "#" + body}, "\n"});
    }
  }

  void define(const std::vector<Word>& line) {
    if (line.size() < 2 || line[1].text != "(") return;
    Macro macro;
    std::size_t i = 2;
    for (; line[i].text != ")"; ++i) {
      if (line[i].kind == Kind::word) macro.parameters.push_back(line[i].text);
    }
    macro.parameters.emplace_back("__VA_ARGS__");
    macro.body.assign(line.begin() + std::ptrdiff_t(i + 1), line.end());
    macros_[line[0].text] = std::move(macro);
  }

  /// Copies a word, or expands the macro call that starts there. Returns where that ends.
  std::size_t copy(const std::vector<Word>& source, std::size_t i) {
    const auto found = macros_.find(source[i].text);
    if (found == macros_.end()) {
      words.push_back(source[i]);
      return i;
    }
    const Macro& macro = found->second;
    const Word& call = source[i];
    std::map<std::string, std::vector<Word>> arguments{{"__VA_ARGS__", {}}};
    std::size_t parameter = 0;
    i += 2;
    for (int depth = 0; depth > 0 || source[i].text != ")"; ++i) {
      depth += int{source[i].text == "("} - int{source[i].text == ")"};
      if (depth == 0 && source[i].text == "," && parameter + 1 < macro.parameters.size()) {
        ++parameter;
      } else {
        arguments[macro.parameters[parameter]].push_back(source[i]);
      }
    }
    std::vector<Word> expansion;
    for (Word word : macro.body) {
      word.shift(call.indent() - macro.body[0].indent());
      const auto argument = arguments.find(word.text);
      std::vector<Word> parts = argument != arguments.end() ? argument->second : std::vector{word};
      if (!expansion.empty() && expansion.back().text == "#") {
        expansion.back().text = '"' + parts[0].text + '"';
        continue;
      }
      if (!parts.empty()) parts[0].lead = expansion.empty() ? call.lead : word.lead;
      expansion.insert(expansion.end(), parts.begin(), parts.end());
    }
    for (std::size_t j = 0; j < expansion.size(); ++j) j = copy(expansion, j);
    return i;
  }
  // NOLINTEND(misc-no-recursion)

  fs::path include_dir_;
  std::set<std::string> included_;
  std::map<std::string, Macro> macros_;
  Conditions conditions_{[](const std::string& name) {
    return name == "WINLINE_SUBMISSION"   ? Truth::yes
           : name.starts_with("WINLINE_") ? Truth::no
                                          : Truth::maybe;
  }};
};

}  // namespace bundle
