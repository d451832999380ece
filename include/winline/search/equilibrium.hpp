#pragma once

// Games in which a side does not see everything: hidden cards, and simultaneous moves.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include <winline/detail/platform/floating_point.hpp>
#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/hidden/solution.hpp>
#include <winline/search/view_error.hpp>

namespace winline::detail::hidden {

// The standard's distributions differ from one library to the next, so a seed would not carry over.

/// `std::uniform_random_bit_generator`, without the time that <random> takes to compile.
template <class Random>
concept RandomBits = requires(Random& random) {
  { random() } -> std::unsigned_integral;
  requires(Random::min)() < (Random::max)();
};

/// A position, drawn by the odds. One with odds of 0 never comes.
template <RandomBits Random>
std::size_t draw(const std::vector<double>& odds, Random& random) {
  const double range = rounded(rounded(double((Random::max)() - (Random::min)())) + 1);
  double point = 0;
  for (double unit = 1; unit > 0x1p-53;) {
    unit = rounded(unit / range);
    point = rounded(point + rounded(unit * rounded(double(random() - (Random::min)()))));
  }
  std::size_t drawn = 0;
  for (std::size_t i = 0; i < odds.size() && point >= 0; ++i) {
    if (odds[i] > 0) drawn = i;
    point = rounded(point - odds[i]);
  }
  return drawn;
}

}  // namespace winline::detail::hidden

namespace winline {

/// The side whose strategy `best_reply` is given.
enum class StrategyOf { player, opponent };

/// A mixed strategy for each side, and what the player gains on average when they meet. There is no
/// line. Copies share the strategies.
template <Game G>
struct MixedResult : BasicResult<G> {
  double gain = 0;   ///< from the middle of the bounds
  double lower = 0;  ///< proven, also after a limit
  double upper = 0;  ///< likewise
  std::int64_t views = 0;
  std::int64_t iterations = 0;

  /// The odds of each move, in the order of `moves`, for whichever side or chance is to move. It is
  /// empty where play has ended, and for a view that the game does not have.
  std::vector<double> strategy(const typename G::State& state) const {
    if (!solution_) return {};
    return solution_->template odds_at<MixedResult>(state);
  }

  /// A move drawn by those odds. Equal generators, such as two `std::mt19937` with one seed, give
  /// the same moves everywhere.
  template <detail::hidden::RandomBits Random>
  std::optional<Step<typename G::State, typename G::Move>> sample(const typename G::State& state,
                                                                  Random& random) const {
    const std::vector<double> odds = strategy(state);
    if (odds.empty()) return std::nullopt;
    return solution_->steps_in(state).at(detail::hidden::draw(odds, random));
  }

  friend void winline_print(const MixedResult& result, auto& out) {
    if (result.limit == Limit::none) out << ", gain " << result.gain;
    out << ", between " << result.lower << " and " << result.upper;
  }

 private:
  friend struct detail::hidden::SolutionAccess;

  std::shared_ptr<const detail::hidden::Solution<G>> solution_;
};

/// What is a zero-sum game for two worth, if the side to move knows only its `view`, and how should
/// each side mix its moves? The player's strategy earns at least `lower` against any reply, and the
/// opponent's concedes at most `upper`. They end at most `tolerance` apart, if rounding allows.
/// That is 1e-6 unless given, and shrinks with the payoffs where those are all below 1.
///
/// Throws `ViewError` if a side forgets, a view has two lists of moves, or play has a cycle.
template <detail::hidden::WithView G>
MixedResult<G> equilibrium(const G& game, const typename G::State& start,
                           const Options& options = {}, std::optional<double> tolerance = {}) {
  if (!(tolerance.value_or(0) >= 0))
    throw std::invalid_argument("winline: the tolerance must be 0 or more");
  MixedResult<G> result;
  const auto solution = std::make_shared<detail::hidden::Solution<G>>(game, start);
  solution->solve(result, options, tolerance);
  detail::hidden::SolutionAccess::of(result) = solution;
  return result;
}

/// How does a strategy fare against its best reply? `strategy(state)` gives the odds of the moves
/// of `side`. The result's `gain` is the player's, whichever side that is, and its `strategy` holds
/// the given one and the reply.
template <detail::hidden::WithView G, std::invocable<const typename G::State&> Strategy>
  requires std::convertible_to<std::invoke_result_t<Strategy&, const typename G::State&>,
                               std::vector<double>>
MixedResult<G> best_reply(const G& game, const typename G::State& start, StrategyOf side,
                          Strategy strategy, const Options& options = {}) {
  MixedResult<G> result;
  const auto solution = std::make_shared<detail::hidden::Solution<G>>(game, start);
  solution->reply(result, options, std::size_t(side), strategy);
  detail::hidden::SolutionAccess::of(result) = solution;
  return result;
}

}  // namespace winline
