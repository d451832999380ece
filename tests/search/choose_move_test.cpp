// choose_move on games that are too large to solve whole, or have no end.

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <set>
#include <stdexcept>
#include <vector>

#include <winline/io/format.hpp>
#include <winline/search/choose_move.hpp>
#include <winline/search/shortest_win.hpp>

#include "support/catch.hpp"
#include "support/naive.hpp"
#include "support/scaled.hpp"

namespace choose_move_tests {

using namespace winline;
using graphs::Edge;
using graphs::Graph;
using graphs::Mover;
using graphs::Node;

/// A graph whose states also hold the moves so far, so that no exact search can finish a loop.
struct Unrolled {
  struct State {
    int node = 0;
    std::vector<std::uint8_t> history{};
  };
  using Move = int;
  const Graph* graph;
  int* listings_until_throw = nullptr;

  const Node& at(const State& s) const { return (*graph)[s.node]; }
  void moves(const State& s, auto&& play) const {
    if (listings_until_throw != nullptr && --*listings_until_throw == 0)
      throw std::logic_error("the rules failed");
    State next = s;
    next.history.push_back(0);
    for (int i = 0; i < std::ssize(at(s).edges); ++i) {
      next.node = at(s).edges[i].to;
      next.history.back() = std::uint8_t(i);
      play(i, next);
    }
  }
  bool won(const State& s) const { return at(s).won; }
  bool lost(const State& s) const { return at(s).lost; }
  bool opponent_turn(const State& s) const { return at(s).mover == Mover::opponent; }
};

/// A tree without end, whose turns and gains are scattered by the name of its root.
struct Thicket {
  struct State {
    std::uint64_t name = 1;
    int level = 0;
  };
  using Move = int;
  int levels_with_gains = 4;
  int width = 3;

  void moves(State s, auto&& play) const {
    for (int i = 0; i < width; ++i) play(i, State{detail::hash_of(s.name + 1 + i), s.level + 1});
  }
  bool opponent_turn(State s) const { return (s.name >> 40) % 3 == 0; }
  bool chance_turn(State s) const { return s.level > 0 && (s.name >> 40) % 3 == 1; }
  int gain(State from, int /*move*/, State to) const {
    return from.level < levels_with_gains ? int(to.name >> 56) - 128 : 0;
  }
};

double naive_value(const Thicket& game, Thicket::State s) {
  if (s.level >= game.levels_with_gains) return 0;
  std::vector<double> values;
  double mean = 0;
  game.moves(s, [&](int move, Thicket::State to) {
    values.push_back(game.gain(s, move, to) + naive_value(game, to));
    mean += values.back() / game.width;
  });
  if (game.chance_turn(s)) return mean;
  return game.opponent_turn(s) ? std::ranges::min(values) : std::ranges::max(values);
}

Edge to(int node) { return {node, 0, 0, 0}; }
const Graph endless{{.edges = {to(0), to(0), to(0)}}};

TEST_CASE("deepening finds the best move within its horizon") {
  for (const int seed : seeds(40)) {
    CAPTURE(seed);
    const Thicket game;
    const Thicket::State start{detail::hash_of(std::uint64_t(seed)), 0};
    const auto pick = choose_move(game, start, {.max_states = 600});
    const auto& [move, next] = pick.line.at(0);
    const double truth = naive_value(game, start);
    CHECK(std::abs(pick.estimate - truth) < 1e-9);
    CHECK(std::abs(game.gain(start, move, next) + naive_value(game, next) - truth) < 1e-9);
    CHECK(!pick.is_proved());
  }
}

TEST_CASE("choose_move proves the quickest win in a game without end", "[long]") {
  int deep_proofs = 0;
  for (int seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    const Graph graph = graphs::random_graph(seed, {.least_nodes = 8, .movers = 2});
    const auto wins = naive::moves_to_win(graph);
    const auto losses = naive::moves_to_loss(graph);
    const auto& moves = wins[0] != naive::never ? wins : losses;
    if (moves[0] == naive::never || moves[0] == 0 || moves[0] > 4) continue;
    const auto pick = choose_move(Unrolled{&graph}, {}, {.max_states = 300'000}, seed);
    REQUIRE(pick.is_proved());
    CHECK(pick.verdict == (wins[0] != naive::never ? Verdict::win : Verdict::no_win));
    CHECK(moves[pick.line.at(0).state.node] == moves[0] - 1);
    deep_proofs += int{moves[0] > 2};
  }
  CHECK(deep_proofs > 0);
}

TEST_CASE("choose_move has a move after any limit, and does not miss a win in one") {
  const Graph graph{{.edges = {to(0), to(1), to(2), to(0)}}, {.lost = true}, {.won = true}};
  const std::atomic<bool> stop = true;
  const std::vector<std::pair<Options, Limit>> cases = {{{.max_states = 0}, Limit::states},
                                                        {{.max_memory = 0}, Limit::memory},
                                                        {{.max_time = {}}, Limit::time},
                                                        {{.stop = &stop}, Limit::stop}};
  for (const auto& [options, limit] : cases) {
    const auto pick = choose_move(Unrolled{&graph}, {}, options);
    CHECK(pick.limit == limit);
    CHECK(pick.line.at(0).move == 2);
  }
  const auto pick = choose_move(Unrolled{&graph}, {}, {.max_states = 1, .threads = 2});
  CHECK(pick.stats.threads == 1);
  CHECK_CONTAINS(fmt::format("{}", pick), "win, score 1\n1. 2");
}

TEST_CASE("choose_move stops by itself, and tells its progress") {
  std::vector<Stats> reports;
  const auto progress = [&](const Stats& stats) { reports.push_back(stats); };
  const auto pick = choose_move(Unrolled{&endless}, {}, {.progress = progress});
  CHECK(pick.limit == Limit::time);
  CHECK_CONTAINS(fmt::format("{}", pick), "unknown (time limit), estimate 0, score -1 to 1\n");
  REQUIRE(reports.size() > 1);
  CHECK(std::ranges::is_sorted(reports, {}, &Stats::expanded));
  CHECK(reports.back().depth > 0);
  CHECK(reports.back().lower == -1);
  CHECK(reports.back().upper == 1);
}

TEST_CASE("the seed decides between equal moves") {
  std::set<int> moves;
  for (int seed = 0; seed < 8; ++seed) {
    const auto move = [&] {
      return choose_move(Unrolled{&endless}, {}, {.max_states = 900}, seed).line.at(0).move;
    };
    CHECK(*moves.insert(move()).first == move());
  }
  CHECK(moves.size() > 1);
}

TEST_CASE("a solver goes on where it left off, within its memory") {
  ChoiceSolver solver(Thicket{.levels_with_gains = 100});
  const auto first = solver.solve({}, {.max_states = 2000});
  CHECK(solver.solve({}, {.max_states = 200}).estimate == first.estimate);
  CHECK(choose_move(Thicket{100}, {}, {.max_states = 200}).estimate != first.estimate);
  for (int question = 0; question < 2; ++question) {
    const auto pick = solver.solve({}, {.max_states = 10'000, .max_memory = 100'000});
    CHECK(pick.limit == Limit::states);
    CHECK(pick.stats.states * std::int64_t{sizeof(detail::NodeInfo<double>)} > 100'000);
    if (question > 0) CHECK(pick.stats.memory <= 100'000);
  }
}

TEST_CASE("an exception from the rules passes through, and leaves a solver sound") {
  const Graph graph{{.edges = {to(0), to(1), to(0)}}, {.edges = {to(0), to(2)}}, {.won = true}};
  for (int listings = 1; listings < 4; ++listings) {
    int left = listings;
    ChoiceSolver solver(Unrolled{&graph, &left});
    CHECK_THROWS_AS(solver.solve({}), std::logic_error);
    CHECK(or_throw(solver.solve({}, {.max_states = 10'000})).line.at(0).move == 1);
  }
}

TEST_CASE("a list of moves without end still gives a move") {
  const auto pick = choose_move(Thicket{.width = INT32_MAX}, {}, {.max_time = {}});
  CHECK(pick.limit == Limit::time);
  CHECK(pick.line.size() == 1);
}

}  // namespace choose_move_tests
