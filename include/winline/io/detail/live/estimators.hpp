#pragma once

// A move in little time, for a position that is not solved yet or never will be.

#include <cmath>
#include <cstdint>
#include <optional>

#include <winline/io/detail/live/advice.hpp>
#include <winline/io/detail/live/route_finder.hpp>
#include <winline/search/choose_move.hpp>

namespace winline::detail::live {

/// In a puzzle: any win.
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

/// In any other game: what `choose_move` thinks.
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

}  // namespace winline::detail::live
