// find_win, who_wins, the counts and explore_distances against their naive twins.

#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/limits.hpp"
#include "support/naive.hpp"
#include "support/scaled.hpp"

using namespace winline;
using namespace graphs;

TEST_CASE("find_win returns the first win in move order") {
  for (int seed = 0; seed < scaled(4000); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, {.most_nodes = 30, .won_one_in = 12});
    std::vector<bool> seen(graph.size());
    std::vector<int> moves;
    const bool wins = naive::first_win(graph, 0, seen, moves);
    const auto result = find_win(Solo{&graph}, 0);
    REQUIRE(result.verdict == (wins ? Verdict::win : Verdict::no_win));
    REQUIRE(moves_of(result.line) == moves);
    REQUIRE(replay(Solo{&graph}, 0, result.line).won == wins);

    const Mirrored mirrored{{&graph}};
    const auto merged = find_win(mirrored, {0, 0});
    REQUIRE(stats_of(merged).states == stats_of(result).states);
    REQUIRE(replay(mirrored, {0, 0}, merged.line).won == wins);
  }
}

namespace {

/// Does following `best_move` win against every reply, without going round in circles?
bool strategy_wins(const auto& solver, const Graph& graph, int node, std::size_t depth = 0) {
  if (graph[node].over() || graph[node].edges.empty() || depth > graph.size())
    return graph[node].won;
  if (graph[node].mover == Mover::player) {
    const auto step = solver.best_move(node);
    return step && strategy_wins(solver, graph, step->state, depth + 1);
  }
  return std::ranges::all_of(graph[node].edges, [&](Edge edge) {
    return strategy_wins(solver, graph, edge.to, depth + 1);
  });
}

}  // namespace

TEST_CASE("a ProofSolver proves certain wins, and its replies make progress") {
  for (int seed = 0; seed < scaled(1000); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, {.movers = 1 + seed % 3, .won_one_in = 4});
    const naive::Numbers distances = naive::moves_to_win(graph);
    const Gamble game{{{&graph}}};
    ProofSolver solver(game);
    solver.solve(0, Limits{.max_states = seed % 7});
    for (int start = 0; start < std::ssize(graph); ++start) {
      const bool wins = distances[start] != naive::never;
      const auto result = solver.solve(start);
      REQUIRE(result.verdict == (wins ? Verdict::win : Verdict::no_win));
      REQUIRE(replay(game, start, result.line).won == wins);
      if (wins) REQUIRE(strategy_wins(solver, graph, start));
    }
  }
}

TEST_CASE("a WinSolver proves certain wins, also after questions that were cut short") {
  for (int seed = 0; seed < scaled(6000); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, {.movers = 1 + seed % 3, .won_one_in = 4});
    const naive::Numbers distances = naive::moves_to_win(graph);
    const Gamble game{{{&graph}}};
    WinSolver solver(game);
    solver.solve(0, Limits{.max_states = seed % 7});
    for (int start = 0; start < std::ssize(graph); ++start) {
      const bool wins = distances[start] != naive::never;
      const auto result = solver.solve(start);
      REQUIRE(result.verdict == (wins ? Verdict::win : Verdict::no_win));
      REQUIRE(solver.value(start) == result.verdict);
      REQUIRE(replay(game, start, result.line).won == wins);
      REQUIRE(strategy_wins(solver, graph, start) == wins);
    }
  }
}

TEST_CASE("a WinSolver for one player keeps its memo") {
  for (int seed = 0; seed < scaled(3000); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed);
    const naive::Numbers distances = naive::moves_to_win(graph);
    WinSolver solver(Solo{&graph});
    REQUIRE(!solver.value(0));
    for (int start = 0; start < std::ssize(graph); ++start) {
      REQUIRE(replay(Solo{&graph}, start, solver.solve(start).line).won ==
              (distances[start] != naive::never));
      REQUIRE(stats_of(solver.solve(start)).expanded == 0);
    }
  }
}

TEST_CASE("who_wins tells the outcome, the distance and the best move") {
  for (int seed = 0; seed < scaled(6000); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, {.most_nodes = 16, .movers = 2, .won_one_in = 6});
    const naive::Numbers wins = naive::moves_to_win(graph);
    const naive::Numbers losses = naive::moves_to_loss(graph);
    const auto truth = [&](int node) {
      if (wins[node] != naive::never) return std::pair(Outcome::win, wins[node]);
      if (losses[node] != naive::never) return std::pair(Outcome::loss, losses[node]);
      return std::pair(Outcome::draw, std::int64_t{0});
    };
    const Versus game{{&graph}};
    const auto result = who_wins(game, 0);
    REQUIRE(std::pair(result.outcome, result.distance) == truth(0));
    REQUIRE(result.verdict == find_win(game, 0).verdict);
    REQUIRE(replay(game, 0, result.line).legal);
    if (result.outcome != Outcome::draw) REQUIRE(std::ssize(result.line) == result.distance);

    for (const naive::Visit& visit : naive::breadth_first(graph, false)) {
      const Ending ending = result.value(visit.node).value();
      REQUIRE(std::pair(ending.outcome, ending.distance) == truth(visit.node));
      const auto step = result.best_move(visit.node);
      REQUIRE(step.has_value() == (!graph[visit.node].over() && !graph[visit.node].edges.empty()));
      if (step)
        REQUIRE(truth(step->state) ==
                std::pair(ending.outcome, std::max<std::int64_t>(ending.distance - 1, 0)));
    }
  }
}

TEST_CASE("count_wins tells a count from infinitely many") {
  for (int seed = 0; seed < scaled(5000); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, {.won_one_in = 4, .acyclic = seed % 2 == 0});
    // If there is a win that repeats a node, there is one of less than twice the nodes.
    const std::int64_t simple = naive::wins_within(graph, graph.size() - 1);
    const bool endless = naive::wins_within(graph, 2 * graph.size()) > simple;
    const auto result = count_wins(Solo{&graph}, 0);
    REQUIRE(result.amount == (endless ? Amount::infinite : Amount::finite));
    if (!endless) REQUIRE(result.count == simple);
    REQUIRE(result.verdict == (simple > 0 ? Verdict::win : Verdict::no_win));
    REQUIRE(replay(Solo{&graph}, 0, result.line).won == (simple > 0));

    const auto unsigned_result = count_wins<std::uint64_t>(Mirrored{{&graph}}, {0, 0});
    REQUIRE(unsigned_result.amount == result.amount);
    if (!endless) REQUIRE(unsigned_result.count == std::uint64_t(simple));

    const auto partial = count_wins(Solo{&graph}, 0, Limits{.max_states = 5});
    if (!endless) REQUIRE(partial.count <= simple);
    REQUIRE(replay(Solo{&graph}, 0, partial.line).legal);
  }
}

TEST_CASE("count_shortest_wins counts only the wins in the fewest moves") {
  for (int seed = 0; seed < scaled(4000); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, {.most_nodes = 20, .most_edges = 4, .won_one_in = 10});
    const std::int64_t fewest = naive::moves_to_win(graph)[0];
    const auto result = count_shortest_wins(Solo{&graph}, 0);
    REQUIRE(result.count == (fewest == naive::never ? 0 : naive::wins_within(graph, fewest)));
    REQUIRE(replay(Solo{&graph}, 0, result.line).won == (fewest != naive::never));
    if (fewest != naive::never) REQUIRE(std::ssize(result.line) == fewest);
  }
}

namespace {

/// Two moves from each rung to the next, so 2^height ways.
struct Ladder {
  using State = int;
  using Move = bool;
  int height;
  static void moves(int rung, auto&& play) {
    play(false, rung + 1);
    play(true, rung + 1);
  }
  bool won(int rung) const { return rung == height; }
};

struct Modulo1024 {
  int value;
  explicit Modulo1024(int number) : value(number % 1024) {}
  Modulo1024 operator+(Modulo1024 other) const { return Modulo1024(value + other.value); }
};

}  // namespace

TEST_CASE("counts never wrap, unless the number type is meant to") {
  CHECK(count_wins(Ladder{62}, 0).count == std::int64_t{1} << 62);
  CHECK(count_wins(Ladder{63}, 0).amount == Amount::too_many);
  CHECK(count_wins<std::uint64_t>(Ladder{63}, 0).count == std::uint64_t{1} << 63);
  CHECK(count_wins<std::uint64_t>(Ladder{64}, 0).amount == Amount::too_many);
  CHECK(count_shortest_wins<std::uint8_t>(Ladder{8}, 0).amount == Amount::too_many);
  CHECK(count_wins<double>(Ladder{100}, 0).count == 0x1p100);

  const auto modular = count_wins<Modulo1024>(Ladder{70}, 0);
  CHECK(modular.count.value == 0);
  CHECK(modular.verdict == Verdict::win);

  CountSolver solver(Ladder{10});
  solver.solve(0);
  CHECK(solver.value(7).value().count == 8);
}

TEST_CASE("explore_distances knows each state's distance to a win") {
  for (int seed = 0; seed < scaled(3000); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, {.most_nodes = 20, .movers = 1 + seed % 2});
    const naive::Numbers distances = naive::moves_to_win(graph);
    const Versus game{{&graph}};
    const auto atlas = explore_distances(game, 0);
    std::vector<int> states;
    std::vector<int> dead_ends;
    std::int64_t longest = -1;
    for (const naive::Visit& visit : naive::breadth_first(graph, true)) {
      const std::int64_t distance = distances[visit.node];
      states.push_back(visit.node);
      REQUIRE(atlas.value(visit.node) == distance);
      if (distance == naive::never) {
        dead_ends.push_back(visit.node);
        continue;
      }
      longest = std::max(longest, distance);
      if (distance > 0)
        REQUIRE(distances[atlas.best_move(visit.node).value().state] == distance - 1);
    }
    REQUIRE(std::ranges::equal(atlas.states(), states));
    REQUIRE(atlas.dead_ends() == dead_ends);
    REQUIRE((atlas.hardest() ? distances[atlas.hardest().value()] : -1) == longest);
    REQUIRE(replay(game, 0, atlas.line).won == (distances[0] != naive::never));
    REQUIRE(!atlas.value(-1));
  }
}
