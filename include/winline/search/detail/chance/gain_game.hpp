#pragma once

#include <cstdint>
#include <type_traits>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/chance/fair_loops.hpp>
#include <winline/search/detail/chance/gain_iteration.hpp>
#include <winline/search/detail/chance/policy_iteration.hpp>

namespace winline::detail {

/// Does for gains what `PolicyIteration` does for chances and costs, by the rule of
/// docs/contributing/details.md: each side plays first for the drift, then for a total that has a
/// value, and then for that total.
///
/// Improving moves finds the drifts, which are unique. The totals are too, unless best moves can
/// form a fair loop: then any total between the two sides' ways out agrees with all moves. In that
/// case, or if a state has no value, `make_totals_settle` solves the game again:
///
/// 1. It forbids the moves that give up some of the drift.
/// 2. `ExitRanks` tells which side must leave each fair loop, and picks moves that leave it.
/// 3. The ranks become the tiers of `GainIteration`, which improves those moves, but never
///    returns to such a loop.
/// 4. If play is still endless somewhere, those states have no value, and it goes back to step 2.
template <class Number, class Given = Number>
class GainGame {
  GainIteration<Number, Given> iteration_;

 public:
  explicit GainGame(Policy<Given>& policy, Effort* effort = nullptr)
      : iteration_(policy, effort),
        values(iteration_.values),
        policy_(policy),
        drift_(iteration_.drift),
        unvalued_(policy.budget.meter(), policy.members, false) {}

  void evaluate() { iteration_.evaluate(); }

  bool run() {
    for (bool& unvalued : unvalued_) unvalued = false;
    iteration_.free_all();
    finished_ = iteration_.run([](Id /*tier*/) {});
    if constexpr (Ordered<Number>) {
      if (is_in_doubt()) make_totals_settle();
    }
    return finished_;
  }

  void record() {
    const Array<std::uint8_t> prospects = find_prospects();
    for (Id node = 0; node < policy_.members; ++node) {
      Expectation<Given>& worth = policy_.worths[node];
      worth.mean = Given(values[node]);
      worth.prospects = prospects[node];
      if (is_endless(worth)) worth.drift() = Given(drift_[node]);
    }
  }

  /// Either side may stall, so neither is free to take another of its best moves.
  static void prefer_first_moves() {}

  Values<Number, Given>& values;

 private:
  using Edge = typename Policy<Given>::Edge;
  using Ranking = ExitRanks<Given>;

  Array<std::uint8_t> find_prospects() const {
    Array<std::uint8_t> prospects = drift_.prospects();
    bool any = false;
    for (const bool unvalued : unvalued_) any = any || unvalued;
    if (!any) return prospects;
    const Array<Route> routes =
        policy_.routes_to([&](Id node) { return node < policy_.members && unvalued_[node]; });
    for (Id node = 0; node < policy_.members; ++node) {
      if (routes[node].exists()) prospects[node] |= may_swing;
    }
    return prospects;
  }

  /// Whether the totals may not be unique, or a side may prefer a total that has a value.
  bool is_in_doubt() const {
    const bool player_chooses = policy_.has_choice(Turn::player);
    const bool opponent_chooses = policy_.has_choice(Turn::opponent);
    if (drift_.may_be_endless() && (player_chooses || opponent_chooses)) {
      const Array<std::uint8_t> prospects = drift_.prospects();
      for (Id node = 0; node < policy_.members; ++node) {
        if (lacks_value(prospects[node])) return true;
      }
    }
    return player_chooses && opponent_chooses &&
           detail::has_endless_gains(
               policy_, [&](Id node) { return detail::is_zero(drift_[node]); },
               [&](Id from, const Edge& edge) { return iteration_.ties_with_best(from, edge); });
  }

  /// Chance may mix its drift with 0, and a side must keep to its own.
  bool keeps_drift(Id from, const Edge& edge) const {
    if (policy_.picks[from] == no_id)
      return drift_.sign(edge.to) == 0 || drift_.sign(edge.to) == drift_.sign(from);
    const Number& best = drift_[policy_.played(from)[0].to];
    return drift_.is_noise(drift_[edge.to] + detail::negated(best), detail::magnitude(best));
  }

  void make_totals_settle() {
    const Array<Id> first_picks = detail::copy_of(policy_.picks, policy_.budget);
    const Array<std::uint8_t> first_prospects = drift_.prospects();
    const auto allowed = [&](Id /*from*/, const Edge& edge) { return iteration_.allows(edge); };
    Ranking ranking(policy_, allowed);
    for (Id node = 0; node < policy_.graph.size(); ++node) {
      const bool is_member = node < policy_.members;
      if (lacks_value(first_prospects[node]))
        ranking.roles[node] = is_member ? Ranking::drifting : Ranking::unvalued;
      if (is_member && drift_.sign(node) == 0) ranking.roles[node] = Ranking::driftless;
      if (is_member) unvalued_[node] = ranking.roles[node] != Ranking::valued;
      for (const Edge& edge : policy_.graph.edges(node)) {
        if (!keeps_drift(node, edge)) iteration_.forbid(edge);
      }
    }
    iteration_.avoids_fair_loops = true;
    do {
      solve_by_ranks(ranking, first_picks);
    } while (mark_endless_as_unvalued(ranking));
    for (Id node = 0; node < policy_.members; ++node)
      unvalued_[node] = unvalued_[node] && ranking.roles[node] == Ranking::unvalued;
  }

  /// Odd ranks and tiers are the player's. A node's tier is its mover's first from its rank on.
  Id tier_for(Id node, Id rank) const {
    return (policy_.graph.turn(node) == Turn::player) == (rank % 2 == 1) ? rank : rank + 1;
  }

  /// Solves the game among the nodes that can have a value. The others keep their first picks.
  void solve_by_ranks(Ranking& ranking, const Array<Id>& first_picks) {
    ranking.assign(1);
    for (Id node = 0; node < policy_.members; ++node) {
      const Id rank = ranking.ranks[node];
      iteration_.tiers[node] = ranking.roles[node] == Ranking::driftless ? tier_for(node, rank) : 0;
      if (rank == 0) policy_.picks[node] = first_picks[node];
      for (const Edge& edge : policy_.graph.edges(node)) {
        if (ranking.roles[edge.to] == Ranking::unvalued) iteration_.forbid(edge);
      }
    }
    values.factor();
    // Where a side's only way out of a drift is a fair loop, new ranks bring back an earlier
    // policy. The second run then keeps the ranks as they are.
    finished_ = iteration_.run([&](Id tier) { rank_again_above(tier); }) ||
                iteration_.run([](Id /*tier*/) {});
  }

  /// A change in one tier can turn the ways out of the higher ones into a loop that drifts. Moves
  /// that merely escape that might not leave the fair loops, so those tiers are ranked again.
  void rank_again_above(Id tier) {
    const Array<Id> picks = detail::copy_of(policy_.picks, policy_.budget);
    Array<Id>& tiers = iteration_.tiers;
    const auto open = [&](Id from, const Edge& edge) {
      const bool is_free = picks[from] == no_id || tiers[from] > tier;
      return is_free ? iteration_.allows(edge) : &edge == &policy_.graph.edges(from)[picks[from]];
    };
    Ranking ranking(policy_, open);
    for (Id node = 0; node < policy_.members; ++node)
      ranking.roles[node] = tiers[node] != 0 ? Ranking::driftless : Ranking::valued;
    ranking.assign(tier + 1);
    for (Id node = 0; node < policy_.members; ++node) {
      if (tiers[node] > tier && ranking.ranks[node] != 0) {
        tiers[node] = tier_for(node, ranking.ranks[node]);
      } else {
        policy_.picks[node] = picks[node];
      }
    }
    values.factor();
    iteration_.drift.judge_loops();
  }

  /// A side may have no way to avoid a worse drift but a loop without a value. Then it gives up on
  /// a value wherever it has a choice. True if that has happened.
  bool mark_endless_as_unvalued(Ranking& ranking) const {
    const Array<std::uint8_t> prospects = drift_.prospects();
    bool any = false;
    for (const bool sufferers_only : {true, false}) {
      for (Id node = 0; node < policy_.members; ++node) {
        if (ranking.roles[node] != Ranking::driftless || (prospects[node] & endless) == 0) continue;
        const bool suffers = policy_.picks[node] != no_id && policy_.graph.edges(node).size() > 1 &&
                             drift_.sign(node) == -aim_of(policy_.graph.turn(node), Payoff::gain);
        if (sufferers_only && !suffers) continue;
        ranking.roles[node] = Ranking::unvalued;
        any = true;
      }
      if (any) break;
    }
    return any;
  }

  Policy<Given>& policy_;
  const Drift<Number, Given>& drift_;
  Array<bool> unvalued_;
  bool finished_ = false;  ///< the last iteration met no policy twice
};

/// What finds the best policy for a payoff.
template <class Number, Payoff Pays, class Given = Number>
using Iteration = std::conditional_t<Pays == Payoff::gain, GainGame<Number, Given>,
                                     PolicyIteration<Number, Pays, Given>>;

}  // namespace winline::detail
