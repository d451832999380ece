#pragma once

// Can the Defect beat the Time Eater? See docs/contributing/game-rules.md. A judge submission that
// needs only `solve` stays smaller by including <winline/games/orbs/solve.hpp>.

#include <utility>
#include <vector>

#include <winline/games/detail/allowance.hpp>
#include <winline/games/orbs/solve.hpp>

namespace winline::orbs {

/// The verdict is `no_win` if the deck does not even beat an attack of 0.
struct HighestAttack : LoopResult<Rules> {
  int attack = -1;  ///< what the line and loop beat
};

/// The highest attack that a deck beats.
inline HighestAttack highest_attack(const std::vector<Card>& deck, const Options& options = {}) {
  winline::detail::Allowance allowance(options);
  HighestAttack result;
  // A line that survives an attack survives every weaker one, so bisect.
  for (auto too_high = int(detail::monster_attack.most) + 1; result.attack + 1 < too_high;) {
    const int attack = (result.attack + too_high) / 2;
    LoopResult<Rules> trial = solve({deck, attack}, allowance.options());
    if (!allowance.book(result, trial)) return result;
    if (trial.verdict != Verdict::win) {
      too_high = attack;
      continue;
    }
    result.attack = attack;
    result.line = std::move(trial.line);
    result.loop = std::move(trial.loop);
    result.gain = trial.gain;
  }
  result.verdict = result.attack >= 0 ? Verdict::win : Verdict::no_win;
  return result;
}

}  // namespace winline::orbs
