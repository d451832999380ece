#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/heap.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Without the edges that leave the chain.
template <class Weight>
[[gnu::noinline]] Predecessors<Id> predecessors_within(const Graph<Weight>& chain, Budget& budget) {
  const auto inside = [&](Id /*from*/, const auto& edge) { return edge.to < chain.size(); };
  return Predecessors<Id>(chain, budget, inside,
                          [](Id from, const auto& /*edge*/) { return from; });
}

/// An order of elimination that adds few edges: always a state with about the fewest neighbours.
///
/// Eliminating a state makes a clique of its neighbours. As in the approximate minimum degree
/// method of Amestoy, Davis and Duff, cliques are kept as lists, so this takes far less than
/// eliminating.
class MinDegree {
 public:
  template <class Weight>
  MinDegree(const Graph<Weight>& chain, Budget& budget)
      : budget_(budget),
        nodes_(budget.meter()),
        links_(budget.meter()),
        heap_(budget.meter()),
        order_(budget.meter()) {
    const Id size = chain.size();
    const Predecessors<Id> predecessors = detail::predecessors_within(chain, budget);
    nodes_.extend(size, {});
    for (Id node = 0; node < size; ++node) {
      nodes_[node].first = links_.size();
      const auto link = [&](Id to) {
        if (to < size && std::exchange(nodes_[to].seen_by, node) != node) links_.push(to);
      };
      for (const auto& edge : chain.edges(node)) link(edge.to);
      for (const Id from : predecessors.of(node)) link(from);
      nodes_[node].count = nodes_[node].degree = Id(links_.size() - nodes_[node].first);
    }
    for (Id node = 0; node < size; ++node) {
      // A hub, such as the start of a game with restarts, would be scanned again at every step.
      const std::uint64_t degree = nodes_[node].degree;
      nodes_[node].seen_by = no_id;
      nodes_[node].role =
          degree > 64 && degree * degree > 100 * std::uint64_t{size} ? Role::hub : Role::state;
      if (nodes_[node].role == Role::state) queue(node);
    }
  }

  /// Goes on until the order is complete, which it tells, or would take `most_work` to eliminate.
  bool extend(std::uint64_t most_work) {
    while (!heap_.empty() && work_ <= most_work) {
      const std::uint64_t least = heap_.pop();
      const auto node = Id(least);
      if (nodes_[node].role == Role::state && least >> 32 == nodes_[node].degree) eliminate(node);
    }
    if (!heap_.empty()) return false;
    for (Id node = 0; node < nodes_.size(); ++node) {
      if (nodes_[node].role == Role::hub) order_.push(node);
    }
    return true;
  }

  Array<Id>& order() { return order_; }

 private:
  enum class Role : std::uint8_t { state, hub, clique, absorbed };

  /// A state lists its neighbours and its cliques, and a clique its states.
  struct Node {
    std::size_t first = 0;
    Id count = 0;
    Id degree = 0;  ///< for a clique, how many of its states lie outside the newest one
    Id seen_by = no_id;
    Role role = Role::state;
  };

  std::span<Id> links_of(Id node) const {
    return {links_.begin() + nodes_[node].first, nodes_[node].count};
  }

  void queue(Id node) { heap_.push(std::uint64_t{nodes_[node].degree} << 32 | node); }

  void eliminate(Id pivot) {
    order_.push(pivot);
    form_clique(pivot);
    const std::span<Id> clique = links_of(pivot);
    budget_.tick(std::int64_t(clique.size() + 1));
    work_ += std::uint64_t{clique.size()} * clique.size();
    for (const Id member : clique) {
      for (const Id link : links_of(member)) {
        Node& other = nodes_[link];
        if (other.role != Role::clique || link == pivot) continue;
        if (std::exchange(other.seen_by, pivot) != pivot) other.degree = other.count;
        --other.degree;
      }
    }
    for (const Id member : clique) update(member, pivot);
  }

  void form_clique(Id pivot) {
    nodes_[pivot].role = Role::clique;
    const std::size_t first = links_.size();
    const auto take = [&](Id node) {
      if (nodes_[node].role == Role::state && std::exchange(nodes_[node].seen_by, pivot) != pivot) {
        links_.push(node);
      }
    };
    for (Id i = 0; i < nodes_[pivot].count; ++i) {
      const Id link = links_of(pivot)[i];
      take(link);
      if (nodes_[link].role != Role::clique) continue;
      for (Id j = 0; j < nodes_[link].count; ++j) take(links_of(link)[j]);
      nodes_[link].role = Role::absorbed;
    }
    nodes_[pivot].first = first;
    nodes_[pivot].count = Id(links_.size() - first);
  }

  /// Drops the links that the new clique stands for. There is always one, so the clique fits.
  void update(Id member, Id pivot) {
    const std::span<Id> links = links_of(member);
    std::uint64_t degree = nodes_[pivot].count - 1;
    Id kept = 0;
    for (const Id link : links) {
      Node& other = nodes_[link];
      if (link == pivot) continue;
      if (other.role == Role::clique && other.degree == 0) other.role = Role::absorbed;
      const bool neighbour = other.role == Role::state && other.seen_by != pivot;
      if (!neighbour && other.role != Role::clique) continue;
      degree += neighbour ? 1 : other.degree;
      links[kept++] = link;
    }
    links[kept++] = pivot;
    nodes_[member].count = kept;
    nodes_[member].degree = Id(std::min<std::uint64_t>(degree, nodes_.size() - order_.size()));
    queue(member);
  }

  Budget& budget_;
  Array<Node> nodes_;
  Array<Id> links_;
  Heap<std::uint64_t> heap_;  ///< degrees with their nodes, some of them out of date
  Array<Id> order_;
  std::uint64_t work_ = 0;
};

}  // namespace winline::detail
