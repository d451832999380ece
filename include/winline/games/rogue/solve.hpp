#pragma once

// The search for lethal, and the pruning that it adds to the rules.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/games/rogue/rules.hpp>
#include <winline/search/find_win.hpp>

namespace winline::rogue::detail {

/// An optimistic count of the damage left in a turn. It tries each set of cards that the mana
/// allows, and grants that set the best order, the best targets and the best luck.
class DamageBound {
 public:
  explicit DamageBound(const Rules::State& s) : s_(s) {
    for (const Rules::Deckhand& deckhand : s.crew) {
      ready_ += deckhand.can_attack ? 1 : 0;
      ready_attack_ += deckhand.can_attack ? deckhand.attack : 0;
    }
    std::array<int, Rules::board_size> healths{};
    std::ranges::transform(s.taunts, healths.begin(), &Minion::health);
    std::ranges::sort(healths);
    for (const int taunt : healths) {
      if (taunt == 0) continue;
      weakest_[std::size_t(taunts_) + 1] = weakest_[std::size_t(taunts_)] + taunt;
      ++taunts_;
    }
  }

  /// Stops counting once it has `enough`.
  int most(int enough) const {
    Plan plan;
    int best = with_best_finish(plan);
    plan.armed = s_.dagger > 0 || !s_.power_used;
    if (!plan.armed) return best;
    // There is only ever one dagger, so a second Blade Flurry does nothing.
    for (plan.flurries = std::min<int>(1, s_.held(Card::blade_flurry)); plan.flurries >= 0;
         --plan.flurries) {
      for (plan.oils = s_.held(Card::oil); plan.oils >= 0; --plan.oils) {
        for (plan.poisons = s_.held(Card::deadly_poison); plan.poisons >= 0; --plan.poisons) {
          best = std::max<int>(best, with_best_finish(plan));
          if (best >= enough) return best;
        }
      }
    }
    return best;
  }

 private:
  struct Plan {
    bool armed = false;
    int flurries = 0, oils = 0, poisons = 0, eviscerates = 0, saps = 0, deckhands = 0;
  };

  int with_best_finish(Plan plan) const {
    int best = 0;
    const int saps = plan.armed ? std::min<int>(s_.held(Card::sap), taunts_) : 0;
    for (; plan.eviscerates <= s_.held(Card::eviscerate); ++plan.eviscerates) {
      for (plan.saps = 0; plan.saps <= saps && mana_left(plan) >= 0; ++plan.saps) {
        Plan full = plan;
        full.deckhands = std::min<int>(mana_left(plan), s_.held(Card::deckhand));
        best = std::max<int>(best, damage(full));
      }
    }
    return best;
  }

  /// Preparations go to the spells that cost most.
  int mana_left(const Plan& plan) const {
    int preparations = s_.held(Card::preparation) + (s_.prepared ? 1 : 0);
    const auto pay = [&](int spells, int price) {
      const int prepared = std::min<int>(spells, preparations);
      preparations -= prepared;
      return spells * price - prepared * std::min<int>(price, 3);
    };
    int left = s_.mana - (plan.armed && s_.dagger == 0 ? 2 : 0);
    left -= pay(plan.oils, 4);
    left -= pay(plan.flurries + plan.eviscerates + plan.saps, 2);
    return left - pay(plan.poisons, 1);
  }

  int damage(const Plan& plan) const {
    const int spells = 4 * plan.eviscerates;
    if (!plan.armed) return spells;
    const int dagger = std::max<int>(s_.dagger, 1) + 2 * plan.poisons + 3 * plan.oils;
    const int flurry = plan.flurries * dagger;

    // Attacks need the dagger, so they come before Blade Flurry, which thus cannot clear their way.
    // The taunts that Sap leaves take at least their health, and at least one blow each.
    const int deckhands = ready_ + plan.deckhands;
    const int oil = deckhands > 0 ? 3 * (plan.oils + (s_.oil_in_the_air ? 1 : 0)) : 0;
    const int swings = s_.hero_attacked ? 0 : 1;
    const int attacks = swings * dagger + ready_attack_ + 2 * plan.deckhands + oil;
    const int in_the_way = taunts_ - plan.saps;
    if (in_the_way > deckhands + plan.eviscerates + swings) return flurry + spells;
    const auto weakest_blows = [&](int blows) {
      return blows > deckhands + plan.eviscerates
                 ? 1000
                 : 2 * blows + 2 * std::max<int>(blows - deckhands, 0);
    };
    int blows = weakest_blows(in_the_way);
    if (swings > 0 && in_the_way > 0)
      blows = std::min<int>(blows, dagger + weakest_blows(in_the_way - 1));
    const int wasted = std::max<int>(blows, weakest_[std::size_t(in_the_way)]);
    return flurry + spells + std::max<int>(attacks - wasted, 0);
  }

  const Rules::State& s_;
  int ready_ = 0;
  int ready_attack_ = 0;
  int taunts_ = 0;
  std::array<int, Rules::board_size + 1> weakest_{};  ///< the health of the n weakest taunts
};

/// The rules, with what a search for lethal may ignore.
struct Pruned : Rules {
  struct Key {
    std::array<std::uint16_t, board_size> taunts;
    std::array<std::uint8_t, board_size> crew;
    std::array<std::uint8_t, 7> hand;
    std::int16_t enemy_health;
    std::uint8_t mana, dagger;
    std::array<bool, 6> flags;
  };

  /// Loses no win, since it keeps all that the rules ever ask. They never ask for a place on the
  /// board, nor for the attack of a Deckhand that has attacked. Of a taunt's attack they ask only
  /// whether it kills a Deckhand, and whether it would kill the hero, who attacks but once.
  static Key key(const State& s) {
    Key key{{},
            {},
            s.hand,
            std::int16_t(s.enemy_health),
            std::uint8_t(s.mana),
            std::uint8_t(s.dagger),
            {s.power_used, s.hero_attacked, s.combo, s.prepared, s.oil_in_the_air}};
    for (std::size_t i = 0; i < board_size; ++i) {
      const auto [attack, toughness] = s.taunts[i];
      const int threat = attack == 0 ? 0 : s.hero_attacked || attack < s.health ? 1 : 2;
      key.taunts[i] = std::uint16_t(3 * toughness + threat);
      key.crew[i] = s.crew[i].can_attack ? s.crew[i].attack : std::uint8_t(s.crew[i].attack > 0);
    }
    std::ranges::sort(key.taunts);
    std::ranges::sort(key.crew);
    return key;
  }

  /// Loses no win, since the bound is never too low.
  static bool hopeless(const State& s) {
    return DamageBound(s).most(s.enemy_health) < s.enemy_health;
  }
};

}  // namespace winline::rogue::detail

namespace winline::rogue {

/// Is lethal certain, whichever Deckhands Oil picks? The line shows one of those branches.
inline Result<Rules> solve(const Problem& problem, const Options& options = {}) {
  Result<detail::Pruned> found = find_win(detail::Pruned{}, Rules::start(problem), options);
  return {{found, std::move(found.line)}, found.verdict};
}

}  // namespace winline::rogue
