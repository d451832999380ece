#pragma once

#include <cstddef>
#include <string>

#include <fmt/format.h>

#include <winline/games/detail/page_options.hpp>
#include <winline/games/rogue/narration.hpp>
#include <winline/io/html.hpp>
#include <winline/search/win_chance.hpp>

namespace winline::rogue {
namespace detail {

struct Shown : Pruned {
  static std::string move_name(const State& /*from*/, const Move& move) { return move_text(move); }

  static std::string picture(const State& s) {
    std::string text = fmt::format("Enemy       {} health\n", s.enemy_health);
    for (std::size_t i = 0; i < board_size; ++i) {
      const auto [attack, toughness] = s.taunts[i];
      if (toughness > 0) text += fmt::format("Taunt {}     {}/{}\n", i + 1, attack, toughness);
    }
    text += fmt::format("\nYou         {} health, {} mana\n", s.health, s.mana);
    if (s.dagger > 0)
      text += fmt::format("Dagger      {}{}\n", s.dagger, s.hero_attacked ? ", has attacked" : "");
    for (std::size_t i = 0; i < board_size; ++i) {
      const auto [attack, can_attack] = s.crew[i];
      if (attack == 0) continue;
      text +=
          fmt::format("Deckhand {}  {}/1{}\n", i + 1, attack, can_attack ? "" : ", has attacked");
    }
    if (s.combo) text += s.prepared ? "Combo, and the next spell is cheaper\n" : "Combo\n";
    return text + hand_text(s);
  }

  /// Lists the hand in few lines, since a phone shrinks a tall picture.
  static std::string hand_text(const State& s) {
    constexpr std::size_t width = 38;
    std::string text;
    for (std::size_t i = 0; i < s.hand.size(); ++i) {
      if (s.hand[i] == 0) continue;
      const std::string cards = fmt::format("{} x {}", s.hand[i], name_of(Card(i + 1)));
      const bool fits = text.size() - text.rfind('\n') + cards.size() < width;
      text += (text.empty() ? "\n" : fits ? ", " : ",\n") + cards;
    }
    return text;
  }

  static std::string ending_text(const State& s) {
    return won(s) ? "Lethal." : fmt::format("The enemy is left with {} health.", s.enemy_health);
  }
};

inline PageOptions explained(const PageOptions& options) {
  return winline::detail::explained(
      options, "Bring the enemy to 0 health in this one turn, with the mana and cards you have.",
      {{"", "Play cards and attack in any order. You, and each Deckhand, can attack once."},
       {"",
        "While a taunt stands, attacks must go at a taunt, which hits back. Spells go past it. "
        "A minion of 2/1 has 2 attack and 1 health."},
       {"", "You have combo once you have played a card. All cards but the Deckhand are spells."},
       {"Hero power", "2 mana, once. A new dagger of attack 1."},
       {name_of(Card::deckhand), "1 mana. A 2/1 minion that can attack while you have a dagger."},
       {name_of(Card::preparation), "0 mana. Your next spell costs 3 less."},
       {name_of(Card::deadly_poison), "1 mana. Dagger +2."},
       {name_of(Card::blade_flurry),
        "2 mana. Destroy the dagger, and deal its attack to all enemies."},
       {name_of(Card::eviscerate), "2 mana. Deal 2 damage, or 4 with combo."},
       {name_of(Card::sap), "2 mana. Remove a taunt."},
       {name_of(Card::oil), "4 mana. Dagger +3, and with combo +3 attack to a random Deckhand."}});
}

}  // namespace detail

/// The turn as a page. A move's value is the best chance of lethal after it.
inline void write_html(const Destination& destination, const Problem& problem,
                       const PageOptions& options = {.title = "Oil Rogue"}) {
  winline::write_html(destination, detail::Shown{}, Rules::start(problem),
                      ChanceSolver(detail::Pruned{}), detail::explained(options));
}

}  // namespace winline::rogue
