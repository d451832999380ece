#pragma once

// What check_rules returns.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <winline/game.hpp>
#include <winline/result.hpp>

namespace winline {

enum class Law {
  stable_moves,
  declared_range,
  cost,
  odds,
  key,
  dominance,
  bound,
  undo,
  index,
  view,
  sides,
  acyclic
};

template <Game G>
struct Violation {
  Law law{};
  std::string message;
  Line<G> line;   ///< to a state that breaks the law
  Line<G> other;  ///< for `key`, `dominance` and `view`, one to the state that it was compared with
  std::optional<typename G::State> start{};  ///< of the line, if it is not the game's
  std::optional<typename G::State> twin{};   ///< for `sides`, what `sides_swapped` gave
};

/// A member that could be a hook, but for its name, in a game without that hook.
struct Misspelling {
  std::string member;
  std::string hook;
};

template <Game G>
struct RulesReport {
  std::vector<Violation<G>> violations;       ///< the first of each law
  std::int64_t states = 0;                    ///< in the sample
  bool complete = false;                      ///< whether the sample is the whole game
  std::int64_t games = 0;                     ///< played at random, beyond the sample
  std::int64_t indices = 0, all_indices = 0;  ///< how many of those of `state_at` it has looked at
  std::vector<std::string> hooks{};           ///< the names of those that the game has
  std::vector<Misspelling> misspellings{};    ///< no violations, since the names may be meant

  explicit operator bool() const { return violations.empty(); }

  friend void winline_print(const RulesReport& report, auto& out) {
    out << "checked " << (report.complete ? "all " : "the first ") << report.states
        << (report.states == 1 ? " state" : " states");
    if (report.games > 0)
      out << ", " << report.games << (report.games == 1 ? " random game" : " random games");
    if (report.all_indices > 0)
      out << ", " << report.indices << " of " << report.all_indices << " indices";
    out << ": ";
    out << (!report                       ? "the rules break a law"
            : report.misspellings.empty() ? "no fault"
                                          : "a hook may be misspelt");
    for (const Violation<G>& violation : report.violations) {
      const auto place = [&](const Line<G>& line) {
        if (violation.start) out << " starting from " << *violation.start;
        if (!line.empty()) out << " after\n" << line;
        if (line.empty() && !violation.start) out << " at the start";
      };
      out << "\n" << violation.message << ",";
      place(violation.line);
      if (violation.twin) out << "\nIt gives " << *violation.twin;
      if (violation.law != Law::key && violation.law != Law::dominance &&
          violation.law != Law::view)
        continue;
      out << "\nThe other state is";
      place(violation.other);
    }
    for (const Misspelling& misspelling : report.misspellings) {
      out << "\n" << misspelling.member << " is no hook: did you mean " << misspelling.hook << "?";
    }
    if (!report.misspellings.empty()) out << "\nThe hooks found are " << report.hooks;
  }
};

}  // namespace winline
