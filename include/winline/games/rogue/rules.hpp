#pragma once

// A problem, its limits and the judge's input, and then the rules of play.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <winline/games/detail/range.hpp>
#include <winline/io/reader.hpp>

namespace winline::rogue {

enum class Card : std::uint8_t {
  deckhand = 1,
  preparation,
  deadly_poison,
  blade_flurry,
  eviscerate,
  sap,
  oil,
};

struct Minion {
  int attack = 0;
  int health = 0;
};

struct Problem {
  int health = 30;
  int enemy_health = 30;
  int mana = 10;
  std::vector<Card> hand{};
  std::vector<Minion> taunts{};
};

namespace detail {

using winline::detail::Range;
inline constexpr Range health{"your health", 1, 1000};
inline constexpr Range enemy_health{"enemy health", 1, 1000};
inline constexpr Range mana{"mana", 0, 20};
inline constexpr Range hand_size{"hand size", 0, 10};
inline constexpr Range card{"card", 1, 7};
inline constexpr Range minion_count{"minion count", 0, 7};
inline constexpr Range minion_attack{"minion attack", 0, 99};
inline constexpr Range minion_health{"minion health", 1, 999};

inline void validate(const Problem& problem) {
  health.require(problem.health);
  enemy_health.require(problem.enemy_health);
  mana.require(problem.mana);
  hand_size.require(std::ssize(problem.hand));
  for (const Card held : problem.hand) card.require(static_cast<int>(held));
  minion_count.require(std::ssize(problem.taunts));
  for (const Minion& taunt : problem.taunts) {
    minion_attack.require(taunt.attack);
    minion_health.require(taunt.health);
  }
}

}  // namespace detail

/// One case of the judge's input.
inline Problem read_problem(Reader& reader) {
  Problem problem{detail::health.read(reader), detail::enemy_health.read(reader),
                  detail::mana.read(reader)};
  for (int left = detail::hand_size.read(reader); left > 0; --left) {
    problem.hand.push_back(detail::card.read<Card>(reader));
  }
  for (int left = detail::minion_count.read(reader); left > 0; --left) {
    problem.taunts.push_back(
        {detail::minion_attack.read(reader), detail::minion_health.read(reader)});
  }
  return problem;
}

/// One turn of Oil Rogue, with every legal move and no pruning.
struct Rules {
  static constexpr std::size_t board_size = 7;
  static constexpr std::uint8_t face = board_size;  ///< the enemy hero, as a target

  struct Deckhand {
    std::uint8_t attack = 0;  ///< 0 in an empty place
    bool can_attack = false;
  };

  struct State {
    int health = 0;
    int enemy_health = 0;
    int mana = 0;
    int dagger = 0;                           ///< its attack, or 0 without one
    std::array<Minion, board_size> taunts{};  ///< they keep their places; the dead are {0, 0}
    std::array<Deckhand, board_size> crew{};
    std::array<std::uint8_t, 7> hand{};  ///< how many of each card
    bool power_used = false;
    bool hero_attacked = false;
    bool combo = false;
    bool prepared = false;
    bool oil_in_the_air = false;  ///< chance is about to pick its Deckhand

    int held(Card card) const { return hand[std::size_t(card) - 1]; }
  };

  enum class Action : std::uint8_t {
    hero_power,
    play_card,
    hero_attack,
    deckhand_attack,
    oil_lands
  };

  struct Move {
    Action action{};
    Card card{};                 ///< for `play_card`
    std::uint8_t deckhand = 0;   ///< its place, for `deckhand_attack` and `oil_lands`
    std::uint8_t target = face;  ///< a taunt's place, or `face`
  };

  /// Throws `std::invalid_argument` for a problem outside the limits.
  static State start(const Problem& problem) {
    detail::validate(problem);
    State state{problem.health, problem.enemy_health, problem.mana};
    std::ranges::copy(problem.taunts, state.taunts.begin());
    for (const Card card : problem.hand) ++state.hand[std::size_t(card) - 1];
    return state;
  }

  static bool won(const State& s) { return s.enemy_health <= 0; }
  static bool chance_turn(const State& s) { return s.oil_in_the_air; }
  static int gain(const State& from, Move /*move*/, const State& to) {
    return from.enemy_health - to.enemy_health;
  }

  static void moves(const State& s, auto&& play) {
    const auto offer = [&](Move move) { play(move, after(s, move)); };
    if (s.oil_in_the_air) {
      for (std::uint8_t i = 0; i < board_size; ++i) {
        if (s.crew[i].attack > 0) offer({.action = Action::oil_lands, .deckhand = i});
      }
      return;
    }
    if (!s.power_used && s.mana >= 2) offer({Action::hero_power});
    for (const Card card : {Card::deckhand, Card::preparation, Card::oil, Card::deadly_poison}) {
      if (can_play(s, card)) offer({Action::play_card, card});
    }
    for (std::uint8_t target = face + 1; target-- > 0;) offer_aimed(s, target, offer);
    if (can_play(s, Card::blade_flurry)) offer({Action::play_card, Card::blade_flurry});
  }

  /// The state after a legal move.
  static State after(State s, Move move) {
    switch (move.action) {
      case Action::hero_power:
        s.mana -= 2;
        s.power_used = true;
        s.dagger = 1;
        break;
      case Action::play_card:
        s.mana -= price(s, move.card);
        --s.hand[std::size_t(move.card) - 1];
        if (move.card != Card::deckhand) s.prepared = false;
        take_effect(s, move.card, move.target);
        s.combo = true;
        break;
      case Action::hero_attack:
        s.hero_attacked = true;
        s.health -= attack_of(s, move.target);
        hurt(s, move.target, s.dagger);
        break;
      case Action::deckhand_attack: {
        const std::uint8_t attack = s.crew[move.deckhand].attack;
        const bool dies = attack_of(s, move.target) > 0;  // it has 1 health
        s.crew[move.deckhand] = dies ? Deckhand{} : Deckhand{attack, false};
        hurt(s, move.target, attack);
        break;
      }
      case Action::oil_lands:
        s.oil_in_the_air = false;
        s.crew[move.deckhand].attack += 3;
        break;
    }
    return s;
  }

 private:
  static void take_effect(State& s, Card card, std::uint8_t target) {
    switch (card) {
      case Card::deckhand:
        *std::ranges::find(s.crew, 0, &Deckhand::attack) = {2, true};
        break;
      case Card::preparation:
        s.prepared = true;
        break;
      case Card::deadly_poison:
        if (s.dagger > 0) s.dagger += 2;
        break;
      case Card::blade_flurry:
        for (std::uint8_t enemy = 0; enemy <= face; ++enemy) hurt(s, enemy, s.dagger);
        s.dagger = 0;
        break;
      case Card::eviscerate:
        hurt(s, target, s.combo ? 4 : 2);
        break;
      case Card::sap:
        s.taunts[target] = {};
        break;
      case Card::oil:
        if (s.dagger > 0) s.dagger += 3;
        if (s.combo && crew_size(s) == 1)
          std::ranges::max_element(s.crew, {}, &Deckhand::attack)->attack += 3;
        s.oil_in_the_air = s.combo && crew_size(s) > 1;
        break;
    }
  }

  static void offer_aimed(const State& s, std::uint8_t target, const auto& offer) {
    if (target != face && s.taunts[target].health == 0) return;
    if (target != face && can_play(s, Card::sap)) offer({Action::play_card, Card::sap, 0, target});
    if (can_play(s, Card::eviscerate)) offer({Action::play_card, Card::eviscerate, 0, target});

    const auto lives = [](const Minion& taunt) { return taunt.health > 0; };
    const bool taunted = target == face && std::ranges::any_of(s.taunts, lives);
    if (s.dagger == 0 || taunted) return;  // Deckhands, too, have charge only with the dagger
    for (std::uint8_t i = 0; i < board_size; ++i) {
      if (s.crew[i].can_attack) offer({Action::deckhand_attack, {}, i, target});
    }
    const bool survives = s.health > attack_of(s, target);
    if (!s.hero_attacked && survives) offer({Action::hero_attack, {}, 0, target});
  }

  static int price(const State& s, Card card) {
    constexpr std::array<int, 7> mana = {1, 0, 1, 2, 2, 2, 4};
    const int discount = s.prepared && card != Card::deckhand ? 3 : 0;
    return std::max<int>(mana[std::size_t(card) - 1] - discount, 0);
  }

  static bool can_play(const State& s, Card card) {
    return s.held(card) > 0 && price(s, card) <= s.mana &&
           (card != Card::deckhand || crew_size(s) < board_size);
  }

  static std::size_t crew_size(const State& s) {
    return board_size - std::size_t(std::ranges::count(s.crew, 0, &Deckhand::attack));
  }

  static int attack_of(const State& s, std::uint8_t target) {
    return target == face ? 0 : s.taunts[target].attack;
  }

  static void hurt(State& s, std::uint8_t target, int damage) {
    if (target == face) {
      s.enemy_health -= damage;
    } else if (s.taunts[target].health > damage) {
      s.taunts[target].health -= damage;
    } else {
      s.taunts[target] = {};
    }
  }
};

}  // namespace winline::rogue
