#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

#include <winline/detail/keys/hash.hpp>
#include <winline/search/detail/odds/drift.hpp>
#include <winline/search/detail/odds/policy.hpp>

namespace winline::detail {

/// The nodes among the `candidates` where `mover` can keep play for ever on edges that bring
/// nothing, if only the `open` edges are played. They are those without a route.
template <class Number, class Candidate, class Open>
Array<Route> escapes_from_rest(const Policy<Number>& policy, Turn mover, Candidate candidate,
                               Open open) {
  using Edge = typename Policy<Number>::Edge;
  const auto idle = [&](Id from, const Edge& edge) {
    return open(from, edge) && edge.weight.sign() == 0;
  };
  const auto escapes = [&](Id node) {
    if (policy.settled[node] || !candidate(node)) return goal_if(true);
    bool can_idle = false;
    bool can_stir = false;
    for (const Edge& edge : policy.graph.edges(node)) {
      if (open(node, edge)) (idle(node, edge) ? can_idle : can_stir) = true;
    }
    return goal_if(policy.graph.turn(node) == mover ? !can_idle : can_stir);
  };
  return attract(
      policy.graph, policy.budget, escapes, [&](Turn turn) { return turn == mover; }, idle);
}

/// Improves a policy until neither side has a better move. The opponent finds his best reply before
/// each change by the player, as Hoffman and Karp do. A move changes only if another is better, so
/// a policy that does not stall never starts to.
template <class Number, Payoff Pays>
class PolicyIteration {
 public:
  using Edge = typename Policy<Number>::Edge;

  explicit PolicyIteration(Policy<Number>& improved) : policy_(improved), drift_(improved) {}

  /// A move must be better by this share of its worth, or it may be so only by rounding.
  double margin = first_margin();
  bool refines = false;

  void evaluate() {
    if constexpr (Pays == Payoff::gain) drift_.measure();
    const auto less_drift = [&]([[maybe_unused]] Id node, const Edge& /*edge*/) {
      if constexpr (Pays == Payoff::gain) return detail::negated(drift_[node]);
      return Number(0);
    };
    policy_.evaluate(less_drift);
    if constexpr (Bounded<Number>) {
      if (refines || policy_.chain.error() == 1) policy_.refine(less_drift);
    }
    if constexpr (Pays == Payoff::gain) drift_.centre_values();
  }

  void run() {
    iterate([&] { evaluate(); }, [&] { return improve(Turn::opponent) || improve(Turn::player); });
  }

  /// Evaluates and improves in turn. Rounding could undo a change or make play stall; both end it.
  template <class Evaluate, class Improve>
  void iterate(Evaluate find_values, Improve improve) {
    Array<Id> before(policy_.budget.meter(), policy_.members, 0);
    std::uint64_t mark = 0;
    for (std::uint64_t round = 1;; ++round) {
      find_values();
      std::uint64_t hash = 1;
      for (const Id pick : policy_.picks) hash = hash_step(hash + pick);
      if (hash == mark) return;
      if (std::has_single_bit(round)) mark = hash;
      std::copy(policy_.picks.begin(), policy_.picks.end(), before.begin());
      if (!improve()) return;
      policy_.factor();
      if (Pays != Payoff::gain && policy_.chain.has_loops()) {
        policy_.picks.swap(before);
        return policy_.factor();
      }
    }
  }

  /// Gives the nodes that `may_change` their best moves, by `is_better(node, edge, other)`.
  template <class MayChange, class IsBetter>
  bool switch_moves(MayChange may_change, IsBetter is_better) {
    bool changed = false;
    for (Id node = 0; node < policy_.members; ++node) {
      if (policy_.settled[node] || !may_change(node)) continue;
      const auto edges = policy_.graph.edges(node);
      policy_.budget.tick();
      Id& pick = policy_.picks[node];
      for (Id i = 0; i < edges.size(); ++i) {
        if (i == pick || !is_better(node, edges[i], edges[pick])) continue;
        pick = i;
        changed = true;
      }
    }
    return changed;
  }

  /// For a side that cannot stall, any of its best moves will do.
  void take_first_of_equals(Turn mover) {
    switch_moves(
        [&](Id node) { return policy_.graph.turn(node) == mover; },
        [&](Id /*node*/, const Edge& a, const Edge& b) { return &a < &b && order(a, b) == 0; });
  }

  void conclude() {
    if constexpr (Pays == Payoff::gain) drift_.conclude();
  }

 private:
  static double first_margin() {
    if constexpr (Rounds<Number>)
      return 1024 * static_cast<double>(std::numeric_limits<Number>::epsilon());
    return 0;
  }

  /// 1 if `a` is the higher, -1 if `b` is, and 0 for a tie.
  template <class Value>
  int order(const Value& a, const Value& b, [[maybe_unused]] const Number& size) const {
    if constexpr (Rounds<Number>) {
      const Number lead = Number(a - b);
      return int{Number(margin) * size < lead} - int{lead < Number(-margin) * size};
    } else {
      return int{detail::is_less(b, a)} - int{detail::is_less(a, b)};
    }
  }

  static Number size_of([[maybe_unused]] const auto&... parts) {
    if constexpr (Rounds<Number>) return (detail::magnitude(Number(parts)) + ...);
    return Number(0);
  }

  int order(const Edge& a, const Edge& b) const {
    if constexpr (Pays == Payoff::gain) {
      const int by_drift =
          order(drift_[a.to], drift_[b.to], size_of(drift_[a.to], drift_[b.to]) * drift_slack());
      if (by_drift != 0) return by_drift;
    } else if constexpr (Pays == Payoff::cost) {
      if (is_endless(policy_.worths[a.to])) return 1;
    }
    const auto& values = policy_.values;
    if constexpr (Bounded<Number>) {
      const double lead =
          values[a.to].high + a.weight.reward - (values[b.to].high + b.weight.reward);
      const double size = size_of(values[a.to], values[b.to], a.weight.reward, b.weight.reward);
      if (std::abs(lead) > first_margin() * size) return lead > 0 ? 1 : -1;  // the usual case
    }
    return order<Precise<Number>>(
        values[a.to] + Precise<Number>(a.weight.reward),
        values[b.to] + Precise<Number>(b.weight.reward),
        size_of(values[a.to], values[b.to], a.weight.reward, b.weight.reward));
  }

  /// Drifts are never refined, so they keep the first margin.
  Number drift_slack() const {
    if constexpr (Bounded<Number>) return first_margin() / margin;
    return Number(1);
  }

  bool improve(Turn mover) {
    const int aim = aim_of(mover, Pays);
    const auto moves = [&](Id node) { return policy_.graph.turn(node) == mover; };
    if (switch_moves(
            moves, [&](Id /*node*/, const Edge& a, const Edge& b) { return order(a, b) == aim; })) {
      return true;
    }
    if constexpr (Pays == Payoff::gain && Ordered<Number>) return start_resting(mover);
    return false;
  }

  /// Where play is worth less than nothing to the mover, going round for ever without any gain is
  /// better, although each step of it only ties.
  bool start_resting(Turn mover) {
    const auto is_burden = [&](Id node) {
      const Number value = Number(policy_.values[node]);
      return detail::is_zero(drift_[node]) &&
             (mover == Turn::player ? value < Number(0) : Number(0) < value);
    };
    const auto ties = [&](Id from, const Edge& edge) {
      if (policy_.plays(from, edge)) return true;
      const bool is_free = mover == Turn::player || policy_.graph.turn(from) == mover;
      return is_free && order(edge, policy_.played(from)[0]) == 0;
    };
    const Array<Route> escapes = detail::escapes_from_rest(policy_, mover, is_burden, ties);
    const auto rests = [&](Id from, const Edge& edge) {
      return !escapes[edge.to].exists() && edge.weight.sign() == 0 && ties(from, edge);
    };
    return switch_moves(
        [&](Id node) { return policy_.graph.turn(node) == mover && !escapes[node].exists(); },
        [&](Id node, const Edge& a, const Edge& b) { return rests(node, a) && !rests(node, b); });
  }

  Policy<Number>& policy_;
  IfNeeded<Pays == Payoff::gain, Drift<Number>> drift_;
};

}  // namespace winline::detail
