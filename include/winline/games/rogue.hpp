#pragma once

// Does Oil Rogue have lethal this turn? See docs/contributing/game-rules.md. A judge submission
// that needs only `solve` stays smaller by including <winline/games/rogue/solve.hpp>.

#include <climits>
#include <utility>

#include <winline/games/detail/allowance.hpp>
#include <winline/games/rogue/solve.hpp>
#include <winline/search/find_win.hpp>
#include <winline/search/win_chance.hpp>

namespace winline::rogue {

/// The most damage that is certain, however much health the enemy has. The line stops at lethal.
inline ScoreResult<Rules> most_damage(const Problem& problem, const Options& options = {}) {
  const Rules::State start = Rules::start(problem);
  WinSolver solver(detail::Pruned{});
  winline::detail::Allowance allowance(options);
  ScoreResult<Rules> result;
  result.score = 0;
  // Asking for lethal lets the bound prune; it is seldom far off, so count down from it.
  for (int damage = detail::DamageBound(start).most(INT_MAX);; --damage) {
    result.bound = damage;
    Rules::State trial = start;
    trial.enemy_health = damage;
    const Result<detail::Pruned> found = solver.solve(trial, allowance.options());
    if (!allowance.book(result, found)) return result;
    if (found.verdict != Verdict::win) continue;
    result.score = damage;
    Rules::State state = start;
    for (const auto& step : found.line) {
      if (Rules::won(state)) break;
      state = Rules::after(state, step.move);
      result.line.push_back({step.move, state});
    }
    return result;
  }
}

struct LethalChance : Result<Rules> {
  double chance = 0;

  friend void winline_print(const LethalChance& result, auto& out) {
    if (result.limit == Limit::none) out << ", chance " << result.chance;
  }
};

/// The best chance of lethal. The verdict is `win` if it is above 0, and the line is a lucky one.
inline LethalChance best_chance(const Problem& problem, const Options& options = {}) {
  winline::detail::Allowance allowance(options);
  LethalChance result;
  // A certain win is found long before all the odds are.
  const Result<Rules> certain = solve(problem, options);
  if (certain.verdict == Verdict::win) return {certain, 1};
  if (!allowance.book(result, certain)) return result;
  auto odds = win_chance(detail::Pruned{}, Rules::start(problem), allowance.options());
  allowance.book(result, odds);
  result.verdict = odds.verdict;
  result.line = std::move(odds.line);
  result.chance = odds.chance;
  return result;
}

}  // namespace winline::rogue
