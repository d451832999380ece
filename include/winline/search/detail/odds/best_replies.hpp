#pragma once

#include <cfloat>
#include <cmath>
#include <utility>

#include <winline/search/detail/odds/certificate.hpp>
#include <winline/search/detail/odds/policy_iteration.hpp>

namespace winline::detail {

/// Looks for values that pass as a `Certificate`, which copes with ties and with large components.
///
/// One side replies to the other's policy in a game where each move that rounds brings it a small
/// bonus. That leaves room for the check's own rounding, and widens the bounds by the bonus times
/// the length of play. Nothing here needs to be right for the bounds to be.
template <Payoff Pays>
class BestReply {
 public:
  /// The bonus is a power of 2.
  BestReply(Values<double>& values, Turn replier, double bonus)
      : values_(values),
        policy_(values.policy),
        replier_(replier),
        side_(aim_of(replier, Pays)),
        bonus_(bonus),
        replies_(policy_.budget.meter(), policy_.members, false) {}

  /// Tightens the bounds on the replier's side, or else returns false. It changes the policy.
  bool prove() {
    const auto is_offered = [this](Id node, const Edge& edge) {
      return is_open(policy_, node) && !is_endless(policy_.worths[edge.to]) &&
             (replies_[node] || policy_.plays(node, edge));
    };
    Certificate<Pays> certificate(values_, replier_, bonus_ / cells_a_bonus, is_offered);
    for (Id node = 0; node < policy_.members; ++node)
      replies_[node] = policy_.graph.turn(node) == replier_;
    // Only with gains can the opponent stall against the player's policy.
    if (Pays == Payoff::gain || replier_ == Turn::player) hand_over_ties();
    if (!take_exits_at_best(certificate)) return false;
    find_reply(certificate);
    if (!certificate.holds()) return false;
    for (Id node = 0; node < policy_.members; ++node) tighten(policy_, node, side_, values_[node]);
    return true;
  }

 private:
  using Edge = Policy<double>::Edge;

  // As parts of the bonus: the grid, which must be much finer; the gap within which chance's
  // outcomes are all alike; and a lead that is more than noise.
  static constexpr double cells_a_bonus = 16, alike = 1.0 / 4, least_lead = 1.0 / 64;

  /// The replier could collect a bonus for ever on a loop of ties. So where chance's outcomes are
  /// all alike he gets to choose among them, which rounds nothing and is no worse for him.
  void hand_over_ties() {
    bool any = false;
    for (Id node = 0; node < policy_.members; ++node) {
      if (!is_open(policy_, node) || policy_.picks[node] != no_id) continue;
      replies_[node] = true;
      for (const Edge& edge : policy_.graph.edges(node)) {
        replies_[node] = replies_[node] &&
                         std::abs((values_.worth_of(edge) - values_[node]).high) < alike * bonus_;
      }
      any = any || replies_[node];
    }
    if (!any) return;
    const Array<Route> routes = policy_.routes_to(
        [this](Id node) { return policy_.settled[node] || values_.chain.ends_loop(node); });
    for (Id node = 0; node < policy_.members; ++node) {
      if (replies_[node] && policy_.picks[node] == no_id)
        policy_.pick_edge_to(node, routes[node].next);
    }
    values_.factor();
  }

  bool take_exits_at_best(const Certificate<Pays>& grid) {
    for (Id node = 0; node < policy_.graph.size(); ++node) {
      const Worth<double>& worth = policy_.worths[node];
      if (!policy_.settled[node] || is_endless(worth)) continue;
      const TwoDoubles bound(side_ > 0 ? worth.upper : worth.lower);
      if (!is_real(bound.high)) return false;
      const bool fits = grid.on_grid(bound.high) == bound.high;
      values_[node] =
          fits ? bound : grid.on_grid(bound + TwoDoubles(side_ * bonus_ / cells_a_bonus));
    }
    return true;
  }

  void find_reply(const Certificate<Pays>& grid) {
    const auto bonus = [&](Id node, const Edge& edge) {
      const bool rounds =
          policy_.picks[node] == no_id || grid.on_grid(edge.weight.reward) != edge.weight.reward;
      return rounds && edge.to != node && is_open(policy_, node) ? side_ * bonus_ : 0;
    };
    const auto is_better = [&](Id node, const Edge& a, const Edge& b) {
      const TwoDoubles lead =
          values_.worth_of(a) - values_.worth_of(b) + TwoDoubles(bonus(node, a) - bonus(node, b));
      return !is_endless(policy_.worths[a.to]) && side_ * lead.high > least_lead * bonus_;
    };
    const auto may_change = [&](Id node) { return replies_[node] && is_open(policy_, node); };
    bool is_close = true;  // the values are those of the same policy in nearly the same game
    const auto evaluate = [&] {
      if (!std::exchange(is_close, false)) values_.eliminate(bonus);
      values_.refine(bonus);
    };
    detail::iterate(values_, Pays == Payoff::gain, evaluate,
                    [&] { return policy_.switch_moves(may_change, is_better); });
  }

  Values<double>& values_;
  Policy<double>& policy_;
  Turn replier_;
  int side_;
  double bonus_;
  Array<bool> replies_;
};

/// Tries both sides' replies, with a bonus of `precision` times the largest value or reward. True
/// if both give bounds. The policy and its values stay as they were.
template <Payoff Pays>
[[gnu::noinline]] bool prove_by_best_replies(Values<double>& values, double precision) {
  Policy<double>& policy = values.policy;
  double scale = DBL_MIN / precision / DBL_EPSILON;  // so that the grid does not underflow
  const auto cover = [&](double number) {
    if (!is_real(number) || std::abs(number) > scale) scale = std::abs(number);
  };
  for (Id node = 0; node < policy.graph.size() && is_real(scale); ++node) {
    if (is_endless(policy.worths[node])) continue;
    for (const auto& edge : policy.played(node)) cover(edge.weight.reward);
    cover(values[node].high);
  }
  if (!is_real(scale)) return false;
  const double bonus = std::ldexp(precision, std::ilogb(scale) + 1);
  bool proved = true;
  for (const Turn replier : {Turn::player, Turn::opponent}) {
    Array<Id> picks = copy_of(policy.picks, policy.budget);
    Array<TwoDoubles> before = copy_of(values.all, policy.budget);
    proved &= BestReply<Pays>(values, replier, bonus).prove();
    bool changed = false;
    for (Id node = 0; node < policy.members; ++node) changed |= picks[node] != policy.picks[node];
    policy.picks.swap(picks);
    values.all.swap(before);
    if (changed) values.factor();
  }
  return proved;
}

}  // namespace winline::detail
