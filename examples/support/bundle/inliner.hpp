#pragma once

// Replaces includes of the user's own headers by their text, and takes out those of winline's.

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "compiler.hpp"
#include "conditions.hpp"
#include "lexer.hpp"

namespace bundle {

inline const std::set<std::string> judges_macros{"ONLINE_JUDGE", "EVAL", "ATCODER", "NDEBUG"};

/// The user's code, which is never changed, around the place where the library goes.
struct Program {
  std::string before, after;
  std::vector<std::string> library_headers;
  std::vector<std::string> notes;
  std::set<fs::path> files{};  ///< of the user's, that were read
};

class Inliner {
 public:
  Inliner(std::vector<fs::path> folders, const std::vector<std::string>& macros)
      : folders_(std::move(folders)) {
    for (const std::string& macro : macros) {
      const std::size_t equals = std::min(macro.find('='), macro.size());
      const std::string line = "define " + macro.substr(0, equals) + " " +
                               (equals < macro.size() ? macro.substr(equals + 1) : "1");
      conditions_.follow(line);
      text_ += "#" + line + "\n";
    }
  }

  Program run(const fs::path& main) {
    include(main);
    const std::size_t place = program_.library_headers.empty() ? 0 : library_place_;
    program_.before = text_.substr(0, place);
    program_.after = text_.substr(place);
    return std::move(program_);
  }

 private:
  // NOLINTBEGIN(misc-no-recursion): as deep as the includes, which `open_` keeps from cycling
  void include(const fs::path& path) {
    const std::vector<Token> tokens = Lexer(read_text(path)).tokens();
    const std::string name = fs::canonical(path).string();
    program_.files.insert(name);
    if (is_guarded_off(tokens) || !open_.insert(name).second) return;

    // `#pragma once` under an #if that may not hold has to become a guard.
    const bool once = std::ranges::any_of(tokens, [](const Token& token) {
      return token.kind == Kind::directive && directive_body(token) == "pragma once";
    });
    const std::string guard =
        guards_.try_emplace(name, "BUNDLED_" + std::to_string(guards_.size())).first->second;
    const Truth seen = once ? conditions_.is_defined(guard) : Truth::no;
    const bool guarded = once && (seen == Truth::maybe || conditions_.here() == Truth::maybe);
    if (seen != Truth::yes) {
      if (guarded) text_ += "#ifndef " + guard + "\n#define " + guard + "\n";
      conditions_.follow("define " + guard);
      for (const Token& token : tokens) {
        if (token.kind != Kind::directive || !absorbs(directive_body(token), path))
          text_ += token.text;
      }
      if (guarded) text_ += "#endif\n";
    }
    open_.erase(name);
  }

  /// True if the directive has been dealt with, and so is left out.
  bool absorbs(const std::string& body, const fs::path& from) {
    // The library goes where it is first included, or before the #if around that.
    if (program_.library_headers.empty() && conditions_.depth() == 0)
      library_place_ = text_.rfind('\n') + 1;
    conditions_.follow(body);
    const auto [target, quoted] = include_in(body);
    const bool is_library = target.starts_with("winline/");
    if (target.empty()) return body == "pragma once";
    if (conditions_.here() == Truth::no) {
      if (quoted || is_library)
        program_.notes.push_back(target + " is left out, as its #if does not hold");
      return false;
    }
    if (is_library) {
      program_.library_headers.push_back(target);
      return true;
    }
    std::vector<fs::path> folders = folders_;
    if (quoted) folders.insert(folders.begin(), from.parent_path());
    for (const fs::path& folder : folders) {
      if (!fs::is_regular_file(folder / target)) continue;
      include(folder / target);
      return true;
    }
    // People write "bits/stdc++.h" in quotes too.
    if (!quoted || compiles("#include <" + target + ">\n", "-E").ok) return false;
    const std::string complaint =
        "cannot find \"" + target + "\", which " + from.string() + " includes";
    if (conditions_.here() == Truth::yes)
      throw std::runtime_error(complaint + "; name its folder with -I");
    program_.notes.push_back(complaint + " under an #if; the line stays");
    return false;
  }
  // NOLINTEND(misc-no-recursion)

  /// Is the whole file under an #ifndef that no longer holds?
  bool is_guarded_off(const std::vector<Token>& tokens) const {
    Conditions trial = conditions_;
    for (const Token& token : tokens) {
      if (token.kind == Kind::blank) continue;
      const std::string body = token.kind == Kind::directive ? directive_body(token) : "";
      trial.follow(body);
      if (trial.here() != Truth::no && !body.starts_with("endif") && body != "pragma once")
        return false;
    }
    return !open_.empty();
  }

  std::vector<fs::path> folders_;
  Program program_;
  std::string text_;
  std::size_t library_place_ = 0;
  std::set<std::string> open_;
  std::map<std::string, std::string> guards_;

  /// A judge defines the compiler's own macros and perhaps one of its own, but not yours.
  Conditions conditions_{[](const std::string& name) {
    const bool compilers_own = name.starts_with("__") || name.starts_with("_GLIBCXX") ||
                               name.starts_with("_LIBCPP") || name.starts_with("_WIN") ||
                               name.starts_with("_MSC");
    return judges_macros.contains(name) || compilers_own ? Truth::maybe : Truth::no;
  }};
};

}  // namespace bundle
