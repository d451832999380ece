#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include <winline/detail/callback.hpp>
#include <winline/detail/edition.hpp>
#include <winline/detail/keys/hash.hpp>
#include <winline/search/detail/chance/chain.hpp>
#include <winline/search/detail/chance/field.hpp>
#include <winline/search/detail/chance/policy.hpp>

namespace winline::detail {

struct Effort;

/// What the states of a component are worth under a policy. The game gives its numbers as `Given`,
/// and they are worked out in `Number`: that same type, or exact fractions of doubles.
template <class Number, class Given = Number>
class Values {
 public:
  using Edge = typename Policy<Given>::Edge;
  using Step = Callback<Number, Id, const Edge&>;
  using AtLoop = Callback<Number, Id, const Number&>;

  static constexpr auto nothing = [](Id /*node*/, const auto& /*any*/) { return Number(0); };

  /// Elimination loses a few bits to rounding, and a lead within those means nothing.
  static double rough_margin() {
    if constexpr (Rounds<Number>) return 1024 * double(std::numeric_limits<Number>::epsilon());
    return 0;
  }

  explicit Values(Policy<Given>& valued, Effort* effort = nullptr)
      : policy(valued),
        chain(valued.budget),
        all(valued.budget.meter(), valued.graph.size(), Precise<Number>(0)),
        effort_(effort) {}

  Precise<Number>& operator[](Id node) const { return all[node]; }

  Number read(const Given& given) const {
    if constexpr (std::same_as<Number, Given>) {
      return given;
    } else {
      return Number(given, effort_);
    }
  }

  /// Takes the values of the settled nodes from a member of their worths.
  void read_settled(Given Expectation<Given>::* member = &Expectation<Given>::mean) {
    for (Id node = 0; node < policy.graph.size(); ++node) {
      const Expectation<Given>& worth = policy.worths[node];
      if (policy.settled[node])
        all[node] = Precise<Number>(read(is_endless(worth) ? worth.mean : worth.*member));
    }
  }

  /// Call after any change to the picks.
  [[gnu::noinline]] void factor() {
    const Id outside = policy.members;
    Graph<Number> rows(policy.budget.meter());
    rows.reserve(policy.members, policy.graph.edge_count());
    for (Id node = 0; node < policy.members; ++node) {
      rows.add_node(Turn::chance);
      if (policy.settled[node]) rows.add_edge(outside, Number(1));
      for (const auto& [to, weight] : policy.played(node)) {
        if (to != node) rows.add_edge(policy.settled[to] ? outside : to, read(weight.odds));
      }
    }
    chain.factor(std::move(rows));
  }

  /// For each member, the expected sum of `step(node, edge)` until play reaches a settled node.
  [[gnu::noinline]] Array<Number> expect(Step step, AtLoop at_loop = nothing) const {
    Array<Number> sums(policy.budget.meter(), policy.members, Number(0));
    for (Id node = 0; node < policy.members; ++node) {
      for (const Edge& edge : policy.played(node))
        sums[node] = sums[node] + rounded(read(edge.weight.odds) * step(node, edge));
    }
    chain.solve(sums, at_loop);
    return sums;
  }

  /// Finds the values by elimination alone, if each move also brings `extra(node, edge)`.
  [[gnu::noinline]] void eliminate(Step extra = nothing) {
    const Array<Number> sums = expect([&](Id node, const Edge& edge) {
      const Number reward = read(edge.weight.reward) + extra(node, edge);
      return policy.settled[edge.to] ? Number(reward + Number(all[edge.to])) : reward;
    });
    for (Id node = 0; node < policy.members; ++node) {
      if (!policy.settled[node]) all[node] = Precise<Number>(sums[node]);
    }
  }

  /// Finds the values as precisely as the margin needs them.
  void evaluate(Step extra = nothing) {
    eliminate(extra);
    if constexpr (Bounded<Number>) {
      if (margin < rough_margin()) return refine(extra);
      if (chain.is_swept()) refine_sweeps(extra);
    }
  }

  /// 1 if `a` is the higher, -1 if `b` is, and 0 if they are within `noise` of each other.
  template <class Value>
  static int order(const Value& a, const Value& b, [[maybe_unused]] const Number& noise) {
    if constexpr (Rounds<Number>) {
      const Number lead = Number(a - b);
      return int{noise < lead} - int{lead < detail::negated(noise)};
    } else {
      return detail::is_less(b, a) ? 1 : -int{detail::is_less(a, b)};
    }
  }

  /// The same for what two moves bring.
  int order(const Edge& a, const Edge& b) const {
    Number size = Number(0);
    if constexpr (Rounds<Number>) {
      size = detail::magnitude(Number(all[a.to])) + detail::magnitude(Number(all[b.to])) +
             detail::magnitude(a.weight.reward) + detail::magnitude(b.weight.reward);
    }
    if constexpr (Bounded<Number>) {
      const double lead = all[a.to].high + a.weight.reward - (all[b.to].high + b.weight.reward);
      if (std::abs(lead) > rough_margin() * size) return lead > 0 ? 1 : -1;  // the usual case
    }
    if constexpr (Rounds<Number>) size = Number(margin) * size;
    return order(worth_of(a), worth_of(b), size);
  }

  Precise<Number> worth_of(const Edge& edge) const {
    return all[edge.to] + Precise<Number>(read(edge.weight.reward));
  }

  /// By how much the moves of a node bring more than its value says.
  [[gnu::noinline]] double excess(Id node, Step extra = nothing) const {
    TwoDoubles sum;
    for (const Edge& edge : policy.played(node)) {
      const TwoDoubles reward = TwoDoubles::sum(edge.weight.reward, extra(node, edge));
      sum = sum + edge.weight.odds * (all[edge.to] - all[node] + reward);
    }
    return sum.high;
  }

  /// Corrects the values by their excess, until that is rounding alone or no longer shrinks. This
  /// subtracts, so where play lasts over about 1e20 moves it can leave them far worse than it found
  /// them. Nothing may rely on refined values without a check.
  [[gnu::noinline]] void refine(Step extra) {
    Array<double> errors(policy.budget.meter(), policy.members, 0);
    double before = 0;
    for (int round = 0; round <= most_refinements; ++round) {
      double worst = 0;
      for (Id node = 0; node < policy.members; ++node) {
        double size = 0;
        for (const auto& [to, weight] : policy.played(node)) {
          if (to != node)
            size += rounded(weight.odds * (std::abs(all[node].high) + std::abs(weight.reward)));
        }
        const double error = std::abs(errors[node] = excess(node, extra));
        if (error > 16 * TwoDoubles::epsilon * size && error > worst) worst = error;
      }
      if (worst == 0 || (round > 2 && !(worst < before / 16))) return;
      before = worst;
      chain.solve(errors, nothing);
      for (Id node = 0; node < policy.members; ++node)
        all[node] = all[node] + TwoDoubles(errors[node]);
    }
  }

  Policy<Given>& policy;
  /// Fractions grow too fast for a better order to matter.
  std::conditional_t<std::same_as<Number, Given>, Chain<Number>, Elimination<Number>> chain;
  Array<Precise<Number>> all;
  double margin = rough_margin();  ///< the share of its worth by which a better move must lead

 private:
  static constexpr int most_refinements = 8;

  /// Sweeps are right to about seven places, so a correction of the fourth has gone astray.
  [[gnu::noinline]] void refine_sweeps(Step extra) {
    Array<TwoDoubles> swept = detail::copy_of(all, policy.budget);
    refine(extra);
    double size = 0;
    double change = 0;
    for (Id node = 0; node < policy.members; ++node) {
      size += std::abs(swept[node].high);
      change += std::abs(swept[node].high - all[node].high);
    }
    if (!is_real(change) || change > 1e-4 * size) all.swap(swept);
  }

  Effort* effort_;
};

/// Notices when a policy comes up a second time, which rounding can cause. This is Brent's method.
class Repetitions {
 public:
  [[gnu::noinline]] bool has_seen(const Array<Id>& picks, std::uint64_t besides = 0) {
    std::uint64_t hash = hash_step(1 + besides);
    for (const Id pick : picks) hash = hash_step(hash + pick);
    if (hash == mark_) return true;
    if (std::has_single_bit(++rounds_)) mark_ = hash;
    return false;
  }

 private:
  std::uint64_t rounds_ = 0;
  std::uint64_t mark_ = 0;
};

}  // namespace winline::detail
