#pragma once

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

}  // namespace winline::rogue
