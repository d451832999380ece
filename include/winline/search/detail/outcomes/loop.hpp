#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/memory/narrow_array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/values/ending_code.hpp>

namespace winline::detail {

/// An `EndingCode` as the memo keeps it.
struct OutcomeValue {
  OutcomeValue() = default;
  explicit OutcomeValue(std::uint64_t wide) : code(Id(wide)) {
    if (wide > no_id) throw OutOfIds{};
  }

  Id code = EndingCode::open;
};

/// A state whose value hangs on a cycle. Its successors lie in a shared array.
struct Waiter {
  std::size_t first_edge;
  Id edge_count;
  Id id;
};

/// Solves a strongly connected component by retrograde analysis, in the walk's own array of edges.
///
/// Its nodes are the members, in the order in which the walk left them, and then the solved states
/// that they lead to, in the order of their first mention.
template <class Table>
class OutcomeLoop {
 public:
  OutcomeLoop(std::span<const Waiter> members, const Turn* turns, NarrowArray& edges,
              Budget& budget)
      : members_(members),
        turns_(turns),
        edges_(edges),
        budget_(budget),
        exits_(budget.meter()),
        values_(budget.meter(), members.size(), {}),
        choices_(budget.meter(), members.size(), no_id),
        starts_(budget.meter(), members.size() + 1, 0),
        links_(budget.meter()),
        before_(budget.meter()) {}

  void solve(Table& table) {
    for (Id node = 0; node < size(); ++node) table.set_rank(members_[node].id, node);
    for (Id from = 0; from < size(); ++from) {
      budget_.tick();
      each_edge(from + lead, [&](std::size_t /*edge*/, Id id) { table.prefetch_cell(id); });
      // The nodes have distinct numbers in the memo, so an edge has room for any node's.
      each_edge(from, [&](std::size_t edge, Id id) {
        edges_.set(edge, table.is_solved(id) ? exit_for(id, table.value(id)) : table.rank(id));
      });
    }
    find_values();
    for (Id node = 0; node < size(); ++node)
      table.solve(members_[node].id, values_[node], id_of(choices_[node]));
  }

  /// The predecessors of a node.
  const Array<Id>& of(Id node) {
    before_.clear();
    for (std::size_t link = starts_[node]; link < starts_[node + 1]; ++link)
      before_.push(Id(links_[link]));
    return before_;
  }

 private:
  /// How many members ahead memory is asked for.
  static constexpr std::size_t lead = 2;

  Id size() const { return Id(members_.size()); }
  Id id_of(Id node) const {
    return node == no_id   ? no_id
           : node < size() ? members_[node].id
                           : Id(exits_.key(node - size()));
  }

  [[gnu::noinline]] Id exit_for(Id id, OutcomeValue value) {
    if (const Id exit = exits_.find(id); exit != no_id) return size() + exit;
    values_.push(value);
    starts_.push(std::size_t{0});
    return size() + exits_.add(id, hash_of(id));
  }

  /// Calls `use(edge, to)`. A node past the last member has no edges.
  template <class Use>
  void each_edge(std::size_t from, Use use) const {
    if (from >= size()) return;
    const std::size_t end = members_[from].first_edge + members_[from].edge_count;
    for (std::size_t edge = members_[from].first_edge; edge < end; ++edge)
      use(edge, Id(edges_[edge]));
  }

  /// A counting sort of the edges by their ends.
  [[gnu::noinline]] void link_back() {
    const auto prefetch_start = [&](std::size_t /*edge*/, Id to) { prefetch(&starts_[to]); };
    for (Id from = 0; from < size(); ++from) {
      budget_.tick();
      each_edge(from + lead, prefetch_start);
      each_edge(from, [&](std::size_t /*edge*/, Id to) { ++starts_[to]; });
    }
    for (std::size_t node = 1; node < starts_.size(); ++node) starts_[node] += starts_[node - 1];
    links_ = NarrowArray(budget_.meter(), starts_.back(), size() - 1);
    for (Id from = 0; from < size(); ++from) {
      budget_.tick();
      each_edge(from + 2 * lead, prefetch_start);
      each_edge(from + lead,
                [&](std::size_t /*edge*/, Id to) { prefetch(links_.address(starts_[to] - 1)); });
      each_edge(from, [&](std::size_t /*edge*/, Id to) { links_.set(--starts_[to], from); });
    }
  }

  [[gnu::noinline]] void find_values() {
    link_back();
    attract_to(Outcome::win, Turn::opponent);
    attract_to(Outcome::loss, Turn::player);
    for (Id node = 0; node < size(); ++node) {
      budget_.tick();
      // A draw that has moves has one to a draw.
      for (std::size_t edge = members_[node].first_edge; choices_[node] == no_id; ++edge) {
        if (values_[std::size_t(edges_[edge])].code == EndingCode::open)
          choices_[node] = Id(edges_[edge]);
      }
    }
  }

  [[gnu::noinline]] void attract_to(Outcome goal, Turn resister) {
    Array<Route> routes(budget_.meter(), values_.size(), Route{});
    Array<Id> escapes(budget_.meter(), values_.size(), 1);
    for (Id node = 0; node < values_.size(); ++node) {
      if (node < size() && turns_[node] == resister) escapes[node] = members_[node].edge_count;
      if (EndingCode::means(values_[node].code, goal))
        routes[node].distance = EndingCode::ending(values_[node].code).distance;
    }
    detail::spread_back(*this, escapes, routes, budget_);
    for (Id node = 0; node < size(); ++node) {
      if (!routes[node].exists()) continue;
      values_[node] = OutcomeValue(EndingCode::of(goal, std::uint64_t(routes[node].distance)));
      choices_[node] = routes[node].next;
    }
  }

  std::span<const Waiter> members_;
  const Turn* turns_;
  NarrowArray& edges_;
  Budget& budget_;
  Store<std::uint64_t> exits_;  ///< their numbers in the memo
  Array<OutcomeValue> values_;
  Array<Id> choices_;
  Array<std::size_t> starts_;  ///< of each node's links
  NarrowArray links_;
  Array<Id> before_;
};

}  // namespace winline::detail
