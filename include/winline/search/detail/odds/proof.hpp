#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/odds/policy_iteration.hpp>

namespace winline::detail {

/// Proves bounds on a component's values in doubles, rounding and the exits' own bounds included.
template <Payoff Pays>
class Proof {
 public:
  Proof(Policy<double>& policy, PolicyIteration<double, Pays>& iteration)
      : policy_(policy), iteration_(iteration), graph_(policy.graph), worths_(policy.worths) {}

  /// The elimination's own error bounds the policy's values. They are the game's if every other
  /// move is worse by more than that. False if that fails, or leaves the bounds wide.
  bool by_rounding_error(double tolerance) {
    const double error = policy_.chain.error();
    if (error > 1e-3) return false;
    const auto doubt_in = [&](Id node) {
      const Worth<double>& worth = worths_[node];
      return std::max<double>(worth.upper - worth.mean, worth.mean - worth.lower);
    };
    const auto doubt_of_step = [&](Id /*node*/, const Edge& edge) {
      const double own =
          rounded(error * std::abs(edge.weight.reward)) + (edge.weight.sign() != 0 ? DBL_MIN : 0);
      if (!policy_.settled[edge.to] || is_endless(worths_[edge.to])) return own;
      return own + rounded(error * std::abs(worths_[edge.to].mean)) + doubt_in(edge.to) + DBL_MIN;
    };
    Array<double> doubts = policy_.expect(doubt_of_step, policy_.nothing);
    for (double& doubt : doubts) doubt = rounded(doubt * (1 + 4 * error));
    const auto doubt = [&](Id node) {
      return policy_.settled[node] ? doubt_in(node) : doubts[node];
    };
    for (Id node = 0; node < policy_.members; ++node) {
      if (!is_open(node) || policy_.picks[node] == no_id) continue;
      const Edge& best = policy_.played(node)[0];
      for (const Edge& edge : graph_.edges(node)) {
        if (is_endless(worths_[edge.to]) ||
            (edge.to == best.to && edge.weight.reward == best.weight.reward))
          continue;
        const double lead =
            aim_of(graph_.turn(node), Pays) * (worth_of(best) - worth_of(edge)).high;
        if (!(lead > 2 * (doubt(best.to) + doubt(edge.to)))) return false;
      }
    }
    for (Id node = 0; node < policy_.members; ++node) {
      for (const int side : {-1, 1})
        tighten(node, side, policy_.values[node] + TwoDoubles(side * doubts[node]));
    }
    return error <= tolerance / 16 && is_within(tolerance / 2);
  }

  /// Lets one side reply to the other's policy in a game where rounding errors favour it, and
  /// checks that no move brings more than those values say. This copes with ties and with large
  /// components.
  void by_best_replies(double precision) {
    double scale = DBL_MIN / precision / DBL_EPSILON;
    for (Id node = 0; node < graph_.size(); ++node) {
      if (is_endless(worths_[node])) continue;
      scale = std::max<double>(scale, std::abs(policy_.values[node].high));
      for (const Edge& edge : policy_.played(node))
        scale = std::max<double>(scale, std::abs(edge.weight.reward));
    }
    bonus_ = std::ldexp(precision, std::ilogb(scale) + 1);
    for (const Turn replier : {Turn::player, Turn::opponent}) {
      Array<Id> picks = copy_of(policy_.picks);
      Array<TwoDoubles> values = copy_of(policy_.values);
      side_ = aim_of(replier, Pays);
      reply(replier);
      const bool changed = !std::ranges::equal(picks, policy_.picks);
      policy_.picks.swap(picks);
      policy_.values.swap(values);
      if (changed) policy_.factor();
    }
  }

  /// Relative to the value, where that is above 1.
  bool is_within(double tolerance) const {
    return std::all_of(
        worths_.begin(), worths_.begin() + policy_.members, [&](const Worth<double>& worth) {
          const double size =
              std::max<double>(1, std::min<double>(std::abs(worth.lower), std::abs(worth.upper)));
          return is_endless(worth) ||
                 worth.upper - worth.lower <= tolerance * std::min<double>(size, DBL_MAX);
        });
  }

 private:
  using Edge = Policy<double>::Edge;

  template <class T>
  Array<T> copy_of(const Array<T>& array) const {
    Array<T> copy(policy_.budget.meter(), array.size(), T());
    std::ranges::copy(array, copy.begin());
    return copy;
  }

  bool is_open(Id node) const { return !policy_.settled[node] && !is_endless(worths_[node]); }
  TwoDoubles worth_of(const Edge& edge) const {
    return policy_.values[edge.to] + TwoDoubles(edge.weight.reward);
  }

  void tighten(Id node, int side, TwoDoubles bound) {
    if (!is_open(node)) return;
    const double outer =
        side * bound.low > 0 ? std::nextafter(bound.high, side * HUGE_VAL) : bound.high;
    double& old = side > 0 ? worths_[node].upper : worths_[node].lower;
    if (side * outer < side * old) old = outer;
  }

  /// Sums on this grid are exact, and values that differ only by rounding become equal on it.
  double on_grid(double number) const {
    return std::nearbyint(number / (bonus_ / 16)) * (bonus_ / 16);
  }
  TwoDoubles on_grid(TwoDoubles number) const {
    const double high = on_grid(number.high);
    return TwoDoubles::sum(high, on_grid(number.high - high + number.low));
  }

  /// The bonus pays for the rounding in a move. Where there is none it must stay away, since the
  /// replier could collect it for ever on a loop.
  double bonus_for(Id node, const Edge& edge) const {
    const bool rounds =
        policy_.picks[node] == no_id || on_grid(edge.weight.reward) != edge.weight.reward;
    return rounds && edge.to != node && is_open(node) ? side_ * bonus_ : 0;
  }

  /// For the same reason the replier gets to choose wherever chance's outcomes are all alike.
  void hand_over_ties(Array<bool>& replies) {
    const auto is_even = [&](Id node) {
      return is_open(node) && policy_.picks[node] == no_id &&
             std::ranges::all_of(graph_.edges(node), [&](const Edge& edge) {
               return std::abs((worth_of(edge) - policy_.values[node]).high) < bonus_ / 4;
             });
    };
    bool any = false;
    for (Id node = 0; node < policy_.members; ++node) {
      if (is_even(node)) replies[node] = any = true;
    }
    if (!any) return;
    const Array<Route> routes = policy_.routes_to(
        [&](Id node) { return policy_.settled[node] || policy_.chain.ends_loop(node); });
    for (Id node = 0; node < policy_.members; ++node) {
      if (replies[node] && policy_.picks[node] == no_id)
        policy_.pick_edge_to(node, routes[node].next);
    }
    policy_.factor();
  }

  void reply(Turn replier) {
    Array<bool> replies(policy_.budget.meter(), policy_.members, false);
    for (Id node = 0; node < policy_.members; ++node) replies[node] = graph_.turn(node) == replier;
    // Only with gains can the opponent stall against the player's policy.
    if (Pays == Payoff::gain || replier == Turn::player) hand_over_ties(replies);
    for (Id node = 0; node < graph_.size(); ++node) {
      if (!policy_.settled[node] || is_endless(worths_[node])) continue;
      const TwoDoubles bound(side_ > 0 ? worths_[node].upper : worths_[node].lower);
      if (!std::isfinite(bound.high)) return;
      const bool fits = on_grid(bound.high) == bound.high;
      policy_.values[node] = fits ? bound : on_grid(bound + TwoDoubles(side_ * bonus_ / 16));
    }
    const auto bonus = [&](Id node, const Edge& edge) { return bonus_for(node, edge); };
    const auto is_better = [&](Id node, const Edge& a, const Edge& b) {
      const TwoDoubles lead =
          worth_of(a) - worth_of(b) + TwoDoubles(bonus(node, a) - bonus(node, b));
      return !is_endless(worths_[a.to]) && side_ * lead.high > bonus_ / 64;
    };
    bool is_close = true;  // the values are those of the same policy in nearly the same game
    iteration_.iterate(
        [&] {
          if (!std::exchange(is_close, false)) policy_.evaluate(bonus);
          policy_.refine(bonus);
        },
        [&] {
          return iteration_.switch_moves([&](Id node) { return replies[node] && is_open(node); },
                                         is_better);
        });

    const auto is_offered = [&](Id node, const Edge& edge) {
      return is_open(node) && !is_endless(worths_[edge.to]) &&
             (replies[node] || policy_.plays(node, edge));
    };
    if (!cover_choices(is_offered) || !covers_chance() || can_rest(replier, is_offered)) return;
    for (Id node = 0; node < policy_.members; ++node) tighten(node, side_, policy_.values[node]);
  }

  /// Moves the values onto the grid, and then outwards until no choice brings more.
  template <class IsOffered>
  bool cover_choices(IsOffered is_offered) {
    const Id members = policy_.members;
    for (Id node = 0; node < members; ++node) policy_.values[node] = on_grid(policy_.values[node]);
    for (int sweep = 0; sweep < 64; ++sweep) {
      bool covered = true;
      for (Id i = 0; i < members; ++i) {
        const Id node = sweep % 2 == 0 ? i : members - 1 - i;
        policy_.budget.tick();
        for (const Edge& edge : graph_.edges(node)) {
          if (policy_.picks[node] == no_id || !is_offered(node, edge)) continue;
          double reward = on_grid(edge.weight.reward);
          if (side_ * reward < side_ * edge.weight.reward) reward += side_ * bonus_ / 16;
          const TwoDoubles worth = policy_.values[edge.to] + TwoDoubles(reward);
          if (side_ * (worth - policy_.values[node]).high <= 0) continue;
          policy_.values[node] = worth;
          covered = false;
        }
      }
      if (covered) return true;
    }
    return false;
  }

  bool covers_chance() const {
    for (Id node = 0; node < policy_.members; ++node) {
      if (!is_open(node) || policy_.picks[node] != no_id) continue;
      double size = 0;
      for (const Edge& edge : graph_.edges(node)) {
        const double values =
            std::abs(policy_.values[edge.to].high) + std::abs(policy_.values[node].high);
        size += rounded(edge.weight.odds *
                        (std::abs(edge.weight.reward) + (edge.to != node ? values : 0)));
      }
      const double rounding =
          size * double(graph_.edges(node).size() + 8) * 0x1p-104 + DBL_MIN * DBL_EPSILON * 64;
      if (!(side_ * policy_.excess(node, [](Id, const Edge&) { return 0.0; }) <= -rounding))
        return false;
    }
    return true;
  }

  /// Values that agree with every move are still no bound if endless play would do better.
  template <class IsOffered>
  bool can_rest(Turn replier, IsOffered is_offered) const {
    const auto would_gain = [&](Id node) {
      return is_open(node) && (Pays == Payoff::cost ? replier == Turn::opponent
                                                    : side_ * policy_.values[node].high < 0);
    };
    return !std::ranges::all_of(detail::escapes_from_rest(policy_, replier, would_gain, is_offered),
                                &Route::exists);
  }

  Policy<double>& policy_;
  PolicyIteration<double, Pays>& iteration_;
  const Graph<Stake<double>>& graph_;
  Array<Worth<double>>& worths_;
  double bonus_ = 0;  ///< a power of 2
  int side_ = 1;      ///< 1 for the upper bound
};

}  // namespace winline::detail
