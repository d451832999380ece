#pragma once

#include <winline/detail/callback.hpp>
#include <winline/search/detail/chance/values.hpp>

namespace winline::detail {

/// Calls `evaluate` and `improve` in turn, until that changes no move. False if rounding ended it
/// before, by undoing a change or, unless it `may_loop`, by making play stall.
template <class Number, class Given>
[[gnu::noinline]] bool iterate(Values<Number, Given>& values, bool may_loop,
                               Callback<void> evaluate, Callback<bool> improve) {
  Policy<Given>& policy = values.policy;
  for (Repetitions repetitions;;) {
    evaluate();
    if (repetitions.has_seen(policy.picks)) return false;
    Array<Id> before = detail::copy_of(policy.picks, policy.budget);
    if (!improve()) return true;
    values.factor();
    if (!may_loop && values.chain.has_loops()) {
      policy.picks.swap(before);
      values.factor();
      return false;
    }
  }
}

/// Improves a policy for a chance or a cost until neither side has a better move.
///
/// The opponent finds his best reply before each change by the player, as in Hoffman and Karp, "On
/// nonterminating stochastic games" (1966). The player must start with moves against which no reply
/// can stall. That stays so, since a move changes only if another is strictly better.
template <class Number, Payoff Pays, class Given = Number>
class PolicyIteration {
 public:
  explicit PolicyIteration(Policy<Given>& policy, Effort* effort = nullptr)
      : values(policy, effort), policy_(policy) {}

  void evaluate() { values.evaluate(); }

  /// True unless rounding got in the way. The policy must have been factored.
  bool run() {
    return detail::iterate(
        values, false, [this] { evaluate(); },
        [this] { return improve(Turn::opponent) || improve(Turn::player); });
  }

  /// Writes the members' values into their worths.
  void record() {
    for (Id node = 0; node < policy_.members; ++node) {
      if (!policy_.settled[node]) policy_.worths[node].mean = Given(values[node]);
    }
  }

  /// The opponent cannot stall, so any of his best moves will do, and the line shows the first.
  void prefer_first_moves() {
    policy_.switch_moves(
        [this](Id node) { return policy_.graph.turn(node) == Turn::opponent; },
        [this](Id /*node*/, const Edge& a, const Edge& b) { return &a < &b && order(a, b) == 0; });
  }

  Values<Number, Given> values;

 private:
  using Edge = typename Policy<Given>::Edge;

  [[gnu::noinline]] int order(const Edge& a, const Edge& b) const {
    return Pays == Payoff::cost && is_endless(policy_.worths[a.to]) ? 1 : values.order(a, b);
  }

  bool improve(Turn mover) {
    const int aim = aim_of(mover, Pays);
    return policy_.switch_moves(
        [&](Id node) { return policy_.graph.turn(node) == mover; },
        [&](Id /*node*/, const Edge& a, const Edge& b) { return order(a, b) == aim; });
  }

  Policy<Given>& policy_;
};

}  // namespace winline::detail
