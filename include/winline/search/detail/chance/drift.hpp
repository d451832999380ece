#pragma once

#include <cstdint>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/chance/values.hpp>

namespace winline::detail {

/// What gains come to where a policy can go on for ever.
///
/// A loop that play never leaves has a drift, its mean gain a move, and each state has the mean
/// drift of where it leads. A state's value is then what it gains beyond its drift. These are the
/// gain and the bias of Puterman, "Markov Decision Processes" (1994), section 8.2.
template <class Number, class Given>
class Drift {
 public:
  explicit Drift(Values<Number, Given>& values)
      : values_(values),
        policy_(values.policy),
        drifts_(policy_.budget.meter(), policy_.graph.size(), Number(0)),
        trends_(policy_.budget.meter(), policy_.graph.size(), 0),
        rounds_(policy_.budget.meter()) {}

  const Number& operator[](Id node) const { return drifts_[node]; }

  int sign(Id node) const { return values_.order(drifts_[node], Number(0), Number(0)); }

  bool may_be_endless() const { return (all_trends_ & endless) != 0; }

  bool has_endless_loop() const {
    bool any = false;
    for (Id node = 0; node < policy_.members; ++node) any = any || trends_[node] != 0;
    return any;
  }

  /// Whether a member is the end of a fair loop: one whose total keeps changing, with no drift.
  bool ends_fair_loop(Id node) const { return trends_[node] == may_swing; }

  /// Finds the policy's loops and their trends. The states keep the drifts that they had.
  void judge_loops() {
    all_trends_ = 0;
    for (Id node = 0; node < policy_.graph.size(); ++node)
      trends_[node] = node < policy_.members ? 0 : policy_.worths[node].prospects;
    if (values_.chain.has_loops()) weigh_loops();
    for (const std::uint8_t trend : trends_) all_trends_ |= trend;
  }

  /// Call after `judge_loops`.
  void measure() {
    for (Id node = 0; node < policy_.graph.size(); ++node) {
      drifts_[node] =
          node < policy_.members ? Number(0) : values_.read(detail::drift_of(policy_.worths[node]));
    }
    if ((all_trends_ & (may_rise | may_fall)) == 0) return;
    const Array<Number> drifts = spread([](const Number& drift) { return drift; });
    for (Id node = 0; node < policy_.members; ++node) drifts_[node] = drifts[node];
    if constexpr (Rounds<Given>) {
      if ((all_trends_ & may_rise) == 0 || (all_trends_ & may_fall) == 0) return;
      const Array<Number> sizes =
          spread([](const Number& drift) { return detail::magnitude(drift); });
      for (Id node = 0; node < policy_.members; ++node) {
        if (is_noise(drifts_[node], sizes[node])) drifts_[node] = Number(0);
      }
    }
  }

  /// Shifts the values so that they average 0 on each loop, which makes them comparable.
  void centre_values() {
    if (!values_.chain.has_loops()) return;
    const Array<Number> sums =
        per_round([&](Id node, const Edge& /*edge*/) { return Number(values_[node]); });
    const Array<Number> shifts = values_.expect(
        values_.nothing,
        [&](Id node, const Number& /*round*/) { return Number(sums[node] / rounds_[node]); });
    for (Id node = 0; node < policy_.members; ++node)
      values_[node] = values_[node] + Precise<Number>(detail::negated(shifts[node]));
  }

  /// What play may come to from each node.
  Array<std::uint8_t> prospects() const {
    Array<std::uint8_t> found(policy_.budget.meter(), policy_.graph.size(), 0);
    for (const Prospect prospect : {may_win, may_rise, may_fall, may_swing}) {
      if ((all_trends_ & prospect) == 0) continue;
      const Array<Route> routes =
          policy_.routes_to([&](Id node) { return (trends_[node] & prospect) != 0; });
      for (Id node = 0; node < policy_.graph.size(); ++node) {
        if (routes[node].exists()) found[node] |= prospect;
      }
    }
    return found;
  }

  /// Whether a mean may differ from 0 only because the game's numbers were rounded.
  bool is_noise([[maybe_unused]] const Number& mean, [[maybe_unused]] const Number& size) const {
    if constexpr (Rounds<Given>) {
      if (Rounds<Number> || !policy_.is_exact)
        return !(values_.read(fair_share<Given>()) * size < detail::magnitude(mean));
    }
    return detail::is_zero(mean);
  }

 private:
  using Edge = typename Policy<Given>::Edge;

  /// At each loop's end, the expected sum of `step` over one round.
  Array<Number> per_round(typename Values<Number, Given>::Step step) const {
    Array<Number> sums(policy_.budget.meter(), policy_.members, Number(0));
    values_.expect(step, [&](Id node, const Number& sum) { return sums[node] = sum; });
    return sums;
  }

  /// For each member, the mean of `of(drift)` over the exits and loops that it comes to.
  Array<Number> spread(Callback<Number, const Number&> of) const {
    return values_.expect(
        [&](Id /*node*/, const Edge& edge) {
          return policy_.settled[edge.to] ? of(drifts_[edge.to]) : Number(0);
        },
        [&](Id node, const Number& /*round*/) {
          const bool drifts = trends_[node] == may_rise || trends_[node] == may_fall;
          return drifts ? of(gains_[node] / rounds_[node]) : Number(0);
        });
  }

  Array<Route> routes_to_gain(int sign) const {
    return policy_.routes_to([&](Id node) {
      bool any = false;
      for (const Edge& edge : policy_.played(node)) any = any || edge.weight.sign() == sign;
      return any;
    });
  }

  void weigh_loops() {
    const Array<Route> up = routes_to_gain(1);
    const Array<Route> down = routes_to_gain(-1);
    rounds_ = per_round([](Id /*node*/, const Edge& /*edge*/) { return Number(1); });
    gains_ = per_round([&](Id, const Edge& edge) { return values_.read(edge.weight.reward); });
    Array<Number> sizes(policy_.budget.meter(), policy_.members, Number(0));
    if constexpr (Rounds<Given>) {
      sizes = per_round([&](Id /*node*/, const Edge& edge) {
        return values_.read(detail::magnitude(edge.weight.reward));
      });
    }
    for (Id node = 0; node < policy_.members; ++node) {
      if (!values_.chain.ends_loop(node)) continue;
      detail::check_divisor(rounds_[node]);
      if (up[node].exists() != down[node].exists()) {
        trends_[node] = up[node].exists() ? may_rise : may_fall;
      } else if (up[node].exists()) {
        if constexpr (!Ordered<Number>)
          throw RulesError(
              "play may gain and lose for ever, but the number type has no < to tell which "
              "prevails");
        trends_[node] = is_noise(gains_[node], sizes[node])        ? may_swing
                        : detail::is_less(Number(0), gains_[node]) ? may_rise
                                                                   : may_fall;
        if constexpr (Bounded<Number>) {
          constexpr double large_round = 0x1p24;  // in a smaller one, 1 is far more than noise
          values_.policy.has_doubtful_loop |=
              trends_[node] == may_swing && sizes[node] > large_round;
        }
      }
    }
  }

  Values<Number, Given>& values_;
  const Policy<Given>& policy_;
  Array<Number> drifts_;
  Array<std::uint8_t> trends_;  ///< the prospects of exits and of loops' ends
  std::uint8_t all_trends_ = 0;
  Array<Number> rounds_;                         ///< the mean length of a round, at loops' ends
  Array<Number> gains_{policy_.budget.meter()};  ///< and what a round brings
};

}  // namespace winline::detail
