// What a live page's engine tells its script. tests/page plays the pages themselves.

#include <winline/io/live.hpp>

#include "support/catch.hpp"
#include "support/naive.hpp"
#include "support/scaled.hpp"

namespace live_tests {

namespace live = winline::detail::live;
using graphs::Graph;

/// Without a gain, which would make it a game of scores.
struct Puzzle {
  using State = int;
  using Move = int;
  graphs::Solo solo;

  void moves(int node, auto&& play) const { solo.moves(node, play); }
  bool won(int node) const { return solo.won(node); }
  bool lost(int node) const { return solo.lost(node); }
};

struct Toll : Puzzle {
  int cost(int from, int move, int to) const { return solo.cost(from, move, to) / 2; }
  static int guess(int node) { return node % 3; }
};

struct Duel : Puzzle {
  bool opponent_turn(int node) const { return solo.at(node).mover == graphs::Mover::opponent; }
};

/// Asks one counsel about positions in any order, half of the time under a limit.
template <class G>
void wander(const G& game, int seed, auto check) {
  winline::Random random(seed);
  live::OpenAdviser<G, G> counsel(game, 0, game);
  const int size = int(game.solo.graph->size());
  for (int i = 0; i < 6; ++i) {
    const int node = random.between(0, size - 1);
    const live::Situation<G> now{node, winline::detail::options_in(game, node)};
    const bool is_limited = random.between(0, 1) == 1;
    const winline::Options options{.max_states = is_limited ? random.between(1, 6) : 10'000};
    const live::Advice solved = counsel.solve(now, options);
    REQUIRE((is_limited || (solved.is_proved && solved.moves.size() == now.steps.size())));
    check(node, solved, counsel.guess(now, options, seed));
  }
}

TEST_CASE("a live puzzle has the least cost, and a guess never promises less") {
  for (const int seed : seeds(500)) {
    CAPTURE(seed);
    Graph graph = graphs::random_graph(seed);
    const Graph original = graph;
    for (graphs::Node& node : graph) {
      for (graphs::Edge& edge : node.edges) edge.cost /= 2;
    }
    const naive::Numbers costs = naive::cost_to_win(graph);
    wander(Toll{{{&original}}}, seed, [&](int node, const auto& solved, const auto& guessed) {
      const bool wins = costs[node] != naive::never;
      if (solved.rating)
        REQUIRE(solved.rating->text ==
                (wins ? "win for " + std::to_string(costs[node]) : "no win"));
      if (solved.choice >= 0) {
        const graphs::Edge& edge = graph[node].edges.at(solved.choice);
        REQUIRE(costs[edge.to] == costs[node] - edge.cost);
      }
      if (!guessed.rating) return;
      REQUIRE((guessed.rating->text != "no win") == wins);
      if (wins) REQUIRE(std::stoi(guessed.rating->text.substr(8)) >= costs[node]);
    });
  }
}

TEST_CASE("the hints of a live puzzle lead to a win, in whatever order they were found") {
  for (const int seed : seeds(500)) {
    CAPTURE(seed);
    const Graph graph = graphs::random_graph(seed);
    const Toll game{{{&graph}}};
    const naive::Numbers moves = naive::moves_to_win(graph);
    live::RouteFinder<Toll, false> routes(game);
    for (int first = 0; first < std::ssize(graph); ++first) {
      routes.solve(first, {});
      int node = first;
      for (std::size_t left = graph.size(); left > 0 && routes.best_move(node); --left)
        node = routes.best_move(node)->state;
      REQUIRE(graph[node].won == (moves[first] != naive::never));
    }
  }
}

TEST_CASE("a live game for two calls only true outcomes proved") {
  using winline::detail::Tone;
  for (const int seed : seeds(300)) {
    CAPTURE(seed);
    const Graph graph = graphs::random_graph(seed, {.movers = 2});
    const naive::Numbers wins = naive::moves_to_win(graph);
    const naive::Numbers losses = naive::moves_to_loss(graph);
    const auto tone_of = [&](int node) {
      if (wins[node] != naive::never) return Tone::good;
      return losses[node] != naive::never ? Tone::bad : Tone::even;
    };
    wander(Duel{{{&graph}}}, seed, [&](int node, const auto& solved, const auto& guessed) {
      for (const live::Advice& advice : {solved, guessed}) {
        if (advice.is_proved) REQUIRE(advice.rating->tone == tone_of(node));
        if (advice.is_choice_best && advice.choice >= 0)
          REQUIRE(tone_of(graph[node].edges.at(advice.choice).to) == tone_of(node));
      }
    });
  }
}

TEST_CASE("a live engine refuses a move that the rules lack, and runs only in a page") {
  const Graph graph{{.edges = {{1, 1, 0, 1}}}, {.won = true}};
  const Duel game{{{&graph}}};
  const winline::PageOptions options;
  const int start = 0;
  live::Engine<Duel, Duel> engine(game, start, game, options);
  CHECK_CONTAINS(engine.ask({"position", "0"}), R"("status":3)");
  CHECK_CONTAINS(engine.ask({"position", "0.0"}), "a move that the rules lack");
  CHECK_CONTAINS(message_of<std::logic_error>([&] { winline::live_page(game, 0); }),
                 "winline_add_live_page");
}

}  // namespace live_tests
