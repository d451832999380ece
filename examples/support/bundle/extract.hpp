#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "inliner.hpp"
#include "library.hpp"
#include "pruner.hpp"
#include "writer.hpp"

namespace bundle {

/// The part of the library that a program needs, with its includes.
class Extract {
 public:
  Extract(const Program& program, bool has_options, bool has_tiles)
      : program_(program),
        users_words_(names_in(program.before + program.after)),
        library_(WINLINE_SOURCE_DIR "/include", has_options, has_tiles) {
    for (const std::string& header : program.library_headers) library_.include(header);
  }

  /// All that it names.
  std::string by_name() const { return text_of(Pruner(Outline(library_.words))); }

  /// Only what it instantiates. Nothing unless the compiler accepts the program before and after.
  std::optional<std::string> by_use() const {
    std::vector<std::string> builds{""};
    for (const std::string& macro : judges_macros) {
      if (users_words_.contains(macro)) builds.push_back("-D" + macro);
    }
    const Outline code(library_.words);
    const std::string includes = includes_for(library_.system_headers, readable_text(code.words));
    const auto reached = reached_marks(marked_source(code, includes, program_), builds);
    if (!reached) return std::nullopt;
    Pruner pruner(code);
    pruner.drop_unreached(*reached);
    const std::string text = text_of(pruner);
    const auto works = [&](const std::string& flags) {
      return compiles(program_.before + text + program_.after, "-fsyntax-only " + flags).ok;
    };
    return std::ranges::all_of(builds, works) ? std::optional(text) : std::nullopt;
  }

 private:
  std::string text_of(Pruner pruner) const {
    pruner.drop_unnamed(users_words_);
    const std::string text = readable_text(pruner.words());
    return includes_for(library_.system_headers, text + program_.before + program_.after) + text;
  }

  const Program& program_;
  std::set<std::string> users_words_;
  Library library_;
};

inline std::string library_for(Program& program, bool has_tiles) {
  // A program that sets an option, or reads a statistic, does not compile without them.
  if (const auto text = Extract(program, false, has_tiles).by_use()) return *text;
  const Extract extract(program, true, has_tiles);
  if (const auto text = extract.by_use()) return *text;
  program.notes.emplace_back("the program does not compile here, so more of the library is kept");
  return extract.by_name();
}

}  // namespace bundle
