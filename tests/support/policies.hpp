#pragma once

// The naive twin for chance on loops: every policy against every other, each by dense elimination.

#include <algorithm>
#include <optional>
#include <vector>

#include "graphs.hpp"

namespace naive {

enum class Sum { wins, gains, costs };

template <class Number>
struct Expected {
  int trend = 0;  ///< 1 or -1 for an infinity
  Number value = Number(0);
  bool defined = true;

  bool operator<(const Expected& other) const {
    return trend != other.trend ? trend < other.trend : trend == 0 && value < other.value;
  }
};

/// Each node's edge, or -1 for all of them in proportion to `weights`.
using Picks = std::vector<int>;

template <class Number>
class Chain {
 public:
  Chain(const graphs::Graph& graph, const Picks& picks, Sum sum, auto weight)
      : size_(int(graph.size())),
        sum_(sum),
        odds_(size_, Row(size_, Number(0))),
        step_(size_, Number(0)),
        reaches_(size_, std::vector<bool>(size_)),
        ends_(size_),
        wins_(size_),
        stirs_(size_) {
    for (int from = 0; from < size_; ++from) {
      const graphs::Node& node = graph[from];
      ends_[from] = node.over() || node.edges.empty();
      wins_[from] = node.won;
      reaches_[from][from] = true;
      for (int i = 0; !ends_[from] && i < std::ssize(node.edges); ++i) {
        if (picks[from] >= 0 && picks[from] != i) continue;
        const graphs::Edge& edge = node.edges[i];
        const Number odds = picks[from] < 0 ? weight(from, i) : Number(1);
        const int reward = sum == Sum::wins    ? int{graph[edge.to].won}
                           : sum == Sum::gains ? edge.gain
                                               : edge.cost;
        odds_[from][edge.to] = odds_[from][edge.to] + odds;
        step_[from] = step_[from] + odds * Number(reward);
        stirs_[from] = stirs_[from] || reward != 0;
        reaches_[from][edge.to] = true;
      }
    }
    for (int via = 0; via < size_; ++via) {
      for (std::vector<bool>& row : reaches_) {
        for (int to = 0; row[via] && to < size_; ++to) row[to] = row[to] || reaches_[via][to];
      }
    }
  }

  Expected<Number> from_start() const {
    if (wins_[0]) return {0, Number(sum_ == Sum::wins ? 1 : 0)};
    std::vector<bool> closed(size_, true);
    bool rises = false;
    bool falls = false;
    bool swings = false;
    for (int node = 0; node < size_; ++node) {
      bool stirs = false;
      for (int to = 0; to < size_; ++to) {
        closed[node] = closed[node] && (!reaches_[node][to] || reaches_[to][node]);
        stirs = stirs || (reaches_[node][to] && stirs_[to]);
      }
      if (!closed[node] || !reaches_[0][node]) continue;
      rises = rises || (sum_ == Sum::costs && !wins_[node]);
      if (sum_ != Sum::gains || !stirs) continue;
      const auto round = static_cast<long double>(
          total(node, [&](int to) { return to == node || !reaches_[node][to]; }, true));
      (round > 1e-15L ? rises : round < -1e-15L ? falls : swings) = true;
    }
    if (rises || falls || swings) return {rises ? 1 : -1, Number(0), !swings && rises != falls};
    return {0,
            closed[0] ? Number(0) : total(0, [&](int node) { return bool{closed[node]}; }, false)};
  }

 private:
  using Row = std::vector<Number>;

  /// The expected sum from `start` until a node that `stops`, or for one round if that is `start`.
  Number total(int start, auto stops, bool one_round) const {
    std::vector<Row> odds = odds_;
    Row step = step_;
    const auto leaving = [&](int node) {
      Number sum(0);
      for (int to = 0; to < size_; ++to) sum = to == node ? sum : sum + odds[node][to];
      return sum;
    };
    for (int gone = 0; gone < size_; ++gone) {
      if (gone == start || stops(gone)) continue;
      for (int from = 0; from < size_; ++from) {
        if (from == gone) continue;
        const Number share = odds[from][gone] / leaving(gone);
        step[from] = step[from] + share * step[gone];
        for (int to = 0; to < size_; ++to)
          odds[from][to] = to == gone ? Number(0) : odds[from][to] + share * odds[gone][to];
      }
    }
    return one_round ? step[start] : step[start] / leaving(start);
  }

  int size_;
  Sum sum_;
  std::vector<Row> odds_;
  Row step_;
  std::vector<std::vector<bool>> reaches_;
  std::vector<bool> ends_, wins_, stirs_;
};

/// The value of node 0. It is not `defined` if that of any pair of policies is not.
template <class Number>
Expected<Number> best_policy(const graphs::Graph& graph, Sum sum, auto weight, Picks picks = {},
                             std::size_t step = 0) {
  picks.resize(graph.size(), -1);
  if (step == 2 * graph.size()) return Chain<Number>(graph, picks, sum, weight).from_start();
  const std::size_t node = step % graph.size();
  const graphs::Mover mover = step < graph.size() ? graphs::Mover::player : graphs::Mover::opponent;
  if (graph[node].mover != mover || graph[node].edges.empty() || graph[node].over() ||
      picks[node] >= 0) {
    return best_policy<Number>(graph, sum, weight, picks, step + 1);
  }
  std::vector<Expected<Number>> options;
  for (picks[node] = 0; picks[node] < std::ssize(graph[node].edges); ++picks[node]) {
    options.push_back(best_policy<Number>(graph, sum, weight, picks, step + 1));
  }
  const bool maximizes = (mover == graphs::Mover::player) == (sum != Sum::costs);
  Expected<Number> best = maximizes ? *std::max_element(options.begin(), options.end())
                                    : *std::min_element(options.begin(), options.end());
  best.defined = std::ranges::all_of(options, &Expected<Number>::defined);
  return best;
}

}  // namespace naive
