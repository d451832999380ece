#pragma once

// An equilibrium says little of the views that the other side's strategy never leads to: any move
// will do there, if it does not make going there pay. A person does get there, so each side is
// given a best reply to the belief that the other has trembled, that is, made a wrong move with
// tiny odds.

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include <winline/search/detail/hidden/simplex.hpp>
#include <winline/search/detail/hidden/strategies.hpp>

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
        budget_(budget),
        stakes_(budget.meter()),
        trial_(budget.meter()),
        changed_(budget.meter()) {}

  void mend() {
    const Sides<double> most{strategies_.conceded[0] + slack_, strategies_.conceded[1] + slack_};
    if (Tableau(form_).cells() <= largest_tableau) {
      if (!find_regrets(0) && !find_regrets(1)) return;
      if (solve_with_trembles(most)) return;
    }
    // One side's new moves change what is best for the other, so they take turns.
    constexpr int most_turns = 8;
    for (int turn = 0, unchanged = 0; turn < most_turns && unchanged < 2; ++turn) {
      const auto side = std::size_t(turn % 2);
      unchanged = find_regrets(side) && try_best_replies(side, most[side]) ? 0 : unchanged + 1;
    }
  }

 private:
  using View = Choices::View;

  static constexpr std::uint64_t largest_tableau = 1 << 17;  ///< in cells
  /// Its power for fifty trembles in a line is still a normal number.
  static constexpr double tremble = 0x1p-20;
  /// As a share of what is at stake in a view. The trembles themselves shift values by less.
  static constexpr double least_regret = 0x1p-14;

  /// Writes the side's strategy into `trial_`, with best replies in the views off the path. True if
  /// that changes any.
  bool find_regrets(std::size_t side) {
    const Choices& choices = form_.choices[side];
    if (choices.views.empty()) return false;
    budget_.tick(form_.work());
    replies_.stakes(side, strategies_.weights_of(1 - side, Lanes(tremble, 0)));
    copy(form_.flow[side], stakes_);
    replies_.best(side, strategies_.weights[1 - side].begin(), Replies::low);
    strategies_.weights_of(side);
    copy(strategies_.weights[side], trial_);
    Array<Lanes>& reach = strategies_.weights[side];
    reach[0] = Lanes(1);
    changed_.clear();
    for (std::size_t i = 0; i < choices.views.size(); ++i) {
      const View view = choices.views[i];
      const bool is_reached = reach[view.parent].any_positive();
      if (!is_reached) std::fill(&reach[view.first], reach.begin() + view.end, Lanes());
      const Lanes stake = stake_in(view, stakes_);
      if (!(stake[0] > 0) || (is_reached && stake[1] > slack_)) continue;
      const Id best = strategies_.best_move(side, view);
      double regret = 0;
      for (Id move = view.first; move < view.end; ++move) {
        if (trial_[move].any_positive())
          regret = std::max<double>(regret, form_.flow[side][best][0] - form_.flow[side][move][0]);
      }
      if (regret <= least_regret * stake[0]) continue;
      for (Id move = view.first; move < view.end; ++move)
        trial_[move] = Lanes(move == best ? 1 : 0);
      // Where its own strategy never goes, no bound depends on its moves.
      if (!is_reached) strategies_.play_best(side, i);
      changed_.push(i);
    }
    return !changed_.empty();
  }

  /// Takes back the changes that the other side would exploit, until the rest are safe.
  bool try_best_replies(std::size_t side, double most) {
    constexpr int most_rounds = 16;
    for (int round = 0; round < most_rounds && !changed_.empty(); ++round) {
      budget_.tick(form_.work());
      if (strategies_.consider(side, trial_.begin(), most)) return true;
      Array<Lanes>& reply = strategies_.weights[1 - side];
      refill(reply, form_.choices[1 - side].sequences, Lanes());
      for (const View& view : form_.choices[1 - side].views)
        reply[strategies_.best_move(1 - side, view)] = Lanes(1);
      replies_.stakes(side, reply.begin());
      const auto take_back = [&](std::size_t index) {
        const View view = form_.choices[side].views[index];
        if (!stake_in(view, form_.flow[side]).any_positive()) return false;
        for (Id move = view.first; move < view.end; ++move)
          trial_[move] = Lanes(strategies_.odds(side, index)[move - view.first]);
        return true;
      };
      changed_.truncate(std::size_t(std::remove_if(changed_.begin(), changed_.end(), take_back) -
                                    changed_.begin()));
    }
    return false;
  }

  /// Finds a quasi-perfect equilibrium, as Miltersen and Sorensen (2010) do: each sequence must
  /// have some least chance, which falls steeply with its length. So every view is reached, and
  /// what comes on top of the trembles is a best reply there.
  bool solve_with_trembles(Sides<double> most) {
    Sides<Array<double>> least = for_each_side<Array<double>>(budget_.meter());
    for (const std::size_t side : {0U, 1U}) find_least_chances(form_.choices[side], least[side]);
    Simplex<InTwoDoubles>(form_, budget_).solve(strategies_.weights, &least);
    const bool has_first = strategies_.consider(0, strategies_.weights[0].begin(), most[0]);
    return strategies_.consider(1, strategies_.weights[1].begin(), most[1]) && has_first;
  }

  void find_least_chances(const Choices& choices, Array<double>& least) const {
    // As powers of 2. The chances stay above the last, or two doubles could not tell them from
    // noise. A gentler fall blurs the values after a tremble, so a deep tree starts higher.
    constexpr int shallow_first = -42, deep_first = -30, last = -72, ample_fall = -12;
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

  static Lanes stake_in(View view, const Array<Lanes>& stakes) {
    Lanes most;
    for (Id move = view.first; move < view.end; ++move) most = most.at_least(stakes[move]);
    return most;
  }

  static void copy(const Array<Lanes>& from, Array<Lanes>& to) {
    to.clear();
    for (const Lanes& lanes : from) to.push(lanes);
  }

  SequenceForm& form_;
  Replies& replies_;
  Strategies& strategies_;
  double slack_;
  double largest_tremble_;  ///< that fits into the slack
  Budget& budget_;
  Array<Lanes> stakes_;         ///< of each sequence: with trembles, and without
  Array<Lanes> trial_;          ///< weights
  Array<std::size_t> changed_;  ///< the views where those differ from the strategy
};

}  // namespace winline::detail::hidden
