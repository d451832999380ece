#pragma once

#include <cfloat>
#include <cmath>
#include <cstdint>

#include <winline/search/detail/odds/bounds.hpp>
#include <winline/search/detail/odds/gain_game.hpp>
#include <winline/search/detail/odds/opening.hpp>
#include <winline/search/detail/odds/rational.hpp>

namespace winline::detail {

/// The double next to a fraction, above it for `side` 1 and below it for -1.
[[gnu::cold]] inline double round_outwards(const Rational& exact, int side) {
  const auto nearest = double(exact);
  if (!is_real(nearest)) return side * real_infinity();
  if (!(side > 0 ? Rational(nearest) < exact : exact < Rational(nearest))) return nearest;
  return std::abs(nearest) <= DBL_MIN ? side * 2 * DBL_MIN
                                      : std::nextafter(nearest, side * real_infinity());
}

/// Solves a component of doubles exactly, which no length of play can upset. If the fractions grow
/// too long for that, it changes nothing and returns false.
///
/// No value falls when an exit's rises. So the game in which all exits are worth their lower bounds
/// gives lower bounds, and likewise for the upper ones.
template <Payoff Pays>
[[gnu::cold, gnu::noinline]] bool solve_in_fractions(Policy<double>& policy) {
  // Ample for a few dozen states with any odds, and a few seconds at most.
  constexpr std::int64_t steps_an_edge = 1 << 24, most_steps = std::int64_t{1} << 31;
  constexpr std::int64_t most_edges = 1 << 19;

  const auto edges = std::int64_t(policy.graph.edge_count());
  if (edges > most_edges) return false;
  Effort effort{&policy.budget,
                edges < most_steps / steps_an_edge ? edges * steps_an_edge : most_steps};
  Array<Id> picks = copy_of(policy.picks, policy.budget);
  Array<Worth<double>> worths = copy_of(policy.worths, policy.budget);
  bool solved = false;
  try {
    if (Pays != Payoff::gain && can_be_stalled(policy)) head_for_good_ends<Pays>(policy);
    Iteration<Rational, Pays, double> iteration(policy, &effort);
    const auto solve_for = [&](double Worth<double>::* member) {
      iteration.values.read_settled(member);
      iteration.values.factor();
      if (!iteration.run()) throw BeyondFractions{};
    };
    solve_for(&Worth<double>::mean);
    iteration.record();
    iteration.prefer_first_moves();
    forget_bounds<Pays>(policy);
    Array<Id> best = copy_of(policy.picks, policy.budget);
    bool exits_are_exact = true;
    for (Id exit = policy.members; exit < policy.graph.size(); ++exit)
      exits_are_exact &= is_endless(worths[exit]) || worths[exit].lower == worths[exit].upper;
    for (const int side : {-1, 1}) {
      if (!exits_are_exact) solve_for(side > 0 ? &Worth<double>::upper : &Worth<double>::lower);
      for (Id node = 0; node < policy.members; ++node)
        tighten(policy, node, side, TwoDoubles(round_outwards(iteration.values[node], side)));
    }
    picks.swap(best);
    solved = true;
  } catch (const BeyondFractions&) {
    policy.worths.swap(worths);
  }
  policy.picks.swap(picks);
  return solved;
}

}  // namespace winline::detail
