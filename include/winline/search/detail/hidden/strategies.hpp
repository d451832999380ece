#pragma once

#include <cstddef>

#include <winline/search/detail/hidden/replies.hpp>
#include <winline/search/detail/hidden/sequence_form.hpp>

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
