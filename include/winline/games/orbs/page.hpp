#pragma once

#include <cstdint>

#include <winline/games/orbs/narration.hpp>
#include <winline/io/html.hpp>
#include <winline/search/best_score.hpp>

namespace winline::orbs {
namespace detail {

struct Shown : Drawn<Rules> {
  std::uint64_t key(const State& s) const { return Pruned{{attack}}.key(s); }

  /// With no card left, and too little block to end the turn.
  bool lost(const State& s) const { return s.hand_size == 0 && final_block(s) < attack; }
};

}  // namespace detail

/// The fight as a page. A move's value is the most damage that can follow, so one that gains for
/// ever beats the monster.
inline void write_html(const Destination& destination, const Problem& problem,
                       const PageOptions& options = {.title = "Orbs"}) {
  const detail::Shown game{{{problem.attack}}};
  winline::write_html(destination, game, Rules::start(problem), ScoreSolver(game), options);
}

}  // namespace winline::orbs
