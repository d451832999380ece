#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <winline/search/detail/alpha_beta/move_order.hpp>

namespace winline::detail {

/// What it took to answer a test.
struct TrialCost {
  std::int64_t expanded = 0;
  std::int64_t counted = 0;

  /// Counting a state's moves needs no keys and no table.
  std::int64_t cost() const { return 2 * expanded + counted; }
};

/// Finds the order of moves that suits a game. Now and then it runs a trial, in which several
/// styles of order answer the same test, each with an empty table. A style takes over once its lead
/// over many trials is clear. One that is clearly behind is tried only seldom.
///
/// All of this goes by counts, so that a search on one thread does the same on every run.
class OrderTuner {
 public:
  /// The expansions in trials grow as the square root of the others, until they are a fixed share.
  bool is_due() const {
    constexpr std::int64_t lasting_share = 128, early_allowance = 2048;
    const std::int64_t extra = spent_ - searched / lasting_share;
    return extra <= 0 || extra / early_allowance < searched / extra;
  }

  /// In expansions. Larger tests tell more.
  std::int64_t test_size() const {
    constexpr std::int64_t smallest = 48, largest = 4096, share_of_trials = 128;
    return std::clamp(spent_ / share_of_trials, smallest, largest);
  }

  /// `run(order, most_expansions)` returns a `TrialCost`. True if the order has changed.
  template <class Run>
  bool run_trial(Run run) {
    const std::int64_t size = test_size();
    decay();
    const bool tries_all = ++trials_ % trials_a_full_one == 0;
    const auto is_rival = [&](std::size_t style) {
      return style != current_ && (tries_all || leads_[style] > -clear_lead);
    };
    std::optional<TrialCost> own;
    spent_ += size;
    for (std::size_t style = 0; style < styles.size(); ++style) {
      if (!is_rival(style)) continue;
      if (!own) spent_ += own.emplace(run(order, patience * size)).expanded;
      const TrialCost theirs = run(styles[style].order, patience * size);
      spent_ += theirs.expanded;
      leads_[style] =
          std::max<int>(leads_[style] + edge(style, theirs, *own, size), -3 * clear_lead);
    }
    std::size_t best = current_;
    for (std::size_t style = 0; style < styles.size(); ++style) {
      if (is_ready(style) && leads_[style] > leads_[best]) best = style;
    }
    if (best == current_) return false;
    current_ = best;
    order = styles[current_].order;
    for (const int overtaken = leads_[best]; int& lead : leads_) lead -= overtaken;
    return true;
  }

  MoveOrder order = styles[0].order;
  History history;
  std::int64_t searched = 0;  ///< the expansions outside of trials

 private:
  using Tiebreak = MoveOrder::Tiebreak;
  struct Style {  // NOLINT(*-member-init): a default could not be used inside this class
    MoveOrder order;
    int handicap;
  };

  /// Where gains lead, a fixed order of ties meets many more transpositions than history does. An
  /// empty table cannot show that, so the last style has a handicap.
  static constexpr std::array<Style, 7> styles{{
      {{.moves_again = true, .leaves_few_replies = true, .tiebreak = Tiebreak::history}, 0},
      {{.tiebreak = Tiebreak::listed}, 0},
      {{.moves_again = true, .tiebreak = Tiebreak::history}, 0},
      {{.moves_again = true, .tiebreak = Tiebreak::central}, 0},
      {{.moves_again = true, .gains_most = true, .tiebreak = Tiebreak::listed}, 0},
      {{.moves_again = true, .gains_most = true, .tiebreak = Tiebreak::reversed}, 0},
      {{.moves_again = true, .gains_most = true, .tiebreak = Tiebreak::history}, 24},
  }};
  static constexpr std::size_t gains_listed = 4;
  static constexpr std::size_t gains_reversed = 5;

  /// A run ends after this many times the size of a test.
  static constexpr std::int64_t patience = 4;
  static constexpr std::int64_t trials_a_full_one = 8;
  /// Leads are in hundredths of a natural logarithm, roughly. One trial scatters by about 50.
  static constexpr int clear_lead = 240;

  /// A search moves on to other parts of the game, where a style that is behind may do better. So
  /// each time that the search has doubled, the negative leads are halved.
  void decay() {
    if (searched < decays_at_) return;
    decays_at_ = 2 * searched;
    for (int& lead : leads_) lead = std::max<int>(lead, lead / 2);
  }

  /// A fixed order can lead by the luck of where the search happens to be, and then keeps it there.
  /// So it must also be far ahead of its reverse.
  bool is_ready(std::size_t style) const {
    if (leads_[style] < clear_lead) return false;
    const Tiebreak tiebreak = styles[style].order.tiebreak;
    if (tiebreak != Tiebreak::listed && tiebreak != Tiebreak::reversed) return true;
    const std::size_t reverse = tiebreak == Tiebreak::listed ? gains_reversed : gains_listed;
    return reverse == current_ || leads_[style] - leads_[reverse] >= 2 * clear_lead;
  }

  /// What one trial adds to a style's lead.
  int edge(std::size_t style, TrialCost theirs, TrialCost own, std::int64_t size) const {
    // Near 0 this is a quarter of the logarithm of a / b. The `size` damps small tests.
    const auto gap = [&](std::int64_t a, std::int64_t b) {
      return int(50 * (a - b) / (a + b + size));
    };
    // Fewer expansions count for more than a lower cost, as that gain compounds in larger tests.
    // But between equal searches that have finished, luck has no part in the costs.
    constexpr int expansions_weight = 3, sure_cost_weight = 4;
    const bool is_sure = own.expanded == theirs.expanded && own.expanded < patience * size;
    // A change of order wastes some of the table, so it must promise more, the later it comes.
    constexpr int least_toll = 3, early_bits = 14;
    const int toll =
        std::max<int>(int(std::bit_width(std::uint64_t(searched))) - early_bits, least_toll);
    return expansions_weight * gap(own.expanded, theirs.expanded) +
           (is_sure ? sure_cost_weight : 1) * gap(own.cost(), theirs.cost()) -
           (styles[style].handicap - styles[current_].handicap) - toll;
  }

  std::array<int, styles.size()> leads_{};  ///< over the current style
  std::size_t current_ = 0;
  std::int64_t trials_ = 0;
  std::int64_t spent_ = 0;
  std::int64_t decays_at_ = 1 << 17;
};

}  // namespace winline::detail
