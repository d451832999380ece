#pragma once

#include <cstdint>
#include <vector>

#include <winline/games/detail/range.hpp>
#include <winline/io/reader.hpp>

namespace winline::duel {

struct Skill {
  int damage = 0;
  int price = 0;     ///< in the hero's health, which it never takes below 1
  int cooldown = 1;  ///< used on turn 1, it is ready again on turn 1 + cooldown
};

/// `greedy` fires each skill as soon as it is ready, as the published solution does.
enum class Policy : std::uint8_t { best, greedy };

inline std::vector<Skill> standard_skills() {
  return {{.damage = 3, .price = 1, .cooldown = 5}, {.damage = 2, .price = 0, .cooldown = 3}};
}

struct Problem {
  std::int64_t health = 1;
  std::int64_t foe_health = 1;
  std::vector<Skill> skills = standard_skills();
  Policy policy = Policy::best;
};

namespace detail {

using winline::detail::Range;
inline constexpr Range hero_health{"hero health", 1, 1'000'000'000'000'000'000};
inline constexpr Range foe_health{"foe health", 1, hero_health.most};
inline constexpr Range skill_count{"the number of skills", 0, 8};
inline constexpr Range skill_damage{"a skill's damage", 0, 1'000'000'000};
inline constexpr Range skill_price{"a skill's price", 0, 1000};
inline constexpr Range skill_cooldown{"a skill's cooldown", 1, 255};
inline constexpr Range cooldown_product{"the product of the cooldowns", 1, 100'000};

inline std::vector<Skill> validated(std::vector<Skill> skills) {
  skill_count.require(std::ssize(skills));
  std::int64_t combinations = 1;
  for (const Skill& skill : skills) {
    skill_damage.require(skill.damage);
    skill_price.require(skill.price);
    skill_cooldown.require(skill.cooldown);
    cooldown_product.require(combinations *= skill.cooldown);
  }
  return skills;
}

}  // namespace detail

/// One case of the judge's input.
inline Problem read_problem(Reader& reader) {
  return {detail::hero_health.read<std::int64_t>(reader),
          detail::foe_health.read<std::int64_t>(reader)};
}

}  // namespace winline::duel
