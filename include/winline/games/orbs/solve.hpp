#pragma once

// The search for a loop, and the pruning that it adds to the rules.

#include <algorithm>
#include <cstdint>
#include <utility>

#include <winline/games/orbs/rules.hpp>
#include <winline/search/find_loop.hpp>

namespace winline::orbs::detail {

/// The rules, with what a search for a loop may ignore.
struct Pruned : Rules {
  /// Loses no win: a loop plays no card, so only its orbs block and deal damage, and as one of them
  /// must be lightning, at most two are frost.
  bool lost(const State& s) const {
    const auto cards = [&](Card kind) { return int(std::ranges::count(s.cards, kind)); };
    const int frost =
        std::min<int>(int(std::ranges::count(s.orbs, Orb::frost)) + cards(Card::frost), 2);
    return frost * (2 + s.focus + 2 * cards(Card::focus)) < attack;
  }

  /// Loses no win: focus and storm follow from the cards that are left, and block beyond the
  /// monster's attack does nothing. It still tells some block from none, so that a loop comes back
  /// to the very state where it began.
  std::uint64_t key(const State& s) const {
    std::uint64_t key = 1;
    for (std::uint8_t i = 0; i < s.card_count; ++i) key = key * 4 + (std::uint64_t(s.cards[i]) - 1);
    for (const Orb orb : s.orbs) key = key * 4 + std::uint64_t(orb);
    return (key * 8 + s.hand_size) * 1024 + std::uint64_t(std::min<int>(s.block, attack + 1));
  }
};

}  // namespace winline::orbs::detail

namespace winline::orbs {

/// Can the deck reach a loop of turns that is survived and deals damage?
inline LoopResult<Rules> solve(const Problem& problem, const Options& options = {}) {
  auto found = find_loop(detail::Pruned{{problem.attack}}, Rules::start(problem), options);
  return {{{found, std::move(found.line)}, found.verdict}, std::move(found.loop), found.gain};
}

}  // namespace winline::orbs
