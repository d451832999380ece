// equilibrium on games that need iteration: its bounds, its threads and its limits.

#include <algorithm>
#include <atomic>
#include <cstdint>

#include <winline/search/equilibrium.hpp>

#include "support/catch.hpp"
#include "support/leduc.hpp"
#include "support/normal_form.hpp"

namespace equilibrium_test {

using namespace hidden_games;
using hidden_games::Game;
using winline::Limit;
using winline::detail::hidden::SolutionAccess;

WithGains large_game(std::uint32_t seed, int depth) {
  return WithGains(seed, {.depth = depth, .width = 4, .is_full = true});
}

TEST_CASE("iteration proves its bounds on games too large for the simplex method") {
  std::int64_t iterations = 0;
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    const WithGains game = large_game(seed, 7);
    const auto mix = winline::or_throw(winline::equilibrium(game, {game.first}, {}, 1e-2));
    CHECK(mix.upper - mix.lower <= 1e-2);
    REQUIRE(earns_its_bounds(game, mix));
    iterations += mix.iterations;
  }
  CHECK(iterations > 0);
}

TEST_CASE("threads change no bit of an equilibrium") {
  const auto one = winline::equilibrium(Leduc{7}, {}, {}, 1.5);
  const auto many = winline::equilibrium(Leduc{7}, {}, {.threads = 3}, 1.5);
  CHECK((one.iterations > 0 && many.stats.threads == 3));
  CHECK((one.lower == many.lower && one.upper == many.upper));
  const auto& answers = SolutionAccess::of(one)->views.answers;
  CHECK(
      std::equal(answers.begin(), answers.end(), SolutionAccess::of(many)->views.answers.begin()));
}

TEST_CASE("the bounds of an equilibrium hold after any limit") {
  const WithGains game = large_game(1, 7);
  const auto whole = winline::equilibrium(game, {game.first}, {}, 0.1);
  int reports = 0;
  for (const int percent : {0, 30, 60, 80, 90, 95, 99}) {
    const auto mix = winline::equilibrium(game, {game.first},
                                          {.max_memory = whole.stats.memory * percent / 100}, 0.1);
    CHECK(mix.limit == Limit::memory);
    REQUIRE(earns_its_bounds(game, mix));
  }
  std::atomic<bool> stop = false;
  const auto stop_once_read = [&](const winline::Stats& stats) {
    if (stats.states == whole.stats.states) stop = ++reports > 1;
  };
  const auto stopped =
      winline::equilibrium(game, {game.first}, {.stop = &stop, .progress = stop_once_read}, 0);
  CHECK(stopped.limit == Limit::stop);
  CHECK(stopped.upper - stopped.lower < 100);
  REQUIRE(earns_its_bounds(game, stopped));

  const Game plain(1, {});
  const auto early = winline::equilibrium(plain, {plain.first}, {.max_states = 1});
  CHECK((early.limit == Limit::states && early.lower == -1 && early.upper == 1));
}

}  // namespace equilibrium_test
