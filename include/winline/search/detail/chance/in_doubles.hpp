#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <stdexcept>

#include <winline/search/detail/chance/best_replies.hpp>
#include <winline/search/detail/chance/bounds.hpp>
#include <winline/search/detail/chance/gain_game.hpp>
#include <winline/search/detail/chance/opening.hpp>
#include <winline/search/detail/chance/rational.hpp>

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
  Array<Expectation<double>> worths = copy_of(policy.worths, policy.budget);
  bool solved = false;
  try {
    if (Pays != Payoff::gain && can_be_stalled(policy)) head_for_good_ends<Pays>(policy);
    Iteration<Rational, Pays, double> iteration(policy, &effort);
    const auto solve_for = [&](double Expectation<double>::* member) {
      iteration.values.read_settled(member);
      iteration.values.factor();
      if (!iteration.run()) throw BeyondFractions{};
    };
    solve_for(&Expectation<double>::mean);
    iteration.record();
    iteration.prefer_first_moves();
    forget_bounds<Pays>(policy);
    Array<Id> best = copy_of(policy.picks, policy.budget);
    bool exits_are_exact = true;
    for (Id exit = policy.members; exit < policy.graph.size(); ++exit)
      exits_are_exact &= is_endless(worths[exit]) || worths[exit].lower == worths[exit].upper;
    for (const int side : {-1, 1}) {
      if (!exits_are_exact)
        solve_for(side > 0 ? &Expectation<double>::upper : &Expectation<double>::lower);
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

/// Solves a component in doubles, with proven bounds. It tries three methods, each dearer than the
/// last, until the bounds are within the tolerance:
///
/// 1. Elimination, whose own error is known. That is enough unless moves tie or gains cancel.
/// 2. Refinement to twice the precision, and a certificate. That is enough unless play lasts over
///    about 1e18 moves, or can stay on a fair bet.
/// 3. Exact fractions. If the component is too large for those, the bounds stay wide.
template <Payoff Pays>
class InDoubles {
 public:
  InDoubles(Policy<double>& policy, double tolerance)
      : policy_(policy), iteration_(policy), values_(iteration_.values), tolerance_(tolerance) {}

  void solve() {
    if constexpr (Pays == Payoff::chance) guess_by_sweeps(policy_);
    if constexpr (Pays == Payoff::gain) policy_.is_exact = has_exact_loops();
    values_.read_settled();
    values_.factor();
    improve(values_.rough_margin());
    const bool proved = prove_by_rounding_error<Pays>(values_, tolerance_) || prove_with_ties();
    const bool needs_fractions = policy_.is_exact && policy_.has_doubtful_loop;
    const bool exact =
        (!proved || needs_fractions || may_misjudge_drift()) && solve_in_fractions<Pays>(policy_);
    if (needs_fractions && !exact) throw Stopped{Limit::precision};
    if (proved && !exact) iteration_.prefer_first_moves();
    for (Id node = 0; node < policy_.members; ++node) {
      Expectation<double>& worth = policy_.worths[node];
      if (!is_real(worth.mean))
        throw std::overflow_error("winline: an expectation does not fit in a double");
      if (!is_endless(worth)) worth.mean = within_bounds(worth);
    }
  }

 private:
  /// Bounds this close are not worth more work, whatever the tolerance.
  static constexpr double finest_tolerance = 1e-12;

  /// A move must lead by this share of a certificate's bonus, which then covers those that do not.
  static constexpr double margin_a_bonus = 1.0 / 256;

  [[gnu::noinline]] void improve(double margin) {
    values_.margin = margin;
    iteration_.run();
    iteration_.record();
    forget_bounds<Pays>(policy_);
  }

  [[gnu::noinline]] bool prove_with_ties() {
    if constexpr (Pays == Payoff::chance) {
      if (settle_sure_wins(policy_)) {
        values_.read_settled();
        values_.factor();
      }
    }
    Array<Id> rough_picks = copy_of(policy_.picks, policy_.budget);
    // Rounding can foil a proof at the finest precision, but then hardly at a coarser one.
    for (const double precision : {0x1p-90, 0x1p-72, 0x1p-54}) {
      improve(precision * margin_a_bonus);
      if (!prove_by_best_replies<Pays>(values_, precision)) continue;
      if (are_tight()) return true;
      values_.eliminate();
      prove_by_rounding_error<Pays>(values_, 0);
      return are_tight();
    }
    // Unproven refinements may have led anywhere, and elimination is the better guess.
    policy_.picks.swap(rough_picks);
    values_.factor();
    improve(values_.rough_margin());
    prove_by_rounding_error<Pays>(values_, 0);
    return are_tight();
  }

  /// No method can do better than the exits' own bounds allow.
  [[gnu::noinline]] bool are_tight() const {
    const double tolerance = tolerance_ > finest_tolerance ? tolerance_ : finest_tolerance;
    if (are_within<Pays>(policy_, tolerance)) return true;
    const Array<double> inherited = values_.expect([this](Id, const Policy<double>::Edge& edge) {
      const Expectation<double>& exit = policy_.worths[edge.to];
      return policy_.settled[edge.to] && !is_endless(exit) ? exit.upper - exit.lower : 0;
    });
    const double unit = unit_of<Pays>(policy_);
    bool all = true;
    for (Id node = 0; node < policy_.members; ++node)
      all = all && is_within(policy_.worths[node], tolerance, unit, 2 * inherited[node]);
    return all;
  }

  /// Whole gains, and odds such as 1/2 or those of a fair die, are what their author meant.
  bool has_exact_loops() const {
    constexpr double finest_odds = 0x1p-20;
    for (Id node = 0; node < policy_.members; ++node) {
      const auto edges = policy_.graph.edges(node);
      bool are_equal = true;
      bool are_round = true;
      for (const auto& [to, weight] : edges) {
        if (to < policy_.members && weight.reward != std::floor(weight.reward)) return false;
        are_equal = are_equal && weight.odds == edges[0].weight.odds;
        are_round = are_round && weight.odds / finest_odds == std::floor(weight.odds / finest_odds);
      }
      if (!are_equal && !are_round) return false;
    }
    return true;
  }

  /// No bound vouches for an endless gain. The move that would change it can hide behind a lead
  /// that doubles do not show, if odds are rare, or some gains are dwarfed by others.
  bool may_misjudge_drift() const {
    if (Pays != Payoff::gain) return false;
    constexpr double rare_odds = 0x1p-10, widest_ratio = 0x1p30;
    bool any_endless = false;
    bool any_rare = false;
    double least = DBL_MAX;
    double most = 0;
    const auto meet = [&](double gain) {
      if (gain != 0) least = std::min<double>(least, std::abs(gain));
      most = std::max<double>(most, std::abs(gain));
    };
    for (Id node = 0; node < policy_.graph.size(); ++node) {
      const Expectation<double>& worth = policy_.worths[node];
      any_endless |= node < policy_.members && is_endless(worth);
      most = std::max<double>(most, std::abs(worth.mean));
      meet(drift_of(worth));
      for (const auto& [to, weight] : policy_.graph.edges(node)) {
        any_rare |= weight.odds > 0 && weight.odds < rare_odds;
        meet(weight.reward);
      }
    }
    return any_endless && (any_rare || most / widest_ratio > least) &&
           (policy_.has_choice(Turn::player) || policy_.has_choice(Turn::opponent));
  }

  Policy<double>& policy_;
  Iteration<double, Pays> iteration_;
  Values<double>& values_;
  double tolerance_;
};

}  // namespace winline::detail
