#pragma once

#include <cstddef>
#include <span>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/numbers.hpp>
#include <winline/game.hpp>

namespace winline::detail {

/// Moves written out, for the questions that cycles make harder than one pass.
template <class Weight>
class Graph {
 public:
  struct Edge {
    Id to;
    [[no_unique_address]] Weight weight;
  };

  explicit Graph(Meter& meter) : nodes_(meter), edges_(meter) {}

  Id size() const { return Id(nodes_.size()); }
  std::size_t edge_count() const { return edges_.size(); }
  Turn turn(Id node) const { return Turn(nodes_[node] % 4); }
  [[gnu::always_inline]] std::span<Edge> edges(Id node) const {
    const std::uint64_t* const at = &nodes_[node];
    Edge* const end = at + 1 != nodes_.end() ? edges_.begin() + at[1] / 4 : edges_.end();
    return {edges_.begin() + *at / 4, end};
  }

  void reserve(std::size_t nodes, std::size_t edges) {
    nodes_.reserve(nodes);
    edges_.reserve(edges);
  }

  Id add_node(Turn turn) {
    if (size() == no_id) throw OutOfIds{};
    nodes_.push(std::uint64_t{edges_.size()} << 2 | std::uint64_t(turn));
    return size() - 1;
  }
  /// Adds an edge from the node that was added last.
  void add_edge(Id to, const Weight& weight) { edges_.push(to, weight); }

  /// Into an empty graph. The edges keep their ends.
  void move_nodes_from(Id first, Graph& target) {
    if (first == 0) return nodes_.swap(target.nodes_), edges_.swap(target.edges_);
    for (Id node = first; node < size(); ++node) {
      target.add_node(turn(node));
      for (const Edge& edge : edges(node)) target.edges_.push(edge);
    }
    truncate(first);
  }

  void truncate(Id count) {
    if (count >= size()) return;
    edges_.truncate(std::size_t(nodes_[count] / 4));
    nodes_.truncate(count);
  }

 private:
  Array<std::uint64_t> nodes_;  ///< four times the position of the first edge, plus the turn
  Array<Edge> edges_;
};

/// States that can all reach each other and whose values depend on each other. The first `members`
/// nodes are those states, successors before predecessors as far as cycles allow. The other nodes
/// are exits: solved states, which have no edges here.
template <class Weight, class Value>
struct Component {
  explicit Component(Meter& meter) : graph(meter), values(meter), choices(meter) {}

  Graph<Weight> graph;
  Id members = 0;
  Array<Value> values;  ///< given for exits, wanted for members
  Array<Id> choices;    ///< wanted for members: the node that best play goes to, or `no_id`
};

}  // namespace winline::detail
