#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include <fmt/format.h>

#include <winline/games/orbs/narration.hpp>
#include <winline/io/html.hpp>
#include <winline/search/best_score.hpp>

namespace winline::orbs {
namespace detail {

struct Shown : Rules {
  std::uint64_t key(const State& s) const { return Pruned{{attack}}.key(s); }

  /// With no card left, and too little block to end the turn.
  bool lost(const State& s) const { return s.hand_size == 0 && final_block(s) < attack; }

  static std::string move_name(const State& /*from*/, const Move& move) { return move_text(move); }

  std::string picture(const State& s) const {
    const auto cards = [&](int first, int last) {
      std::string text = first == last ? "empty" : "";
      for (int i = first; i < last; ++i) {
        text += i == first ? "" : (i - first) % 3 == 0 ? ",\n       " : ", ";
        text += name_of(s.cards[std::size_t(i)]);
      }
      return text;
    };
    const auto orb = [&](std::size_t slot) {
      return std::array{"-", "Lightning", "Frost"}.at(std::size_t(s.orbs[slot]));
    };
    return fmt::format(
        "Hand   {}\nDeck   {}\nOrbs   {}, {}, {}\nFocus  {}\nStorm  {}\nBlock  {} against {}",
        cards(0, s.hand_size), cards(s.hand_size, s.card_count), orb(0), orb(1), orb(2), s.focus,
        s.storm, final_block(s), attack);
  }
};

}  // namespace detail

/// The fight as a page. A move's value is the most damage that can follow, so one that gains for
/// ever beats the monster.
inline void write_html(const Destination& destination, const Problem& problem,
                       const PageOptions& options = {.title = "Orbs"}) {
  const detail::Shown game{{problem.attack}};
  winline::write_html(destination, game, Rules::start(problem), ScoreSolver(game), options);
}

}  // namespace winline::orbs
