#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/memo/solver.hpp>
#include <winline/search/detail/questions/nimber.hpp>
#include <winline/search/game_sum.hpp>

namespace winline {

template <detail::Impartial G>
struct WinningMove {
  std::size_t part;  ///< the position of the part that it is made in
  typename G::Move move;
  std::vector<typename G::State> left;  ///< of that part
};

/// The verdict is for whoever moves first. The line is his first winning move, if he has one.
template <detail::Impartial G>
struct GrundyResult : Result<GameSum<G>> {
  std::int64_t nimber = 0;                    ///< the Sprague-Grundy value, 0 exactly for a loss
  std::vector<WinningMove<G>> winning_moves;  ///< in order of parts and then of moves

  friend void winline_print(const GrundyResult& result, auto& out) {
    if (result.limit == Limit::none) out << ", nimber " << result.nimber;
  }
};

/// `grundy_value` for many starts. `value(state)` is the nimber of one part.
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
      if (nimber == 0) return;
      std::vector<WinningMove<G>> moves;
      const auto note = [&](std::size_t part, const typename G::Move& move, auto left) {
        moves.push_back({part, move, {left.begin(), left.end()}});
      };
      detail::each_winning_move(memo, parts, nimber, budget, note);
      const auto& [part, move, left] = moves.at(0);
      result.line.push_back({{part, move}, detail::replaced(parts, part, left)});
      result.winning_moves = std::move(moves);
      result.nimber = nimber;
    });
    detail::conclude(result, result.nimber != 0);
    return result;
  }
};

/// Who wins if both sides have the same moves and whoever has none loses? A move may split the game
/// into independent parts: `play(move, part, part, ...)`.
template <detail::Impartial G>
GrundyResult<G> grundy_value(const G& game, const typename G::State& start,
                             const Options& options = {}) {
  return GrundySolver<G>(game).solve(start, options);
}

/// The same for several parts side by side.
template <detail::Impartial G>
GrundyResult<G> grundy_value(const GameSum<G>& sum, const std::vector<typename G::State>& parts,
                             const Options& options = {}) {
  return GrundySolver<G>(sum.game).solve_sum(parts, options);
}

}  // namespace winline
