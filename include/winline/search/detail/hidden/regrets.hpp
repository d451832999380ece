#pragma once

// Counterfactual regret minimization (Zinkevich and others 2007). In each view a side plays each
// move in proportion to how much it regrets not having always played it. The averages of the two
// sides' plans then tend to an equilibrium.
//
// No variant is the fastest on every game, so two run at once, one in each lane:
//  0. Discounted CFR (Brown and Sandholm 2019), which lets old regrets fade.
//  1. Predictive CFR+ (Farina, Kroer and Sandholm 2021), which keeps no regret below 0, and expects
//     a part of the last round's regret to come again.

#include <algorithm>
#include <cmath>
#include <cstddef>

#include <winline/detail/platform/lanes.hpp>
#include <winline/search/detail/hidden/sequence_form.hpp>

namespace winline::detail::hidden {

class Regrets {
 public:
  using View = Choices::View;

  /// Begins with even odds in every view.
  Regrets(SequenceForm& form, Meter& meter) : form_(&form), sides_(for_each_side<Learner>(meter)) {
    for (const std::size_t side : {0U, 1U}) {
      Array<Lanes>& odds = sides_[side].odds;
      refill(odds, form_->choices[side].sequences, Lanes());
      for (const View& view : form_->choices[side].views) {
        std::fill(odds.begin() + view.first, odds.begin() + view.end,
                  Lanes(1) / Lanes(view.end - view.first));
      }
    }
    restart();
  }

  /// Begins again from the latest odds. The regrets of one early, huge blunder would otherwise
  /// outweigh all that comes later.
  void restart() {
    round_ = 0;
    for (const std::size_t side : {0U, 1U}) {
      refill(sides_[side].regrets, form_->choices[side].sequences, Lanes());
      refill(sides_[side].average, form_->choices[side].sequences, Lanes());
    }
  }

  /// Call before a run of rounds, as others use the form's flow in between.
  void resume() { plan(1, Lanes()); }

  /// The sides take turns, so that the second learns from the first one's new plan.
  void play_round() {
    const Lanes t(++round_);
    const double power = rounded(round_ * rounded(std::sqrt(round_)));
    const Lanes kept(power / rounded(power + 1), 1);
    // Early rounds are poor. They count as the square of their number, and as the fourth power.
    const Lanes weight = t * t * Lanes(1, round_ * round_);
    for (const std::size_t side : {0U, 1U}) {
      form_->earn(side, [](double payoff) { return Lanes(payoff); });
      learn(side, kept);
      plan(side, weight);
    }
  }

  /// As weights, in the sense of `Replies`.
  const Lanes* average(std::size_t side) const { return sides_[side].average.begin(); }

 private:
  static constexpr double predicted = 1.0 / 3;
  static constexpr double negative_kept = 0.5;
  /// The inverse of a smaller sum of regrets might overflow.
  static constexpr double least_total = 1e-290;

  struct Learner {
    explicit Learner(Meter& meter) : regrets(meter), odds(meter), average(meter) {}
    Array<Lanes> regrets, odds, average;
  };

  /// Updates a side's regrets and odds from the values in its flow. A regret above 0 is `kept` in
  /// part. A view with no such regret keeps its odds.
  void learn(std::size_t side, Lanes kept) {
    Lanes* const values = form_->flow[side].begin();
    Lanes* const regrets = sides_[side].regrets.begin();
    Lanes* const odds = sides_[side].odds.begin();
    form_->climb(side, [=](View view) {
      Lanes worth;
      for (std::size_t move = view.first; move < view.end; ++move)
        worth = worth + odds[move] * values[move];
      Lanes total;
      for (std::size_t move = view.first; move < view.end; ++move) {
        const Lanes missed = values[move] - worth;
        const Lanes regret = regrets[move] + missed;
        const Lanes above = regret.at_least(Lanes());
        regrets[move] = above * kept + (regret - above) * Lanes(negative_kept, 0);
        values[move] = (above + Lanes(0, predicted) * missed).at_least(Lanes());
        total = total + values[move];
      }
      const Lanes enough = total - Lanes(least_total);
      const Lanes scale = Lanes(1) / total.at_least(Lanes(least_total));
      for (std::size_t move = view.first; move < view.end; ++move)
        odds[move] = enough.if_positive(values[move] * scale, odds[move]);
      return worth;
    });
  }

  /// Turns a side's odds into its flow, and adds that to the average.
  void plan(std::size_t side, Lanes weight) {
    Lanes* const plan = form_->flow[side].begin();
    Lanes* const average = sides_[side].average.begin();
    const Lanes* const odds = sides_[side].odds.begin();
    form_->descend(side, [=](View view, Lanes reach) {
      if (!reach.any_positive()) return std::fill(plan + view.first, plan + view.end, Lanes());
      for (std::size_t move = view.first; move < view.end; ++move) {
        const Lanes played = reach * odds[move];
        plan[move] = played;
        average[move] = average[move] + weight * played;
      }
    });
  }

  SequenceForm* form_;
  Sides<Learner> sides_;
  double round_ = 0;
};

}  // namespace winline::detail::hidden
