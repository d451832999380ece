#include <cmath>

#include <winline/games/rogue.hpp>
#include <winline/games/rogue/narration.hpp>
#include <winline/io/format.hpp>
#include <winline/search/best_score.hpp>
#include <winline/tools/check_rules.hpp>
#include <winline/tools/compare.hpp>

#include "support/cases.hpp"
#include "support/catch.hpp"
#include "support/scaled.hpp"

namespace rogue_tests {

using namespace winline;
using rogue::Card;
using rogue::Problem;
using rogue::Rules;

namespace {

Problem random_problem(int seed) {
  Random random(seed);
  Problem problem{random.between(1, 4), 1000, random.between(2, 14)};
  for (int left = random.between(0, 7); left > 0; --left) {
    problem.hand.push_back(random.between(0, 4) == 0 ? Card::deckhand : Card(random.between(1, 7)));
  }
  for (int left = random.between(0, 3); left > 0; --left)
    problem.taunts.push_back({random.between(0, 3), random.between(1, 6)});
  return problem;
}

}  // namespace

TEST_CASE("rogue: pruning changes no answer") {
  for (int seed = 0; seed < scaled(600); ++seed) {
    CAPTURE(seed);
    Problem problem = random_problem(seed);
    const std::int64_t most = best_score(winline::WorstCase{Rules{}}, Rules::start(problem)).score;
    const auto damage = rogue::most_damage(problem);
    REQUIRE(damage.score == most);
    REQUIRE(replay(Rules{}, Rules::start(problem), damage.line).gain >= most);

    for (const std::int64_t health : {std::max<std::int64_t>(most, 1), most + 1}) {
      problem.enemy_health = int(health);
      const Rules::State start = Rules::start(problem);
      const auto result = rogue::solve(problem);
      REQUIRE(result.verdict == (health <= most ? Verdict::win : Verdict::no_win));
      REQUIRE(replay(Rules{}, start, result.line).won == (health <= most));
      REQUIRE(std::abs(rogue::best_chance(problem).chance - win_chance(Rules{}, start).chance) <
              1e-9);
    }
  }
}

TEST_CASE("rogue: the key and the bound obey their laws") {
  for (int seed = 0; seed < scaled(150); ++seed) {
    Problem problem = random_problem(seed);
    problem.enemy_health = 1 + seed % 12;
    const auto report =
        check_rules(rogue::detail::Pruned{}, Rules::start(problem), {.max_states = 3000});
    INFO(fmt::format("seed {}: {}", seed, report));
    REQUIRE(report);
  }
}

TEST_CASE("rogue: the best chance matches the reference") {
  std::ifstream input(in_project("tests/cases/rogue/deckhands.in"));
  std::ifstream chances(in_project("tests/cases/rogue/deckhands.chance"));
  Reader reader(input);
  for (int left = reader.integer("cases", 1, 1000); left > 0; --left) {
    double expected = -1;
    chances >> expected;
    REQUIRE(std::abs(rogue::best_chance(rogue::read_problem(reader)).chance - expected) < 1e-6);
  }
}

TEST_CASE("rogue: the explanation branches where Oil's target matters") {
  std::ifstream input(in_project("tests/cases/rogue/deckhands.in"));
  Reader reader(input);
  std::string texts;
  for (int left = reader.integer("cases", 1, 1000); left > 0; --left)
    texts += rogue::explain(rogue::read_problem(reader)).text;
  CHECK(contains(texts, "If Oil lands on Deckhand 1"));
  CHECK(contains(texts, "If Oil lands on Deckhand 2"));
  CHECK(contains(texts, "has lethal with a chance of 0.5"));
  CHECK_CONTAINS(rogue::explain({.enemy_health = 5, .hand = {Card::eviscerate}}).text,
                 "the best play deals 3 damage, 2 short");
}

TEST_CASE("rogue: an invalid problem is refused") {
  CHECK_CONTAINS(message_of<std::invalid_argument>([] { rogue::solve({.mana = 21}); }),
                 "mana must be 0 to 20, found 21");
  CHECK_THROWS_AS(rogue::solve({.hand = {Card(8)}}), std::invalid_argument);
  CHECK_THROWS_AS(rogue::solve({.hand = std::vector(11, Card::sap)}), std::invalid_argument);
  CHECK_THROWS_AS(rogue::most_damage({.taunts = {{1, 0}}}), std::invalid_argument);
}

}  // namespace rogue_tests
