#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <winline/games/duel.hpp>
#include <winline/games/explanation.hpp>
#include <winline/io/dot.hpp>

namespace winline::duel {
namespace detail {

inline std::string move_text(Rules::Move move) {
  std::string text = "Attack";
  for (std::size_t i = 0; move.fired >> i != 0; ++i) {
    if (move.fires(i)) text += fmt::format(" + skill {}", i + 1);
  }
  return text;
}

inline std::string state_text(const Rules::State& s) {
  return fmt::format("hero {}  foe {}", s.hero, s.foe);
}

}  // namespace detail

/// The fight round by round, with its repeated part told once.
inline Explanation explain(const Problem& problem, const Options& options = {}) {
  const Solution solution = solve(problem, options);
  if (solution.verdict == Verdict::unknown) return {solution.limit, ""};
  const std::int64_t foe_left =
      (solution.repeats > 0 ? solution.ending : solution.line).back().state.foe;
  const char* play = problem.policy == Policy::best ? "The best play" : "The greedy play";
  std::string text = foe_left <= 0 ? fmt::format("{} wins.\n", play)
                                   : fmt::format("{} deals {} damage, {} short.\n", play,
                                                 problem.foe_health - foe_left, foe_left);
  std::int64_t round = 0;
  const auto tell = [&](const Line<Rules>& line) {
    for (const auto& [move, state] : line) {
      text += fmt::format("  {:>2}. {:<28}{}\n", ++round, detail::move_text(move),
                          detail::state_text(state));
    }
  };
  tell(solution.line);
  if (solution.repeats > 0) {
    const std::int64_t first = round + 1;
    tell(solution.repeated);
    text += fmt::format("  Play rounds {} to {} {} times in all. Then:\n", first, round,
                        solution.repeats);
    round += (solution.repeats - 1) * std::ssize(solution.repeated);
    tell(solution.ending);
  }
  return {Limit::none, text};
}

/// The fight, as far as the end of its first repetition, as a Graphviz graph.
inline std::string to_dot(const Problem& problem, const Solution& solution) {
  Line<Rules> line = solution.line;
  line.insert(line.end(), solution.repeated.begin(), solution.repeated.end());
  const auto label = [&](const Rules::State& s) {
    return fmt::format("{}\nwaits {}", detail::state_text(s),
                       fmt::join(s.wait.begin(), s.wait.begin() + std::ssize(problem.skills), " "));
  };
  return winline::to_dot(Rules{detail::validated(problem.skills), problem.policy},
                         {problem.health, problem.foe_health}, line,
                         {.state_label = label, .move_label = detail::move_text});
}

}  // namespace winline::duel
