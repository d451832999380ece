#pragma once

// Seeded random graphs with cycles, self-loops, parallel edges and dead ends, and games on them.

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <winline/tools/compare.hpp>

namespace graphs {

enum class Mover { player, opponent, chance };

struct Edge {
  int to, cost, gain;
  double odds;
};

struct Node {
  Mover mover = Mover::player;
  bool won = false;
  bool lost = false;
  std::vector<Edge> edges{};

  bool over() const { return won || lost; }
  bool is_chance() const { return mover == Mover::chance && !edges.empty(); }
};

using Graph = std::vector<Node>;

struct Shape {
  int least_nodes = 1;
  int most_nodes = 12;
  int most_edges = 3;
  int movers = 1;  ///< 2 adds the opponent, and 3 chance
  int won_one_in = 7;
  int least_gain = -3;
  bool acyclic = false;
};

inline Graph random_graph(std::uint64_t seed, const Shape& shape = {}) {
  winline::Random random(seed);
  const int size = random.between(shape.least_nodes, shape.most_nodes);
  Graph graph(size);
  for (int i = 0; i < size; ++i) {
    Node& node = graph[i];
    node.mover = Mover(random.between(0, shape.movers - 1));
    node.won = random.between(1, shape.won_one_in) == 1 && (i > 0 || seed % 16 == 0);
    node.lost = !node.won && random.between(1, 12) == 1;
    const bool dead_end = random.between(1, 10) == 1 || (shape.acyclic && i + 1 == size);
    double total = 0;
    for (int left = dead_end ? 0 : random.between(1, shape.most_edges); left > 0; --left) {
      node.edges.push_back({random.between(shape.acyclic ? i + 1 : 0, size - 1),
                            random.between(0, 4), random.between(shape.least_gain, 3),
                            double(random.between(1, 4))});
      total += node.edges.back().odds;
    }
    for (Edge& edge : node.edges) edge.odds /= total;
  }
  return graph;
}

/// Adds a long line that no other node leads to, and returns its first node. A solver that is asked
/// for that first takes the game for a large one, and leaves it to alpha-beta search.
inline int add_ballast(Graph& graph) {
  constexpr int length = 4200;
  const int first = int(graph.size());
  for (int i = 1; i < length; ++i) graph.push_back({.edges = {{first + i, 0, 0, 1}}});
  graph.push_back({.won = true});
  return first;
}

struct Solo {
  using State = int;
  using Move = int;  ///< an edge's position
  const Graph* graph;

  const Node& at(int node) const { return (*graph)[node]; }
  void moves(int node, auto&& play) const {
    for (int i = 0; i < std::ssize(at(node).edges); ++i) play(i, at(node).edges[i].to);
  }
  bool won(int node) const { return at(node).won; }
  bool lost(int node) const { return at(node).lost; }
  int cost(int from, int move, int /*to*/) const { return at(from).edges[move].cost; }
  int gain(int from, int move, int /*to*/) const { return at(from).edges[move].gain; }
};

struct Versus : Solo {
  bool opponent_turn(int node) const { return at(node).mover == Mover::opponent; }
};

struct Gamble : Versus {
  using ChanceIsAnOpponent = void;  // as in WorstCase, so that one type serves all searches

  bool chance_turn(int node) const { return at(node).is_chance(); }
  double odds(int from, int move, int /*to*/) const { return at(from).edges[move].odds; }
};

/// Each node of `half` at an even position, and after it a twin with the sides swapped.
inline Graph with_twins(const Graph& half) {
  Graph graph;
  for (Node node : half) {
    for (Edge& edge : node.edges) edge.to = 2 * edge.to + edge.cost % 2;
    graph.push_back(node);
    std::swap(node.won, node.lost);
    if (node.mover != Mover::chance) node.mover = Mover(1 - int(node.mover));
    for (Edge& edge : node.edges) edge.to ^= 1;
    graph.push_back(node);
  }
  return graph;
}

/// A game on a graph `with_twins`.
struct Alike : Gamble {
  static int sides_swapped(int node) { return node ^ 1; }
};

/// Every node in three copies, which only the key shows to be the same.
struct Mirrored {
  struct State {
    int node, copy;
  };
  using Move = int;
  Solo solo;

  void moves(State s, auto&& play) const {
    solo.moves(s.node, [&](int move, int to) { play(move, State{to, (s.copy + move + 1) % 3}); });
  }
  bool won(State s) const { return solo.won(s.node); }
  bool lost(State s) const { return solo.lost(s.node); }
  int cost(State from, int move, State to) const { return solo.cost(from.node, move, to.node); }
  int gain(State from, int move, State to) const { return solo.gain(from.node, move, to.node); }
  static int key(State s) { return s.node; }
};

inline std::vector<int> moves_of(const auto& line) {
  std::vector<int> moves;
  moves.reserve(line.size());
  for (const auto& step : line) moves.push_back(step.move);
  return moves;
}

}  // namespace graphs
