#include <winline/games/duel.hpp>
#include <winline/io/format.hpp>
#include <winline/search/find_win.hpp>
#include <winline/tools/check_rules.hpp>
#include <winline/tools/compare.hpp>

#include "support/catch.hpp"
#include "support/scaled.hpp"

namespace duel_tests {

using namespace winline;
using duel::Policy;
using duel::Problem;
using duel::Rules;

TEST_CASE("duel: the period changes no answer, for any table of skills") {
  int folded = 0;
  for (int seed = 0; seed < scaled(400); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Problem problem{
        random.between(1, 300), 1'000'000, {}, seed % 4 == 0 ? Policy::greedy : Policy::best};
    for (int left = random.between(0, 3); left > 0; --left) {
      problem.skills.push_back({random.between(0, 9), random.between(0, 4), random.between(1, 5)});
    }
    struct Unending : Rules {
      static auto key(const State& s) { return std::pair(s.hero, s.wait); }
    };
    const Rules rules{problem.skills, problem.policy};
    const std::int64_t most =
        best_score(Unending{rules}, {problem.health, problem.foe_health}).score;
    REQUIRE(duel::most_damage(problem).score == most);

    for (const std::int64_t foe : {most / 2 + 1, most, most + 1}) {
      problem.foe_health = foe;
      const duel::Solution solution = duel::solve(problem);
      REQUIRE(solution.verdict == (foe <= most ? Verdict::win : Verdict::no_win));
      if (problem.health < 25)
        REQUIRE(solution.verdict == find_win(rules, {problem.health, foe}).verdict);
      const Replay fight = replay(rules, {problem.health, foe}, duel::expand(problem, solution));
      REQUIRE(fight.legal);
      REQUIRE(fight.won == (foe <= most));
      REQUIRE(fight.gain >= std::min(foe, most));
      folded += solution.repeats > 0 ? 1 : 0;
    }
  }
  CHECK(folded > scaled(500));
}

TEST_CASE("duel: huge health takes no more search than health 1,000") {
  constexpr std::int64_t huge = 1'000'000'000'000'000'000;
  const auto small = duel::most_damage({.health = 1000});
  const auto large = duel::most_damage({.health = huge});
  CHECK(large.stats.expanded == small.stats.expanded);
  CHECK(large.score == small.score + (huge - 1000) / 18 * 34);

  const Problem problem{huge, huge};
  const duel::Solution solution = duel::solve(problem);
  CHECK(solution.verdict == Verdict::win);
  CHECK(Rules::won(solution.ending.back().state));
  CHECK_THROWS_AS(duel::expand(problem, solution), std::length_error);

  const Problem mighty{huge, huge, {{.damage = 1000}}};
  CHECK(duel::solve(mighty).verdict == Verdict::win);
  CHECK_THROWS_AS(duel::most_damage(mighty), std::overflow_error);
}

TEST_CASE("duel: greedy play is wrong on 735,291 of the judge's inputs") {
  duel::Solver best;
  duel::Solver greedy(duel::standard_skills(), Policy::greedy);
  const auto reach = [](duel::Solver& solver, int health) {
    return std::min<std::int64_t>(solver.most_damage(health).score, 1'000'000);
  };
  std::int64_t wrong = 0;
  for (int health = 1; health <= 1'000'000; ++health)
    wrong += reach(best, health) - reach(greedy, health);
  CHECK(wrong == 735'291);
}

TEST_CASE("duel: the rules obey their laws") { CHECK(check_rules(Rules{}, {30, 60})); }

TEST_CASE("duel: an invalid problem is refused, and a limit is no answer") {
  CHECK_CONTAINS(message_of<std::invalid_argument>([] { duel::solve({0, 5}); }),
                 "hero health must be 1 to");
  CHECK_THROWS_AS(duel::solve({5, 5, {{1, 1, 0}}}), std::invalid_argument);
  CHECK_THROWS_AS(duel::solve({5, 5, {{1, -1, 1}}}), std::invalid_argument);
  duel::Solver solver;
  CHECK(solver.solve(1000, 1000, {.max_states = 50}).verdict == Verdict::unknown);
  CHECK(solver.solve(1000, 1000).verdict == Verdict::win);
}

}  // namespace duel_tests
