#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <winline/search/detail/hidden/off_path.hpp>
#include <winline/search/detail/hidden/regrets.hpp>
#include <winline/search/detail/hidden/replies.hpp>
#include <winline/search/detail/hidden/sequence_form.hpp>
#include <winline/search/detail/hidden/simplex.hpp>

namespace winline::detail::hidden {

/// Solves one stage after another. It always holds sound `Strategies`, so a limit may stop it
/// anywhere.
class StageSolver {
 public:
  StageSolver(OpenStages& open, Array<double>& answers, const Options& options, Budget& budget)
      : open_(&open),
        budget_(&budget),
        form_(options, budget),
        replies_(form_, open, budget.meter()),
        strategies_(form_, replies_, answers, budget.meter()) {}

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
    mend_off_the_path();
    return value();
  }

  /// Finds a best reply to the strategy that `answers` holds for the other side.
  StageValue reply(std::size_t side) {
    begin_stage();
    const Lanes* const given = strategies_.weights_of(1 - side);
    const double least = replies_.best(side, given, Replies::low)[0];
    for (std::size_t view = 0; view < form_.choices[side].views.size(); ++view)
      strategies_.play_best(side, view);
    strategies_.conceded[1 - side] = replies_.best(side, given, Replies::high)[0];
    strategies_.conceded[side] = -least;
    return value();
  }

  /// The bounds so far on the stage that was begun last.
  StageValue value() const {
    return {0 - strategies_.conceded[0], strategies_.conceded[1], height_, scale_};
  }
  /// Whether that is the first stage, whose value is the game's.
  bool is_at_start() const { return is_at_start_; }
  std::int64_t rounds() const { return rounds_; }

 private:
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
    strategies_.conceded = {unbounded, unbounded};
    is_at_start_ = open_->stages.size() == 1;
    height_ = open_->top().height;
    scale_ = std::max<double>(open_->top().largest, open_->top().later_scale);
    form_.take(*open_);
    replies_.prepare();
  }

  double gap() const { return rounded(strategies_.conceded[0] + strategies_.conceded[1]); }
  double own_gap() const { return rounded(gap() - open_->top().inherited); }
  bool is_at_resolution() const {
    const double share = std::max<double>(resolution, 4 * replies_.error());
    return own_gap() <= std::max<double>(rounded(share * open_->top().largest), negligible);
  }

  /// Whether the gap is mostly the allowance for rounding, which no strategy can do away with.
  bool is_exact() {
    const Lanes first = replies_.plain_and_high(0, strategies_.weights_of(1));
    const Lanes gaps = first + replies_.plain_and_high(1, strategies_.weights_of(0));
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
    Simplex<Precision>(form_, *budget_).solve(strategies_.weights);
    for (const std::size_t side : {0U, 1U}) consider(side, strategies_.weights[side].begin());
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

  void consider(std::size_t side, const Lanes* weights) {
    strategies_.consider(side, weights, strategies_.conceded[side]);
  }

  /// That may use up half of what the bounds have to spare.
  void mend_off_the_path() {
    const double slack =
        std::max<double>(gap() <= target_ ? rounded(target_ - gap()) : own_gap(), 0) / 4;
    OffPath(form_, replies_, strategies_, slack, open_->top().largest, *budget_).mend();
  }

  OpenStages* open_;
  Budget* budget_;
  SequenceForm form_;
  Replies replies_;
  Strategies strategies_;
  double target_ = 0;
  double scale_ = 0;
  std::int64_t rounds_ = 0;
  Id height_ = 0;
  bool is_at_start_ = false;
};

}  // namespace winline::detail::hidden
