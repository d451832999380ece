#pragma once

// The bounds of a component's members in doubles, which start wide and are only ever tightened.

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <concepts>

#include <winline/detail/platform/floating_point.hpp>
#include <winline/search/detail/chance/values.hpp>

namespace winline::detail {

/// Whether a node's bounds are still to be proven.
template <class Number>
bool is_open(const Policy<Number>& policy, Id node) {
  return !policy.settled[node] && !is_endless(policy.worths[node]);
}

template <Payoff Pays>
void forget_bounds(Policy<double>& policy) {
  for (Id node = 0; node < policy.members; ++node) {
    if (!is_open(policy, node)) continue;
    policy.worths[node].lower = Pays == Payoff::gain ? -real_infinity() : 0;
    policy.worths[node].upper = Pays == Payoff::chance ? 1 : real_infinity();
  }
}

/// Takes in an upper bound for `side` 1, or a lower one for -1.
template <std::same_as<double> Number>
[[gnu::noinline]] void tighten(Policy<Number>& policy, Id node, int side, TwoDoubles bound) {
  if (!is_open(policy, node) || !is_real(bound.high)) return;
  const double outer =
      side * bound.low > 0 ? std::nextafter(bound.high, side * real_infinity()) : bound.high;
  double& old = side > 0 ? policy.worths[node].upper : policy.worths[node].lower;
  if (side * outer < side * old) old = outer;
}

/// The tolerance is a share of the value, or of the `unit` if that is larger.
inline bool is_within(const Expectation<double>& worth, double tolerance, double unit,
                      double besides = 0) {
  if (is_endless(worth)) return true;
  const double width = worth.upper - worth.lower;
  const double size = worth.lower > unit ? worth.lower : worth.upper < -unit ? -worth.upper : unit;
  return is_real(width) && width <= tolerance * size + besides;
}

/// 1, unless all that a component pays is smaller.
template <Payoff Pays>
double unit_of(const Policy<double>& policy) {
  double largest = Pays == Payoff::chance ? 1 : 0;
  for (Id node = 0; node < policy.graph.size() && largest < 1; ++node) {
    if (node >= policy.members)
      largest = std::max<double>(largest, std::abs(policy.worths[node].mean));
    for (const auto& edge : policy.graph.edges(node))
      largest = std::max<double>(largest, std::abs(edge.weight.reward));
  }
  return largest > 0 && largest < 1 ? largest : 1;
}

template <Payoff Pays>
bool are_within(const Policy<double>& policy, double tolerance) {
  const double unit = unit_of<Pays>(policy);
  bool all = true;
  for (Id node = 0; node < policy.members; ++node)
    all = all && is_within(policy.worths[node], tolerance, unit);
  return all;
}

/// Proves bounds from the rounding error of an elimination, which `values` must come straight from.
/// True if they are within `tolerance`.
///
/// Theorem. In a Markov chain, an expected sum of rewards of one sign is a ratio of two sums of
/// products, each with at most one factor from any state's odds (the matrix-tree theorem). So small
/// relative changes to those odds add up, however long play lasts. An elimination that never
/// subtracts makes only such changes: O'Cinneide, "Entrywise perturbation theory and error analysis
/// for Markov chains", Numerische Mathematik 65 (1993). With rewards of both signs, the error is
/// the same share of the expected sum of their sizes. That, and the exits' own doubts, bound the
/// policy's values. If every other move is worse by more than those bounds, the values solve the
/// game's equations with no tie, and then they are the game's.
template <Payoff Pays>
[[gnu::noinline]] bool prove_by_rounding_error(const Values<double>& values, double tolerance) {
  constexpr double largest_error = 1e-3;  // beyond it, errors no longer just add up
  Policy<double>& policy = values.policy;
  const double error = values.chain.error();
  if (error > largest_error) return false;
  const double underflow = DBL_MIN * (error / DBL_EPSILON);  // what all steps together may lose

  const auto doubt_in = [&](Id settled) {
    const Expectation<double>& worth = policy.worths[settled];
    const double above = worth.upper - worth.mean;
    return above > worth.mean - worth.lower ? above : worth.mean - worth.lower;
  };
  Array<double> doubts = values.expect([&](Id /*node*/, const Policy<double>::Edge& edge) {
    const double own = rounded(error * std::abs(edge.weight.reward)) + underflow;
    if (!policy.settled[edge.to] || is_endless(policy.worths[edge.to])) return own;
    return own + rounded(error * std::abs(policy.worths[edge.to].mean)) + doubt_in(edge.to);
  });
  for (double& doubt : doubts) doubt = rounded(doubt * (1 + 4 * error));  // for their own error
  const auto doubt = [&](Id node) { return policy.settled[node] ? doubt_in(node) : doubts[node]; };

  for (Id node = 0; node < policy.members; ++node) {
    if (!is_open(policy, node) || policy.picks[node] == no_id) continue;
    const auto& best = policy.played(node)[0];
    for (const auto& edge : policy.graph.edges(node)) {
      const bool is_same = edge.to == best.to && edge.weight.reward == best.weight.reward;
      if (is_same || is_endless(policy.worths[edge.to])) continue;
      const double gap = (values.worth_of(best) - values.worth_of(edge)).high;
      const double spare =
          aim_of(policy.graph.turn(node), Pays) * gap - 2 * (doubt(best.to) + doubt(edge.to));
      if (!is_real(spare) || spare <= 0) return false;
    }
  }
  for (Id node = 0; node < policy.members; ++node) {
    for (const int side : {-1, 1})
      tighten(policy, node, side, values[node] + TwoDoubles(side * doubts[node]));
  }
  return error <= tolerance / 16 && are_within<Pays>(policy, tolerance / 2);
}

}  // namespace winline::detail
