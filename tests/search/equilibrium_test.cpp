#include <array>
#include <cmath>
#include <random>
#include <stdexcept>

#include <winline/search/equilibrium.hpp>

#include "../../examples/support/hidden/oshi_zumo.hpp"
#include "support/catch.hpp"
#include "support/leduc.hpp"
#include "support/limits.hpp"
#include "support/normal_form.hpp"
#include "support/numbers.hpp"
#include "support/scaled.hpp"

namespace equilibrium_test {

using namespace hidden_games;
using hidden_games::Game;
using numbers::Fraction;
using winline::StrategyOf;
using winline::detail::hidden::SolutionAccess;

constexpr auto as_fraction = [](double whole) { return Fraction(std::int64_t(whole)); };

template <class G>
int check_small_games(std::uint32_t seeds) {
  int mixed = 0;
  for (std::uint32_t seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    G game(seed, {.stages = 1 + int(seed % 3)});
    game.has_stages = seed % 4 != 0;
    game.has_mirrors = seed % 4 > 1;
    game.shows_mirror = seed % 4 == 3;
    const auto mix = winline::or_throw(winline::equilibrium(game, {game.first}, {}, 1e-9));
    REQUIRE(mix.upper - mix.lower <= 1e-9);
    REQUIRE(earns_its_bounds(game, mix));
    for (const double odds : SolutionAccess::of(mix)->views.answers)
      mixed += odds > 0 && odds < 1 ? 1 : 0;
    try {
      if (const auto value = Naive<G, Fraction, as_fraction>(game).value({game.first}, 12)) {
        REQUIRE(mix.lower <= static_cast<long double>(*value));
        REQUIRE(mix.upper >= static_cast<long double>(*value));
      }
    } catch (const std::overflow_error&) {
      continue;  // the fractions grew too long
    }
  }
  return mixed;
}

/// A matrix game. The rows are the player's.
WithGains matrix(const std::vector<std::vector<double>>& rows) {
  WithGains game(0, {.stages = 0});
  game.nodes = {{Game::player}, {}};
  for (const std::vector<double>& row : rows) {
    game.nodes[0].edges.push_back({int(game.nodes.size()), 0, 1, false});
    game.nodes.push_back({Game::opponent});
    for (const double gain : row) game.nodes.back().edges.push_back({1, gain, 1, false});
  }
  return game;
}

TEST_CASE("equilibrium agrees with the normal form, with stages, mirrors and neither") {
  CHECK(check_small_games<WithGains>(scaled(200)) > scaled(50));
  CHECK(check_small_games<Game>(scaled(200)) > scaled(10));
}

TEST_CASE("a matrix game comes out exact to rounding, whatever the tolerance") {
  const auto mix = winline::equilibrium(matrix({{0, -1, 2}, {1, 0, -3}, {-2, 3, 0}}), {0}, {}, 0.5);
  CHECK(mix.upper - mix.lower < 1e-13);
  for (const int node : {0, 2, 3}) {
    const std::vector<double> odds = mix.strategy({node});
    REQUIRE(odds.size() == 3);
    CHECK(std::abs(odds[0] - 1. / 2) + std::abs(odds[1] - 1. / 3) + std::abs(odds[2] - 1. / 6) <
          1e-15);
  }
  CHECK(mix.strategy({1}).empty());

  // Beside 1e18, a double cannot see the other payoffs.
  const auto lopsided = winline::equilibrium(matrix({{3, -1}, {-2, 1}, {-1e18, 5}}), {0}, {}, 0);
  CHECK(std::abs(lopsided.lower - 1. / 7) + std::abs(lopsided.upper - 1. / 7) < 1e-13);
}

TEST_CASE("the bounds allow for gains that cancel, and gains out of range are refused") {
  WithGains game = matrix({{1}});
  game.nodes.push_back({Game::chance, 0, 0, false, {{1, -1e17, 1, false}}});
  game.nodes[0].edges[0].gain = 1e17;
  game.nodes[2].edges[0].to = 3;
  const auto mix = winline::equilibrium(game, {0});
  CHECK((mix.lower <= 1 && mix.upper >= 1));
  CHECK_THROWS_AS(winline::equilibrium(matrix({{1e300}}), {0}), std::overflow_error);
  CHECK_THROWS_AS(winline::equilibrium(game, {0}, {}, -1), std::invalid_argument);
}

TEST_CASE("equilibrium gives the published values of Leduc hold'em and Oshi-Zumo") {
  const auto leduc = winline::equilibrium(Leduc{}, {}, {}, 1e-2);
  if (has_options) CHECK(stats_of(leduc).states == 9457);
  CHECK(leduc.views == 936);
  CHECK((leduc.lower < -0.085606424078 && leduc.upper > -0.085606424078));
  const auto oshi = winline::equilibrium(examples::OshiZumo{2}, {12, 10, -1}, {}, 1e-12);
  CHECK(std::abs(oshi.gain - 0.156055) < 1e-6);
  CHECK(oshi.upper - oshi.lower <= 1e-12);
}

TEST_CASE("best_reply scores a strategy, and its reply earns that score") {
  for (std::uint32_t seed = 0; seed < scaled(100); ++seed) {
    CAPTURE(seed);
    const WithGains game(seed, {.stages = 2});
    const auto bot = [&](const Game::State& state) {
      std::vector<double> odds(game.at(state).edges.size());
      odds[0] = 0.25;
      odds[std::size_t(game.at(state).view) % odds.size()] += 0.75;
      return odds;
    };
    const auto side = Game::Mover(seed % 2);
    const auto scored = winline::best_reply(game, {game.first}, StrategyOf(side), bot);
    Naive<WithGains, long double, as_wide> naive(game);
    REQUIRE(std::abs(scored.gain - naive.against_best_reply({game.first}, side, bot)) < slack);
    REQUIRE(scored.upper - scored.lower < slack);
    // The bot's side can do no worse against that reply than the bot does.
    const auto reply = [&](const Game::State& state) { return scored.strategy(state); };
    const long double best = naive.against_best_reply({game.first}, Game::Mover(1 - side), reply);
    REQUIRE((side == Game::player ? best - scored.gain : scored.gain - best) > -slack);
  }
}

TEST_CASE("best_reply refuses a strategy that peeks or gives no odds") {
  const WithGains pennies = matrix({{1, -1}, {-1, 1}});
  const auto score = [&](std::vector<double> (*bot)(const Game::State&)) {
    return winline::best_reply(pennies, {0}, StrategyOf::opponent, bot);
  };
  using Odds = std::vector<double>;
  const auto unfair = score([](const Game::State& /*state*/) { return Odds{0.25, 0.75}; });
  CHECK((std::abs(unfair.gain - 0.5) < slack && unfair.strategy({0}) == Odds{0, 1}));
  CHECK_CONTAINS(
      message_of<winline::RulesError>([&] {
        score([](const Game::State& s) { return s.node == 2 ? Odds{0, 1} : Odds{1, 0}; });
      }),
      "cannot see");
  CHECK_THROWS_AS(score([](const Game::State& /*state*/) { return Odds{1}; }),
                  std::invalid_argument);
  CHECK_THROWS_AS(score([](const Game::State& /*state*/) { return Odds{1, 1}; }),
                  std::invalid_argument);
}

TEST_CASE("samples follow the odds, and a seed fixes them") {
  const auto mix = winline::equilibrium(matrix({{3, 0}, {-9, -9}, {0, 1}}), {0});
  std::mt19937 random(1), again(1);
  std::minstd_rand narrow(1);
  std::array<int, 3> counts{};
  for (int i = 0; i < 2000; ++i) {
    const int move = mix.sample({0}, random)->move;
    REQUIRE(move == mix.sample({0}, again)->move);
    ++counts.at(std::size_t(move));
    ++counts.at(std::size_t(mix.sample({0}, narrow)->move));
  }
  CHECK((std::abs(counts[0] - 1000) < 100 && counts[1] == 0));
  CHECK(!mix.sample({1}, random));
}

}  // namespace equilibrium_test
