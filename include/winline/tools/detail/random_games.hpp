#pragma once

// Takes check_rules to the end of play, which the states near the start do not show.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>

#include <winline/game.hpp>
#include <winline/search/detail/paths/state_graph.hpp>
#include <winline/search/detail/run/retrace.hpp>
#include <winline/tools/detail/sample.hpp>

namespace winline::detail {

/// Adds the states of seeded random games to a state graph.
///
/// A false symmetry may show only at the end, where two games hardly ever meet. So once a state has
/// a twin, which is another state with its key, the twin plays along by the matching moves.
template <class G>
class RandomGames {
 public:
  RandomGames(const G& game, StateGraph<Bare<G>>& state_graph, Budget& budget)
      : game_(game), bare_{&game}, state_graph_(state_graph), budget_(budget) {}

  /// From the state graph's first state, for so many moves in all. Counts the `games`.
  void play(std::int64_t moves, std::int64_t& games) {
    while (moves > 0) {
      ++games;
      Id twin = 0;
      std::int64_t left = std::min<std::int64_t>(moves--, longest_game);
      for (Id id = 0; left > 0; --left, --moves) {
        budget_.tick();
        const Line<G> options = detail::options_in(bare_, state_graph_.states[id]);
        if (options.empty()) break;
        const State<G>& next = options[share_of(hash_of(++draws_), options.size())].state;
        id = add(next, id);
        if constexpr (HasKey<G>) twin = twin_after(twin, id);
      }
    }
  }

 private:
  static constexpr std::int64_t longest_game = 1000;

  Id add(const State<G>& state, Id parent) {
    if (const Id known = state_graph_.find(bare_, state); known != no_id) return known;
    const Id id = state_graph_.add(bare_, state);
    state_graph_.parents[id] = parent;
    return id;
  }

  /// The state itself if it has no twin.
  Id twin_after(Id twin, Id id) {
    const Identity<G> key = identity_of(game_, state_graph_.states[id]);
    const Id first = first_with_.try_emplace(key, id).first->second;
    for (const StepOf<G>& step : detail::options_in(bare_, state_graph_.states[twin])) {
      if (identity_of(game_, step.state) == key && state_graph_.find(bare_, step.state) != id)
        return add(step.state, twin);
    }
    return first;
  }

  const G& game_;
  Bare<G> bare_;
  StateGraph<Bare<G>>& state_graph_;
  Budget& budget_;
  std::map<Identity<G>, Id> first_with_;
  std::uint64_t draws_ = 0;
};

}  // namespace winline::detail
