#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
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

/// `grundy_value` for many starts. Its game is the sum, so `value` and `best_move` take a vector of
/// parts; `value` also takes one part.
template <detail::Impartial G>
class GrundySolver : public detail::Solver<G, detail::NimberQuestion<G>> {
 public:
  using Game = GameSum<G>;
  using Scale = NimberScale;

  explicit GrundySolver(G game) : GrundySolver::Solver(std::move(game)) {}

  GrundyResult<G> solve(const typename G::State& start, const Options& options = {}) {
    return solve_sum({start}, options);
  }

  template <std::same_as<typename Game::State> Parts>
  GrundyResult<G> solve(const Parts& parts, const Options& options = {}) {
    return solve_sum(parts, options);
  }

  GrundyResult<G> solve_sum(const std::vector<typename G::State>& parts,
                            const Options& options = {}) {
    GrundyResult<G> result;
    auto& memo = this->memo();
    detail::Budget budget(options, memo.meter);
    if constexpr (detail::HasOwnEquality<G>) {
      const auto list = [&](const typename G::State& part, const auto& meet) {
        detail::list_parts(memo.game, part, [&](const auto& /*move*/, const auto& left) {
          for (const typename G::State& next : left) meet(next);
        });
      };
      if (memo.table.size() == 0 && !parts.empty())
        detail::compare_first_states<G>(parts[0], budget, list);
    }
    budget.run(result, [&] {
      std::uint32_t nimber = 0;
      for (const typename G::State& part : parts) {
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

  /// The nimber, if that is solved.
  std::optional<std::int64_t> value(const typename G::State& part) const {
    return GrundySolver::Solver::value(part);
  }
  template <std::same_as<typename Game::State> Parts>
  std::optional<std::int64_t> value(const Parts& parts) const {
    std::int64_t nimber = 0;
    for (const typename G::State& part : parts) {
      const std::optional<std::int64_t> one = value(part);
      if (!one) return std::nullopt;
      nimber ^= *one;
    }
    return nimber;
  }

  /// The first winning move in a solved sum, if it has one.
  std::optional<detail::StepOf<Game>> best_move(const typename Game::State& parts) const {
    std::optional<detail::StepOf<Game>> best;
    const std::int64_t nimber = value(parts).value_or(0);
    if (nimber == 0) return best;
    const auto note = [&](std::size_t part, const typename G::Move& move, auto left) {
      if (!best) best = detail::StepOf<Game>{{part, move}, detail::replaced(parts, part, left)};
    };
    const Options no_limits;
    detail::Meter meter;
    detail::Budget budget(no_limits, meter);
    detail::each_winning_move(this->memo(), parts, std::uint32_t(nimber), budget, note);
    return best;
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
