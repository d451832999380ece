#pragma once

#include <cstddef>
#include <string>

#include <fmt/format.h>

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
    for (std::size_t i = 0; i < s.hand.size(); ++i) {
      if (s.hand[i] > 0) text += fmt::format("\n{} x {}", s.hand[i], name_of(Card(i + 1)));
    }
    return text;
  }
};

}  // namespace detail

/// The turn as a page. A move's value is the best chance of lethal after it.
inline void write_html(const Destination& destination, const Problem& problem,
                       const PageOptions& options = {.title = "Oil Rogue"}) {
  winline::write_html(destination, detail::Shown{}, Rules::start(problem),
                      ChanceSolver(detail::Pruned{}), options);
}

}  // namespace winline::rogue
