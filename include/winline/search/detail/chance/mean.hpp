#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>

#include <winline/detail/platform/fused.hpp>
#include <winline/search/detail/chance/expectation.hpp>

namespace winline::detail {

/// Turns a `sum` of chance's outcomes into their mean. Odds that the game gives already sum to 1.
template <class Number, Payoff Pays>
class Mean {
 public:
  void add(Expectation<Number>& sum, const Number& odds, const Expectation<Number>& outcome) {
    total_ = total_ + odds;
    sum.mean = sum.mean + odds * outcome.mean;
    if (is_endless(outcome)) sum.drift() = sum.drift() + odds * drift_of(outcome);
    sum.prospects |= outcome.prospects;
  }

  /// An outcome that leaves the state as it is. Its reward counts, and the others share its odds.
  void add_self_loop(Expectation<Number>& sum, const EdgeWeight<Number>& weight) {
    looping_ = looping_ + weight.odds;
    has_loop_ = true;
    sum.mean = sum.mean + weight.odds * weight.reward;
  }

  Expectation<Number> of(const Expectation<Number>& sum, bool has_odds) const {
    if (has_odds) detail::check_total_odds(Number(total_ + looping_));
    if (has_odds && !has_loop_) return sum;
    if constexpr (HasZeroTest<Number>) detail::check_divisor(total_);
    return {sum.mean / total_, is_endless(sum) ? Number(sum.drift() / total_) : sum.drift(),
            sum.prospects};
  }

  static bool hardly_leaves() { return false; }

 private:
  Number total_ = Number(0), looping_ = Number(0);
  bool has_loop_ = false;
};

/// In doubles it also rounds the bounds outwards.
///
/// Each term of a sum of n products is rounded at most n times, the total of the odds n - 1 times,
/// and the mean a few times more, each time by half of DBL_EPSILON or, in an underflow, by DBL_MIN.
template <Payoff Pays>
class Mean<double, Pays> {
 public:
  void add(Expectation<double>& sum, double odds, const Expectation<double>& outcome) {
    total_ += odds;
    ++count_;
    sum.mean = add_product(odds, outcome.mean, sum.mean);
    if (Pays != Payoff::chance && (is_endless(outcome) || is_endless(sum))) [[unlikely]] {
      if (!is_endless(sum)) sum.lower = sum.upper = 0;
      sum.drift() = add_product(odds, drift_of(outcome), sum.drift());
      sum.upper = add_product(odds, std::abs(drift_of(outcome)), sum.upper);  // the drifts' size
    } else {
      sum.lower = add_product(odds, outcome.lower, sum.lower);
      sum.upper = add_product(odds, outcome.upper, sum.upper);
    }
    sum.prospects |= outcome.prospects;
    if constexpr (Pays == Payoff::chance) {
      lowest_ = std::min<double>(lowest_, outcome.lower);
      highest_ = std::max<double>(highest_, outcome.upper);
    } else {
      all_zero_ = all_zero_ && outcome.lower == 0 && outcome.upper == 0;
    }
    if constexpr (Pays == Payoff::gain) {
      if (outcome.lower < 0) losses_ = add_product(odds, -outcome.lower, losses_);
    }
  }

  void add_self_loop(Expectation<double>& sum, const EdgeWeight<double>& weight) {
    looping_ += weight.odds;
    if (weight.reward == 0) return;
    const double total = total_;
    add(sum, weight.odds, {weight.reward, weight.reward, weight.reward});
    total_ = total;
  }

  Expectation<double> of(const Expectation<double>& sum, bool has_odds) const {
    if (has_odds) check_total_odds(total_ + looping_);
    const double mean =
        Pays != Payoff::chance && has_odds && looping_ == 0 ? sum.mean : sum.mean / total_;
    if (Pays != Payoff::chance && is_endless(sum)) {
      const bool cancels = std::abs(sum.drift()) <= fair_share<double>() * sum.upper;
      return {mean, cancels ? 0 : sum.drift() / total_, 0, sum.prospects};
    }
    // The error is a share of the sum of magnitudes, which is the sum plus twice its negative part.
    const double slack = (count_ + 2.0) * DBL_EPSILON;
    double cancelled = Pays == Payoff::chance || !all_zero_ ? count_ * DBL_MIN : 0;
    if (total_ < 0.5) cancelled /= total_;
    if constexpr (Pays == Payoff::gain)
      cancelled += losses_ > 0 ? rounded(2 * slack * losses_ / total_) : 0;
    const double lower = add_product(sum.lower / total_, 1 - slack, -cancelled);
    const double upper = add_product(sum.upper / total_, 1 + slack, cancelled);
    if constexpr (Pays == Payoff::chance) {
      return {mean, std::max<double>(lower, lowest_), std::min<double>(upper, highest_),
              sum.prospects};
    }
    return {mean, std::min<double>(lower, mean), std::max<double>(upper, mean), sum.prospects};
  }

  /// Whether play leaves the state so seldom that an underflow in the sum might show.
  bool hardly_leaves() const { return total_ < 1e-30; }

 private:
  /// Fused or not, but never as the compiler likes, since the last bit can decide between moves.
  static double add_product(double a, double b, double sum) {
    return Pays == Payoff::chance ? fused(a, b, sum) : sum + rounded(a * b);
  }

  double total_ = 0, looping_ = 0;
  Id count_ = 0;
  bool all_zero_ = true;
  [[no_unique_address]] IfNeeded<Pays == Payoff::gain, double> losses_{0.0};
  [[no_unique_address]] IfNeeded<Pays == Payoff::chance, double> lowest_{1.0}, highest_{0.0};
};

}  // namespace winline::detail
