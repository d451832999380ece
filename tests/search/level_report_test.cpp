#include <cmath>
#include <sstream>

#include <winline/replay.hpp>
#include <winline/tools/level_report.hpp>

#include "support/catch.hpp"
#include "support/naive.hpp"
#include "support/scaled.hpp"

namespace level_report_tests {

using graphs::Graph;

/// Every move is made by chance, with equal odds.
Graph played_at_random(Graph graph) {
  for (graphs::Node& node : graph) {
    node.mover = graphs::Mover::chance;
    for (graphs::Edge& edge : node.edges) edge.odds = 1 / double(node.edges.size());
  }
  return graph;
}

double chance_within(const Graph& graph, int node, std::int64_t moves) {
  if (graph[node].over() || moves == 0) return graph[node].won ? 1 : 0;
  double chance = 0;
  for (const graphs::Edge& edge : graph[node].edges)
    chance += chance_within(graph, edge.to, moves - 1) / double(graph[node].edges.size());
  return chance;
}

winline::LevelFigures naive_figures(const Graph& graph) {
  const naive::Numbers distance = naive::moves_to_win(graph);
  winline::LevelFigures figures;
  figures.length = distance[0];
  figures.first_moves = graph[0].over() ? 0 : std::ssize(graph[0].edges);
  std::int64_t longest = -1;
  for (const naive::Visit& visit : naive::breadth_first(graph, false)) {
    ++figures.states;
    figures.dead_ends += int{distance[visit.node] == naive::never};
    if (distance[visit.node] != naive::never) longest = std::max(longest, distance[visit.node]);
  }
  if (longest >= 0) figures.hardest_length = longest;
  if (figures.length == naive::never) return figures;

  figures.solutions.count = naive::wins_within(graph, figures.length);
  figures.random_chance = naive::expectation(played_at_random(graph), false)[0];
  figures.random_best_chance = chance_within(graph, 0, figures.length);
  const std::vector<int> solution = *naive::shortest_win(graph);
  int node = 0;
  for (const int move : solution) {
    bool others_lose = true;
    bool others_are_slower = true;
    for (int other = 0; other < std::ssize(graph[node].edges); ++other) {
      const std::int64_t left = distance[graph[node].edges[other].to];
      if (other != move && left != naive::never) others_lose = false;
      if (other != move && left < distance[node]) others_are_slower = false;
    }
    figures.forced += int{others_lose};
    figures.only_best += int{others_are_slower};
    node = graph[node].edges[move].to;
  }
  return figures;
}

/// Each copy of a node lists its moves in another order, as a mirrored board would.
struct Shuffled : graphs::Mirrored {
  void moves(State s, auto&& play) const {
    const auto& edges = solo.at(s.node).edges;
    for (int i = 0; i < std::ssize(edges); ++i) {
      const int move = (i + s.copy) % int(edges.size());
      play(move, State{edges[move].to, (s.copy + move + 1) % 3});
    }
  }
};

TEST_CASE("a level report agrees with the definitions of its figures") {
  int with_luck = 0;
  for (int seed = 0; seed < scaled(600); ++seed) {
    CAPTURE(seed);
    const Graph graph = graphs::random_graph(seed);
    const naive::Numbers distance = naive::moves_to_win(graph);
    const auto report = winline::level_report(graphs::Solo{&graph}, 0);
    const winline::LevelFigures expected = naive_figures(graph);
    const auto counts = [](const winline::LevelFigures& f) {
      return naive::Numbers{f.length,      f.solutions.count, f.forced,    f.only_best,
                            f.first_moves, f.states,          f.dead_ends, f.hardest_length};
    };
    REQUIRE(counts(report) == counts(expected));
    REQUIRE(report.unique() == (expected.solutions.count == 1));
    REQUIRE(std::abs(report.random_chance - expected.random_chance) < 1e-8);
    REQUIRE(report.random_chance_lower <= report.random_chance);
    REQUIRE(report.random_chance <= report.random_chance_upper);
    REQUIRE(report.random_chance_upper - report.random_chance_lower < 1e-9);
    REQUIRE(std::ssize(report.atlas().states()) == expected.states);
    REQUIRE(std::ssize(report.atlas().dead_ends()) == expected.dead_ends);
    REQUIRE(report.atlas().verdict == report.verdict);
    REQUIRE(std::abs(report.random_best_chance - expected.random_best_chance) < 1e-12);
    REQUIRE((report.verdict == winline::Verdict::win) == (distance[0] != naive::never));
    REQUIRE(graphs::moves_of(report.line) ==
            naive::shortest_win(graph).value_or(std::vector<int>{}));
    REQUIRE((report.hardest ? distance[*report.hardest] : naive::never) == report.hardest_length);
    std::vector<int> losing;
    for (int move = 0; move < report.first_moves; ++move) {
      if (distance[graph[0].edges[move].to] == naive::never) losing.push_back(move);
    }
    REQUIRE(graphs::moves_of(report.losing_moves) == losing);
    with_luck += int{report.random_chance > 0 && report.random_chance < 1};

    const Shuffled shuffled{{{&graph}}};
    const auto merged = winline::level_report(shuffled, {0, 1});
    REQUIRE(merged.states == expected.states);
    REQUIRE(merged.solutions.count == expected.solutions.count);
    REQUIRE(winline::replay(shuffled, {0, 1}, merged.line).won == (distance[0] != naive::never));
  }
  CHECK(with_luck > scaled(600) / 10);
}

Graph graph_of(const std::vector<std::vector<int>>& targets) {
  Graph graph(targets.size());
  for (std::size_t node = 0; node < graph.size(); ++node) {
    for (const int to : targets[node]) graph[node].edges.push_back({to, 1, 0, 0});
  }
  graph.back().won = true;
  return graph;
}

/// A walk on a square whose top row is a dead end and whose bottom row wins, after a move onto the
/// second row. A move up is listed `ups` times.
Graph square(int side, int ups) {
  std::vector<std::vector<int>> targets(side * side + 1);
  targets[0] = {side + side / 2};
  for (int cell = side; cell < side * side; ++cell) {
    if (cell % side > 0) targets[cell].push_back(cell - 1);
    if (cell % side < side - 1) targets[cell].push_back(cell + 1);
    targets[cell].insert(targets[cell].end(), ups, cell < 2 * side ? 1 : cell - side);
    targets[cell].push_back(std::min(cell + side, side * side));
  }
  return graph_of(targets);
}

TEST_CASE("a level too wide to eliminate has its chance of a random win between close bounds") {
  constexpr int side = 48;
  for (const int ups : {1, 2}) {
    CAPTURE(ups);
    const Graph graph = square(side, ups);
    const double ruin = ups == 1 ? 1.0 / side : 1 / (std::pow(2, side) - 1);  // the gambler's
    const auto report = winline::level_report(graphs::Solo{&graph}, 0);
    CHECK(report.random_chance_lower <= ruin);
    CHECK(report.random_chance_upper >= ruin);
    CHECK(report.random_chance_upper - report.random_chance_lower < 1e-7);
    CHECK(report.random_chance_upper - report.random_chance_lower > 0);
    CHECK(std::abs(report.random_chance / ruin - 1) < (ups == 1 ? 1e-7 : 1e-3));
  }
}

TEST_CASE("a chance that is known only roughly prints and exports as a range") {
  winline::detail::LevelSummary summary;
  summary.random_chance_lower = 0.25;
  summary.random_chance_upper = 0.5;
  CHECK_CONTAINS(summary.text(), "Random play wins    25% to 50%");
  CHECK_CONTAINS(summary.json(), R"("random_chance_lower":0.25,"random_chance_upper":0.5})");
}

TEST_CASE("a level report prints and exports") {
  const Graph graph = graph_of({{1, 2}, {}, {0, 3}, {}});
  const auto report = winline::level_report(graphs::Solo{&graph}, 0);
  CHECK(fmt::format("{}", report) == R"(Best solution       2 moves (unique)
Forced moves        1 of 2 (2 with no equally quick alternative)
Losing first moves  1 of 2 (0)
Dead ends           25% (1 of 4 states)
Random play wins    33.33% (25% in the fewest moves)
Hardest start       2 moves
0)");
  std::ostringstream out;
  winline::write_json(out, report);
  CHECK_CONTAINS(out.str(), R"({"format":1,"length":2,"solutions":1,"forced":1,"only_best":2,)");
  CHECK_CONTAINS(out.str(), R"("hardest":"0","solution":["1","1"],"losing_moves":["0"]})");
  out.str("");
  winline::write_csv(out, report);
  CHECK_CONTAINS(out.str(), ",hardest,solution,losing_moves\r\n2,1,1,2,2,4,1,0.25,0.33");
  CHECK_CONTAINS(out.str(), ",0.25,2,\"'0\",\"'1; 1\",\"'0\"\r\n");
}

TEST_CASE("a level report counts without wrapping, and is empty after a limit") {
  std::vector<std::vector<int>> doubling(71);
  for (int node = 0; node < 70; ++node) doubling[node] = {node + 1, node + 1};
  const Graph graph = graph_of(doubling);
  const auto whole = winline::level_report(graphs::Solo{&graph}, 0);
  CHECK(whole.solutions.amount == winline::Amount::too_many);
  CHECK_CONTAINS(fmt::format("{}", whole), "70 moves (one of too many to count)");

  const auto cut = winline::level_report(graphs::Solo{&graph}, 0, {.max_states = 70});
  CHECK(fmt::format("{}", cut) == "unknown (state limit)");
  CHECK(!cut.value(0));
  std::ostringstream out;
  CHECK_THROWS_AS(winline::write_json(out, cut), winline::LimitError);
}

}  // namespace level_report_tests
