#pragma once

// A fight with cooldowns: can the hero win? See docs/contributing/game-rules.md.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <utility>
#include <vector>

#include <winline/games/duel/period.hpp>
#include <winline/games/duel/rules.hpp>

namespace winline::duel {

/// The fight is `line`, then `repeated` (whose states are those of its first time) `repeats` times,
/// then `ending`. After a loss it is the fight that deals the most damage.
struct Solution : Result<Rules> {
  Line<Rules> repeated;
  std::int64_t repeats = 0;
  Line<Rules> ending;

  friend void winline_print(const Solution& solution, auto& out) {
    if (solution.repeats == 0) return;
    out.after_line() << "\nthen " << solution.repeats << " times:\n" << solution.repeated;
    out << "\nthen:\n" << solution.ending;
  }
};

/// Answers for one table of skills. After its first large case, each takes constant time.
class Solver {
 public:
  explicit Solver(std::vector<Skill> skills = standard_skills(), Policy policy = Policy::best)
      : table_({detail::validated(std::move(skills)), policy}) {}

  /// The most damage before the hero falls, without a line. Throws if it does not fit in 64 bits.
  ScoreResult<Rules> most_damage(std::int64_t health, const Options& options = {}) {
    detail::hero_health.require(health);
    ScoreResult<Rules> result;
    if (!table_.cover(health, options, result)) return result;
    result.score = result.bound = table_.most_damage(health);
    if (result.score == infinity) winline::detail::overflow();
    return result;
  }

  /// The verdict without a line.
  Result<Rules> decide(std::int64_t health, std::int64_t foe_health, const Options& options = {}) {
    detail::hero_health.require(health);
    detail::foe_health.require(foe_health);
    Result<Rules> result;
    if (table_.cover(health, options, result)) {
      result.verdict = table_.most_damage(health) >= foe_health ? Verdict::win : Verdict::no_win;
    }
    return result;
  }

  Solution solve(std::int64_t health, std::int64_t foe_health, const Options& options = {}) {
    Solution solution{decide(health, foe_health, options), {}, 0, {}};
    if (solution.verdict == Verdict::unknown) return solution;
    std::map<std::pair<std::int64_t, detail::Wait>, std::pair<std::ptrdiff_t, Rules::State>> seen;
    for (Rules::State s{health, foe_health}; !Rules::won(s) && !Rules::lost(s);) {
      if (solution.repeats == 0 && s.hero >= table_.periodic_from()) {
        const auto [entry, is_new] =
            seen.try_emplace({table_.phase(s.hero), s.wait}, std::ssize(solution.line), s);
        if (!is_new) fold(solution, entry->second.first, entry->second.second, s);
      }
      const Rules::Move move = table_.best_move(s);
      s = table_.rules().after(s, move);
      (solution.repeats == 0 ? solution.line : solution.ending).push_back({move, s});
    }
    return solution;
  }

 private:
  /// The steps from `first` on led from `then` to `now`, and will come again while the hero's
  /// health stays periodic and the foe lives. Skips `now` past them.
  void fold(Solution& solution, std::ptrdiff_t first, const Rules::State& then,
            Rules::State& now) const {
    const std::int64_t spent = then.hero - now.hero;
    const std::int64_t dealt = then.foe - now.foe;
    const std::int64_t more =
        std::min<std::int64_t>((now.hero - table_.periodic_from()) / spent, (now.foe - 1) / dealt);
    if (more == 0) return;
    solution.repeats = 1 + more;
    solution.repeated.assign(solution.line.begin() + first, solution.line.end());
    solution.line.resize(std::size_t(first));
    now.hero -= more * spent;
    now.foe -= more * dealt;
  }

  detail::DamageTable table_;
};

/// Can the hero win? Throws `std::invalid_argument` for a problem outside the limits.
inline Solution solve(const Problem& problem, const Options& options = {}) {
  return Solver(problem.skills, problem.policy).solve(problem.health, problem.foe_health, options);
}

/// The most damage that the hero deals before he falls, however much health the foe has.
inline ScoreResult<Rules> most_damage(const Problem& problem, const Options& options = {}) {
  return Solver(problem.skills, problem.policy).most_damage(problem.health, options);
}

/// The whole fight, round by round. Throws `std::length_error` if it repeats over 10^8 rounds.
inline Line<Rules> expand(const Problem& problem, const Solution& solution) {
  if (solution.repeats > 100'000'000 / std::max<std::int64_t>(std::ssize(solution.repeated), 1)) {
    throw std::length_error("winline: this fight is too long to write out");
  }
  const Rules rules{problem.skills, problem.policy};
  Line<Rules> line = solution.line;
  Rules::State state =
      line.empty() ? Rules::State{problem.health, problem.foe_health} : line.back().state;
  for (std::int64_t i = 0; i < solution.repeats; ++i) {
    for (const auto& step : solution.repeated) {
      state = rules.after(state, step.move);
      line.push_back({step.move, state});
    }
  }
  line.insert(line.end(), solution.ending.begin(), solution.ending.end());
  return line;
}

}  // namespace winline::duel
