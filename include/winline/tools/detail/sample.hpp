#pragma once

// The part of a game that check_rules looks at, and what is provable from that part alone.

#include <cstdint>
#include <tuple>
#include <vector>

#include <winline/game.hpp>
#include <winline/search/best_score.hpp>
#include <winline/search/detail/breadth/chart.hpp>

namespace winline::detail {

/// The game without the hooks that are on trial. It merges states only if it cannot compare them.
template <class G>
struct Bare {
  using State = typename G::State;
  using Move = typename G::Move;
  const G* game;

  void moves(const State& state, auto&& play) const { game->moves(state, play); }
  bool won(const State& state) const { return is_won(*game, state); }
  bool lost(const State& state) const { return is_lost(*game, state); }
  bool opponent_turn(const State& state) const { return turn_of(*game, state) == Turn::opponent; }
  bool chance_turn(const State& state) const { return turn_of(*game, state) == Turn::chance; }
  auto key(const State& state) const {
    if constexpr (Plain<State>) {
      return detail::pack(state);
    } else if constexpr (HasResources<G>) {
      return std::make_tuple(game->key(state), game->resources(state));
    } else {
      return game->key(state);
    }
  }
};

struct SampleMove {
  Id to;
  std::int64_t cost, gain;
};

/// The sample as a game of its own. Play that leaves it goes on for ever, gaining `beyond` a move,
/// so with -1 its scores are too low if anything, and with +1 too high.
struct SampleGame {
  using State = Id;
  using Move = std::int64_t;
  const Graph<Nothing>* graph;
  const std::vector<std::vector<SampleMove>>* moves_from;
  std::int64_t beyond;

  void moves(Id node, auto&& play) const {
    if (node >= graph->size()) return play(beyond, node);
    for (const SampleMove& move : (*moves_from)[node]) play(move.gain, move.to);
  }
  bool opponent_turn(Id node) const {
    return node < graph->size() && graph->turn(node) != Turn::player;
  }
  static std::int64_t gain(Id /*from*/, Move move, Id /*to*/) { return move; }
};

/// The cost of the cheapest win inside the sample, for each state.
inline std::vector<std::int64_t> costs_to_win(
    const std::vector<std::vector<SampleMove>>& moves_from, const std::vector<bool>& won) {
  std::vector<std::int64_t> costs(won.size());
  for (std::size_t node = 0; node < won.size(); ++node) costs[node] = goal_if(won[node]);
  for (bool changed = true, backwards = true; std::exchange(changed, false);
       backwards = !backwards) {
    for (std::size_t i = 0; i < moves_from.size(); ++i) {
      const std::size_t node = backwards ? moves_from.size() - 1 - i : i;
      for (const SampleMove& move : moves_from[node]) {
        const std::int64_t cost = saturated_plus(move.cost, costs[move.to]);
        changed = changed || cost < costs[node];
        costs[node] = std::min<std::int64_t>(costs[node], cost);
      }
    }
  }
  return costs;
}

}  // namespace winline::detail
