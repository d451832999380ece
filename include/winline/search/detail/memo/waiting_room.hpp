#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/memo/frames.hpp>
#include <winline/search/detail/memo/question.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// The states whose values hang on one that is still open. They wait here, with their edges, until
/// the first state of their strongly connected component is done.
template <class Ask>
struct WaitingRoom {
  explicit WaitingRoom(Meter& meter) : ids(meter), graph(meter) {}

  /// Takes in the state of the memo's deepest frame, which is about to be left.
  template <class Memo>
  [[gnu::noinline]] void admit(Memo& memo, const typename Memo::Frame& frame,
                               [[maybe_unused]] const Budget& budget) {
    ids.push(memo.stack.self(frame).id);
    if constexpr (Memo::Table::forgets) memo.table.passing().pin();
    if constexpr (ResolvesCycles<Ask>) {
      graph.add_node(turn_of(memo.game, memo.stack.self(frame).state));
      if constexpr (Memo::Table::has_near_states) {
        const auto add_taken = [&](bool taken, const auto& next, const auto& weight) {
          if (taken) graph.add_edge(memo.table.find_state(next), weight);
        };
        if (frame.taken > 0) detail::list_again(memo, frame, budget, add_taken);
      }
      const auto& successors = memo.stack.successors;
      for (const auto* next = &successors[frame.first]; next != successors.end(); ++next) {
        if (next->id != no_id) graph.add_edge(next->id, next->weight);
      }
    }
  }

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
