#pragma once

// What the walk does with states whose values depend on a state that is still open.

#include <algorithm>
#include <utility>

#include <winline/detail/tables/store.hpp>
#include <winline/rules_error.hpp>
#include <winline/search/detail/memo/table.hpp>

namespace winline::detail {

/// They wait here, with their edges, until the walk leaves the first state of their strongly
/// connected component.
template <class G, class Ask>
class ComponentStack {
 public:
  explicit ComponentStack(Meter& meter) : ids_(meter), graph_(meter) {}

  bool empty() const { return ids_.empty(); }

  /// Takes in the state of a frame that is about to be left. The walk keeps no edges, so that a
  /// game without cycles pays nothing for them, and this lists the moves again.
  template <class Table, class Frame>
  void push([[maybe_unused]] const G& game, [[maybe_unused]] const Ask& question,
            [[maybe_unused]] const Table& table, [[maybe_unused]] const State<G>& state,
            Frame& frame, [[maybe_unused]] const Budget& budget) {
    ids_.push(frame.id);
    if constexpr (ResolvesCycles<Ask>) {
      graph_.add_node(turn_of(game, state));
      const auto add_edge = [&](const State<G>& next, const typename Ask::Weight& weight) {
        // Any other successor was pruned.
        const Found found = table.find(next, table.address_of(next));
        if (found.word >= WordRange::open + frame.oldest) graph_.add_edge(found.id, weight);
      };
      detail::each_successor(game, question, state, frame.tally, budget, add_edge);
    }
  }

  /// Solves the states of at least this rank, if there are any.
  template <class Table>
  [[gnu::noinline]] void resolve_from(Id rank, Table& table, [[maybe_unused]] Ask& question,
                                      [[maybe_unused]] Budget& budget) {
    auto first = Id(ids_.size());
    while (first > 0 && table.at(ids_[first - 1]).word >= WordRange::open + rank) --first;
    if (first == ids_.size()) return;
    if constexpr (ResolvesCycles<Ask>) {
      Component<typename Ask::Weight, typename Ask::Value> component(budget.meter());
      Store<std::uint64_t> exits(budget.meter());
      gather(first, table, component, exits, budget);
      question.resolve(component, budget);
      const auto id_of = [&](Id node) {
        if (node < component.members) return ids_[first + node];
        return node != no_id ? Id(exits.key(node - component.members)) : no_id;
      };
      for (Id node = 0; node < component.members; ++node) {
        table.set_choice(id_of(node), id_of(component.choices[node]));
        table.solve(id_of(node), std::move(component.values[node]));
      }
    } else {
      for (Id i = first; i < ids_.size(); ++i) table.solve(ids_[i], {});
    }
    ids_.truncate(first);
  }

  /// Gives up the states that wait, so that they are searched again when they are met. That
  /// includes all of a component that ran out of memory half solved.
  template <class Table>
  void abandon(Table& table) {
    for (const Id id : ids_) {
      table.mark(id, WordRange::met);
      table.set_choice(id, no_id);
    }
    ids_.clear();
    graph_.truncate(0);
  }

  void renumber(NewIds new_id) {
    for (Id& id : ids_) id = new_id(id);
    for (Id node = 0; node < graph_.size(); ++node) {
      for (auto& edge : graph_.edges(node)) edge.to = new_id(edge.to);
    }
  }

 private:
  /// Moves the waiting states from `first` on into the component, whose edges lead to its own
  /// nodes.
  template <class Table>
  void gather(Id first, Table& table, auto& component, Store<std::uint64_t>& exits,
              Budget& budget) {
    const Id members = component.members = Id(ids_.size() - first);
    component.values.extend(members, {});
    component.choices.extend(members, no_id);
    if constexpr (SortsComponents<Ask>) {
      move_in_order(first, table, component.graph, budget);
    } else {
      graph_.move_nodes_from(first, component.graph);
    }
    for (Id node = 0; node < members; ++node)
      table.mark(ids_[first + node], WordRange::open + node);
    const auto node_for = [&](Found found) {
      if (!is_solved(found)) return found.word - WordRange::open;
      if (const Id exit = exits.find(found.id); exit != no_id) return members + exit;
      component.values.push(table.value(found));
      return members + exits.add(found.id, hash_of(found.id));
    };
    for (Id node = 0; node < members; ++node) {
      budget.tick();
      for (auto& edge : component.graph.edges(node)) edge.to = node_for(table.at(edge.to));
    }
    while (component.graph.size() < component.values.size()) component.graph.add_node(Turn::player);
  }

  template <class Table>
  void move_in_order(Id first, const Table& table, Graph<typename Ask::Weight>& target,
                     Budget& budget) {
    Array<std::pair<Id, Id>> members(budget.meter());  // each with its node
    for (Id node = first; node < ids_.size(); ++node) members.push(ids_[node], node);
    std::sort(members.begin(), members.end(), [&](const auto& a, const auto& b) {
      budget.tick();
      return table.key(a.first) < table.key(b.first);
    });
    for (const auto& [id, node] : members) {
      target.add_node(graph_.turn(node));
      for (const auto& edge : graph_.edges(node)) target.add_edge(edge.to, edge.weight);
    }
    for (Id i = 0; i < members.size(); ++i) ids_[first + i] = members[i].first;
    graph_.truncate(first);
  }

  Array<Id> ids_;
  /// A node for each of them, with edges to the table's numbers.
  Graph<typename Ask::Weight> graph_;
};

/// Stands in for the stack where a cycle ends the walk, by a call of `Refuse`.
template <void (*Refuse)()>
struct NoCycles {
  explicit NoCycles(Meter& /*meter*/) {}

  static bool empty() { return true; }
  static void push(const auto&... /*frame*/) { Refuse(); }
  static void resolve_from(const auto&... /*rank*/) {}
  static void abandon(const auto& /*table*/) {}
  static void renumber(NewIds /*new_id*/) {}
};

[[noreturn, gnu::cold, gnu::noinline]] inline void refuse_cycle() {
  throw RulesError(
      "the game declares acyclic, but has a cycle, or a move from a state to itself that this "
      "search cannot value without the code for cycles: remove that line");
}

template <class G, class Ask>
using CyclesOf = std::conditional_t<IsAcyclic<G>, NoCycles<refuse_cycle>, ComponentStack<G, Ask>>;

}  // namespace winline::detail
