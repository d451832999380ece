#pragma once

// Moves of equal value may go round in circles. This finds one that does not.

#include <cstddef>
#include <optional>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// What a move does for its mover.
enum class MoveProgress {
  backward,  ///< it gives something away
  level,     ///< it keeps the value, but play may come back
  forward,   ///< it keeps the value, and can be made only so often
};

/// Spreads breadth-first along the moves that `judge(from, move, to)` calls level, to the nearest
/// one that goes forward. Returns the first step of the way there.
template <class G, class Judge>
std::optional<StepOf<G>> first_progress_step(const G& game, const State<G>& start, Budget& budget,
                                             Judge judge) {
  struct Reached {
    State<G> state;
    std::optional<StepOf<G>> first;
  };
  Store<Identity<G>> seen(budget.meter());
  Array<Reached> queue(budget.meter());
  std::optional<StepOf<G>> found;
  queue.push(start, found);
  for (std::size_t at = 0; at < queue.size() && !found; ++at) {
    const Reached from = queue[at];
    const Identity<G> key = identity_of(game, from.state);
    if (is_over(game, from.state) || seen.find(key) != no_id) continue;
    seen.add(key, hash_of(key));
    budget.count_expansion();
    budget.list_moves(game, from.state, [&](const Move<G>& move, const State<G>& to) {
      const MoveProgress progress = found ? MoveProgress::backward : judge(from.state, move, to);
      if (progress == MoveProgress::backward) return;
      const std::optional<StepOf<G>> first = from.first ? *from.first : StepOf<G>{move, to};
      if (progress == MoveProgress::forward) found = first;
      if (progress == MoveProgress::level) queue.push(to, first);
    });
  }
  return found;
}

/// The same without limits.
template <class G, class Judge>
std::optional<StepOf<G>> first_progress_step(const G& game, const State<G>& start, Judge judge) {
  const Options no_limits;
  Meter meter;
  Budget budget(no_limits, meter);
  return detail::first_progress_step(game, start, budget, judge);
}

}  // namespace winline::detail
