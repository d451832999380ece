#pragma once

// Exact values for a position and all of its moves.

#include <optional>
#include <type_traits>

#include <winline/io/detail/live/advice.hpp>
#include <winline/io/detail/live/route_finder.hpp>
#include <winline/search/expected_gain.hpp>
#include <winline/search/minimax_solver.hpp>
#include <winline/search/who_wins.hpp>
#include <winline/search/win_chance.hpp>

namespace winline::detail::live {

template <class G>
concept IsPuzzle = Solitaire<G> && !HasGain<G>;

/// The question that a game's hooks call for.
template <class G>
auto solver_for() {
  if constexpr (IsPuzzle<G>) {
    return std::type_identity<RouteFinder<G, true>>{};
  } else if constexpr (HasWholeGain<G> && !HasChance<G>) {
    return std::type_identity<MinimaxSolver<G>>{};
  } else if constexpr (HasGain<G>) {
    return std::type_identity<ExpectedGainSolver<G>>{};
  } else if constexpr (HasChance<G>) {
    return std::type_identity<ChanceSolver<G>>{};
  } else {
    return std::type_identity<OutcomeSolver<G>>{};
  }
}

template <class G, class Searched>
class ExactAdviser {
  using Solver = typename decltype(solver_for<Searched>())::type;

 public:
  using Scale = typename Solver::Scale;

  ExactAdviser(const G& game, const Searched& searched)
      : searched_(searched), legal_{searched, &game} {}

  /// The position gets the whole time, and its moves share as much again.
  Advice advise(const Situation<G>& now, Options options) {
    if (!solver_) solver_.emplace(searched_);
    Advice advice{solve(now.state, options)};
    if (advice.limit == Limit::none) {
      options.max_time /= double(now.steps.size() + 1);
      for (const StepOf<G>& step : now.steps) {
        if (const Limit limit = solve(step.state, options); limit != Limit::none)
          advice.limit = limit;
      }
      evaluate(now, advice);
    }
    if (advice.limit == Limit::memory || advice.limit == Limit::states) solver_.reset();
    return advice;
  }

 private:
  /// The search's rules, with the page's moves.
  struct Legal : Searched {
    const G* game;
    void moves(const State<G>& state, auto&& play) const { game->moves(state, play); }
  };

  /// Only what the solver knows already.
  struct Known {
    using Game = Searched;
    using Scale = ExactAdviser::Scale;
    const Solver& solver;

    auto value(const State<G>& state) const { return solver.value(state); }
    auto best_move(const State<G>& state) const { return solver.best_move(state); }
  };

  Limit solve(const State<G>& state, const Options& options) {
    return solver_->value(state) ? Limit::none : solver_->solve(state, options).limit;
  }

  void evaluate(const Situation<G>& now, Advice& advice) const {
    const Options no_limits;
    Meter meter;
    Budget budget(no_limits, meter);
    const Known known{*solver_};
    MoveEvaluator<Legal, const Known> evaluator(legal_, known, budget);
    const auto found = evaluator.evaluate(now.state, evaluator.is_doomed(now.state));
    if (!found.value) return;
    advice.rating = Words<G, Scale>::rate(found.value, now.gained);
    advice.is_proved = advice.is_choice_best = true;
    advice.choice = found.choice != nullptr ? found.choice - found.options.begin() : -1;
    for (const auto& option : found.options)
      advice.moves.push_back({Words<G, Scale>::rate(option.value, now.gained), option.is_best});
  }

  const Searched& searched_;
  Legal legal_;
  std::optional<Solver> solver_;
};

}  // namespace winline::detail::live
