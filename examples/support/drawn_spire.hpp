#pragma once

// How the fight of cards looks to a player.

#include <cstdint>
#include <string>

#include <fmt/format.h>

#include <winline/io/page_options.hpp>
#include <winline/io/reader.hpp>

#include "spire.hpp"

namespace examples {

struct DrawnSpire : Spire {
  /// Reads a fight, and returns its start.
  State read(winline::Reader& in) {
    const auto monster = std::int16_t(in.integer("the monster's health", 1, 200));
    const auto health = std::int16_t(in.integer("your health", 1, 200));
    strike_damage = in.integer("the damage of a Strike", 1, 100);
    return {health, monster};
  }

  static std::string name_of(Move move) {
    return std::array{
        "Strike", "Defend", "Bash", "End turn", "Draw", "Chomp", "Thrash", "Bellow"}[int(move)];
  }
  static std::string text_of(const winline::Pile<Move, 3>& pile) {
    std::string text;
    pile.each_kind([&](Move card, int count) {
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, name_of(card));
    });
    return text.empty() ? "none" : text;
  }

  static std::string picture(const State& s) {
    const auto note = [](const char* name, int amount) {
      return amount > 0 ? fmt::format(", {} {}", name, amount) : "";
    };
    const std::string intent =
        s.phase == Phase::intend
            ? "It makes up its mind"
            : fmt::format("It will {}{}", name_of(s.intent), note("damage", attack(s)));
    return fmt::format("Monster {}{}{}\n{}\n\nYou {}{}, energy {}\nHand: {}\nPile: {}",
                       std::max<int>(s.monster, 0), note("block", s.monster_block),
                       note("vulnerable", s.vulnerable), intent, s.health, note("block", s.block),
                       s.energy, text_of(s.deck.hand), text_of(s.deck.draw_pile));
  }

  static std::string move_name(const State& /*from*/, Move move) { return name_of(move); }
  static std::string ending_text(const State& s) {
    return s.health > 0 ? fmt::format("The monster falls, and you have {} health left.", s.health)
                        : "You fall, and lose all your health.";
  }

  winline::PageOptions page() const {
    return {.title = "Spire",
            .about = "Bring the monster to 0 health, and lose as little of your own as you can.",
            .help = {{"",
                      "Each turn you draw 5 cards and have 3 energy. Then your hand is discarded, "
                      "and the monster acts. Block lasts until its owner's next turn."},
                     {"Strike", fmt::format("1 energy. Deal {} damage.", strike_damage)},
                     {"Defend", "1 energy. Gain 5 block."},
                     {"Bash",
                      "2 energy. Deal 8 damage. For 2 turns the monster takes half as much again."},
                     {"Chomp", "The monster deals 11 damage."},
                     {"Thrash", "The monster deals 7 damage, and gains 5 block."},
                     {"Bellow", "The monster gains 6 block, and 3 damage on all later attacks."}}};
  }
};

}  // namespace examples
