#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/odds/policy.hpp>

namespace winline::detail {

/// What gains come to where a policy can go on for ever.
///
/// A loop that play never leaves has a drift, its mean gain a move, and each state has the mean
/// drift of where it leads. A state's value is then what it gains beyond its drift.
template <class Number>
class Drift {
 public:
  explicit Drift(Policy<Number>& policy)
      : policy_(policy),
        drifts_(policy.budget.meter()),
        trends_(policy.budget.meter()),
        rounds_(policy.budget.meter()) {}

  const Number& operator[](Id node) const { return drifts_[node]; }

  void measure() {
    const Id size = policy_.graph.size();
    drifts_.clear();
    for (Id node = 0; node < size; ++node) drifts_.push(detail::drift_of(policy_.worths[node]));
    trends_.clear();
    trends_.extend(size, 0);
    for (Id node = policy_.members; node < size; ++node)
      trends_[node] = policy_.worths[node].prospects;
    if (policy_.chain.has_loops()) judge_loops();
    if (std::ranges::none_of(trends_, [](int trend) { return (trend & endless) != 0; })) return;
    const Array<Number> drifts = policy_.expect(
        [&](Id /*node*/, const Edge& edge) {
          return policy_.settled[edge.to] ? drifts_[edge.to] : Number(0);
        },
        [&](Id node, const Number& /*round*/) { return drifts_[node]; });
    std::copy(drifts.begin(), drifts.end(), drifts_.begin());
  }

  /// Shifts the values so that they average 0 on each loop, which makes them comparable.
  void centre_values() {
    if (!policy_.chain.has_loops()) return;
    const Array<Number> sums =
        per_round([&](Id node, const Edge&) { return Number(policy_.values[node]); });
    const Array<Number> shifts = policy_.expect(
        [](Id /*node*/, const Edge& /*edge*/) { return Number(0); },
        [&](Id node, const Number& /*round*/) { return Number(sums[node] / rounds_[node]); });
    for (Id node = 0; node < policy_.members; ++node) {
      policy_.values[node] = policy_.values[node] + Precise<Number>(detail::negated(shifts[node]));
    }
  }

  /// Gives each member its prospects, and settles those that are endless.
  void conclude() {
    for (const Prospect prospect : {may_win, may_rise, may_fall, may_swing}) {
      if (std::ranges::none_of(trends_, [&](int trend) { return (trend & prospect) != 0; }))
        continue;
      const Array<Route> routes =
          policy_.routes_to([&](Id node) { return (trends_[node] & prospect) != 0; });
      for (Id node = 0; node < policy_.members; ++node) {
        if (routes[node].exists()) policy_.worths[node].prospects |= prospect;
      }
    }
    for (Id node = 0; node < policy_.members; ++node) {
      if (is_endless(policy_.worths[node])) policy_.worths[node].drift() = drifts_[node];
    }
  }

 private:
  using Edge = typename Policy<Number>::Edge;

  /// At each loop's end, the expected sum of `step` over one round.
  template <class Step>
  Array<Number> per_round(Step step) const {
    Array<Number> sums(policy_.budget.meter(), policy_.members, Number(0));
    policy_.expect(step, [&](Id node, const Number& sum) { return sums[node] = sum; });
    return sums;
  }

  void judge_loops() {
    const auto routes_to_gain = [&](int sign) {
      return policy_.routes_to([&](Id node) {
        return std::ranges::any_of(policy_.played(node),
                                   [&](const Edge& edge) { return edge.weight.sign() == sign; });
      });
    };
    const Array<Route> up = routes_to_gain(1);
    const Array<Route> down = routes_to_gain(-1);
    rounds_ = per_round([](Id /*node*/, const Edge& /*edge*/) { return Number(1); });
    const Array<Number> gains =
        per_round([](Id /*node*/, const Edge& edge) { return edge.weight.reward; });
    Array<Number> noise(policy_.budget.meter(), policy_.members, Number(0));
    if constexpr (Rounds<Number>) {
      const Number share = std::numeric_limits<Number>::epsilon() * Number(4096);
      noise = per_round([&](Id, const Edge& edge) {
        return Number(share * detail::magnitude(edge.weight.reward));
      });
    }
    for (Id node = 0; node < policy_.members; ++node) {
      if (!policy_.chain.ends_loop(node)) continue;
      detail::check_divisor(rounds_[node]);
      bool rises = up[node].exists();
      bool falls = down[node].exists();
      if (rises && falls) {
        trends_[node] = may_swing;
        if constexpr (!Ordered<Number>)
          throw RulesError(
              "play may gain and lose for ever, but the number type has no < to tell which "
              "prevails");
        rises = detail::is_less(noise[node], gains[node]);
        falls = detail::is_less(gains[node], detail::negated(noise[node]));
      }
      if (!rises && !falls) continue;
      trends_[node] = rises ? may_rise : may_fall;
      drifts_[node] = gains[node] / rounds_[node];
    }
  }

  Policy<Number>& policy_;
  Array<Number> drifts_;
  Array<std::uint8_t> trends_;  ///< the prospects of exits and of loops' ends
  Array<Number> rounds_;        ///< the mean length of a round, at each loop's end
};

}  // namespace winline::detail
