#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/random.hpp>
#include <winline/search/detail/hidden/strategies.hpp>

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
