#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/memo/solver.hpp>
#include <winline/search/detail/questions/count.hpp>
#include <winline/search/detail/values/progress_move.hpp>
#include <winline/search/ways.hpp>

namespace winline {

/// In how many ways can I win? Counts the sequences of moves that end in a won state, so two moves
/// to the same state are two ways. `Number` needs `Number(0)`, `Number(1)` and `+`.
template <detail::Countable Number = std::int64_t, detail::Puzzle G>
CountResult<G, Number> count_wins(const G& game, const typename G::State& start,
                                  const Options& options = {}) {
  detail::Memo<G, detail::CountQuestion<G, Number>> memo(game);
  return detail::ask_count(memo, start, options);
}

/// `count_wins` for many starts. `value(state)` is the `Ways` from that state.
template <detail::Puzzle G, detail::Countable Number = std::int64_t>
class CountSolver : public detail::Solver<G, detail::CountQuestion<G, Number>> {
 public:
  using Scale = WaysScale<Number>;

  explicit CountSolver(G game) : CountSolver::Solver(std::move(game)) {}

  CountResult<G, Number> solve(const typename G::State& start, const Options& options = {}) {
    return detail::ask_count(this->memo(), start, options);
  }

  /// The first move of one of the wins from a solved state.
  std::optional<detail::StepOf<G>> best_move(const typename G::State& state) const {
    using namespace detail;
    if (!this->value(state)) return std::nullopt;
    const auto judge = [&](const State<G>& /*from*/, const Move<G>& /*move*/, const State<G>& to) {
      const auto count = this->memo().value_of(to);
      if (!count || !count->any()) return MoveProgress::backward;
      return count->ways().amount == Amount::infinite ? MoveProgress::level : MoveProgress::forward;
    };
    return detail::first_progress_step(this->memo().game, state, judge);
  }
};

}  // namespace winline
