#include <map>
#include <tuple>

#include <winline/games/duel/page.hpp>

#include "support/catch.hpp"

namespace duel_page_tests {

using winline::duel::Rules;
using Known =
    std::map<std::tuple<std::int64_t, std::int64_t, winline::duel::detail::Wait>, std::int64_t>;

std::int64_t least_left(const Rules& rules, const Rules::State& s, Known& known) {
  const auto [entry, is_new] =
      known.try_emplace({s.hero, s.foe, s.wait}, std::max<std::int64_t>(s.foe, 0));
  if (!is_new || Rules::won(s) || Rules::lost(s)) return entry->second;
  std::int64_t& least = entry->second;
  rules.moves(s, [&](Rules::Move /*move*/, const Rules::State& next) {
    least = std::min(least, least_left(rules, next, known));
  });
  return least;
}

TEST_CASE("the page of a duel has the shortfall of every state, also within the period") {
  using winline::duel::Policy;
  for (const Policy policy : {Policy::best, Policy::greedy}) {
    const Rules rules{.policy = policy};
    winline::duel::detail::DamageTable table(rules);
    winline::Result<Rules> search;
    REQUIRE(table.cover(1000, {}, search));
    Known known;
    const std::int64_t health = table.periodic_from() + 40;
    least_left(rules, {health, 19 * health / 10}, known);
    const winline::duel::detail::Shortfalls shortfalls{table};
    for (const auto& [key, left] : known) {
      const auto [hero, foe, wait] = key;
      REQUIRE(shortfalls.value({hero, foe, wait}) == left);
      if (hero > 0 && foe > 0)
        REQUIRE(least_left(rules, shortfalls.best_move({hero, foe, wait})->state, known) == left);
    }
  }
}

}  // namespace duel_page_tests
