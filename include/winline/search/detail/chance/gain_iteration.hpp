#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/chance/drift.hpp>
#include <winline/search/detail/chance/values.hpp>

namespace winline::detail {

/// Improves a policy for gains, first by drift and then by total, until neither side has a better
/// move. This is multichain policy iteration: Puterman, "Markov Decision Processes", section 9.2.
///
/// Each node is in a tier, odd for the player and even for the opponent. A tier changes its moves
/// only while all higher ones have their best. A strictly better move cannot close a fair loop, so
/// a side whose moves leave the fair loops of its tier never comes to stay on one.
template <class Number, class Given>
class GainIteration {
 public:
  using Edge = typename Policy<Given>::Edge;

  GainIteration(Policy<Given>& policy, Effort* effort)
      : values(policy, effort),
        drift(values),
        tiers(policy.budget.meter(), policy.members, 0),
        policy_(policy),
        blocks_(policy.budget.meter(), policy.graph.edge_count(), 0) {}

  /// Lets both sides make any move, with the player in the lower tier.
  void free_all() {
    avoids_fair_loops = false;
    for (std::uint8_t& blocks : blocks_) blocks = 0;
    for (Id node = 0; node < policy_.members; ++node)
      tiers[node] = policy_.graph.turn(node) == Turn::player ? 1 : 2;
  }

  void forbid(const Edge& edge) { blocks_on(edge) |= forbidden; }
  bool allows(const Edge& edge) const { return (blocks_on(edge) & forbidden) == 0; }

  void evaluate() {
    drift.judge_loops();
    find_values();
  }

  /// False if a policy came up twice. The first one must have been factored. It calls
  /// `rank_again(tier)` when the total has become endless, with the lowest tier that has changed
  /// since the last such call. That may change the higher tiers.
  bool run(Callback<void, Id> rank_again) {
    lift_suspensions();
    drift.judge_loops();
    Id lowest_changed = no_id;
    for (Repetitions repetitions;;) {
      find_values();
      if (repetitions.has_seen(policy_.picks, suspended_)) return false;
      before_ = detail::copy_of(policy_.picks, policy_.budget);
      Id tier = 0;
      for (const Id own : tiers) tier = own > tier ? own : tier;
      while (tier > 0 && !improve(tier)) --tier;
      if (tier == 0) return true;
      find_new_loops();
      if (tier < lowest_changed) lowest_changed = tier;
      if (drift.has_endless_loop()) rank_again(std::exchange(lowest_changed, no_id));
    }
  }

  /// 1 if `a` is better for the player, -1 if `b` is, and 0 for a tie.
  int order(const Edge& a, const Edge& b) const {
    Number noise = Number(0);
    if constexpr (Rounds<Number>) {  // drifts are never refined
      noise = Number(values.rough_margin()) *
              (detail::magnitude(drift[a.to]) + detail::magnitude(drift[b.to]));
    }
    const int by_drift = drift.may_be_endless() ? values.order(drift[a.to], drift[b.to], noise) : 0;
    return by_drift != 0 ? by_drift : values.order(a, b);
  }

  bool ties_with_best(Id from, const Edge& edge) const {
    return policy_.plays(from, edge) || order(edge, policy_.played(from)[0]) == 0;
  }

  Values<Number, Given> values;
  Drift<Number, Given> drift;
  Array<Id> tiers;                 ///< 0 where the move must stay
  bool avoids_fair_loops = false;  ///< even at the price of a worse drift

 private:
  /// Why an edge may not be picked, as bits. `GainGame` forbids an edge for the rest of its work.
  /// `find_new_loops` suspends one until the policy has changed elsewhere.
  static constexpr std::uint8_t forbidden = 1, suspended = 2;

  std::uint8_t& blocks_on(const Edge& edge) const {
    return blocks_[std::size_t(&edge - policy_.graph.edges(0).data())];
  }

  void find_values() {
    drift.measure();
    values.evaluate([&](Id node, const Edge& /*edge*/) { return detail::negated(drift[node]); });
    drift.centre_values();
  }

  /// True if a move in this tier has changed.
  bool improve(Id tier) {
    const Turn mover = tier % 2 == 1 ? Turn::player : Turn::opponent;
    const int aim = aim_of(mover, Payoff::gain);
    const auto is_better = [&](Id /*node*/, const Edge& a, const Edge& b) {
      return blocks_on(a) == 0 && order(a, b) == aim;
    };
    if (policy_.switch_moves([&](Id node) { return tiers[node] == tier; }, is_better)) return true;
    if constexpr (Ordered<Number>) return start_resting(mover, tier);
    return false;
  }

  /// Where play is worth less than nothing to the mover, going round for ever without any gain is
  /// better, although each step of it only ties.
  bool start_resting(Turn mover, Id tier) {
    const auto is_below_zero = [&](Id node) {
      const Number value = Number(values[node]);
      return tiers[node] != 0 && detail::is_zero(drift[node]) &&
             (mover == Turn::player ? value < Number(0) : Number(0) < value);
    };
    const auto ties = [&](Id from, const Edge& edge) {
      if (policy_.plays(from, edge)) return true;
      return !policy_.settled[from] && tiers[from] >= tier && allows(edge) &&
             ties_with_best(from, edge);
    };
    const auto is_mover = [&](Turn turn) { return turn == mover; };
    const Array<Route> escapes = policy_.escapes_from_rest(is_mover, is_below_zero, ties);
    const auto rests = [&](Id from, const Edge& edge) {
      return !escapes[edge.to].exists() && edge.weight.sign() == 0 && ties(from, edge);
    };
    return policy_.switch_moves(
        [&](Id node) { return is_mover(policy_.graph.turn(node)) && !escapes[node].exists(); },
        [&](Id node, const Edge& a, const Edge& b) { return rests(node, a) && !rests(node, b); });
  }

  /// With odds such as 0.1, a loop is fair only up to rounding, and a move that closes it can look
  /// better. Such a move is taken back, and suspended until some other one has changed.
  void find_new_loops() {
    do {
      values.factor();
      drift.judge_loops();
    } while (values.chain.has_loops() && reopen_fair_loops());
    for (Id node = 0; node < policy_.members; ++node) {
      if (policy_.picks[node] != before_[node]) return lift_suspensions();
    }
  }

  void lift_suspensions() {
    for (std::uint8_t& blocks : blocks_) blocks &= forbidden;
    suspended_ = 0;
  }

  /// Takes back and suspends each new move on a fair loop. True if there was any.
  bool reopen_fair_loops() {
    Array<bool> on_loop(policy_.budget.meter(), policy_.members, false);
    Array<Id> stack(policy_.budget.meter());
    for (Id node = 0; node < policy_.members; ++node) {
      if (drift.ends_fair_loop(node)) stack.push(node);
    }
    const std::uint64_t suspended_before = suspended_;
    while (!stack.empty()) {
      const Id node = stack.back();
      stack.pop();
      if (std::exchange(on_loop[node], true)) continue;
      for (const Edge& edge : policy_.played(node)) stack.push(edge.to);
      if (policy_.picks[node] == before_[node]) continue;
      if (!avoids_fair_loops && !detail::is_zero(drift[node])) continue;
      blocks_on(policy_.played(node)[0]) |= suspended;
      policy_.picks[node] = before_[node];
      ++suspended_;
    }
    return suspended_ != suspended_before;
  }

  Policy<Given>& policy_;
  Array<std::uint8_t> blocks_;
  Array<Id> before_{policy_.budget.meter()};  ///< the picks before the last change
  std::uint64_t suspended_ = 0;
};

}  // namespace winline::detail
