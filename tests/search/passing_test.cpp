// A solver that forgets passing states, and is stopped, asked and reused in any order, against
// searches that keep every state and run to their end.

#include <cmath>
#include <cstdint>
#include <optional>

#include <winline/replay.hpp>
#include <winline/search/win_chance.hpp>

#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/limits.hpp"
#include "support/scaled.hpp"

namespace passing_tests {

using namespace winline;
using namespace graphs;

struct Interrupted {};

/// Any set of its states may be passing, and any call of `moves` may throw.
struct Forgetful : Gamble {
  std::uint64_t passing_nodes;
  int* calls_left;

  void moves(int node, auto&& play) const {
    if (--*calls_left == 0) throw Interrupted{};
    Gamble::moves(node, play);
  }
  bool passing(int node) const { return (passing_nodes >> node & 1) != 0; }
};

class Trial {
 public:
  explicit Trial(int seed)
      : random_(std::uint64_t(seed)),
        is_acyclic_(seed % 2 == 0),
        graph_(some_graph(seed)),
        kept_(Gamble{{{&graph_}}}),
        solver_(Forgetful{{{{&graph_}}}, some_nodes(), &calls_left_}) {
    for (int node = 0; node < std::ssize(graph_); ++node) kept_.solve(node);
  }

  /// Returns how many of the steps were cut short.
  int run() {
    int cut = 0;
    for (int step = 0; step < 12; ++step) {
      const int node = random_.between(0, step < 2 ? 1 : int(graph_.size()) - 1);
      calls_left_ = random_.between(0, 4) == 0 ? random_.between(1, 6) : -1;
      try {
        cut += random_.between(0, 1) == 0 ? int{!solve(node)} : int{!look_at(node)};
      } catch (const Interrupted&) {
        ++cut;
      }
    }
    calls_left_ = -1;
    check_strategy();
    return cut;
  }

 private:
  /// A loop that is closed early pins the states that are still open, so half of them get one.
  Graph some_graph(int seed) {
    Graph graph = random_graph(
        seed, {.least_nodes = 4, .most_nodes = 12, .movers = 3, .acyclic = seed % 4 < 3});
    if (seed % 2 == 0) return graph;
    const int stall = int(graph.size());
    for (Node& node : graph) {
      if (node.mover == Mover::player) node.edges.insert(node.edges.begin(), {stall, 0, 0, 0});
    }
    graph.push_back({.edges = {{stall, 0, 0, 1}}});
    return graph;
  }

  std::uint64_t some_nodes() {
    const int lasting_one_in = random_.between(2, 6);
    std::uint64_t nodes = 0;
    for (std::size_t node = 0; node < graph_.size(); ++node)
      nodes |= std::uint64_t{random_.between(1, lasting_one_in) > 1} << node;
    return nodes;
  }

  double chance_of(int node) const { return kept_.value(node).value(); }
  static void require(bool holds, const char* what) {
    if (!holds) FAIL(what);
  }

  bool solve(int node) {
    const auto result = solver_.solve(node, some_limits());
    calls_left_ = -1;
    const Replay played = replay(Gamble{{{&graph_}}}, node, result.line);
    require(played.legal, "the line is illegal");
    require(result.lower <= chance_of(node) + 1e-9, "the lower bound is false");
    require(result.upper >= chance_of(node) - 1e-9, "the upper bound is false");
    if (result.limit != Limit::none) return false;
    require(std::abs(result.chance - chance_of(node)) < 1e-8, "the chance is wrong");
    require(played.won == (chance_of(node) > 0), "the line does not fit the chance");
    return true;
  }

  Limits some_limits() {
    Limits options;
    const int kind = random_.between(0, 5);
    if (kind < 3) options.max_states = random_.between(0, 5);
    if (kind == 3) options.max_memory = random_.between(0, 24'000);
    return options;
  }

  /// False if the solver does not know the state.
  bool look_at(int node) {
    const std::optional<double> value = solver_.value(node);
    if (!value) return false;
    require(std::abs(*value - chance_of(node)) < 1e-8, "a value is wrong");
    const auto step = solver_.best_move(node);
    const auto expected = kept_.best_move(node);
    if (is_acyclic_) {
      require(step.has_value() == expected.has_value(), "a best move is missing");
      require(!step || step->move == expected->move, "a best move is another one");
    } else if (step && graph_[node].mover != Mover::chance) {
      require(std::abs(chance_of(step->state) - *value) < 1e-8, "a best move loses");
    }
    return true;
  }

  /// Keeping to the best moves must earn each state's value, so they do not go round in circles.
  void check_strategy() {
    for (int node = 0; node < std::ssize(graph_); ++node) or_throw(solver_.solve(node));
    Graph policy = graph_;
    for (int node = 0; node < std::ssize(graph_); ++node) {
      require(look_at(node), "a solved state has no value");
      Node& choosing = policy[node];
      if (choosing.mover != Mover::player || choosing.over() || choosing.edges.empty()) continue;
      choosing.edges = {choosing.edges[solver_.best_move(node).value().move]};
    }
    ChanceSolver follower(Gamble{{{&policy}}});
    for (int node = 0; node < std::ssize(graph_); ++node)
      require(follower.solve(node).chance >= chance_of(node) - 1e-8, "the best moves stall");
  }

  Random random_;
  bool is_acyclic_;
  Graph graph_;
  int calls_left_ = -1;
  ChanceSolver<Gamble> kept_;
  ChanceSolver<Forgetful> solver_;
};

TEST_CASE("passing states survive limits, exceptions and questions in any order", "[long]") {
  int cut = 0;
  for (const int seed : seeds(600)) {
    CAPTURE(seed);
    cut += Trial(seed).run();
  }
  CHECK(cut > scaled(200));
}

}  // namespace passing_tests
