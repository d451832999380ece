// What equilibrium plays where the other side's strategy never goes, and the values of views.

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <winline/search/detail/hidden/view_values.hpp>
#include <winline/search/equilibrium.hpp>

#include "support/catch.hpp"
#include "support/normal_form.hpp"
#include "support/scaled.hpp"

namespace off_path_tests {

using hidden_games::Game;
using hidden_games::WithGains;
using namespace winline::detail::hidden;

/// Plays every line by the strategies of a result.
struct Lines {
  struct Visit {
    Game::State state;
    double reach;
    std::vector<double> values;  ///< of each move, to the mover
  };

  // NOLINTNEXTLINE(misc-no-recursion)
  double walk(const Game::State& state, double reach) {
    const std::vector<double> odds = mix.strategy(state);
    const double sign = game.opponent_turn(state) ? -1 : 1;
    Visit visit{state, reach, {}};
    double value = 0;
    for (std::size_t move = 0; move < odds.size(); ++move) {
      const Game::Edge& edge = game.edge_of(state, int(move));
      visit.values.push_back(sign * (edge.gain + walk({edge.to}, reach * odds[move])));
      value += odds[move] * sign * visit.values.back();
    }
    if (!odds.empty() && !game.chance_turn(state))
      views[{sign, game.at(state).view}].push_back(visit);
    return value;
  }

  const WithGains& game;
  const winline::MixedResult<WithGains>& mix;
  std::map<std::pair<double, int>, std::vector<Visit>> views{};
};

/// How many moves are played that another beats in every state of their view.
int dominated_moves(const Lines& lines) {
  int count = 0;
  for (const auto& [view, visits] : lines.views) {
    const std::vector<double> odds = lines.mix.strategy(visits[0].state);
    for (std::size_t move = 0; move < odds.size(); ++move) {
      for (std::size_t other = 0; other < odds.size() && odds[move] > 1e-3; ++other) {
        count += int{std::ranges::all_of(visits, [&](const Lines::Visit& visit) {
          return visit.values[other] > visit.values[move] + 1e-2;
        })};
      }
    }
  }
  return count;
}

TEST_CASE("hardly a move is played that another beats in every hidden state") {
  int flawed = 0;
  for (int seed = 0; seed < scaled(300); ++seed) {
    CAPTURE(seed);
    const WithGains game(seed, {.stages = 1 + seed % 2, .depth = 3});
    const auto mix = winline::equilibrium(game, {game.first});
    REQUIRE(hidden_games::earns_its_bounds(game, mix));
    REQUIRE(mix.upper - mix.lower <= 1e-6);
    Lines lines{game, mix};
    lines.walk({game.first}, 1);
    flawed += int{dominated_moves(lines) > 0};
  }
  // Payoffs that tie but for rounding can mislead the simplex method. Unmended, half would be
  // flawed.
  CHECK(flawed <= 1);
}

/// The player holds the middle card, and checks or bets 4. A bet can only lose.
struct River {
  struct State {
    int theirs = -1;
    bool has_bet = false, is_over = false;
  };
  using Move = int;  ///< the opponent's card; or 0 to check or fold, and 1 to bet or call

  static void moves(State s, auto&& play) {
    for (int move = 0; move < 2 && !s.is_over; ++move) {
      play(move, s.theirs < 0 ? State{move}
                              : State{s.theirs, s.has_bet || move == 1, s.has_bet || move == 0});
    }
  }
  static bool chance_turn(State s) { return s.theirs < 0; }
  static bool opponent_turn(State s) { return s.has_bet; }
  static int gain(State from, int move, State to) {
    const int showdown = to.theirs == 0 ? 1 : -1;
    return !to.is_over ? 0 : !from.has_bet ? showdown : move == 0 ? 1 : 5 * showdown;
  }
  static int view(State s) { return s.has_bet ? s.theirs : 2; }
};

TEST_CASE("after a bet that best play never makes, the best hand calls and the worst folds") {
  const auto mix = winline::equilibrium(River{}, {});
  CHECK(mix.strategy({1, true}) == std::vector{0.0, 1.0});
  CHECK(mix.strategy({0, true}) == std::vector{1.0, 0.0});
  CHECK(mix.upper - mix.lower < 1e-11);
}

/// Poker with one card each. A side checks (k), bets 1 (b) or 100 (B), folds, calls or doubles (r).
struct Raises {
  static constexpr int cards = 13;
  struct State {
    int first = -1, second = -1;
    std::string bids{};
  };
  using Move = char;

  static bool is_over(const State& s) {
    return s.bids == "kk" || s.bids.ends_with('c') || s.bids.ends_with('f');
  }
  static void moves(const State& s, auto&& play) {
    for (int deal = 0; s.first < 0 && deal < cards * cards; ++deal) {
      if (deal / cards != deal % cards) play('d', State{deal / cards, deal % cards});
    }
    if (s.first < 0 || is_over(s)) return;
    const std::string bids = s.bids.empty() || s.bids == "k" ? "kbB"
                             : s.bids.ends_with("rrr")       ? "fc"
                                                             : "fcr";
    for (const char bid : bids) play(bid, State{s.first, s.second, s.bids + bid});
  }
  static bool chance_turn(const State& s) { return s.first < 0; }
  static bool opponent_turn(const State& s) { return s.bids.size() % 2 == 1; }
  static int gain(const State& from, char last, const State& to) {
    if (!is_over(to)) return 0;
    int stake = 1, matched = 1;
    for (const char bid : from.bids)
      matched = std::exchange(stake, bid == 'b'   ? 2
                                     : bid == 'B' ? 101
                                     : bid == 'r' ? 2 * stake
                                                  : stake);
    if (last == 'f') return opponent_turn(from) ? matched : -matched;
    return to.first > to.second ? stake : -stake;
  }
  static auto view(const State& s) {
    return std::pair(opponent_turn(s) ? s.second : s.first, s.bids);
  }
};

TEST_CASE("in a stage that is too large for the simplex method, the best hand never folds") {
  const auto mix = winline::equilibrium(Raises{}, {}, {}, 1e-2);
  REQUIRE(mix.iterations > 0);
  for (const std::string bids : {"B", "kB", "Brr", "kBrr"}) {
    const bool is_first = bids.size() % 2 == 0;
    const int best = Raises::cards - 1;
    CHECK(mix.strategy({is_first ? best : 0, is_first ? 0 : best, bids}).at(0) == 0);
    CHECK(mix.strategy({is_first ? 0 : best, is_first ? best : 0, bids}).at(1) == 0);
  }
}

TEST_CASE("the values of views and moves are the means over their states") {
  for (const int seed : seeds(100)) {
    CAPTURE(seed);
    const WithGains game(seed, {.stages = 1 + seed % 3});
    const auto mix = winline::equilibrium(game, {game.first}, {}, 1e-9);
    Lines lines{game, mix};
    lines.walk({game.first}, 1);
    const ViewValues values(*SolutionAccess::of(mix));
    for (const auto& [name, visits] : lines.views) {
      const auto& view = *SolutionAccess::of(mix)->views.find(game, visits[0].state);
      for (std::uint32_t move = 0; move < view.moves; ++move) {
        double reach = 0, total = 0;
        for (const Lines::Visit& visit : visits) {
          reach += visit.reach;
          total += visit.reach * visit.values[move];
        }
        REQUIRE(std::abs(values.reach(view) - reach) < 1e-9);
        REQUIRE(std::abs(values.value(view, move) * reach - total) < 1e-7);
      }
    }
  }
}

}  // namespace off_path_tests
