// smallest_difference: finds the smallest duel that the published greedy solution gets wrong.

#include <cstdint>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <winline/games/duel.hpp>
#include <winline/games/duel/narration.hpp>
#include <winline/tools/compare.hpp>

int main() {
  namespace duel = winline::duel;
  using Fight = std::pair<std::int64_t, std::int64_t>;
  std::vector<Fight> fights;
  for (int hero = 1; hero <= 100; ++hero) {
    for (int foe = 1; foe <= 200; ++foe) fights.emplace_back(hero, foe);
  }

  duel::Solver best;
  duel::Solver greedy(duel::standard_skills(), duel::Policy::greedy);
  const auto difference = winline::smallest_difference(
      fights, [&](Fight fight) { return best.decide(fight.first, fight.second).verdict; },
      [&](Fight fight) { return greedy.decide(fight.first, fight.second).verdict; });
  if (!difference) {
    fmt::print("Greedy play is right in all {} fights.\n", fights.size());
    return 0;
  }

  const auto [hero, foe] = difference->input;
  fmt::print("The smallest fight that greedy play gets wrong: N={}, M={}\n", hero, foe);
  for (const duel::Policy policy : {duel::Policy::best, duel::Policy::greedy}) {
    const duel::Problem fight{.health = hero, .foe_health = foe, .policy = policy};
    fmt::print("\n{}", duel::explain(fight).text);
  }
}
