#pragma once

#include <cstdint>
#include <string>

#include <fmt/format.h>

#include <winline/games/detail/page_options.hpp>
#include <winline/games/orbs/narration.hpp>
#include <winline/io/html.hpp>
#include <winline/search/best_score.hpp>

namespace winline::orbs {
namespace detail {

struct Shown : Drawn<Rules> {
  std::uint64_t key(const State& s) const { return Pruned{{attack}}.key(s); }

  /// The player has lost with no card left and too little block to end the turn.
  bool lost(const State& s) const { return s.hand_size == 0 && final_block(s) < attack; }

  std::string ending_text(const State& s) const {
    return fmt::format("A block of {} does not stop an attack of {}.", final_block(s), attack);
  }
};

inline PageOptions explained(const PageOptions& options) {
  return winline::detail::explained(
      options,
      "Block the monster's attack every turn, and reach a loop that deals damage for ever.",
      {{"",
        "Each turn you draw up to 5 cards, and play any of them. A card that is played is gone, "
        "and the others go under the deck. Block lasts for one turn."},
       {"",
        "To channel an orb is to put it in one of three slots. A fourth pushes out the oldest: "
        "lightning then deals 8 + focus, and frost blocks 5 + focus."},
       {"End the turn", "Each lightning deals 3 + focus, and each frost blocks 2 + focus."},
       {name_of(Card::lightning), "Channel lightning."},
       {name_of(Card::frost), "Channel frost."},
       {name_of(Card::storm), "Channel lightning as often as your storm, then storm +2."},
       {name_of(Card::focus), "Focus +2, then channel lightning as often as your storm."}});
}

}  // namespace detail

/// The fight as a page. A move's value is the most damage that can follow, so one that gains for
/// ever beats the monster.
inline void write_html(const Destination& destination, const Problem& problem,
                       const PageOptions& options = {.title = "Orbs"}) {
  const detail::Shown game{{{problem.attack}}};
  winline::write_html(destination, game, Rules::start(problem), ScoreSolver(game),
                      detail::explained(options));
}

}  // namespace winline::orbs
