#pragma once

#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/memo/solver.hpp>
#include <winline/search/detail/questions/win.hpp>

namespace winline {

/// Can I win, whatever the opponent and chance do? Memoized depth-first search, which returns the
/// first win in move order. Endless play is no win.
template <detail::Winnable G>
Result<G> find_win(const G& game, const typename G::State& start, const Options& options = {}) {
  detail::Memo<G, detail::WinQuestion<G>> memo(game);
  return detail::ask_win(memo, start, options);
}

/// `find_win` for many starts. `value(state)` is a `Verdict`, and `best_move(state)` gives the
/// winning move after every outcome and reply.
template <detail::Winnable G>
class WinSolver : public detail::Solver<G, detail::WinQuestion<G>> {
 public:
  using Scale = VerdictScale;

  explicit WinSolver(G game) : WinSolver::Solver(std::move(game)) {}

  Result<G> solve(const typename G::State& start, const Options& options = {}) {
    return detail::ask_win(this->memo(), start, options);
  }
};

}  // namespace winline
