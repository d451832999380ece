#pragma once

// An equilibrium says little of the views that the other side's strategy never leads to: any move
// will do there, if it does not make going there pay. A person does get there, so each side is
// given a best reply to the belief that the other has trembled, that is, made a wrong move with
// tiny odds.
// A stage that is too large for that at least loses the moves that are worse whatever it believes.

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/random.hpp>
#include <winline/search/detail/hidden/replies.hpp>
#include <winline/search/detail/hidden/simplex.hpp>

namespace winline::detail::hidden {

/// Moves a side's odds from each move to one that is never worse, and sometimes better.
///
/// "Never" is tried against the other side's own strategy and against random ones. If the result
/// then concedes more than before, the reply that shows this joins those, and it tries again. So no
/// bound rests on the sample.
class DominatedMoves {
 public:
  DominatedMoves(SequenceForm& form, Replies& replies, Strategies& strategies, std::size_t side,
                 Budget& budget)
      : form_(form),
        replies_(replies),
        strategies_(strategies),
        side_(side),
        budget_(budget),
        rivals_(budget.meter(), form.choices[side].sequences, Rivals{}),
        stakes_(budget.meter()) {}

  /// True if it has changed the strategy, which then concedes less than `most`.
  bool remove(double most) {
    constexpr std::int64_t work_for_passes = 1 << 18, most_replies = 24;
    const auto random_passes = std::clamp<std::int64_t>(work_for_passes / form_.work(), 8, 64);
    Array<Lanes>& other = strategies_.weights[1 - side_];
    strategies_.weights_of(1 - side_);
    compare_against(other);
    Random random(0);
    // The weights vary so widely that each strategy is nearly a pure one, and yet goes everywhere.
    const auto draw = [&] { return std::ldexp(1.0, -random.between(0, 24)); };
    for (int pass = 0; pass < random_passes; ++pass) {
      for (Lanes& weight : other) {
        const double first = draw();
        weight = Lanes(first, draw());
      }
      compare_against(other);
    }
    for (int reply = 0; reply < most_replies && shift_odds(); ++reply) {
      if (strategies_.consider(side_, strategies_.weights[side_].begin(), most)) return true;
      std::fill(other.begin(), other.end(), Lanes());
      for (const View& view : form_.choices[1 - side_].views)
        other[strategies_.best_move(1 - side_, view)] = Lanes(1);
      compare_against(other);
    }
    return false;
  }

 private:
  using View = Choices::View;

  /// As a share of what is at stake. Rounding makes smaller differences.
  static constexpr double least_lead = 0x1p-36;
  static constexpr Id most_rivals = 64;

  /// A bit for each of the first moves of the same view.
  struct Rivals {
    std::uint64_t have_been_better = 0, have_been_worse = 0;
  };

  void compare_against(const Array<Lanes>& other) {
    budget_.tick(form_.work());
    replies_.stakes(side_, other.begin());
    stakes_.clear();
    for (const Lanes& stake : form_.flow[side_]) stakes_.push(stake);
    replies_.values(side_, other.begin(), strategies_.weights_of(side_));
    const Array<Lanes>& values = form_.flow[side_];
    for (const View& view : form_.choices[side_].views) {
      for (Id move = view.first; move < view.end; ++move) {
        if (!strategies_.weights[side_][move].any_positive()) continue;
        for (Id i = 0; i < most_rivals && view.first + i < view.end; ++i) {
          const Lanes lead = values[view.first + i] - values[move];
          const Lanes noise = (stakes_[view.first + i] + stakes_[move]) * Lanes(least_lead);
          rivals_[move].have_been_better |= std::uint64_t{(lead - noise).any_positive()} << i;
          rivals_[move].have_been_worse |= std::uint64_t{(Lanes() - lead - noise).any_positive()}
                                           << i;
        }
      }
    }
  }

  /// Writes the strategy without those moves into the side's weights. False if it has none.
  bool shift_odds() {
    strategies_.weights_of(side_);
    Array<Lanes>& weights = strategies_.weights[side_];
    const auto better_than = [&](Id move) {
      return rivals_[move].have_been_better & ~rivals_[move].have_been_worse;
    };
    bool any = false;
    for (const View& view : form_.choices[side_].views) {
      for (Id move = view.first; move < view.end; ++move) {
        if (better_than(move) == 0) continue;
        Id best = move;
        for (Id step = 0; step < most_rivals && better_than(best) != 0; ++step)
          best = view.first + Id(std::countr_zero(better_than(best)));
        const Lanes odds = std::exchange(weights[move], Lanes());
        weights[best] = weights[best] + odds;
        any = true;
      }
    }
    return any;
  }

  SequenceForm& form_;
  Replies& replies_;
  Strategies& strategies_;
  std::size_t side_;
  Budget& budget_;
  Array<Rivals> rivals_;  ///< of each sequence that is played
  Array<Lanes> stakes_;
};

}  // namespace winline::detail::hidden

namespace winline::detail::hidden {

class OffPath {
 public:
  /// Each side's bound may widen by the `slack`. So a view in which the other side's strategy
  /// leaves no more than that at stake counts as one that it never leads to.
  OffPath(SequenceForm& form, Replies& replies, Strategies& strategies, double slack,
          double largest_payoff, Budget& budget)
      : form_(form),
        replies_(replies),
        strategies_(strategies),
        slack_(slack),
        largest_tremble_(std::max<double>(
            slack / (largest_payoff + DBL_MIN) /
                double(form.choices[0].views.size() + form.choices[1].views.size() + 1) / 4,
            0x1p-64)),
        budget_(budget) {}

  void mend() {
    const Sides<double> most{strategies_.conceded[0] + slack_, strategies_.conceded[1] + slack_};
    const bool has_first = has_regrets(0);
    if (!has_regrets(1) && !has_first) return;
    if (Tableau(form_).cells() <= largest_tableau) solve_with_trembles(most);
    // A move that goes may leave an earlier one better than it was.
    constexpr int most_passes = 2;
    for (const std::size_t side : {0U, 1U}) {
      for (int pass = 0; pass < most_passes; ++pass) {
        if (!DominatedMoves(form_, replies_, strategies_, side, budget_).remove(most[side])) break;
      }
    }
  }

 private:
  using View = Choices::View;

  static constexpr std::uint64_t largest_tableau = 1 << 17;  ///< in cells
  /// Its power for fifty trembles in a line is still a normal number.
  static constexpr double tremble = 0x1p-20;
  /// As a share of what is at stake in a view. The trembles themselves shift values by less.
  static constexpr double least_regret = 0x1p-14;

  /// Whether the side plays anything but a best reply in a view off the path. Where its own
  /// strategy never goes, no bound depends on its moves, so those are mended at once.
  bool has_regrets(std::size_t side) {
    const Choices& choices = form_.choices[side];
    if (choices.views.empty()) return false;
    budget_.tick(form_.work());
    replies_.stakes(side, strategies_.weights_of(1 - side, Lanes(tremble, 0)));
    Array<Lanes> stakes(budget_.meter());  // of each view: with trembles, and without
    for (const View& view : choices.views) {
      stakes.push(Lanes());
      for (Id move = view.first; move < view.end; ++move)
        stakes.back() = stakes.back().at_least(form_.flow[side][move]);
    }
    replies_.best(side, strategies_.weights[1 - side].begin(), Replies::low);
    strategies_.weights_of(side);
    Array<Lanes>& odds = strategies_.weights[side];
    odds[0] = Lanes(1);
    bool any = false;
    for (std::size_t i = 0; i < choices.views.size(); ++i) {
      const View view = choices.views[i];
      const bool is_reached = odds[view.parent].any_positive();
      if (is_reached && stakes[i][1] > slack_) continue;
      const double best = form_.flow[side][strategies_.best_move(side, view)][0];
      for (Id move = view.first; move < view.end; ++move)
        any = any || (odds[move].any_positive() &&
                      best - form_.flow[side][move][0] > least_regret * stakes[i][0]);
      if (is_reached) continue;
      std::fill(&odds[view.first], odds.begin() + view.end, Lanes());
      strategies_.play_best(side, i);
    }
    return any;
  }

  /// Finds a quasi-perfect equilibrium, as Miltersen and Sorensen (2010) do: each sequence must
  /// have some least chance, which falls steeply with its length. So every view is reached, and
  /// what comes on top of the trembles is a best reply there.
  void solve_with_trembles(Sides<double> most) {
    Sides<Array<double>> least = for_each_side<Array<double>>(budget_.meter());
    for (const std::size_t side : {0U, 1U}) find_least_chances(form_.choices[side], least[side]);
    Simplex<InTwoDoubles>(form_, budget_).solve(strategies_.weights, &least);
    for (const std::size_t side : {0U, 1U})
      strategies_.consider(side, strategies_.weights[side].begin(), most[side]);
  }

  void find_least_chances(const Choices& choices, Array<double>& least) const {
    // As powers of 2. The chances stay above the last, or two doubles could not tell them from
    // noise. A gentler fall blurs the values after a tremble, so a deep tree starts higher.
    constexpr int shallow_first = -42, deep_first = -30, last = -72, ample_fall = -16;
    refill(least, choices.sequences, 0.0);
    for (const View& view : choices.views)
      std::fill(&least[view.first], least.begin() + view.end, least[view.parent] + 1);
    const int falls = int(*std::max_element(least.begin(), least.end())) - 1;
    const double first =
        std::min<double>(std::ldexp(1.0, falls < 2 ? shallow_first : deep_first), largest_tremble_);
    const double fall = std::ldexp(
        1.0, std::max<int>((last - std::ilogb(first)) / std::max<int>(falls, 1), ample_fall));
    for (const View& view : choices.views) {
      const double share = std::min<double>(fall, 0.5 / (view.end - view.first));
      std::fill(&least[view.first], least.begin() + view.end,
                view.parent == 0 ? first : rounded(least[view.parent] * share));
    }
  }

  SequenceForm& form_;
  Replies& replies_;
  Strategies& strategies_;
  double slack_;
  double largest_tremble_;  ///< that fits into the slack
  Budget& budget_;
};

}  // namespace winline::detail::hidden
