#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <winline/search/detail/hidden/regrets.hpp>
#include <winline/search/detail/hidden/replies.hpp>
#include <winline/search/detail/hidden/sequence_form.hpp>
#include <winline/search/detail/hidden/simplex.hpp>

namespace winline::detail::hidden {

/// Solves one stage after another. It always holds the best strategy of each side so far, in
/// `answers`, and the bound that this proves, so a limit may stop it anywhere.
class StageSolver {
 public:
  StageSolver(OpenStages& open, Array<double>& answers, const Options& options, Budget& budget)
      : open_(&open),
        answers_(&answers),
        budget_(&budget),
        form_(options, budget),
        replies_(form_, open, budget.meter()),
        weights_(for_each_side<Array<Lanes>>(budget.meter())) {}

  /// Finds both sides' strategies for the top stage.
  StageValue solve(std::optional<double> asked) {
    begin_stage();
    const Stage& stage = open_->top();
    // So that the unit of the payoffs does not decide how good the strategies are.
    const double unit = scale_ < 1 ? scale_ : asked ? 1 : std::max<double>(1, scale_ / large_scale);
    const double tolerance = rounded(asked.value_or(default_tolerance) * unit);
    target_ = tolerance;
    if (!is_at_start_) {
      // The gaps of a line of stages add up, so each takes a part of what the later ones have left.
      const double spare = rounded(tolerance - stage.inherited);
      target_ = stage.inherited + rounded(spare / (stage.height + parts_of_tolerance));
    }
    const std::uint64_t cells = Tableau(form_).cells();
    const bool is_matrix = form_.choices[0].views.size() <= 1 && form_.choices[1].views.size() <= 1;
    const bool pivots_first = cells <= small_tableau + (is_matrix ? 4 * stage.ends : 0);
    if (!pivots_first || !solve_exactly(true)) iterate(!pivots_first);
    for (const std::size_t side : {0U, 1U}) fill_unreached(side);
    return value();
  }

  /// Finds a best reply to the strategy that `answers` holds for the other side.
  StageValue reply(std::size_t side) {
    begin_stage();
    const Lanes* const given = answers_of(1 - side);
    const double least = replies_.best(side, given, Replies::low)[0];
    for (std::size_t view = 0; view < form_.choices[side].views.size(); ++view)
      play_best(side, view);
    conceded_[1 - side] = replies_.best(side, given, Replies::high)[0];
    conceded_[side] = -least;
    return value();
  }

  /// The bounds so far on the stage that was begun last.
  StageValue value() const { return {0 - conceded_[0], conceded_[1], height_, scale_}; }
  /// Whether that is the first stage, whose value is the game's.
  bool is_at_start() const { return is_at_start_; }
  std::int64_t rounds() const { return rounds_; }

 private:
  using View = Choices::View;

  static constexpr double default_tolerance = 1e-6;
  /// Payoffs beyond this widen the default tolerance in proportion.
  static constexpr double large_scale = 1000;
  static constexpr double parts_of_tolerance = 8;
  /// In cells: where the simplex method comes first, and where it is not tried at all.
  static constexpr std::uint64_t small_tableau = 1 << 14;
  static constexpr std::uint64_t large_tableau = 1 << 22;
  /// The share of the largest payoff below which rounding may keep the bounds from closing.
  static constexpr double resolution = 0x1p-40;
  static constexpr std::int64_t long_run = 1 << 17;  ///< rounds
  static constexpr double most_of_exact_gap = 0.8;

  void begin_stage() {
    conceded_ = {unbounded, unbounded};
    is_at_start_ = open_->stages.size() == 1;
    height_ = open_->top().height;
    scale_ = std::max<double>(open_->top().largest, open_->top().later_scale);
    form_.take(*open_);
    replies_.prepare();
  }

  double gap() const { return rounded(conceded_[0] + conceded_[1]); }
  double own_gap() const { return rounded(gap() - open_->top().inherited); }
  bool is_at_resolution() const {
    const double share = std::max<double>(resolution, 4 * replies_.error());
    return own_gap() <= std::max<double>(rounded(share * open_->top().largest), negligible);
  }

  /// Whether the gap is mostly the allowance for rounding, which no strategy can do away with.
  bool is_exact() {
    const Lanes first = replies_.plain_and_high(0, answers_of(1));
    const Lanes gaps = first + replies_.plain_and_high(1, answers_of(0));
    return gaps[0] <= rounded(gaps[1] * most_of_exact_gap);
  }

  /// True if no more needs to be done. With `polishes`, it is not content with the target.
  bool solve_exactly(bool polishes) {
    solve_program<InDoubles>();
    if ((!polishes && gap() <= target_) || is_exact()) return true;
    solve_program<InTwoDoubles>();
    return gap() <= target_ || is_exact();
  }

  template <class Precision>
  void solve_program() {
    Simplex<Precision>(form_, *budget_).solve(weights_);
    for (const std::size_t side : {0U, 1U}) consider(side, weights_[side].begin());
  }

  void iterate(bool may_pivot) {
    const Tableau tableau(form_);
    may_pivot = may_pivot && tableau.cells() <= large_tableau;
    // Once the rounds have cost what the simplex method would, that gets its turn.
    const double patience =
        double(tableau.cells()) * double(tableau.rows + tableau.columns) / double(4 * form_.work());
    Regrets regrets(form_, budget_->meter());
    double earlier_gap = unbounded;
    int stalls = 0;
    for (std::int64_t done = 0, review = 256;;) {
      for (const std::size_t side : {0U, 1U}) consider(side, regrets.average(side));
      if (gap() <= target_) return;
      if (may_pivot && double(done) >= patience) {
        may_pivot = false;
        if (solve_exactly(false)) return;
      }
      if (done >= review) {
        review *= 4;
        stalls = own_gap() > earlier_gap / 2 ? stalls + 1 : 0;
        earlier_gap = own_gap();
        if (is_exact() || ((stalls > 1 || done > long_run) && is_at_resolution())) return;
        if (stalls > 0) regrets.restart();
      }
      regrets.resume();
      for (const std::int64_t end = done + done / 16 + 8; done < end; ++done, ++rounds_) {
        budget_->tick(form_.work());
        regrets.play_round();
      }
    }
  }

  /// Keeps the better of the two strategies in `weights`, if it concedes less than the best so far.
  void consider(std::size_t side, const Lanes* weights) {
    const Lanes conceded = replies_.best(1 - side, weights, Replies::high);
    const std::size_t lane = conceded[1] < conceded[0] ? 1 : 0;
    if (!(conceded[lane] < conceded_[side])) return;
    conceded_[side] = conceded[lane];
    const Choices& choices = form_.choices[side];
    for (std::size_t i = 0; i < choices.views.size(); ++i) {
      double* answer = answers_->begin() + choices.answers[i];
      Replies::each_odds(choices.views[i], weights,
                         [&](Id /*move*/, Lanes odds) { *answer++ = odds[lane]; });
    }
  }

  const Lanes* answers_of(std::size_t side) {
    const Choices& choices = form_.choices[side];
    refill(weights_[side], choices.sequences, Lanes());
    for (std::size_t i = 0; i < choices.views.size(); ++i) {
      const double* answer = answers_->begin() + choices.answers[i];
      for (Id move = choices.views[i].first; move < choices.views[i].end; ++move)
        weights_[side][move] = Lanes(*answer++);
    }
    return weights_[side].begin();
  }

  /// Makes the first of the best moves, by the values in the side's flow, a view's only one.
  void play_best(std::size_t side, std::size_t index) {
    const View view = form_.choices[side].views[index];
    const Lanes* const values = form_.flow[side].begin() + view.first;
    double* const answer = answers_->begin() + form_.choices[side].answers[index];
    Id best = 0;
    for (Id move = 0; move < view.end - view.first; ++move) {
      answer[move] = 0;
      if (values[move][0] > values[best][0]) best = move;
    }
    answer[best] = 1;
  }

  /// Where a side's own strategy never goes, no bound depends on it. A person may still get there,
  /// and is best served by a best reply.
  void fill_unreached(std::size_t side) {
    const Choices& choices = form_.choices[side];
    if (choices.views.size() <= 1) return;
    replies_.best(side, answers_of(1 - side), Replies::low);
    answers_of(side);
    Array<Lanes>& odds = weights_[side];
    odds[0] = Lanes(1);
    for (std::size_t i = 0; i < choices.views.size(); ++i) {
      const View view = choices.views[i];
      if (odds[view.parent].any_positive()) continue;
      std::fill(odds.begin() + view.first, odds.begin() + view.end, Lanes());
      play_best(side, i);
    }
  }

  OpenStages* open_;
  Array<double>* answers_;
  Budget* budget_;
  SequenceForm form_;
  Replies replies_;
  Sides<Array<Lanes>> weights_;
  /// The most that each side's strategy lets the other earn.
  Sides<double> conceded_{unbounded, unbounded};
  double target_ = 0;
  double scale_ = 0;
  std::int64_t rounds_ = 0;
  Id height_ = 0;
  bool is_at_start_ = false;
};

}  // namespace winline::detail::hidden
