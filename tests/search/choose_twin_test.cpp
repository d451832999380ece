// choose_move against the naive twins, on random games with cycles, under every kind of limit.

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <vector>

#include <winline/replay.hpp>
#include <winline/search/best_score.hpp>
#include <winline/search/choose_move.hpp>
#include <winline/search/expected_gain.hpp>
#include <winline/search/who_wins.hpp>

#include "support/catch.hpp"
#include "support/naive.hpp"
#include "support/scaled.hpp"

namespace choose_twin_tests {

using namespace winline;
using graphs::Edge;
using graphs::Graph;
using graphs::Mover;
using graphs::Node;
using Truth = std::vector<double>;

struct Setup {
  Graph graph;
  bool acyclic = false;
  Truth truth{};
  std::vector<bool> hopeless{};
  std::int64_t unit = 1;  ///< of gains
  int slack = -1;         ///< of the game's bounds, if it has any
  int guesses = 0;        ///< how large estimates are, as a power of 2
  std::atomic<bool>* stop = nullptr;
  mutable int listings_until_stop = 0;
};

/// Each node is two states, which only the key shows to be the same, with their moves in opposite
/// orders.
struct Duel {
  using State = int;
  using Move = int;
  const Setup* setup;

  static int key(int state) { return state / 2; }
  const Node& at(int state) const { return setup->graph[key(state)]; }
  void moves(int state, auto&& play) const {
    if (setup->stop != nullptr && --setup->listings_until_stop == 0) *setup->stop = true;
    const int count = int(at(state).edges.size());
    for (int i = 0; i < count; ++i) {
      const int edge = state % 2 == 0 ? i : count - 1 - i;
      play(edge, 2 * at(state).edges[edge].to + (state + edge) % 2);
    }
  }
  bool won(int state) const { return at(state).won; }
  bool lost(int state) const { return at(state).lost; }
  bool hopeless(int state) const { return setup->hopeless[key(state)]; }
  bool opponent_turn(int state) const { return at(state).mover == Mover::opponent; }
};

/// Its estimates are noise.
template <class Rules>
struct Misled : Rules {
  std::int64_t estimate(int state) const {
    return std::int64_t(0x9E3779B97F4A7C15U * unsigned(state + 1)) >> (63 - this->setup->guesses);
  }
};

struct Contest : Duel {
  std::int64_t gain(int from, int move, int /*to*/) const {
    return at(from).edges[move].gain * setup->unit;
  }
  std::int64_t max_gain(int state) const { return bound(state, 1); }
  std::int64_t min_gain(int state) const { return bound(state, -1); }
  std::int64_t bound(int state, int side) const {
    const double truth = setup->truth[key(state)];
    if (setup->slack < 0 || std::isinf(truth)) return side * infinity;
    return (std::int64_t(truth) + side * (key(state) % (setup->slack + 1))) * setup->unit;
  }
};

struct Lottery : Duel {
  bool chance_turn(int state) const { return at(state).is_chance(); }
  double odds(int from, int move, int /*to*/) const { return at(from).edges[move].odds; }
};

struct Wager : Lottery {
  double gain(int from, int move, int /*to*/) const {
    return double(at(from).edges[move].gain * setup->unit);
  }
};

Truth outcomes(const Setup& setup) {
  const naive::Numbers wins = naive::moves_to_win(setup.graph);
  const naive::Numbers losses = naive::moves_to_loss(setup.graph);
  Truth truth;
  for (std::size_t node = 0; node < wins.size(); ++node)
    truth.push_back(int{wins[node] != naive::never} - int{losses[node] != naive::never});
  return truth;
}

Truth scores(const Setup& setup) {
  if (setup.acyclic) return naive::expectation(setup.graph, true);
  Truth truth;
  for (int node = 0; node < std::ssize(setup.graph); ++node) {
    const auto score = naive::best_score(setup.graph, node, std::vector<int>(setup.graph.size()));
    truth.push_back(double(score) * (std::abs(score) == naive::never ? HUGE_VAL : 1));
  }
  return truth;
}

/// On loops the twin is expected_gain, which has naive twins of its own.
Truth expectations(const Setup& setup) {
  Truth truth = setup.acyclic ? naive::expectation(setup.graph, true) : Truth{};
  ExpectedGainSolver solver(graphs::Gamble{{{&setup.graph}}});
  while (truth.size() < setup.graph.size()) truth.push_back(solver.solve(int(truth.size())).gain);
  return truth;
}

/// What a kind of game is tested with.
struct Kind {
  Truth (*twin)(const Setup&);
  bool has_gains, has_chance;
};

Setup random_setup(int seed, const Kind& kind) {
  Random random(seed);
  const auto one_in = [&](int count) { return random.between(1, count) == 1; };
  const bool acyclic = one_in(4);
  const bool tries_all_policies = kind.twin == scores && !acyclic;
  const int most_nodes = tries_all_policies ? 6 : one_in(8) ? 150 : 12;
  const int movers = kind.has_chance ? 3 : one_in(5) ? 1 : 2;
  Setup setup{
      graphs::random_graph(seed, {.most_nodes = most_nodes, .movers = movers, .acyclic = acyclic}),
      acyclic};
  const bool gains_last = one_in(3);
  const bool is_level = one_in(3);  // most loops gain nothing
  for (int from = 0; from < std::ssize(setup.graph); ++from) {
    for (Edge& edge : setup.graph[from].edges) {
      const Node& to = setup.graph[edge.to];
      if (is_level && !to.over()) edge.gain = edge.to % 3 - from % 3;
      if (gains_last && !to.over()) edge.gain = 0;
      if (!kind.has_gains) edge.gain = int{to.won} - int{to.lost};
    }
  }
  setup.truth = kind.twin(setup);
  Graph alone = setup.graph;
  for (Node& node : alone) node.mover = Mover::player;
  for (const std::int64_t moves : naive::moves_to_win(alone))
    setup.hopeless.push_back(moves == naive::never && seed % 5 < 2);
  if (kind.has_gains && most_nodes < 100 && one_in(4)) setup.unit = std::int64_t{1} << 54;
  setup.slack = random.between(-2, 3);
  setup.guesses = random.between(0, 3) * 21;
  return setup;
}

bool are_near(double a, double b) {
  return a == b || (std::isnan(a) && std::isnan(b)) || std::abs(a - b) < 1e-6;
}

/// What holds of every answer, finished or not.
template <class G>
void check_answer(const G& game, const Kind& kind, int start, const ChoiceResult<G>& pick) {
  const Setup& setup = *game.setup;
  const Node& node = game.at(start);
  const auto in_units = [&](auto score) {
    const bool is_endless = std::integral<decltype(score)> && std::abs(score) == infinity;
    return double(score) * (is_endless ? HUGE_VAL : 1 / double(setup.unit));
  };
  const double truth = node.over() && !kind.has_gains ? node.won ? 1 : -1 : setup.truth[start / 2];
  REQUIRE(pick.line.size() ==
          (node.over() || node.edges.empty() || node.mover == Mover::chance ? 0 : 1));
  REQUIRE(replay(game, start, pick.line).legal);
  if constexpr (requires { pick.verdict; })
    REQUIRE((pick.verdict != Verdict::unknown) == pick.finished());
  if (std::isnan(truth)) return;
  REQUIRE(in_units(pick.lower) <= truth + 1e-9);
  REQUIRE(in_units(pick.upper) >= truth - 1e-9);
  if (!pick.is_proved() && pick.lower != pick.upper) return;
  REQUIRE(are_near(in_units(pick.estimate), truth));
  if (pick.line.empty()) return;
  const Edge& edge = node.edges[pick.line[0].move];
  const bool ends = setup.graph[edge.to].over();
  REQUIRE(are_near(truth, edge.gain + (ends ? 0 : setup.truth[edge.to])));
  if (kind.twin != outcomes || truth == 0 || !pick.is_proved()) return;
  const auto moves = (truth > 0 ? naive::moves_to_win : naive::moves_to_loss)(setup.graph);
  REQUIRE(moves[edge.to] == moves[start / 2] - 1);
}

template <class G>
void check_under_limits(Setup& setup, const Kind& kind, int seed) {
  G game{};
  game.setup = &setup;
  Random random(seed);
  ChoiceSolver solver(game);
  for (int question = 0; question < 6; ++question) {
    std::atomic<bool> stop = false;
    Options options{.max_states = random.between(0, 1 << random.between(0, 10))};
    if (random.between(1, 4) == 1)
      options.max_memory = random.between(0, 1 << random.between(9, 16));
    if (random.between(1, 4) == 1) options.stop = setup.stop = &stop;
    if (random.between(1, 20) == 1) options.max_time = {};
    setup.listings_until_stop = random.between(1, 300);
    const int start = random.between(0, std::min(2 * int(setup.graph.size()) - 1, 20));
    CAPTURE(question, start, options.max_states, options.max_memory);
    const auto pick = question == 0 ? choose_move(game, start, options, seed)
                                    : solver.solve(start, options, seed);
    setup.stop = nullptr;
    check_answer(game, kind, start, pick);
    REQUIRE(pick.stats.expanded <= options.max_states);
    REQUIRE(pick.stats.states <= options.max_states);
    if (question == 0) REQUIRE(pick.stats.memory <= options.max_memory);
  }
}

/// A side that is bound to the chosen moves must get as much as one that is free.
template <class G>
void check_perfect_play(const Setup& setup, const Kind& kind, int seed) {
  G game{};
  game.setup = &setup;
  ChoiceSolver solver(game);
  const Mover side = seed % 2 == 0 ? Mover::player : Mover::opponent;
  const bool keeps_solver = seed % 3 == 0;
  Setup bound = setup;
  for (int node = 0; node < std::ssize(setup.graph); ++node) {
    if (setup.graph[node].mover != side) continue;
    const int start = 2 * node + seed / 2 % 2;
    const Options options{.max_states = 1'000'000};
    CAPTURE(start);
    const auto pick =
        keeps_solver ? solver.solve(start, options, node) : choose_move(game, start, options, node);
    REQUIRE(pick.is_proved());
    check_answer(game, kind, start, pick);
    if (!pick.line.empty()) bound.graph[node].edges = {setup.graph[node].edges[pick.line[0].move]};
  }
  // Binding a side can change whose duty it is to leave a fair loop.
  if (std::ranges::any_of(setup.truth, [](double truth) { return std::isnan(truth); })) return;
  if (kind.has_gains && kind.has_chance && side == Mover::opponent && !setup.acyclic) return;
  const Truth earned = kind.twin(bound);
  for (std::size_t node = 0; node < earned.size(); ++node) {
    CAPTURE(node, earned[node], setup.truth[node]);
    if (std::isnan(earned[node]) && !keeps_solver) continue;  // equal moves closed a fair loop
    REQUIRE(are_near(earned[node], setup.truth[node]));
  }
}

/// Once a solver has proved a win, it brings that home with the least of limits.
template <class G>
void check_follow_through(const Setup& setup, int seed) {
  G game{};
  game.setup = &setup;
  Random random(seed);
  ChoiceSolver solver(game);
  const auto first = solver.solve(0, {.max_states = random.between(1, 400)}, seed);
  if (first.lower != first.upper || first.lower == 0) return;
  const Mover winner = first.lower > 0 ? Mover::player : Mover::opponent;
  int state = 0;
  for (int moves = 0; !game.at(state).over(); ++moves) {
    REQUIRE(moves < 400);
    const std::vector<Edge>& edges = game.at(state).edges;
    state = game.at(state).mover == winner
                ? solver.solve(state, {.max_states = 1}).line.at(0).state
                : 2 * edges.at(random.between(0, int(edges.size()) - 1)).to;
  }
  REQUIRE(game.won(state) == (winner == Mover::player));
}

template <class G>
void check_games(const Kind& kind) {
  for (const int seed : seeds(150)) {
    CAPTURE(seed);
    Setup setup = random_setup(seed, kind);
    check_under_limits<G>(setup, kind, seed);
    if (kind.twin == outcomes) check_follow_through<G>(setup, seed);
    if (setup.graph.size() <= 30) check_perfect_play<G>(setup, kind, seed);
  }
}

TEST_CASE("choose_move agrees with who wins, by playouts", "[long]") {
  check_games<Duel>({outcomes, false, false});
}
TEST_CASE("choose_move agrees with who wins, whatever the estimates", "[long]") {
  check_games<Misled<Duel>>({outcomes, false, false});
}
TEST_CASE("choose_move agrees with the best score", "[long]") {
  check_games<Contest>({scores, true, false});
}
TEST_CASE("choose_move agrees with the odds of a win less those of a loss", "[long]") {
  check_games<Lottery>({expectations, false, true});
}
TEST_CASE("choose_move agrees with the expected gain, whatever the estimates", "[long]") {
  check_games<Misled<Wager>>({expectations, true, true});
}

}  // namespace choose_twin_tests
