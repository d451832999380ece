#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <winline/search/detail/depth/move_order.hpp>

namespace winline::detail {

/// What it took to answer a test.
struct Exertion {
  std::int64_t expanded = 0;
  std::int64_t counted = 0;

  /// Counting a state's moves needs no keys and no table.
  std::int64_t cost() const { return 2 * expanded + counted; }
};

/// Finds the style that suits a game. Now and then it holds a heat, in which several styles answer
/// the same test, each with an empty table. A style takes over once its lead over many heats is
/// clear. One that is clearly behind runs only seldom.
///
/// All of this goes by counts, so that a search on one thread does the same on every run.
class Coach {
 public:
  /// The expansions in heats grow as the square root of the others, and in the end are a 128th.
  bool is_due() const {
    const std::int64_t extra = spent_ - searched / 128;
    return extra <= 0 || extra / 2048 < searched / extra;
  }

  /// In expansions. Larger tests tell more.
  std::int64_t test_size() const { return std::clamp<std::int64_t>(spent_ / 128, 48, 4096); }

  /// `run(habits, most_expansions)` returns an `Exertion`. True if the habits have changed.
  template <class Run>
  bool hold_heat(Run run) {
    const std::int64_t size = test_size();
    forgive();
    const bool wakes_all = ++heats_ % 8 == 0;
    const auto is_rival = [&](std::size_t style) {
      return style != champion_ && (wakes_all || leads_[style] > -clear_lead);
    };
    std::optional<Exertion> own;
    spent_ += size;
    for (std::size_t style = 0; style < styles.size(); ++style) {
      if (!is_rival(style)) continue;
      if (!own) spent_ += own.emplace(run(habits, patience * size)).expanded;
      const Exertion theirs = run(styles[style].habits, patience * size);
      spent_ += theirs.expanded;
      leads_[style] =
          std::max<int>(leads_[style] + edge(style, theirs, *own, size), -3 * clear_lead);
    }
    std::size_t best = champion_;
    for (std::size_t style = 0; style < styles.size(); ++style) {
      if (is_ready(style) && leads_[style] > leads_[best]) best = style;
    }
    if (best == champion_) return false;
    champion_ = best;
    habits = styles[champion_].habits;
    for (const int overtaken = leads_[best]; int& lead : leads_) lead -= overtaken;
    return true;
  }

  Habits habits = styles[0].habits;
  History history;
  std::int64_t searched = 0;  ///< the expansions outside of heats

 private:
  using Tiebreak = Habits::Tiebreak;
  struct Style {  // NOLINT(*-member-init): a default could not be used inside this class
    Habits habits;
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
  /// Leads are in hundredths of a natural logarithm, roughly. One heat scatters by about 50.
  static constexpr int clear_lead = 240;

  /// A search moves on to other parts of the game, so arrears halve whenever it doubles.
  void forgive() {
    if (searched < forgives_at_) return;
    forgives_at_ = 2 * searched;
    for (int& lead : leads_) lead = std::max<int>(lead, lead / 2);
  }

  /// A fixed order can lead by the luck of where the search happens to be, and then keeps it there.
  /// So it must also be far ahead of its reverse.
  bool is_ready(std::size_t style) const {
    if (leads_[style] < clear_lead) return false;
    const Tiebreak tiebreak = styles[style].habits.tiebreak;
    if (tiebreak != Tiebreak::listed && tiebreak != Tiebreak::reversed) return true;
    const std::size_t reverse = tiebreak == Tiebreak::listed ? gains_reversed : gains_listed;
    return reverse == champion_ || leads_[style] - leads_[reverse] >= 2 * clear_lead;
  }

  /// Fewer expansions count for more than a lower cost, as that gain compounds in larger tests.
  int edge(std::size_t style, Exertion theirs, Exertion own, std::int64_t size) const {
    const auto gap = [&](std::int64_t a, std::int64_t b) {
      return int(50 * (a - b) / (a + b + size));
    };
    const int handicap = styles[style].handicap - styles[champion_].handicap;
    // A change of order wastes some of the table, so it must promise more, the later it comes.
    const int toll = std::max<int>(int(std::bit_width(std::uint64_t(searched))) - 14, 3);
    // Between equal searches that have finished, luck has no part in the costs.
    const int cost_weight =
        own.expanded == theirs.expanded && own.expanded < patience * size ? 4 : 1;
    return 3 * gap(own.expanded, theirs.expanded) + cost_weight * gap(own.cost(), theirs.cost()) -
           handicap - toll;
  }

  std::array<int, styles.size()> leads_{};  ///< over the champion
  std::size_t champion_ = 0;
  std::int64_t heats_ = 0;
  std::int64_t spent_ = 0;
  std::int64_t forgives_at_ = 1 << 17;
};

}  // namespace winline::detail
