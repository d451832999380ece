#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/memo/question.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// The states whose values hang on one that is still open. They wait here, with their edges, until
/// the first state of their strongly connected component is done.
template <class Ask>
struct WaitingRoom {
  explicit WaitingRoom(Meter& meter) : ids(meter), graph(meter) {}

  /// Solves the states of at least this rank, if there are any.
  template <class Table>
  [[gnu::noinline]] void resolve_from(Id rank, Table& table, [[maybe_unused]] Ask& question,
                                      Budget& budget) {
    Id first = Id(ids.size());
    while (first > 0 && table.rank(ids[first - 1]) >= rank) --first;
    if (first == ids.size()) return;
    if constexpr (ResolvesCycles<Ask>) {
      Array<Id> nodes(budget.meter());
      auto component = gather(first, table, nodes, budget);
      graph.truncate(first);
      question.resolve(component, budget);
      for (Id node = 0; node < component.members; ++node) {
        const Id choice = component.choices[node];
        table.solve(nodes[node], component.values[node], choice == no_id ? no_id : nodes[choice]);
      }
    } else {
      for (Id i = first; i < ids.size(); ++i) table.solve(ids[i], {}, no_id);
    }
    ids.truncate(first);
  }

  Array<Id> ids;
  Graph<typename Ask::Weight> graph;  ///< a node for each of them, with edges to the memo's numbers

 private:
  /// Leaves in `nodes` each node's number in the memo.
  template <class Table>
  auto gather(Id first, Table& table, Array<Id>& nodes, Budget& budget) const {
    Component<typename Ask::Weight, typename Ask::Value> component(budget.meter());
    component.members = Id(ids.size() - first);
    component.values.extend(component.members, {});
    component.choices.extend(component.members, no_id);
    for (Id node = 0; node < component.members; ++node) {
      nodes.push(ids[first + node]);
      table.set_rank(nodes[node], node);
    }
    if constexpr (Table::plans_ahead) {
      const auto edges = graph.edges(graph.size() - 1).data() - graph.edges(first).data();
      component.graph.reserve(2 * std::size_t{component.members}, std::size_t(edges) + 8);
    }
    Store<std::uint64_t> exits(budget.meter());
    const auto node_for = [&](Id id) {
      if (!table.is_solved(id)) return table.rank(id);
      if (const Id exit = exits.find(id); exit != no_id) return component.members + exit;
      nodes.push(id);
      component.values.push(table.value(id));
      return component.members + exits.add(id, hash_of(id));
    };
    for (Id i = first; i < graph.size(); ++i) {
      budget.tick();
      component.graph.add_node(graph.turn(i));
      for (const auto& edge : graph.edges(i))
        component.graph.add_edge(node_for(edge.to), edge.weight);
    }
    while (component.graph.size() < nodes.size()) component.graph.add_node(Turn::player);
    return component;
  }
};

}  // namespace winline::detail
