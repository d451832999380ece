#pragma once

// The part of a game that check_rules looks at, and what is provable from that part alone.

#include <cstdint>
#include <tuple>
#include <vector>

#include <winline/game.hpp>
#include <winline/search/best_score.hpp>
#include <winline/search/detail/paths/routes_to_wins.hpp>
#include <winline/search/detail/paths/state_graph.hpp>

namespace winline::detail {

/// The game without the hooks that are on trial. It merges states only if it cannot compare them.
template <class G>
struct Bare {
  using State = typename G::State;
  using Move = typename G::Move;
  const G* game;

  void moves(const State& state, auto&& play) const {
    const bool is_chance = turn_of(*game, state) == Turn::chance;
    const auto if_possible = [&](const Move& move, const State& next, const auto&... weight) {
      if (!is_chance || detail::is_possible(*game, state, move, next, weight...)) play(move, next);
    };
    game->moves(state, if_possible);
  }
  bool won(const State& state) const { return is_won(*game, state); }
  bool lost(const State& state) const { return is_lost(*game, state); }
  bool opponent_turn(const State& state) const { return turn_of(*game, state) != Turn::player; }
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

/// The sample as a puzzle of its own, in which a move is its cost.
struct SamplePuzzle {
  using State = Id;
  using Move = std::int64_t;
  const std::vector<std::vector<SampleMove>>* moves_from;
  const std::vector<bool>* wins;

  void moves(Id node, auto&& play) const {
    if (node >= moves_from->size()) return;
    for (const SampleMove& move : (*moves_from)[node]) play(move.cost, move.to);
  }
  bool won(Id node) const { return (*wins)[node]; }
  static std::int64_t cost(Id /*from*/, Move move, Id /*to*/) { return move; }
};

/// The cheapest win inside the sample, from each state.
inline Array<Route> cheapest_wins(const SamplePuzzle& sample, Meter& meter) {
  const Options no_limits;
  Budget budget(no_limits, meter);
  StateGraph<SamplePuzzle> state_graph(meter);
  for (Id node = 0; node < sample.wins->size(); ++node) state_graph.add(sample, node);
  return cheapest_routes(sample, state_graph, budget, [](Id /*node*/) { return true; });
}

}  // namespace winline::detail
