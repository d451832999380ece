#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>

#include <winline/detail/platform/rounding.hpp>
#include <winline/search/detail/odds/worth.hpp>

namespace winline::detail {

/// The weighted mean of chance's outcomes. Odds that the game gives already sum to 1.
template <class Number, Payoff P>
class Mean {
 public:
  void add(const Number& odds, const Worth<Number>& outcome) {
    total_ = total_ + odds;
    sum_.mean = sum_.mean + odds * outcome.mean;
    if (is_endless(outcome)) sum_.drift = sum_.drift + odds * outcome.drift;
    sum_.prospects |= outcome.prospects;
  }

  Worth<Number> result(bool has_odds) const {
    if (has_odds) {
      detail::check_total_odds(total_);
      return sum_;
    }
    if constexpr (HasZeroTest<Number>) detail::check_divisor(total_);
    return {sum_.mean / total_, is_endless(sum_) ? Number(sum_.drift / total_) : sum_.drift,
            sum_.prospects};
  }

 private:
  Worth<Number> sum_;
  Number total_ = Number(0);
};

/// In doubles it also rounds the bounds outwards.
template <Payoff P>
class Mean<double, P> {
 public:
  void add(double odds, const Worth<double>& outcome) {
    if (odds == 0) return;
    total_ += odds;
    ++count_;
    prospects_ |= outcome.prospects;
    mean_ = add_product(odds, outcome.mean, mean_);
    if (P != Payoff::chance && is_endless(outcome)) [[unlikely]] {
      drift_ = add_product(odds, outcome.drift, drift_);
      return;
    }
    lower_ = add_product(odds, outcome.lower, lower_);
    upper_ = add_product(odds, outcome.upper, upper_);
    lowest_ = std::min<double>(lowest_, outcome.lower);
    highest_ = std::max<double>(highest_, outcome.upper);
    if constexpr (P == Payoff::gain)
      losses_ = add_product(odds, std::max<double>(-outcome.lower, 0), losses_);
  }

  Worth<double> result(bool has_odds) const {
    if (has_odds) check_odds(0, total_);
    Worth<double> worth;
    worth.mean = P != Payoff::chance && has_odds ? mean_ : mean_ / total_;
    worth.prospects = prospects_;
    if (P != Payoff::chance && is_endless(worth)) {
      worth.drift = drift_ / total_;
      return worth;
    }
    // The error is a share of the sum of magnitudes, which is the sum plus twice its negative part.
    const double slack = (count_ + 2) * DBL_EPSILON;
    const double cancelled =
        P == Payoff::gain ? rounded(2 * slack * losses_ / total_) + DBL_MIN : DBL_MIN;
    worth.lower = std::max<double>(add_product(lower_ / total_, 1 - slack, -cancelled), lowest_);
    worth.upper = std::min<double>(add_product(upper_ / total_, 1 + slack, cancelled), highest_);
    if constexpr (P != Payoff::chance) {
      if (!(worth.upper >= worth.mean))
        worth.upper = std::isnan(worth.upper) ? HUGE_VAL : worth.mean;
      worth.lower = std::min<double>(worth.lower, worth.mean);
    }
    return worth;
  }

 private:
  /// Fused or not, but never as the compiler likes, since the last bit can decide between moves.
  static double add_product(double a, double b, double sum) {
    return P == Payoff::chance ? std::fma(a, b, sum) : sum + rounded(a * b);
  }

  double total_ = 0;
  double mean_ = 0, lower_ = 0, upper_ = 0, drift_ = 0, losses_ = 0;
  double lowest_ = HUGE_VAL, highest_ = -HUGE_VAL;
  Id count_ = 0;
  std::uint8_t prospects_ = 0;
};

}  // namespace winline::detail
