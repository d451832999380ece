#pragma once

#include <array>
#include <cstdint>

#include <winline/game.hpp>

/// Leduc hold'em. The deck has two cards of each rank. Each side antes 1 and gets a card. Two
/// rounds of betting follow, with at most two raises each, of 2 and then of 4, and between them a
/// card is dealt face up. A pair with that card wins, and else the higher rank.
struct Leduc {
  int ranks = 3;

  static constexpr std::int8_t none = -1;
  struct State {
    std::array<std::int8_t, 3> cards{none, none, none};  ///< each side's, and the open one
    std::array<std::int8_t, 2> stakes{1, 1};
    std::int8_t round = 0, raises = 0, turns = 0, folded = none;
    std::uint16_t raised = 0;  ///< a 1, and then a bit for each move
  };
  using Move = int;  ///< a card, or one of these
  enum { fold = -3, call, bet };

  void moves(const State& s, auto&& play) const {
    if (s.round == 2 || s.folded != none) return;
    State next = s;
    if (chance_turn(s)) {
      for (int card = 0; card < 2 * ranks; ++card) {
        next.cards[s.cards[0] == none ? 0 : s.cards[1] == none ? 1 : 2] = std::int8_t(card);
        if (card != s.cards[0] && card != s.cards[1]) play(card, next);
      }
      return;
    }
    const bool side = opponent_turn(s);
    next.folded = std::int8_t(side);
    if (s.raises > 0) play(fold, next);
    next.folded = none;
    next.stakes[side] = s.stakes[!side];
    next.raised = std::uint16_t(2 * (s.raised == 0 ? 1 : s.raised));
    ++next.turns;
    State called = next;
    if (s.turns > 0)
      called = {s.cards, next.stakes, std::int8_t(s.round + 1), 0, 0, none, next.raised};
    play(call, called);
    next.stakes[side] = std::int8_t(next.stakes[side] + (s.round == 0 ? 2 : 4));
    ++next.raised;
    if (++next.raises <= 2) play(bet, next);
  }

  static bool chance_turn(const State& s) { return s.cards[s.round == 0 ? 1 : 2] == none; }
  static bool opponent_turn(const State& s) { return s.turns % 2 == 1; }
  int gain(const State& /*from*/, Move /*move*/, const State& to) const {
    if (to.folded != none) return to.folded == 0 ? -to.stakes[0] : to.stakes[1];
    if (to.round < 2) return 0;
    const auto strength = [&](int card) { return card / 2 == to.cards[2] / 2 ? ranks : card / 2; };
    const int lead = strength(to.cards[0]) - strength(to.cards[1]);
    return (int{lead > 0} - int{lead < 0}) * to.stakes[0];
  }
  static auto view(const State& s) {
    return std::tuple(s.cards[opponent_turn(s)], s.cards[2], s.raised);
  }
};
