#pragma once

// Proves bounds by best replies, whatever found the strategies.
//
// A side's pure strategy earns a sum of terms, each a payoff times a chance in the other's plan. If
// no term goes through more than n roundings, the computed sum is off by at most n u / (1 - n u)
// times the sum of their sizes, where u = 2^-53 (Higham, Accuracy and Stability of Numerical
// Algorithms, lemma 3.1). So with each payoff first raised by 2 n u of its size, every pure
// strategy comes out too high. Rounding keeps order, so the best one computed is higher still.

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstddef>

#include <winline/detail/platform/lanes.hpp>
#include <winline/search/detail/hidden/sequence_form.hpp>

namespace winline::detail::hidden {

/// A strategy is given as weights, one for each sequence. A view's moves are played in proportion
/// to theirs, or evenly if all are 0. Each lane holds a strategy of its own.
class Replies {
 public:
  using View = Choices::View;
  /// Which way a result must err.
  static constexpr double high = 1;
  static constexpr double low = -1;

  Replies(SequenceForm& form, const OpenStages& open, Meter& meter)
      : form_(&form), open_(&open), counts_(meter) {}

  /// Call once the form has taken a stage.
  void prepare() {
    const Stage& stage = open_->top();
    // Those of a leaf's payoff, of the products below and of a later stage's doubt.
    constexpr double fixed_roundings = 12;
    for (const std::size_t side : {0U, 1U}) {
      // A leaf may add a term and a doubt.
      const double roundings = fixed_roundings + stage.roundings + products_in_plan(1 - side) +
                               2.0 * form_->payoffs[side].most_terms() + sums_in_climb(side);
      error_[side] = roundings * DBL_EPSILON;
    }
    counts_.clear_and_shrink();
    // A chance or a term that underflows is off by up to DBL_MIN, whatever its size.
    const double terms = double(form_->payoffs[0].size());
    underflow_ = rounded(rounded(16 * DBL_MIN * terms) * std::max<double>(stage.largest, 1));
  }

  /// The share of a payoff by which both bounds together allow for rounding.
  double error() const { return error_[0] + error_[1]; }

  /// What a best reply earns `side` against the other side's weights. Afterwards the side's flow
  /// tells what each of its sequences is worth.
  Lanes best(std::size_t side, const Lanes* weights, double lean) {
    const double error = lean * error_[side];
    earn(side, weights, [=](double payoff) { return Lanes(leaning(payoff, error)); });
    const Lanes widening(lean + error);
    for (std::size_t i = open_->top().first_doubt; i < open_->doubts.size(); ++i) {
      const Leaf& doubt = open_->doubts[i];
      const Lanes played = form_->flow[1 - side][doubt.sequence[1 - side]];
      Lanes& value = form_->flow[side][doubt.sequence[side]];
      value = value + played * (Lanes(doubt.payoff) * widening);
    }
    return choose(side) + Lanes(lean * underflow_);
  }

  /// The same for one strategy, in both lanes of `weights`, and without doubts. The first result
  /// makes no allowance for rounding, and the second does.
  Lanes plain_and_high(std::size_t side, const Lanes* weights) {
    const double error = error_[side];
    earn(side, weights, [=](double payoff) { return Lanes(payoff, leaning(payoff, error)); });
    return choose(side);
  }

  /// Sets the side's flow to the most that it can win or lose after each of its sequences, against
  /// the other side's weights.
  void stakes(std::size_t side, const Lanes* weights) {
    earn(side, weights, [](double payoff) { return Lanes(std::abs(payoff)); });
    choose(side);
  }

  /// Sets the side's flow to what each of its sequences is worth, if it then goes on by its own
  /// `odds`.
  void values(std::size_t side, const Lanes* weights, const Lanes* odds) {
    earn(side, weights, [](double payoff) { return Lanes(payoff); });
    const Lanes* const flow = form_->flow[side].begin();
    form_->climb(side, [=](View view) {
      Lanes mean;
      for (Id move = view.first; move < view.end; ++move) mean = mean + odds[move] * flow[move];
      return mean;
    });
  }

  /// Calls `take(sequence, odds)` for each move of a view.
  template <class Take>
  static void each_odds(View view, const Lanes* weights, Take take) {
    Lanes total;
    for (Id move = view.first; move < view.end; ++move) total = total + weights[move];
    const Lanes divisor = total.if_positive(total, Lanes(view.end - view.first));
    for (Id move = view.first; move < view.end; ++move)
      take(move, total.if_positive(weights[move], Lanes(1)) / divisor);
  }

 private:
  static double leaning(double payoff, double error) {
    return payoff + rounded(error * std::abs(payoff));
  }

  template <class Read>
  void earn(std::size_t side, const Lanes* weights, Read read) {
    Lanes* const plan = form_->flow[1 - side].begin();
    form_->descend(1 - side, [=](View view, Lanes reach) {
      if (!reach.any_positive()) return std::fill(plan + view.first, plan + view.end, Lanes());
      each_odds(view, weights, [&](Id move, Lanes odds) { plan[move] = reach * odds; });
    });
    form_->earn(side, read);
  }

  Lanes choose(std::size_t side) {
    const Lanes* const values = form_->flow[side].begin();
    form_->climb(side, [=](View view) {
      Lanes most = values[view.first];
      for (Id move = view.first + 1; move < view.end; ++move) most = most.at_least(values[move]);
      return most;
    });
    return values[0];
  }

  /// Each view on the way adds a product, and its odds miss a sum of 1 by a rounding for each move.
  double products_in_plan(std::size_t side) {
    const Choices& choices = form_->choices[side];
    refill(counts_, choices.sequences, 0.0);
    for (const View& view : choices.views) {
      const double count = counts_[view.parent] + (view.end - view.first) + 2;
      std::fill(counts_.begin() + view.first, counts_.begin() + view.end, count);
    }
    return *std::max_element(counts_.begin(), counts_.end());
  }

  double sums_in_climb(std::size_t side) {
    const Choices& choices = form_->choices[side];
    refill(counts_, choices.sequences, 0.0);
    for (const View* view = choices.views.end(); view != choices.views.begin();) {
      --view;
      const double below =
          *std::max_element(counts_.begin() + view->first, counts_.begin() + view->end);
      counts_[view->parent] = std::max<double>(counts_[view->parent], below) + 1;
    }
    return counts_[0];
  }

  SequenceForm* form_;
  const OpenStages* open_;
  Array<double> counts_;
  Sides<double> error_{};
  double underflow_ = 0;
};

}  // namespace winline::detail::hidden

namespace winline::detail::hidden {

/// Both sides' best strategies so far for the stage in a form, and the bounds that they prove. The
/// odds lie in `answers`, among those of all views.
class Strategies {
 public:
  using View = Choices::View;

  Strategies(SequenceForm& form, Replies& replies, Array<double>& answers, Meter& meter)
      : weights(for_each_side<Array<Lanes>>(meter)),
        form_(&form),
        replies_(&replies),
        answers_(&answers) {}

  /// Those of a view's moves.
  double* odds(std::size_t side, std::size_t view) const {
    return answers_->begin() + form_->choices[side].answers[view];
  }

  /// Copies a side's strategy into its `weights`, with `tremble` added to each of the odds.
  const Lanes* weights_of(std::size_t side, Lanes tremble = Lanes()) {
    const Choices& choices = form_->choices[side];
    refill(weights[side], choices.sequences, Lanes());
    for (std::size_t i = 0; i < choices.views.size(); ++i) {
      const double* answer = odds(side, i);
      for (Id move = choices.views[i].first; move < choices.views[i].end; ++move)
        weights[side][move] = Lanes(*answer++) + tremble;
    }
    return weights[side].begin();
  }

  /// Keeps the better of the two strategies in `given`, if it concedes less than `most`.
  bool consider(std::size_t side, const Lanes* given, double most) {
    const Lanes most_earned = replies_->best(1 - side, given, Replies::high);
    const std::size_t lane = most_earned[1] < most_earned[0] ? 1 : 0;
    if (!(most_earned[lane] < most)) return false;
    conceded[side] = most_earned[lane];
    const Choices& choices = form_->choices[side];
    for (std::size_t i = 0; i < choices.views.size(); ++i) {
      double* answer = odds(side, i);
      Replies::each_odds(choices.views[i], given,
                         [&](Id /*move*/, Lanes share) { *answer++ = share[lane]; });
    }
    return true;
  }

  /// The first of a view's best moves, by the values in the side's flow.
  Id best_move(std::size_t side, View view) const {
    const Lanes* const values = form_->flow[side].begin();
    Id best = view.first;
    for (Id move = view.first; move < view.end; ++move) {
      if (values[move][0] > values[best][0]) best = move;
    }
    return best;
  }

  /// Makes that the view's only one.
  void play_best(std::size_t side, std::size_t index) {
    const View view = form_->choices[side].views[index];
    const Id best = best_move(side, view);
    for (Id move = view.first; move < view.end; ++move)
      odds(side, index)[move - view.first] = move == best ? 1 : 0;
  }

  /// The most that each side's strategy lets the other earn.
  Sides<double> conceded{unbounded, unbounded};
  Sides<Array<Lanes>> weights;  ///< in the sense of `Replies`

 private:
  SequenceForm* form_;
  Replies* replies_;
  Array<double>* answers_;
};

}  // namespace winline::detail::hidden
