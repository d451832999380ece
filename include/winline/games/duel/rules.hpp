#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <winline/games/duel/problem.hpp>

namespace winline::duel {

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
