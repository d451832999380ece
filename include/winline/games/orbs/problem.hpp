#pragma once

#include <cstdint>
#include <vector>

#include <winline/games/detail/range.hpp>
#include <winline/io/reader.hpp>

namespace winline::orbs {

enum class Card : std::uint8_t { lightning = 1, frost, storm, focus };

struct Problem {
  std::vector<Card> deck{};  ///< top card first
  int attack = 0;            ///< the monster's, after every turn
};

namespace detail {

using winline::detail::Range;
inline constexpr Range deck_size{"deck size", 1, 16};
inline constexpr Range monster_attack{"monster attack", 0, 1000};
inline constexpr Range card{"card", 1, 4};

inline void validate(const Problem& problem) {
  deck_size.require(std::ssize(problem.deck));
  monster_attack.require(problem.attack);
  for (const Card held : problem.deck) card.require(static_cast<int>(held));
}

}  // namespace detail

/// One case of the judge's input.
inline Problem read_problem(Reader& reader) {
  const int size = detail::deck_size.read(reader);
  Problem problem{.attack = detail::monster_attack.read(reader)};
  for (int i = 0; i < size; ++i) problem.deck.push_back(detail::card.read<Card>(reader));
  return problem;
}

}  // namespace winline::orbs
