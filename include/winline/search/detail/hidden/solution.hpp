#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <winline/detail/platform/floating_point.hpp>
#include <winline/replay.hpp>
#include <winline/search/detail/hidden/reading.hpp>
#include <winline/search/detail/hidden/stage_solver.hpp>
#include <winline/search/detail/hidden/views.hpp>
#include <winline/search/detail/run/law_checks.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail::hidden {

// A stage is solved once for its key, in the first state that has it. Another such state, a twin,
// may have other views, or moves that mean something else, as in a mirror.

/// The same key and view, and moves in the same order, by where they lead and what they gain.
template <class G>
bool are_alike(const G& game, const State<G>& a, const State<G>& b) {
  if (identity_of(game, a) != identity_of(game, b) ||
      detail::pack(game.view(a)) != detail::pack(game.view(b)))
    return false;
  const Line<G> from_a = detail::options_in(game, a);
  const Line<G> from_b = detail::options_in(game, b);
  const auto match = [&](const StepOf<G>& x, const StepOf<G>& y) {
    return identity_of(game, x.state) == identity_of(game, y.state) &&
           hidden::gain_as_sum(game, a, x.move, x.state).middle ==
               hidden::gain_as_sum(game, b, y.move, y.state).middle;
  };
  return std::equal(from_a.begin(), from_a.end(), from_b.begin(), from_b.end(), match);
}

/// The real state that opens a stage which has a state like `wanted`. It looks in the stage of
/// `first`, and with `goes_on` in the later ones, at up to `most` states.
template <class G>
std::optional<State<G>> find_opening(const G& game, const State<G>& first, const State<G>& wanted,
                                     bool goes_on, std::int64_t most) {
  using Real = std::conditional_t<Plain<State<G>>, State<G>, int>;
  Meter meter;
  Store<Packed<Real>> met(meter);
  const auto is_new = [&]([[maybe_unused]] const State<G>& state) {
    if constexpr (Plain<State<G>>) {
      const auto key = detail::pack(state);
      if (met.find(key) != no_id) return false;
      met.add(key, hash_of(key));
    }
    return true;
  };
  std::vector<State<G>> openings(1, first);
  for (std::size_t stage = 0; stage < openings.size(); ++stage) {
    for (std::vector<State<G>> left(1, openings[stage]); !left.empty();) {
      const State<G> state = std::move(left.back());
      left.pop_back();
      if (hidden::are_alike(game, state, wanted)) return openings[stage];
      for (const StepOf<G>& step : detail::options_in(game, state)) {
        if (--most < 0) return std::nullopt;
        if (is_over(game, step.state)) continue;
        if (!is_common_knowledge(game, step.state)) {
          left.push_back(step.state);
        } else if (goes_on && is_new(step.state)) {
          openings.push_back(step.state);
        }
      }
    }
  }
  return std::nullopt;
}

/// A game with the strategies that were found for it.
template <class G>
class Solution {
 public:
  using View = typename Views<G>::View;

  Solution(G rules, State<G> first)
      : game(std::move(rules)), start(std::move(first)), views(meter) {}

  /// Finds both sides' strategies. `earlier` may hold the values of later stages.
  template <class AnyResult>
  void solve(AnyResult& result, const Options& options, std::optional<double> tolerance,
             const Views<G>* earlier = nullptr) {
    is_equilibrium_ = true;
    read(
        result, options, earlier, [&](StageSolver& solver) { return solver.solve(tolerance); },
        [](const State<G>& /*state*/, const View& /*view*/, bool /*is_new*/) { return nullptr; });
  }

  /// Takes one side's strategy as given, and finds the other's best reply.
  template <class AnyResult, class Strategy>
  void reply(AnyResult& result, const Options& options, std::size_t side, Strategy& strategy) {
    views.keeps_twins_apart = true;  // the strategy may tell them apart
    const auto ask = [&](const State<G>& state, const View& view, bool is_new) -> const char* {
      if (view.moves == 1 || Views<G>::side_of(game, state) != side) return nullptr;
      const std::vector<double> odds = checked(strategy(state), view.moves);
      double* const known = &views.answers[view.answer];
      if (is_new) std::copy(odds.begin(), odds.end(), known);
      return std::equal(odds.begin(), odds.end(), known) ? nullptr : strategy_peeks;
    };
    read(
        result, options, nullptr, [&](StageSolver& solver) { return solver.reply(1 - side); }, ask);
  }

  /// The odds of a state's moves, or none if it has none or is not of this game.
  template <class AnyResult>
  std::vector<double> odds_at(const State<G>& state) const {
    const Line<G> steps = steps_in(state);
    if (steps.empty()) return {};
    if (turn_of(game, state) == Turn::chance) return chance_odds(state);
    const View* const view = views.find(game, state);
    if (view != nullptr && view->moves == steps.size() && fits(*view, state)) return answer(*view);
    if (!is_read) return std::vector<double>(steps.size(), 1 / double(steps.size()));
    if constexpr (HasKey<G> && HasCommonKnowledge<G>) {
      // The stage was solved in a twin, which `key` merges with it but `view` does not.
      const std::optional<State<G>> opening = opening_of(state);
      const Id solved = opening ? views.stages.find(views.stage_key(game, *opening)) : no_id;
      if (solved == no_id) return {};
      const StageValue& value = views.stages[solved].value;
      Solution stage(game, *opening);
      AnyResult result;
      stage.solve(result, Options{},
                  value.scale > 0
                      ? rounded(value.upper - value.lower) / std::min<double>(value.scale, 1)
                      : 0,
                  &views);
      if (const View* const own = stage.views.find(game, state)) return stage.answer(*own);
    }
    return {};
  }

  /// All that `moves` lists, also the outcomes of odds 0.
  Line<G> steps_in(const State<G>& state) const {
    Line<G> steps;
    const auto play = [&](const Move<G>& move, const State<G>& next, const auto&... /*weight*/) {
      steps.push_back({move, next});
    };
    if (!is_over(game, state)) game.moves(state, play);
    return steps;
  }

  std::vector<double> answer(const View& view) const {
    const double* const first = &views.answers[view.answer];
    return std::vector<double>(first, first + view.moves);
  }

  std::vector<double> chance_odds(const State<G>& state) const {
    std::vector<double> odds;
    double total = 0;
    const auto play = [&](const Move<G>& move, const State<G>& next, const auto&... weight) {
      odds.push_back(detail::odds_of<double>(game, state, move, next, weight...));
      total = rounded(total + odds.back());
    };
    game.moves(state, play);
    for (double& one : odds) one = rounded(one) / rounded(total);
    return odds;
  }

  G game;
  State<G> start;
  Meter meter;
  Views<G> views;
  bool is_read = false;  ///< whether the walk came to its end, so that all views are known

 private:
  template <class AnyResult, class Solve, class Visit>
  void read(AnyResult& result, const Options& options, const Views<G>* earlier, Solve solve,
            Visit visit) {
    Budget budget(options, meter);
    detail::check_equality(game, start, budget);
    OpenStages open(meter);
    StageSolver solver(open, views.answers, options, budget);
    budget.run(result, [&] {
      Reading<G> reading(game, views, open, budget);
      reading.earlier = earlier;
      reading.run(start, [&] { return solve(solver); }, visit);
    });
    is_read = solver.is_at_start();
    const double most = HasGain<G> ? unbounded : 1;
    const StageValue value = is_read ? solver.value() : StageValue{-most, most};
    const double lower = std::max<double>(value.lower, -most);
    const double upper = std::min<double>(value.upper, most);
    result.lower = lower > -unbounded ? lower : -real_infinity();
    result.upper = upper < unbounded ? upper : real_infinity();
    const bool is_bounded = value.lower > -unbounded && value.upper < unbounded;
    const double middle = is_bounded ? value.as_sum().middle : 0;
    result.gain = std::clamp<double>(std::abs(middle) < negligible ? 0 : middle, lower, upper);
    result.views = std::int64_t{views.sides[0].size()} + views.sides[1].size();
    result.iterations = solver.rounds();
  }

  static std::vector<double> checked(std::vector<double> odds, Id moves) {
    double least = 1;
    double total = 0;
    for (const double one : odds) {
      least = std::min<double>(least, one);
      total += one;
    }
    if (odds.size() == moves && are_sound_odds(least, total)) return odds;
    throw std::invalid_argument(
        "winline: a strategy must give odds of 0 or more that sum to 1, one for each move, but "
        "for " +
        std::to_string(moves) + " moves it gave " + std::to_string(odds.size()) +
        ", with the least " + std::to_string(least) + " and the sum " + std::to_string(total));
  }

  /// Whether the view's moves mean in this state what they meant where it was solved.
  bool fits([[maybe_unused]] const View& view, [[maybe_unused]] const State<G>& state) const {
    if constexpr (HasKey<G> && HasCommonKnowledge<G>) {
      const auto& stage = views.stages[view.stage];
      return !views.has_twins || hidden::find_opening(game, stage.state, state, false, infinity);
    }
    return true;
  }

  std::optional<State<G>> opening_of(const State<G>& state) const {
    if (!is_equilibrium_ || !views.has_twins) return std::nullopt;
    if (is_common_knowledge(game, state)) return state;
    // Enough for a board's symmetries. A game whose states hold their history may need far more.
    return hidden::find_opening(game, start, state, true, 16 * views.histories + (1 << 20));
  }

  bool is_equilibrium_ = false;  ///< and not a best reply
};

/// Lets the library at the `Solution` of a result.
struct SolutionAccess {
  static auto& of(auto& result) { return result.solution_; }
};

}  // namespace winline::detail::hidden
