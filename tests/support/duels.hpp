#pragma once

// Seeded games for two with every hook at once, small and middling, for minimax and prove_win.

#include <array>
#include <cstdint>
#include <vector>

#include "graphs.hpp"

namespace duels {

using graphs::Graph;
using graphs::Mover;

/// Rows of nodes, whose edges lead to the next row and, one in `back_one_in`, a few rows back.
inline Graph layered_graph(int seed, int rows, int width, int back_one_in) {
  winline::Random random(std::uint64_t(seed) * 2 + 1);
  Graph graph(std::size_t(rows) * std::size_t(width));
  const int most_gain = random.between(0, 3);
  for (int at = 0; at < rows * width; ++at) {
    graphs::Node& node = graph[at];
    const int row = at / width;
    node.mover = Mover(random.between(0, 9) == 0 ? random.between(0, 2) : row % 2);
    if (row + 1 == rows || (row > 4 && random.between(0, 200) == 0)) {
      node.won = random.between(0, 1) == 0;
      node.lost = !node.won && random.between(0, 1) == 0;
      continue;
    }
    const int count = random.between(2, 5);
    for (int move = 0; move < count; ++move) {
      const bool turns_back = back_one_in > 0 && random.between(1, back_one_in) == 1;
      const int to_row = turns_back ? std::max(row - random.between(0, 3), 0) : row + 1;
      const int gain = to_row + 1 == rows ? 20 : most_gain;
      node.edges.push_back({to_row * width + random.between(0, width - 1), 1,
                            random.between(-gain, gain), 1.0 / count});
    }
  }
  return graph;
}

/// Each node comes in two copies with one key, whose moves are listed in opposite orders.
struct Duel {
  struct State {
    int node = 0;
    bool is_mirrored = false;
  };
  using Move = int;  ///< an edge's position

  const Graph* graph;
  bool mirrors = false;
  std::int64_t scale = 1;  ///< of the gains
  /// By node, as far as they go.
  std::vector<std::int64_t> most{}, least{};
  std::vector<bool> doomed{};

  const graphs::Node& at(State s) const { return (*graph)[s.node]; }
  void moves(State s, auto&& play) const {
    const int count = int(at(s).edges.size());
    for (int i = 0; i < count; ++i) {
      const int move = s.is_mirrored ? count - 1 - i : i;
      play(move, State{at(s).edges[move].to, mirrors && (s.node + move) % 2 == 0});
    }
  }
  bool won(State s) const { return at(s).won; }
  bool lost(State s) const { return at(s).lost; }
  bool hopeless(State s) const { return s.node < std::ssize(doomed) && doomed[s.node]; }
  bool opponent_turn(State s) const { return at(s).mover == Mover::opponent; }
  bool chance_turn(State s) const { return at(s).is_chance(); }
  std::int64_t gain(State from, Move move, State /*to*/) const {
    return scale * at(from).edges[move].gain;
  }
  std::int64_t max_gain(State s) const {
    return s.node >= std::ssize(most) ? INT64_MAX : most[s.node];
  }
  std::int64_t min_gain(State s) const {
    return s.node >= std::ssize(least) ? -INT64_MAX : least[s.node];
  }
  static int key(State s) { return s.node; }
};

}  // namespace duels
