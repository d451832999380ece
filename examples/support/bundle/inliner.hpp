#pragma once

// Replaces includes of winline's headers, and of the user's own, by their text.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "lexer.hpp"

namespace bundle {

namespace fs = std::filesystem;

struct Piece {
  Token token;
  bool is_library;  ///< the user's own text is never changed
};

inline std::vector<Token> read_tokens(const fs::path& path) {
  if (!fs::is_regular_file(path)) throw std::runtime_error("cannot read " + path.string());
  std::ifstream file(path, std::ios::binary);
  std::string text(std::istreambuf_iterator<char>(file), {});
  if (text.find('\0') != std::string::npos)
    throw std::runtime_error(path.string() + " must be UTF-8 text");
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  std::erase(text, '\r');
  return Lexer(text + '\n').tokens();
}

class Inliner {
 public:
  explicit Inliner(fs::path include_dir) : include_dir_(std::move(include_dir)) {}

  std::vector<Piece> run(const fs::path& main) {
    include(main, false);
    return std::move(pieces_);
  }

 private:
  // NOLINTBEGIN(misc-no-recursion): as deep as the includes, which `open_` keeps from cycling
  void include(const fs::path& path, bool is_library) {
    const std::vector<Token> tokens = read_tokens(path);
    const std::string name = fs::canonical(path).string();
    const bool once = std::ranges::any_of(tokens, [](const Token& token) {
      return token.kind == Kind::directive && directive_body(token) == "pragma once";
    });
    if ((once && !included_.back().insert(name).second) || !open_.insert(name).second) return;

    // Whether an #if holds is unknown here, so a header inside one may be needed again later.
    const bool guarded = once && (included_.size() > 1 || guards_.contains(name));
    if (guarded) {
      guards_.try_emplace(name, "WINLINE_BUNDLED_" + std::to_string(guards_.size()));
      pieces_.push_back({{Kind::directive, "#ifndef " + guards_[name]}, true});
      pieces_.push_back({{Kind::directive, "#define " + guards_[name]}, true});
    }
    for (const Token& token : tokens) {
      if (token.kind == Kind::directive && absorbs(directive_body(token), path, is_library))
        continue;
      pieces_.push_back({token, is_library});
    }
    if (guarded) pieces_.push_back({{Kind::directive, "#endif"}, true});
    open_.erase(name);
  }

  /// True if the directive has been dealt with, and so is left out.
  bool absorbs(const std::string& body, const fs::path& from, bool in_library) {
    if ((body.starts_with("el") || body.starts_with("endif")) && included_.size() > 1)
      included_.pop_back();
    if (body.starts_with("if") || body.starts_with("el")) included_.push_back(included_.back());
    const std::size_t open = body.find_first_of("<\"");
    if (!body.starts_with("include") || open == std::string::npos) return body == "pragma once";

    const std::string target = body.substr(open + 1, body.size() - open - 2);
    if (target.starts_with("winline/")) {
      include(include_dir_ / target, true);
    } else if (body[open] == '"' && fs::exists(from.parent_path() / target)) {
      include(from.parent_path() / target, false);
    } else {
      return !included_.back().insert(target).second && in_library;
    }
    return true;
  }
  // NOLINTEND(misc-no-recursion)

  fs::path include_dir_;
  std::vector<Piece> pieces_;
  std::vector<std::set<std::string>> included_{1};  ///< for certain, within each open #if
  std::set<std::string> open_;
  std::map<std::string, std::string> guards_;
};

}  // namespace bundle
