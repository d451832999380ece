// The lists of optimal wins against their naive twin, and each search's choice among equals.

#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/limits.hpp"
#include "support/naive.hpp"
#include "support/scaled.hpp"

namespace all_wins_tests {

using namespace winline;
using namespace graphs;
using Lines = std::vector<std::vector<int>>;

/// The wins that repeat no node and cost just `left`, in move order.
void list_wins(const Graph& graph, int node, std::int64_t left, bool by_moves,
               std::vector<int> path, std::vector<int> moves, Lines& wins) {
  if (left < 0 || std::ranges::count(path, node) > 0) return;
  if (graph[node].won && left == 0) wins.push_back(moves);
  path.push_back(node);
  moves.push_back(0);
  for (; !graph[node].over() && moves.back() < std::ssize(graph[node].edges); ++moves.back()) {
    const Edge& edge = graph[node].edges[moves.back()];
    list_wins(graph, edge.to, left - (by_moves ? 1 : edge.cost), by_moves, path, moves, wins);
  }
}

Lines optimal_wins(const Graph& graph, bool by_moves) {
  Lines wins;
  const std::int64_t least = (by_moves ? naive::moves_to_win(graph) : naive::cost_to_win(graph))[0];
  if (least != naive::never) list_wins(graph, 0, least, by_moves, {}, {}, wins);
  return wins;
}

struct Guided : Solo {
  naive::Numbers costs = naive::cost_to_win(*graph);
  std::int64_t min_cost(int node) const { return node % 2 == 0 ? costs[node] : 0; }
};

TEST_CASE("the optimal wins come in move order, and are counted") {
  int endless = 0;
  for (int seed = 0; seed < scaled(3000); ++seed) {
    CAPTURE(seed);
    Graph graph = random_graph(seed, {.most_nodes = 10, .most_edges = 4, .won_one_in = 8});
    for (Node& node : graph) {
      for (Edge& edge : node.edges) edge.cost /= 1 + seed % 4;
    }
    const auto require_all = [&](const auto& wins, const Lines& expected) {
      Lines lines;
      for (const auto& line : wins) lines.push_back(moves_of(line));
      REQUIRE(lines == expected);
      REQUIRE(wins.verdict == (expected.empty() ? Verdict::no_win : Verdict::win));
      if (!expected.empty()) REQUIRE(moves_of(wins.line) == expected[0]);
      if (wins.amount == Amount::finite) REQUIRE(wins.count == std::ssize(expected));
      endless += wins.amount == Amount::infinite ? 1 : 0;
    };
    const Guided game{{&graph}};
    require_all(all_cheapest_wins(game, 0), optimal_wins(graph, false));
    require_all(all_shortest_wins(game, 0), optimal_wins(graph, true));
    REQUIRE(all_cheapest_wins(game, 0).cost == game.costs[0]);
    REQUIRE(all_shortest_wins(game, 0).amount == Amount::finite);
  }
  CHECK(endless > 10);
}

struct Ladder {
  using State = int;
  using Move = int;
  static void moves(int rung, auto&& play) {
    for (const int foot : {0, 1}) play(foot, rung + 1);
  }
  static bool won(int rung) { return rung == 100; }
};

TEST_CASE("wins are listed lazily, however many there are") {
  const auto wins = all_shortest_wins(Ladder{}, 0);
  CHECK(wins.amount == Amount::too_many);
  auto win = wins.begin();
  for (int skipped = 0; skipped < 6; ++skipped) ++win;
  CHECK(moves_of(std::vector((*win).end() - 4, (*win).end())) == std::vector{0, 1, 1, 0});
  const auto stopped = all_shortest_wins(Ladder{}, 0, Limits{.max_states = 9});
  if (has_options) CHECK((stopped.limit == Limit::states && stopped.begin() == stopped.end()));
}

/// Each side's first move that `keeps(node, edge)` the value.
std::vector<int> first_best_moves(const Graph& graph, auto keeps) {
  std::vector<int> moves;
  for (int node = 0; !graph[node].over() && !graph[node].edges.empty();) {
    const auto edge =
        std::ranges::find_if(graph[node].edges, [&](const Edge& one) { return keeps(node, one); });
    moves.push_back(int(edge - graph[node].edges.begin()));
    node = edge->to;
  }
  return moves;
}

TEST_CASE("among equal lines, the searches take the first in move order") {
  for (int seed = 0; seed < scaled(1500); ++seed) {
    CAPTURE(seed);
    const Graph loopy = random_graph(seed, {.most_nodes = 10, .most_edges = 4, .won_one_in = 8});
    if (const Lines shortest = optimal_wins(loopy, true); !shortest.empty()) {
      REQUIRE(moves_of(shortest_win(Solo{&loopy}, 0).line) == shortest[0]);
      REQUIRE(moves_of(deepening_win(Solo{&loopy}, 0).line) == optimal_wins(loopy, false)[0]);
      Graph even = loopy;
      for (Node& node : even) {
        for (Edge& edge : node.edges) edge.cost = 1;
      }
      REQUIRE(moves_of(count_shortest_wins(Solo{&even}, 0).line) == shortest[0]);
    }
    REQUIRE(moves_of(count_wins(Solo{&loopy}, 0).line) == moves_of(find_win(Solo{&loopy}, 0).line));

    const Graph graph =
        random_graph(seed, {.most_nodes = 20, .movers = 2, .least_gain = 2, .acyclic = true});
    const Versus game{{&graph}};
    const naive::Numbers scores = naive::scores_without_cycles(graph);
    const auto by_score = first_best_moves(
        graph, [&](int node, Edge edge) { return edge.gain + scores[edge.to] == scores[node]; });
    REQUIRE(moves_of(best_score(game, 0).line) == by_score);
    REQUIRE(moves_of(minimax(game, 0).line) == by_score);
    REQUIRE(moves_of(expected_gain(game, 0).line) == by_score);

    const auto ending = who_wins(game, 0);
    REQUIRE(moves_of(ending.line) == first_best_moves(graph, [&](int node, Edge edge) {
              const Ending here = ending.value(node).value();
              const Ending next = ending.value(edge.to).value();
              return next.outcome == here.outcome &&
                     next.distance == std::max<std::int64_t>(here.distance - 1, 0);
            }));
    const naive::Numbers costs = naive::cost_to_win(graph);
    if (costs[0] == naive::never) continue;
    REQUIRE(moves_of(expected_cost(game, 0).line) ==
            first_best_moves(graph, [&](int node, Edge edge) {
              return costs[edge.to] == costs[node] - edge.cost;
            }));
    REQUIRE(moves_of(win_chance(game, 0).line) ==
            first_best_moves(
                graph, [&](int /*node*/, Edge edge) { return costs[edge.to] != naive::never; }));
  }
}

}  // namespace all_wins_tests
