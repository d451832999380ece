#pragma once

#include <algorithm>
#include <cstdint>
#include <new>

#include <winline/search/detail/memo/memo.hpp>
#include <winline/search/detail/odds/worth.hpp>

namespace winline::detail {

/// Narrows the bounds on a chance after a limit. A depth-first search may have spent all on one
/// unlikely line, so this looks breadth-first at the states near the start, for a fraction of that
/// work. Each sweep over them keeps all their bounds true.
template <class G, class Ask>
void narrow_from_start(Memo<G, Ask>& memo, const State<G>& start, Worth<double>& worth,
                       Budget& budget) {
  constexpr std::int64_t share = 128, sweeps = 12;
  if (budget.is_stopped()) return;
  const std::int64_t most = budget.stats().expanded / share;
  struct Node {
    State<G> state;
    Worth<double> worth{0, 0, 1, may_win};
  };
  try {
    StackStore<Identity<G>> ids(memo.meter);
    Array<Node> nodes(memo.meter);
    Graph<typename Ask::Weight> graph(memo.meter);
    const auto node_for = [&](const State<G>& state) {
      const Identity<G> key = identity_of(memo.game, state);
      if (const Id id = ids.find(key, hash_of(key)); id != no_id) return id;
      if (std::int64_t{ids.size()} > share * most)
        throw std::bad_alloc();  // the moves may never end
      nodes.push(state);
      return ids.add(key, hash_of(key));
    };
    for (node_for(start); graph.size() < nodes.size() && std::ssize(nodes) < most;) {
      const Id node = graph.add_node(Turn::player);
      const State<G> state = nodes[node].state;  // a copy, as the array may move
      const Found found = memo.find(state);
      const auto known = is_solved(found) ? memo.table.value(found) : memo.question.leaf(state);
      if (known) nodes[node].worth = *known;
      const auto play = [&](const Move<G>& move, const State<G>& next, const auto&... odds) {
        graph.add_edge(node_for(next), memo.question.weigh(state, move, next, odds...));
      };
      if (!known) detail::each_move(memo.game, state, play);
    }
    for (std::int64_t sweep = 0; sweep < sweeps; ++sweep) {
      for (Id node = graph.size(); node-- > 0;) {
        if (graph.edges(node).empty()) continue;
        typename Ask::Tally tally = memo.question.begin(nodes[node].state);
        for (const auto& [to, weight] : graph.edges(node)) Ask::add(tally, weight, nodes[to].worth);
        nodes[node].worth = Ask::finish(tally, nodes[node].state);
      }
    }
    worth.lower = std::max<double>(worth.lower, nodes[0].worth.lower);
    worth.upper = std::min<double>(worth.upper, nodes[0].worth.upper);
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the bounds so far are true
  }
}

}  // namespace winline::detail
