#pragma once

// Asks the compiler which of the library's templates, and which branches of `if constexpr`, a
// program instantiates. Each gets a mark that warns when it is.

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compiler.hpp"
#include "inliner.hpp"
#include "outline.hpp"

namespace bundle {

/// An `if constexpr`. Its marks are the positions of `constexpr` and of the parenthesis after it.
struct Fork {
  std::size_t start;  ///< the `if`
  Span then;
  std::size_t last;  ///< of the `else` branch, or of `then` if there is none

  std::size_t then_mark() const { return start + 1; }
  std::size_t else_mark() const { return start + 2; }
};

inline std::vector<Fork> forks_in(const Outline& code) {
  std::vector<Fork> forks;
  for (std::size_t i = 0; i < code.words.size(); ++i) {
    if (!code.is(i, "if") || !code.is(i + 1, "constexpr")) continue;
    const std::size_t then = code.partner[i + 2] + 1;
    forks.push_back({i, {then, code.statement_end(then)}, code.statement_end(i)});
  }
  return forks;
}

inline std::string marked_source(const Outline& code, const std::string& includes,
                                 const Program& program) {
  std::string notes;
  std::vector<std::string> before(code.words.size());
  std::vector<std::string> after(code.words.size());
  const auto mark = [&](std::size_t position) {
    const std::string number = std::to_string(position);
    const std::string note = "WinlineNote" + number;
    const std::string once = "WinlineOnce" + number;
    const std::string local = "WinlineLocal" + number;
    // Each warning has a line of its own, as GCC 16 warns only once for each place.
    notes += "struct " + note + " { [[deprecated(\"winline-reached " + number +
             "\")]] static constexpr bool value = true; };\n";
    notes += "template <class Note> struct " + once + " { static_assert(Note::value); };\n";
    // A local type makes the mark depend on every template around it.
    return " struct " + local + " {}; static_assert(sizeof(::WinlineMark<::" + once + "<::" + note +
           ">, " + local + ">) != 0); ";
  };
  for (const Declaration& function : code.declarations) {
    if (function.sort == Declaration::Sort::function && function.body != 0)
      after[function.body] = mark(function.body);
  }
  for (const Fork& fork : forks_in(code)) {
    before[fork.start] += "{";
    before[fork.then.first] += "{" + mark(fork.then_mark());
    const bool has_else = fork.last != fork.then.last;
    if (has_else) after[fork.then.last + 1] += "{" + mark(fork.else_mark());
    after[fork.last].insert(0, has_else ? "}}" : " else {" + mark(fork.else_mark()) + "}}");
    after[fork.then.last].insert(0, "}");
  }
  std::string library;
  for (std::size_t i = 0; i < code.words.size(); ++i)
    library += code.words[i].lead + before[i] + code.words[i].text + after[i];
  return notes + "template <class Once, class> struct WinlineMark : Once {};\n" + program.before +
         includes + library + "\n" + program.after;
}

/// The marks that the program reaches under any of the flags. Nothing if it does not compile.
inline std::optional<std::set<std::size_t>> reached_marks(const std::string& source,
                                                          const std::vector<std::string>& builds) {
  const std::string tag = "winline-reached ";
  std::set<std::size_t> reached;
  for (const std::string& flags : builds) {
    const Compilation build =
        compiles(source, "-fsyntax-only -ftemplate-backtrace-limit=1 " + flags);
    if (!build.ok) return std::nullopt;
    for (std::size_t at = 0; (at = build.messages.find(tag, at)) != std::string::npos;) {
      at += tag.size();
      reached.insert(std::stoul(build.messages.substr(at, 12)));
    }
  }
  return reached.empty() ? std::nullopt : std::optional(reached);
}

}  // namespace bundle
