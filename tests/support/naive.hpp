#pragma once

// The naive twins: each answers a search's question by its definition, and shares no code with it.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "graphs.hpp"

namespace naive {

using graphs::Edge;
using graphs::Graph;
using graphs::Mover;
using graphs::Node;
using Numbers = std::vector<std::int64_t>;
constexpr std::int64_t never = INT64_MAX;

/// Repeats `values[node] = update(node, values)` for all nodes at once.
template <class T>
std::vector<T> iterate(const Graph& graph, T first, std::size_t rounds, auto update) {
  std::vector<T> values(graph.size(), first);
  for (std::size_t round = 0; round < rounds; ++round) {
    std::vector<T> next;
    next.reserve(graph.size());
    for (const Node& node : graph) next.push_back(update(node, values));
    if (next == values) break;
    values = next;
  }
  return values;
}

/// The least total `length` in which `side` forces play into a `goal`, against everyone else.
inline Numbers forced(const Graph& graph, Mover side, bool Node::* goal, auto length) {
  return iterate(graph, never, graph.size() + 1, [&](const Node& node, const Numbers& values) {
    if (node.over() || node.edges.empty()) return node.*goal ? std::int64_t{0} : never;
    Numbers totals;
    for (const Edge& edge : node.edges)
      totals.push_back(values[edge.to] == never ? never : values[edge.to] + length(edge));
    return node.mover == side ? std::ranges::min(totals) : std::ranges::max(totals);
  });
}

inline Numbers moves_to_win(const Graph& graph) {
  return forced(graph, Mover::player, &Node::won, [](Edge) { return 1; });
}
inline Numbers moves_to_loss(const Graph& graph) {
  return forced(graph, Mover::opponent, &Node::lost, [](Edge) { return 1; });
}
inline Numbers cost_to_win(const Graph& graph) {
  return forced(graph, Mover::player, &Node::won, [](Edge edge) { return edge.cost; });
}

/// Plain recursive depth-first search.
inline bool first_win(const Graph& graph, int node, std::vector<bool>& seen,
                      std::vector<int>& moves) {
  if (graph[node].over() || seen[node]) return graph[node].won;
  seen[node] = true;
  for (int move = 0; move < std::ssize(graph[node].edges); ++move) {
    moves.push_back(move);
    if (first_win(graph, graph[node].edges[move].to, seen, moves)) return true;
    moves.pop_back();
  }
  return false;
}

struct Visit {
  int node, depth, parent, move;
};

/// Plain breadth-first search from node 0.
inline std::vector<Visit> breadth_first(const Graph& graph, bool past_the_end) {
  std::vector<Visit> queue{{0, 0, -1, -1}};
  std::vector<bool> seen(graph.size());
  seen[0] = true;
  for (int i = 0; i < std::ssize(queue); ++i) {
    const Node& node = graph[queue[i].node];
    for (int move = 0; move < std::ssize(node.edges) && (past_the_end || !node.over()); ++move) {
      if (!seen[node.edges[move].to])
        queue.push_back({node.edges[move].to, queue[i].depth + 1, i, move});
      seen[node.edges[move].to] = true;
    }
  }
  return queue;
}

inline std::optional<std::vector<int>> shortest_win(const Graph& graph) {
  const std::vector<Visit> queue = breadth_first(graph, false);
  const auto win = std::ranges::find_if(queue, [&](Visit visit) { return graph[visit.node].won; });
  if (win == queue.end()) return std::nullopt;
  std::vector<int> moves;
  for (Visit visit = *win; visit.parent >= 0; visit = queue[visit.parent])
    moves.push_back(visit.move);
  std::ranges::reverse(moves);
  return moves;
}

/// The wins from node 0 that take at most `length` moves.
inline std::int64_t wins_within(const Graph& graph, std::size_t length) {
  return iterate<std::int64_t>(graph, 0, length + 1, [](const Node& node, const Numbers& values) {
    std::int64_t ways = 0;
    for (const Edge& edge : node.edges) ways += values[edge.to];
    return node.over() ? std::int64_t{node.won} : ways;
  })[0];
}

/// Floyd-Warshall for the longest paths, which are capped so that gaining cycles cannot overflow.
inline bool has_gaining_loop(const Graph& graph) {
  constexpr std::int64_t far = 1'000'000'000;
  const std::size_t size = graph.size();
  std::vector<Numbers> best(size, Numbers(size, -never));
  for (const Visit& visit : breadth_first(graph, false)) {
    if (graph[visit.node].over()) continue;
    for (const Edge& edge : graph[visit.node].edges) {
      best[visit.node][edge.to] = std::max<std::int64_t>(best[visit.node][edge.to], edge.gain);
    }
  }
  for (std::size_t via = 0; via < size; ++via) {
    for (Numbers& from : best) {
      for (std::size_t to = 0; to < size; ++to) {
        if (from[via] == -never || best[via][to] == -never) continue;
        from[to] = std::max(from[to], std::min(from[via] + best[via][to], far));
      }
    }
  }
  for (std::size_t node = 0; node < size; ++node) {
    if (best[node][node] > 0) return true;
  }
  return false;
}

/// The score when each node always takes the same edge: the highest total that keeps coming back.
inline std::int64_t score_of_play(const Graph& graph, int node, const std::vector<int>& choice) {
  std::vector<int> path;
  Numbers totals{0};
  while (std::ranges::find(path, node) == path.end()) {
    if (graph[node].over() || graph[node].edges.empty()) return totals.back();
    path.push_back(node);
    totals.push_back(totals.back() + graph[node].edges[choice[node]].gain);
    node = graph[node].edges[choice[node]].to;
  }
  const auto entry = totals.begin() + (std::ranges::find(path, node) - path.begin());
  if (totals.back() != *entry) return totals.back() > *entry ? never : -never;
  return *std::max_element(entry, totals.end());
}

/// Tries every fixed choice of the player against every fixed choice of the others.
inline std::int64_t best_score(const Graph& graph, int start, std::vector<int> choice,
                               std::size_t step = 0) {
  if (step == 2 * graph.size()) return score_of_play(graph, start, choice);
  const std::size_t node = step % graph.size();
  const bool maximizes = step < graph.size();
  if ((graph[node].mover == Mover::player) != maximizes || graph[node].edges.empty()) {
    return best_score(graph, start, choice, step + 1);
  }
  Numbers scores;
  for (choice[node] = 0; choice[node] < std::ssize(graph[node].edges); ++choice[node]) {
    scores.push_back(best_score(graph, start, choice, step + 1));
  }
  return maximizes ? std::ranges::max(scores) : std::ranges::min(scores);
}

inline Numbers scores_without_cycles(const Graph& graph) {
  return iterate<std::int64_t>(graph, 0, graph.size(), [](const Node& node, const Numbers& values) {
    if (node.over() || node.edges.empty()) return std::int64_t{0};
    Numbers totals;
    for (const Edge& edge : node.edges) totals.push_back(edge.gain + values[edge.to]);
    return node.mover == Mover::player ? std::ranges::max(totals) : std::ranges::min(totals);
  });
}

/// Expectimax with a long horizon, of the gains or else of the chance to win.
inline std::vector<double> expectation(const Graph& graph, bool of_gains) {
  return iterate(graph, 0.0, 200'000, [&](const Node& node, const std::vector<double>& values) {
    if (node.over() || node.edges.empty()) return node.won && !of_gains ? 1.0 : 0.0;
    double mean = 0;
    double least = 1e9;
    double most = -1e9;
    for (const Edge& edge : node.edges) {
      const double worth = values[edge.to] + (of_gains ? edge.gain : 0);
      mean += edge.odds * worth;
      least = std::min(least, worth);
      most = std::max(most, worth);
    }
    return node.mover == Mover::chance ? mean : node.mover == Mover::player ? most : least;
  });
}

}  // namespace naive
