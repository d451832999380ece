#pragma once

// A fight of cards, modelled on the first one of Slay the Spire.

#include <algorithm>
#include <array>
#include <cstdint>

#include <winline/cards.hpp>

namespace examples {

struct Spire {
  int strike_damage = 6;

  enum class Move : std::uint8_t { strike, defend, bash, end_turn, draw, chomp, thrash, bellow };
  enum class Phase : std::uint8_t { draw, play, intend };
  struct State {
    std::int16_t health = 0, monster = 0, strength = 0;
    std::int8_t block = 0, energy = 3, monster_block = 0, vulnerable = 0;
    Move intent = Move::chomp;
    bool is_repeat = false;
    winline::Deck<Move, 3> deck{{5, 4, 1}};
    Phase phase = Phase::draw;
  };

  void moves(const State& s, auto&& play) const {
    if (s.phase == Phase::draw) {
      s.deck.each_draw(5, [&](auto deck, auto ways) { play(Move::draw, dealt(s, deck), ways); });
    } else if (s.phase == Phase::play) {
      s.deck.hand.each_kind([&](Move card, int /*count*/) {
        if (price(card) <= s.energy) play(card, played(s, card));
      });
      play(Move::end_turn, ended(s));
    } else {
      if (s.intent != Move::chomp) play(Move::chomp, intending(s, Move::chomp), 25);
      if (!s.is_repeat) play(Move::thrash, intending(s, Move::thrash), 30);
      if (s.intent != Move::bellow) play(Move::bellow, intending(s, Move::bellow), 45);
    }
  }
  static bool chance_turn(const State& s) { return s.phase != Phase::play; }
  static bool won(const State& s) { return s.monster <= 0 || s.health <= 0; }  ///< it is over
  static int cost(const State& from, Move /*move*/, const State& to) {
    return from.health - to.health;
  }
  static double min_expected_cost(const State& /*s*/) { return 0; }

  static int price(Move card) { return card == Move::bash ? 2 : 1; }
  static int attack(const State& s) {
    return s.intent == Move::bellow ? 0 : (s.intent == Move::chomp ? 11 : 7) + s.strength;
  }

  static State dealt(State s, const winline::Deck<Move, 3>& deck) {
    s.deck = deck, s.phase = Phase::play;
    return s;
  }

  State played(State s, Move card) const {
    s.deck.discard(card);
    s.energy = std::int8_t(s.energy - price(card));
    if (card == Move::defend) return s.block += 5, s;
    const int damage = (card == Move::bash ? 8 : strike_damage) * (s.vulnerable > 0 ? 3 : 2) / 2;
    s.monster = std::int16_t(s.monster - std::max(damage - s.monster_block, 0));
    s.monster_block = std::int8_t(std::max(s.monster_block - damage, 0));
    if (card == Move::bash) s.vulnerable += 2;
    return s;
  }

  static State ended(State s) {
    s.deck.discard_hand();
    s.health = std::int16_t(s.health - std::clamp(attack(s) - s.block, 0, int{s.health}));
    s.monster_block = std::int8_t(s.intent == Move::thrash ? 5 : s.intent == Move::bellow ? 6 : 0);
    if (s.intent == Move::bellow) s.strength += 3;
    if (s.vulnerable > 0) --s.vulnerable;
    s.block = 0, s.energy = 3, s.phase = Phase::intend;
    return s;
  }

  static State intending(State s, Move intent) {
    s.is_repeat = intent == s.intent, s.intent = intent, s.phase = Phase::draw;
    return s;
  }
};

}  // namespace examples
