#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/memo/solver.hpp>
#include <winline/search/detail/questions/nimber.hpp>
#include <winline/search/sum.hpp>

namespace winline {

/// The verdict is for whoever moves first. The line is a whole game, in which the winner always
/// takes his first winning move and the loser his first move. Its states are lists of parts.
template <detail::Impartial G>
struct GrundyResult : Result<Sum<G>> {
  std::int64_t nimber = 0;     ///< the Sprague-Grundy value, which is 0 exactly for a loss
  Line<Sum<G>> winning_moves;  ///< all first moves that win, in order of parts and then of moves

  friend void winline_print(const GrundyResult& result, auto& out) {
    if (result.limit == Limit::none) out << ", nimber " << result.nimber;
  }
};

/// `grundy` for many starts. `value(state)` is the nimber of one part.
template <detail::Impartial G>
class GrundySolver : public detail::Solver<G, detail::NimberQuestion<G>> {
 public:
  explicit GrundySolver(G game) : GrundySolver::Solver(std::move(game)) {}

  GrundyResult<G> solve(const typename G::State& start, const Options& options = {}) {
    return solve_sum({start}, options);
  }

  GrundyResult<G> solve_sum(const std::vector<typename G::State>& parts,
                            const Options& options = {}) {
    GrundyResult<G> result;
    auto& memo = this->memo();
    detail::Budget budget(options, memo.meter);
    budget.run(result, [&] {
      std::uint32_t nimber = 0;
      for (const typename G::State& part : parts) {
        memo.question.start();
        memo.search(part, budget);
        nimber ^= memo.value_of(part).value();
      }
      result.winning_moves = detail::winning_moves(memo, parts, nimber);
      result.line = detail::play_to_the_end(memo, parts, nimber, budget);
      result.nimber = nimber;
    });
    detail::conclude(result, result.nimber != 0);
    return result;
  }
};

/// Who wins if both sides have the same moves and whoever has none loses? A move may split the game
/// into independent parts: `play(move, part, part, ...)`.
template <detail::Impartial G>
GrundyResult<G> grundy(const G& game, const typename G::State& start, const Options& options = {}) {
  return GrundySolver<G>(game).solve(start, options);
}

/// The same for several parts side by side.
template <detail::Impartial G>
GrundyResult<G> grundy(const Sum<G>& sum, const std::vector<typename G::State>& parts,
                       const Options& options = {}) {
  return GrundySolver<G>(sum.game).solve_sum(parts, options);
}

}  // namespace winline
