#include <winline/games/orbs.hpp>
#include <winline/io/format.hpp>
#include <winline/tools/check_rules.hpp>
#include <winline/tools/compare.hpp>

#include "support/cases.hpp"
#include "support/catch.hpp"
#include "support/scaled.hpp"

namespace orbs_tests {

using namespace winline;
using orbs::Card;
using orbs::Problem;
using orbs::Rules;

namespace {

Problem random_problem(int seed) {
  Random random(seed);
  Problem problem{.attack = random.between(0, 16)};
  for (int left = random.between(1, 8); left > 0; --left)
    problem.deck.push_back(Card(random.between(1, 4)));
  return problem;
}

/// Counts the winning decks of each size up to `largest`, for every attack in the reference table.
void require_yes_counts(int largest) {
  std::ifstream table(in_project("tests/cases/orbs/yes-counts.tsv"));
  std::string row;
  std::getline(table, row);
  int rows = 0;
  for (; std::getline(table, row); ++rows) {
    std::istringstream cells(row);
    int attack = 0;
    cells >> attack;
    for (int size = 1, expected = 0; size <= largest && cells >> expected; ++size) {
      int wins = 0;
      for (int code = 0; code < 1 << 2 * size; ++code) {
        Problem problem{.attack = attack};
        for (int i = 0; i < size; ++i) problem.deck.push_back(Card(1 + (code >> 2 * i & 3)));
        wins += orbs::solve(problem).verdict == Verdict::win ? 1 : 0;
      }
      CAPTURE(attack, size);
      REQUIRE(wins == expected);
    }
  }
  REQUIRE(rows == 31);
}

}  // namespace

TEST_CASE("orbs: pruning changes no answer") {
  for (int seed = 0; seed < scaled(1500); ++seed) {
    CAPTURE(seed);
    const Problem problem = random_problem(seed);
    const Rules rules{problem.attack};
    const Rules::State start = Rules::start(problem);
    const auto result = orbs::solve(problem);
    REQUIRE(result.verdict == find_loop(rules, start).verdict);
    const auto highest = orbs::highest_attack(problem.deck);
    REQUIRE((result.verdict == Verdict::win) == (problem.attack <= highest.attack));
    if (result.verdict != Verdict::win) continue;
    const Replay round = replay(rules, start, result.line, result.loop);
    REQUIRE(round.legal);
    REQUIRE(round.gain > 0);
    REQUIRE(replay(Rules{highest.attack}, start, highest.line, highest.loop).legal);
  }
}

TEST_CASE("orbs: the key obeys its law") {
  for (int seed = 0; seed < scaled(150); ++seed) {
    const Problem problem = random_problem(seed);
    const auto report = check_rules(orbs::detail::Pruned{{problem.attack}}, Rules::start(problem));
    INFO(fmt::format("seed {}: {}", seed, report));
    REQUIRE(report);
  }
}

TEST_CASE("orbs: the counts of small winning decks match the reference") { require_yes_counts(5); }

TEST_CASE("orbs: the counts of all winning decks match the reference", "[.slow]") {
  require_yes_counts(9);
}

TEST_CASE("orbs: an invalid problem is refused") {
  CHECK_CONTAINS(message_of<std::invalid_argument>([] { orbs::solve({}); }),
                 "deck size must be 1 to 16, found 0");
  CHECK_THROWS_AS(orbs::solve({{Card::frost}, -1}), std::invalid_argument);
  CHECK_THROWS_AS(orbs::highest_attack({Card(5)}), std::invalid_argument);
}

}  // namespace orbs_tests
