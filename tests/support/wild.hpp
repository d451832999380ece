#pragma once

// Random games with chance that are hard on arithmetic, and that use every hook at once.

#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>
#include <vector>

#include <winline/game.hpp>

#include "graphs.hpp"

namespace wild {

using graphs::Edge;
using graphs::Graph;
using graphs::Mover;
using graphs::Node;

/// Two to seven states that nearly all lie on loops, and then a won and a lost one. By the seed, it
/// has odds down to 1e-25, gains up to 1e6, loops that gain nothing, or several of those.
inline Graph random_game(int seed) {
  winline::Random random(seed);
  const auto one_in = [&](int count) { return random.between(1, count) == 1; };
  const bool has_rare_odds = one_in(2);
  const bool is_level = one_in(2);  // gains are differences of heights, so most loops are fair
  const int unit = one_in(4) ? 1'000'000 : 1;
  const int chance_in_four = random.between(has_rare_odds ? 2 : 0, 4);
  const int sides = random.between(1, 4);  // the player, the opponent, or both
  const int size = random.between(2, has_rare_odds ? 6 : 7);
  std::vector<int> heights(size + 2);
  for (int& height : heights) height = random.between(-1, 1) * unit;

  Graph graph(size + 2);
  graph[size].won = graph[size + 1].lost = true;
  for (int from = 0, policies = 1; from < size; ++from) {
    Node& node = graph[from];
    const bool is_opponent = sides == 2 || (sides > 2 && one_in(2));
    node.mover = random.between(1, 4) <= chance_in_four ? Mover::chance
                 : is_opponent                          ? Mover::opponent
                                                        : Mover::player;
    int count = random.between(1, 5) / 2 + 1;
    if (node.mover != Mover::chance) policies *= count = policies < 16 ? count : 1;
    const bool is_bet = is_level && node.mover == Mover::chance && count == 2 && one_in(2);
    double rare = 0;
    double weights = 0;
    std::vector<bool> is_rare;
    for (int i = 0; i < count; ++i) {
      is_rare.push_back(has_rare_odds && i > 0 && !is_bet && !one_in(3));
      const bool ends = one_in(has_rare_odds && !is_rare.back() ? 16 : 5);
      const int to = ends ? random.between(size, size + 1) : random.between(0, size - 1);
      int gain = is_level ? heights[to] - heights[from] : random.between(-2, 2) * unit;
      if (is_bet) gain += i == 0 ? unit : -unit;
      if (ends || one_in(is_level ? 12 : 4)) gain += random.between(-2, 2);
      double odds = has_rare_odds && !is_bet ? random.between(1, 9) : 1;
      for (int power = is_rare.back() ? random.between(9, 25) : 0; power > 0; --power) odds /= 10;
      (is_rare.back() ? rare : weights) += odds;
      node.edges.push_back({to, random.between(0, 3), gain, odds});
    }
    for (int i = 0; i < count; ++i) {
      if (!is_rare[i]) node.edges[i].odds *= (1 - rare) / weights;
    }
  }
  return graph;
}

/// The same game with its moves in another order.
inline Graph shuffled(Graph graph, winline::Random& random) {
  for (Node& node : graph) {
    for (int i = 1; i < std::ssize(node.edges); ++i)
      std::swap(node.edges[i], node.edges[random.between(0, i)]);
  }
  return graph;
}

/// Each node is two states, which only the key shows to be the same.
struct Game {
  using State = int;
  using Move = int;

  const Graph* graph;
  unsigned passing_nodes = 0, hopeless_nodes = 0;
  int* moves_until_stop = nullptr;
  std::atomic<bool>* stop = nullptr;

  static int key(int state) { return state / 2; }
  const Node& at(int state) const { return (*graph)[key(state)]; }

  void moves(int state, auto&& play) const {
    if (stop != nullptr && --*moves_until_stop == 0) *stop = true;
    for (int i = 0; i < std::ssize(at(state).edges); ++i)
      play(i, 2 * at(state).edges[i].to + (state + i) % 2);
  }
  bool won(int state) const { return at(state).won; }
  bool lost(int state) const { return at(state).lost; }
  bool hopeless(int state) const { return (hopeless_nodes >> key(state) & 1) != 0; }
  bool opponent_turn(int state) const { return at(state).mover == Mover::opponent; }
  bool chance_turn(int state) const { return at(state).mover == Mover::chance; }
  double odds(int from, int move, int /*to*/) const { return at(from).edges[move].odds; }
  int cost(int from, int move, int /*to*/) const { return at(from).edges[move].cost; }
  int gain(int from, int move, int /*to*/) const { return at(from).edges[move].gain; }
  int key_count() const { return int(graph->size()); }
};

/// A memo that forgets passing states does not use the index, so each needs a type of its own.
struct Forgetful : Game {
  bool passing(int state) const { return (passing_nodes >> key(state) & 1) != 0; }
};

/// The nodes from which no line wins, as bits.
inline unsigned without_a_win(const Graph& graph) {
  unsigned hopeless = ~0U;
  for (std::size_t round = 0; round < graph.size() * graph.size(); ++round) {
    const Node& node = graph[round % graph.size()];
    const auto hopeful = [&](const Edge& edge) { return (hopeless >> edge.to & 1) == 0; };
    if (node.won || std::ranges::any_of(node.edges, hopeful))
      hopeless &= ~(1U << round % graph.size());
  }
  return hopeless;
}

}  // namespace wild
