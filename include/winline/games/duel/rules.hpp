#pragma once

// A problem, its limits and the judge's input, and then the rules of play.

#include <algorithm>
#include <array>
#include <cstddef>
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

/// A move is a whole round: the hero's attack and skills, then the foe's blow if he still stands.
struct Rules {
  std::vector<Skill> skills = standard_skills();
  Policy policy = Policy::best;

  struct State {
    std::int64_t hero = 0;
    std::int64_t foe = 0;
    std::array<std::uint8_t, 8> wait{};  ///< turns until each skill is ready
  };

  struct Move {
    unsigned fired = 0;  ///< bit i stands for skill i
    bool fires(std::size_t skill) const { return (fired >> skill & 1U) != 0; }
  };

  static bool won(const State& s) { return s.foe <= 0; }
  static bool lost(const State& s) { return s.hero <= 0; }
  static std::int64_t gain(const State& from, Move /*move*/, const State& to) {
    return from.foe - to.foe;
  }

  void moves(const State& s, auto&& play) const {
    unsigned ready = 0;
    for (std::size_t i = 0; i < skills.size(); ++i) ready |= unsigned{s.wait[i] == 0} << i;
    for (unsigned subset = ready;; subset = (subset - 1) & ready) {
      play(Move{subset}, after(s, {subset}));
      if (subset == 0 || policy == Policy::greedy) break;
    }
  }

  /// The state after a legal move.
  State after(State s, Move move) const {
    s.foe -= 1;
    for (std::size_t i = 0; i < skills.size(); ++i) {
      if (move.fires(i)) {
        s.foe -= skills[i].damage;
        s.hero = std::max<std::int64_t>(s.hero - skills[i].price, 1);
        s.wait[i] = std::uint8_t(skills[i].cooldown);
      }
      if (s.wait[i] > 0) --s.wait[i];
    }
    if (!won(s)) s.hero -= 1;
    return s;
  }
};

}  // namespace winline::duel
