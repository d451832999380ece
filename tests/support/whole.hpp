#pragma once

// Graphs as games with an index, in which each node has twins that only the key shows to be the
// same.

#include <cstdint>
#include <optional>
#include <vector>

#include <winline/search/ending.hpp>
#include <winline/search/threads.hpp>
#include <winline/undo.hpp>

#include "support/graphs.hpp"
#include "support/naive.hpp"

namespace whole {

/// A twin lists its moves from another one on, and some of them twice.
struct Twins {
  struct State {
    int node, twin;
  };
  using Move = int;
  const graphs::Graph* graph;

  void moves(State s, auto&& play) const {
    const auto& edges = (*graph)[s.node].edges;
    const int count = int(edges.size());
    for (int i = 0; count > 0 && i < count + s.twin; ++i)
      play(i, State{edges[(i + s.twin) % count].to, (s.twin + i) % 3});
  }
  bool won(State s) const { return (*graph)[s.node].won; }
  bool lost(State s) const { return (*graph)[s.node].lost; }
  bool opponent_turn(State s) const { return (*graph)[s.node].mover == graphs::Mover::opponent; }
  static int key(State s) { return s.node; }
};

/// Only every `gap`-th index is a position.
struct Forwards : Twins {
  int gap = 1;
  static constexpr winline::ThreadSafe thread_safe{};

  int key(State s) const { return s.node * gap; }
  int key_count() const { return int(graph->size()) * gap; }
  std::optional<State> state_at(std::int64_t index) const {
    if (index % gap != 0) return std::nullopt;
    return State{int(index / gap), int(index / gap % 3)};
  }
};

/// Its moves back are not as many as the moves that they answer to.
struct BothWays : Forwards {
  explicit BothWays(const Forwards& game) : Forwards(game), before(game.graph->size()) {
    for (int node = 0; node < std::ssize(before); ++node) {
      for (const graphs::Edge& edge : (*graph)[node].edges) before[edge.to].push_back(node);
    }
  }
  void moves_back(State s, auto&& play) const {
    for (const int node : before[s.node]) {
      for (int twin = 0; twin <= (node + s.twin) % 3; ++twin) play(0, State{node, twin});
    }
  }

  std::vector<std::vector<int>> before;
};

inline std::vector<winline::Ending> naive_endings(const graphs::Graph& graph) {
  using winline::Outcome;
  const naive::Numbers wins = naive::moves_to_win(graph);
  const naive::Numbers losses = naive::moves_to_loss(graph);
  std::vector<winline::Ending> endings(graph.size(), {Outcome::draw});
  for (std::size_t node = 0; node < graph.size(); ++node) {
    if (wins[node] != naive::never) endings[node] = {Outcome::win, wins[node]};
    if (losses[node] != naive::never) endings[node] = {Outcome::loss, losses[node]};
  }
  return endings;
}

inline bool is(const std::optional<winline::Ending>& found, winline::Ending truth) {
  return found && found->outcome == truth.outcome && found->distance == truth.distance;
}

/// Node i is i moves from node 0, which ends the game; every tenth can also step back.
inline graphs::Graph ladder(int size, bool is_won) {
  const graphs::Mover winner = is_won ? graphs::Mover::player : graphs::Mover::opponent;
  graphs::Graph graph(size);
  (is_won ? graph[0].won : graph[0].lost) = true;
  for (int node = 1; node < size; ++node) {
    graph[node].mover = node % 10 == 0 ? winner : graphs::Mover(node % 2);
    if (node % 10 == 0 && node + 1 < size) graph[node].edges.push_back({node + 1, 0, 0, 0});
    graph[node].edges.push_back({node - 1, 0, 0, 0});
  }
  return graph;
}

}  // namespace whole
