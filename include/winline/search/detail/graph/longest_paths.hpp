#pragma once

#include <concepts>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Bellman-Ford, backwards: raises the score of each member to the best `gain + score` of its
/// edges, and notes in `next` where that edge leads.
///
/// A cycle among those links always gains, and one must appear if scores rise for ever.
template <std::same_as<std::int64_t> Gain>
class LongestPaths {
 public:
  /// `next` has an element for each member. The other nodes keep their scores.
  LongestPaths(const Graph<Gain>& graph, Array<Gain>& scores, Array<Id>& next, Budget& budget)
      : scores_(scores),
        next_(next),
        budget_(budget),
        predecessors_(graph, budget, any_edge,
                      [](Id from, const Edge& edge) { return Edge{from, edge.weight}; }),
        is_due_(budget.meter(), graph.size(), true),
        due_(budget.meter()) {
    for (Id node = 0; node < graph.size(); ++node) due_.push(node);
  }

  /// The most that each member can gain on the way to an exit.
  void solve() {
    for (Id node = 0; node < next_.size(); ++node) scores_[node] = -infinity;
    for (Id node = no_id; (node = find_cycle()) != no_id;) raise(node, infinity, no_id);
  }

  /// Raises scores until they settle, or it can return a node on a cycle that gains.
  Id find_cycle() {
    Array<Id> round(budget_.meter());
    for (std::uint64_t work = 0; !due_.empty(); round.clear()) {
      round.swap(due_);
      for (const Id to : round) {
        budget_.tick();
        is_due_[to] = false;
        for (const auto& [from, gain] : predecessors_.of(to))
          raise(from, plus(gain, scores_[to]), to);
      }
      work += round.size();
      if (work < next_.size()) continue;  // looking costs as much as a full round
      work = 0;
      if (const Id node = node_on_cycle(); node != no_id) return node;
    }
    return no_id;
  }

 private:
  using Edge = typename Graph<Gain>::Edge;

  void raise(Id node, Gain score, Id next) {
    if (score <= scores_[node]) return;
    scores_[node] = score;
    next_[node] = score == infinity ? no_id : next;
    if (!std::exchange(is_due_[node], true)) due_.push(node);
  }

  Id node_on_cycle() const {
    Array<Id> walk(budget_.meter(), next_.size(), no_id);
    for (Id start = 0; start < next_.size(); ++start) {
      Id node = start;
      for (; node < next_.size() && walk[node] == no_id; node = next_[node]) walk[node] = start;
      if (node < next_.size() && walk[node] == start) return node;
    }
    return no_id;
  }

  Array<Gain>& scores_;
  Array<Id>& next_;
  Budget& budget_;
  Predecessors<Edge> predecessors_;
  Array<bool> is_due_;
  Array<Id> due_;
};

}  // namespace winline::detail
