// best_score, richest_win, minimax and find_loop against their naive twins.

#include <winline/search/richest_win.hpp>
#include <winline/winline.hpp>

#include "support/catch.hpp"
#include "support/limits.hpp"
#include "support/naive.hpp"
#include "support/scaled.hpp"

using namespace winline;
using namespace graphs;

namespace {

/// The true scores, loosened at random.
struct Bounded : Gamble {
  naive::Numbers most, least;

  Bounded(const Graph& map, const naive::Numbers& scores, int seed) : Gamble{{{&map}}} {
    Random random(seed);
    for (const std::int64_t score : scores) {
      most.push_back(detail::saturated_plus(random.between(0, 2), score));
      least.push_back(detail::saturated_plus(-random.between(0, 2), score));
    }
  }
  std::int64_t max_gain(int node) const { return most[node]; }
  std::int64_t min_gain(int node) const { return least[node]; }
};

void require_score(const auto& game, int start, const auto& result, std::int64_t score) {
  REQUIRE(result.score == score);
  REQUIRE(result.bound == score);
  REQUIRE(result.finished());
  const Replay played = replay(game, start, result.line);
  REQUIRE(played.legal);
  if (score != infinity && score != -infinity) REQUIRE(played.gain == score);
}

}  // namespace

TEST_CASE("best_score and minimax are right without cycles, with and without bounds") {
  std::int64_t saved = 0;
  for (int seed = 0; seed < scaled(3000); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(
        seed, {.most_nodes = 60, .movers = 1 + seed % 3, .won_one_in = 20, .acyclic = true});
    const naive::Numbers scores = naive::scores_without_cycles(graph);
    const Gamble plain{{{&graph}}};
    const Bounded bounded(graph, scores, seed);
    require_score(plain, 0, best_score(plain, 0), scores[0]);
    require_score(plain, 0, best_score(bounded, 0), scores[0]);
    require_score(plain, 0, minimax(plain, 0), scores[0]);
    require_score(plain, 0, minimax(bounded, 0), scores[0]);
    saved += stats_of(best_score(plain, 0)).expanded - stats_of(best_score(bounded, 0)).expanded;
  }
  if (has_options) CHECK(saved > 0);
}

TEST_CASE("best_score and minimax are right with cycles") {
  for (int seed = 0; seed < scaled(6000); ++seed) {
    CAPTURE(seed);
    Graph graph = random_graph(seed, {.most_nodes = 6, .movers = 1 + seed % 3, .won_one_in = 12});
    for (Node& node : graph) {
      for (Edge& edge : node.edges) edge.gain /= 1 + seed % 2;  // more cycles that gain exactly 0
    }
    const Gamble game{{{&graph}}};
    ScoreSolver solver(game);
    naive::Numbers scores;
    for (int start = 0; start < std::ssize(graph); ++start) {
      CAPTURE(start);
      scores.push_back(naive::best_score(graph, start, std::vector<int>(graph.size())));
      require_score(game, start, solver.solve(start), scores.back());
      REQUIRE(solver.value(start) == scores.back());
    }
    const Bounded bounded(graph, scores, seed);
    require_score(game, 0, best_score(bounded, 0), scores[0]);
    require_score(game, 0, minimax(game, 0), scores[0]);
    require_score(game, 0, minimax(bounded, 0), scores[0]);
  }
}

TEST_CASE("each side's best moves hold the score against any reply", "[long]") {
  for (const int seed : seeds(3000)) {
    CAPTURE(seed);
    Graph graph = random_graph(seed, {.most_nodes = 6, .movers = 2, .won_one_in = 12});
    for (Node& node : graph) {
      for (Edge& edge : node.edges) edge.gain /= 1 + seed % 3;
    }
    ScoreSolver solver(Versus{{&graph}});
    const std::int64_t score = solver.solve(0).score;
    if (!detail::is_finite(score)) continue;
    for (const Mover side : {Mover::player, Mover::opponent}) {
      Graph fixed = graph;
      bool is_complete = true;  // an infinite score has no move
      for (int node = 0; node < std::ssize(graph); ++node) {
        if (graph[node].mover != side || graph[node].over() || graph[node].edges.empty()) continue;
        solver.solve(node);
        const auto step = solver.best_move(node);
        is_complete = is_complete && step;
        if (step) fixed[node].edges = {graph[node].edges[step->move]};
      }
      if (is_complete)
        REQUIRE(naive::best_score(fixed, 0, std::vector<int>(graph.size())) == score);
    }
  }
}

/// The most that a win from each node gains, by Bellman-Ford. What still rises is infinite.
naive::Numbers richest_wins(const Graph& graph) {
  naive::Numbers most(graph.size(), -infinity);
  for (std::size_t round = 0; round <= 2 * graph.size(); ++round) {
    for (std::size_t node = 0; node < graph.size(); ++node) {
      if (graph[node].won) most[node] = 0;
      for (const Edge& edge : graph[node].edges) {
        const std::int64_t total = detail::saturated_plus(edge.gain, most[edge.to]);
        if (!graph[node].over() && total > most[node])
          most[node] = round > graph.size() ? infinity : total;
      }
    }
  }
  for (std::size_t round = 0; round < graph.size(); ++round) {
    for (std::size_t node = 0; node < graph.size(); ++node) {
      for (const Edge& edge : graph[node].edges) {
        if (!graph[node].over() && most[edge.to] == infinity) most[node] = infinity;
      }
    }
  }
  return most;
}

struct Hinted : Solo {
  naive::Numbers most, richest;
  std::int64_t max_gain(int node) const { return most[node]; }
  std::int64_t min_gain(int node) const { return most[node]; }
  bool hopeless(int node) const { return node % 2 == 0 && richest[node] == -infinity; }
};

TEST_CASE("richest_win gains the most that a win can", "[long]") {
  for (const int seed : seeds(3000)) {
    CAPTURE(seed);
    const Graph graph = random_graph(
        seed, {.most_nodes = 20, .least_gain = -(seed % 17), .acyclic = seed % 5 == 0});
    Hinted hinted{{&graph}, {}, richest_wins(graph)};
    const std::int64_t truth = hinted.richest[0];
    ScoreSolver solver(Solo{&graph});
    for (int node = 0; node < std::ssize(graph); ++node)
      hinted.most.push_back(solver.solve(node).score);
    const Mirrored mirrored{{&graph}};
    const auto require_richest = [&](const auto& game) {
      const auto result = richest_win(game, {});
      REQUIRE((result.score == truth && result.bound == truth));
      REQUIRE(result.verdict == (truth == -infinity ? Verdict::no_win : Verdict::win));
      const Replay played = replay(game, {}, result.line);
      if (detail::is_finite(truth)) REQUIRE((played.won && played.gain == truth));
      const auto cut = richest_win(game, {}, Limits{.max_states = seed % 13});
      REQUIRE((cut.score <= truth && truth <= cut.bound));
      if (detail::is_finite(cut.score)) REQUIRE(replay(game, {}, cut.line).gain == cut.score);
    };
    require_richest(Solo{&graph});
    require_richest(hinted);
    require_richest(mirrored);
  }
}

TEST_CASE("a stopped search for the best score brackets it") {
  int lines = 0;
  for (int seed = 0; seed < scaled(3000); ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, {.most_nodes = seed % 2 == 0 ? 40 : 8,
                                            .most_edges = 4,
                                            .movers = 1 + seed % 3,
                                            .acyclic = seed % 4 != 0});
    const Gamble plain{{{&graph}}};
    naive::Numbers scores;
    ScoreSolver exact(plain);
    for (int node = 0; node < std::ssize(graph); ++node) scores.push_back(exact.solve(node).score);
    const Bounded game(graph, scores, seed);
    const Limits options{.max_states = seed % 11};
    ScoreSolver solver(game);
    solver.solve(int(graph.size()) / 2, Limits{.max_states = seed % 5});
    for (const auto& result :
         {best_score(game, 0, options), minimax(game, 0, options), solver.solve(0, options)}) {
      REQUIRE(result.score <= scores[0]);
      REQUIRE(result.bound >= scores[0]);
      REQUIRE(replay(game, 0, result.line).legal);
      if (result.line.empty()) continue;
      REQUIRE(replay(game, 0, result.line).gain == result.score);
      lines += result.finished() ? 0 : 1;
    }
  }
  if (has_options) CHECK(lines > 10);
}

TEST_CASE("minimax stays exact when its table is far too small", "[options]") {
  Graph graph = random_graph(1, {.least_nodes = 3000, .most_nodes = 3000, .movers = 2});
  for (int i = 0; i < std::ssize(graph); ++i) {
    graph[i].won = graph[i].lost = false;
    for (Edge& edge : graph[i].edges) edge.to = (i / 150 + 1) * 150 + edge.to % 150;
    if (i >= 2850) graph[i].edges.clear();
  }
  const naive::Numbers scores = naive::scores_without_cycles(graph);
  const Versus game{{&graph}};
  for (int start = 0; start < 30; ++start) {
    const auto result = minimax(game, start, Limits{.max_memory = 40'000});
    require_score(game, start, result, scores[start]);
    REQUIRE(stats_of(result).states <= 1250);
  }
}

TEST_CASE("a MinimaxSolver is right from one question to the next, and about each move") {
  std::int64_t saved = 0;
  for (int seed = 0; seed < scaled(500); ++seed) {
    CAPTURE(seed);
    const bool acyclic = seed % 3 != 0;
    const Graph graph = random_graph(
        seed, {.most_nodes = acyclic ? 40 : 5, .movers = 2, .won_one_in = 20, .acyclic = acyclic});
    naive::Numbers scores = naive::scores_without_cycles(graph);
    for (int node = 0; node < std::ssize(graph) && !acyclic; ++node)
      scores[node] = naive::best_score(graph, node, std::vector<int>(graph.size()));
    const Bounded game(graph, scores, seed);
    MinimaxSolver solver(game);
    for (int start = 0; start < std::ssize(graph); ++start) {
      CAPTURE(start);
      const auto cut = solver.evaluate_moves(start, Limits{.max_states = start % 7});
      const auto values = solver.evaluate_moves(start);
      REQUIRE(values.score == scores[start]);
      REQUIRE(values.moves.size() == (graph[start].over() ? 0 : graph[start].edges.size()));
      for (const auto& [move, next, score, bound] : values.moves) {
        REQUIRE(score == detail::saturated_plus(graph[start].edges[move].gain, scores[next]));
        REQUIRE(bound == score);
        if (move < std::ssize(cut.moves))
          REQUIRE((cut.moves[move].score <= score && score <= cut.moves[move].bound));
      }
      const auto kept = solver.solve(start);
      const auto fresh = minimax(game, start);
      require_score(game, start, kept, scores[start]);
      REQUIRE(std::as_const(solver).value(start) == scores[start]);
      const auto best = std::as_const(solver).best_move(start);
      REQUIRE(best.has_value() == (!graph[start].over() && !graph[start].edges.empty()));
      if (acyclic && best) REQUIRE(best->move == kept.line[0].move);
      if (acyclic) REQUIRE(moves_of(kept.line) == moves_of(fresh.line));
      saved += stats_of(fresh).expanded - stats_of(kept).expanded;
    }
  }
  if (has_options) CHECK(saved > 0);
}

TEST_CASE("find_loop finds a lead-in and a loop that gains") {
  for (int seed = 0; seed < scaled(5000); ++seed) {
    CAPTURE(seed);
    const Graph graph =
        random_graph(seed, {.most_nodes = 14, .won_one_in = 20, .least_gain = -(seed % 9)});
    const bool exists = naive::has_gaining_loop(graph);
    const auto result = find_loop(Solo{&graph}, 0);
    REQUIRE(result.verdict == (exists ? Verdict::win : Verdict::no_win));
    REQUIRE((best_score(Solo{&graph}, 0).score == infinity) == exists);
    if (!exists) continue;
    const Replay round = replay(Solo{&graph}, 0, result.line, result.loop);
    REQUIRE(round.legal);
    REQUIRE(round.gain == result.gain);
    REQUIRE(round.gain > 0);

    const Mirrored mirrored{{&graph}};
    const auto merged = find_loop(mirrored, {});
    REQUIRE(replay(mirrored, {}, merged.line, merged.loop).legal);
  }
}

namespace {

struct Vague : Solo {
  static std::int64_t max_gain(int /*node*/) { return infinity - 1; }
  static std::int64_t min_gain(int /*node*/) { return 1 - infinity; }
};

struct Windfall {
  using State = int;
  using Move = int;
  static void moves(int left, auto&& play) {
    if (left > 0) play(0, left - 1);
  }
  static std::int64_t gain(int /*from*/, int /*move*/, int /*to*/) { return infinity / 2; }
};

}  // namespace

TEST_CASE("huge bounds cause no overflow") {
  for (int seed = 0; seed < scaled(100); ++seed) {
    const Graph graph = random_graph(seed, {.acyclic = true});
    REQUIRE(minimax(Vague{{&graph}}, 0).score == naive::scores_without_cycles(graph)[0]);
  }
}

TEST_CASE("a score past 64 bits is an error") {
  CHECK(best_score(Windfall{}, 2).score == infinity - 1);
  CHECK(minimax(Windfall{}, 2).score == infinity - 1);
  CHECK_THROWS_AS(best_score(Windfall{}, 3), std::overflow_error);
  CHECK_THROWS_AS(minimax(Windfall{}, 3), std::overflow_error);
}

namespace {

struct Magnified : Gamble {
  std::int64_t gain(int from, int move, int to) const {
    const std::int64_t small = Gamble::gain(from, move, to);
    return (from + move) % 3 == 0 ? small * 700'000'000 : small;
  }
};

}  // namespace

TEST_CASE("scores on loops are found whatever the size of the gains") {
  for (int seed = 0; seed < scaled(3000); ++seed) {
    CAPTURE(seed);
    const Graph graph =
        random_graph(seed, {.most_nodes = 7, .movers = 1 + seed % 2, .won_one_in = 12});
    const Magnified game{{{{&graph}}}};
    Graph large = graph;
    for (int node = 0; node < std::ssize(graph); ++node) {
      for (int move = 0; move < std::ssize(graph[node].edges); ++move)
        large[node].edges[move].gain = int(game.gain(node, move, 0));
    }
    require_score(game, 0, best_score(game, 0),
                  naive::best_score(large, 0, std::vector<int>(graph.size())));
  }
}
