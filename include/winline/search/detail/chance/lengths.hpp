#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/platform/floating_point.hpp>
#include <winline/detail/rules/moves.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/chance/expectation.hpp>
#include <winline/search/detail/graph/graph.hpp>

namespace winline::detail {

/// For each count of moves up to `moves`, the chance that play is over by then, if both sides play
/// `best_move(state)`. Play also counts as over where that gives no move.
template <class Number, class G, class BestMove>
std::vector<Number> ends_by_move(const G& game, const State<G>& start, std::int64_t moves,
                                 BestMove best_move) {
  struct Place {
    State<G> state;
    Number chance = Number(0);  ///< of being here after the moves so far
    Number next_chance = Number(0);
    bool is_next = false;
  };
  Meter meter;
  Store<Identity<G>> ids(meter);
  Array<Place> places(meter);
  Graph<Number> graph(meter);
  const auto id_of = [&](const State<G>& state) {
    const Identity<G> key = identity_of(game, state);
    if (const Id id = ids.find(key); id != no_id) return id;
    places.push(state);
    return ids.add(key, hash_of(key));
  };
  const auto state_graph = [&](const State<G> state) {  // a copy, as the array may move
    const Id node = graph.add_node(Turn::chance);
    if (is_over(game, state)) return;
    if (turn_of(game, state) != Turn::chance) {
      if (const auto step = best_move(state)) graph.add_edge(id_of(step->state), Number(1));
      return;
    }
    Number total = Number(0);
    const auto play = [&](const Move<G>& move, const State<G>& next, const auto&... weight) {
      const Number odds = detail::odds_of<Number>(game, state, move, next, weight...);
      total = total + odds;
      graph.add_edge(id_of(next), odds);
    };
    detail::each_move(game, state, play);
    for (auto& edge : graph.edges(node)) edge.weight = edge.weight / total;
  };

  std::vector<Number> over;
  std::vector<Id> now{id_of(start)};
  places[0].chance = Number(1);
  for (Number ended = Number(0); std::ssize(over) <= moves; over.push_back(ended)) {
    for (const std::size_t known = places.size(); graph.size() < known;)
      state_graph(places[graph.size()].state);
    std::vector<Id> next;
    for (const Id id : now) {
      if (graph.edges(id).empty()) ended = ended + places[id].chance;
      for (const auto& [to, odds] : graph.edges(id)) {
        places[to].next_chance = places[to].next_chance + rounded(odds * places[id].chance);
        if (!std::exchange(places[to].is_next, true)) next.push_back(to);
      }
    }
    for (const Id id : next) places[id] = {std::move(places[id].state), places[id].next_chance};
    now = std::move(next);
  }
  return over;
}

}  // namespace winline::detail
