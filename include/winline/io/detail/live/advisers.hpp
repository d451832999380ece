#pragma once

// The searches behind a live page's hints and replies.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include <winline/io/detail/live/advice.hpp>
#include <winline/io/detail/live/route_finder.hpp>
#include <winline/search/choose_move.hpp>
#include <winline/search/equilibrium.hpp>
#include <winline/search/expected_gain.hpp>
#include <winline/search/minimax_solver.hpp>
#include <winline/search/who_wins.hpp>
#include <winline/search/win_chance.hpp>

namespace winline::detail::live {

template <class G>
concept IsPuzzle = Solitaire<G> && !HasGain<G>;

/// Picks the solver that suits a game's hooks.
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

/// Finds the exact values of a position and of all its moves.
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

  /// Gives only what the solver knows already, so that evaluating a position starts no search.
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

/// Looks for any win of a puzzle, for a position that is not solved yet or never will be.
template <class G, class Searched>
class PuzzleEstimator {
 public:
  PuzzleEstimator(const G& game, const Searched& searched) : game_(game), routes_(searched) {}

  Advice advise(const Situation<G>& now, const Options& options, std::uint64_t /*seed*/) {
    Advice advice{routes_.value(now.state) ? Limit::none : routes_.solve(now.state, options).limit};
    const std::optional<std::int64_t> cost = routes_.value(now.state);
    if (!cost) return advice;
    advice.is_proved = true;
    advice.rating = {joined({HasCost<Searched> ? "win for " : "win in ", *cost, " or less"}),
                     Tone::good};
    if (*cost == 0 || *cost == infinity)
      advice.rating = Wording<typename decltype(routes_)::Scale>::rate(*cost);
    advice.choice = now.place_of(game_, routes_.best_move(now.state));
    return advice;
  }

 private:
  const G& game_;
  RouteFinder<Searched, false> routes_;
};

/// Does the same for any other game, by asking `choose_move`.
template <class G, class Searched>
class MoveEstimator {
 public:
  MoveEstimator(const G& game, const Searched& searched) : game_(game), solver_(searched) {}

  Advice advise(const Situation<G>& now, const Options& options, std::uint64_t seed) {
    const ChoiceResult<Searched> pick = solver_.solve(now.state, options, seed);
    Advice advice{pick.limit};
    if (!pick.line.empty()) advice.choice = now.place_of(game_, pick.line.front());
    advice.is_choice_best = pick.is_proved();
    if constexpr (HasGain<G>) {
      using Exact = Words<G, ExpectedGainScale<double>>;
      advice.is_proved = pick.is_proved();
      advice.rating = advice.is_proved ? Exact::rate(pick.estimate, now.gained)
                                       : score_rating<G>("about ", now.gained + pick.estimate, 2);
    } else {
      advice.is_proved = !HasChance<G> && (pick.is_proved() || pick.lower > 0 || pick.upper < 0);
      const double sure = pick.lower > 0 ? 1 : pick.upper < 0 ? -1 : 0;
      advice.rating = advice.is_proved ? outcome_rating(sure) : opinion(pick.estimate);
    }
    return advice;
  }

 private:
  static Rating opinion(double score) {
    constexpr double clear_lead = 0.25;  // on the scale from -1 for a loss to 1 for a win
    if (!HasLost<G> && !HasGain<Searched>) score = 2 * score - 1;
    if (std::abs(score) < clear_lead) return {"looks open", Tone::even};
    return score > 0 ? Rating{"looks good", Tone::good, -1, "looks bad"}
                     : Rating{"looks bad", Tone::bad, -1, "looks good"};
  }

  const G& game_;
  ChoiceSolver<Searched> solver_;
};

/// Advises in a game without secrets.
template <class G, class Searched>
class OpenAdviser {
  using Estimator = std::conditional_t<IsPuzzle<Searched>, PuzzleEstimator<G, Searched>,
                                       MoveEstimator<G, Searched>>;

 public:
  using Scale = typename ExactAdviser<G, Searched>::Scale;

  OpenAdviser(const G& game, const State<G>& /*start*/, const Searched& searched)
      : game_(game), searched_(searched), exact_(game, searched) {}

  Advice solve(const Situation<G>& now, const Options& options) {
    return exact_.advise(now, options);
  }

  Advice guess(const Situation<G>& now, const Options& options, std::uint64_t seed) {
    if (!estimator_) estimator_.emplace(game_, searched_);
    const Advice advice = estimator_->advise(now, options, seed);
    if (advice.limit == Limit::memory) estimator_.reset();
    return advice;
  }

  /// Ignores what earlier guesses have learned, since that would make a weak opponent strong.
  Advice guess_afresh(const Situation<G>& now, const Options& options, std::uint64_t seed) {
    return Estimator(game_, searched_).advise(now, options, seed);
  }

 private:
  const G& game_;
  const Searched& searched_;
  ExactAdviser<G, Searched> exact_;
  std::optional<Estimator> estimator_;
};

/// Advises in a game with secrets, by telling how often to make each move. That depends on the
/// mover's view alone, whereas the value of a state would give the secrets away.
template <class G, class Searched>
class HiddenAdviser {
 public:
  struct Scale : PlainScale<double> {
    static constexpr Legend legend{"strategy", HasGain<G> ? "gain" : "",
                                   "how often the best strategy makes that move"};
  };

  HiddenAdviser(const G& /*game*/, const State<G>& start, const Searched& searched)
      : searched_(searched), start_(start) {}

  Advice solve(const Situation<G>& now, const Options& options) {
    constexpr double tolerance = 1e-4;  // a visitor would need millions of games to notice more
    // Each search starts afresh, so only a longer one can do better.
    if (!mix_ || (mix_->limit == Limit::time && options.max_time > longest_)) {
      mix_ = winline::equilibrium(searched_, start_, options, tolerance);
      longest_ = options.max_time;
    }
    Advice advice{mix_->limit};
    const std::vector<double> odds = mix_->strategy(now.state);
    const bool has_strategy = mix_->limit == Limit::none || mix_->iterations > 0;
    if (!has_strategy || odds.size() != now.steps.size()) return advice;
    advice.rating = {"", Tone::plain};
    advice.is_proved = mix_->limit == Limit::none;
    if (!odds.empty()) advice.choice = std::ranges::max_element(odds) - odds.begin();
    for (const double share : odds) {
      const std::string text = joined({std::int64_t(std::lround(100 * share)), "%"});
      advice.moves.push_back({{text, Tone::plain, share}, false, share});
    }
    return advice;
  }

  /// It never guesses, since a search from the true state would cheat.
  static Advice guess(const auto&... /*question*/) { return {}; }
  static Advice guess_afresh(const auto&... /*question*/) { return {}; }

 private:
  const Searched& searched_;
  const State<G>& start_;
  std::optional<MixedResult<Searched>> mix_;
  decltype(Options::max_time) longest_{};
};

}  // namespace winline::detail::live
