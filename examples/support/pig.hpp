#pragma once

// The rules of Pig, and its page.

#include <array>
#include <cstdint>
#include <string>

#include <winline/game.hpp>
#include <winline/io/page_options.hpp>
#include <winline/io/picture.hpp>

namespace examples {

struct Pig {
  int target;

  struct State {
    std::array<std::int16_t, 2> banked{};
    std::int16_t at_stake = 0;
    bool second_to_move = false;
    bool rolling = false;
  };
  enum class Move { roll, one, two, three, four, five, six, hold };

  static void moves(const State& s, auto&& play) {
    State next = s;
    next.rolling = !s.rolling;
    State passed{s.banked, 0, !s.second_to_move};
    if (!s.rolling) {
      play(Move::roll, next);
      passed.banked[s.second_to_move] = std::int16_t(total(s));
      if (s.at_stake > 0) play(Move::hold, passed);
      return;
    }
    play(Move::one, passed);
    for (int face = 2; face <= 6; ++face) {
      next.at_stake = std::int16_t(s.at_stake + face);
      play(Move(face), next);
    }
  }

  static int total(const State& s) { return s.banked[s.second_to_move] + s.at_stake; }
  static bool chance_turn(const State& s) { return s.rolling; }
  static bool opponent_turn(const State& s) { return s.second_to_move; }
  bool won(const State& s) const { return !s.second_to_move && total(s) >= target; }
  bool lost(const State& s) const { return s.second_to_move && total(s) >= target; }
};

/// Solved in half the states.
struct FairPig : Pig {
  static State sides_swapped(const State& s) {
    return State{{s.banked[1], s.banked[0]}, s.at_stake, !s.second_to_move, s.rolling};
  }
};

struct DrawnPig : Pig {
  winline::Grid picture(const State& s) const {
    using winline::Look, winline::Tile;
    const bool is_over = total(s) >= target;
    const auto label = [](const std::string& text) { return Tile{text, Look::outside}; };
    const auto score = [&](bool second) {
      const int points = is_over && second == s.second_to_move ? total(s) : s.banked[second];
      return Tile{std::to_string(points), Look::block, second ? 0U : 1U};
    };
    const auto button = [&](const char* text, bool is_on) {
      return is_on ? Tile{text} : label("");
    };
    const Tile stake{std::to_string(is_over ? 0 : s.at_stake), Look::disc, 2};
    return {{label("Blue"), label("At stake"), label("Red")},
            {score(false), stake, score(true)},
            {button("Roll", !is_over), label("Goal " + std::to_string(target)),
             button("Hold", !is_over && s.at_stake > 0)}};
  }

  static std::string move_name(const State& from, Move move) {
    const std::string stake = std::to_string(from.at_stake);
    if (!from.rolling) return move == Move::roll ? "Roll" : "Hold " + stake;
    // The faces of a die are U+2680 to U+2685, here in UTF-8.
    const std::string face{'\xE2', '\x9A', char(0x7F + int(move)), ' ', char('0' + int(move))};
    return move == Move::one && from.at_stake > 0 ? face + ", losing " + stake : face;
  }

  static std::string ending_text(const State& s) {
    return (s.second_to_move ? "Red wins " : "Blue wins ") + std::to_string(total(s)) + " to " +
           std::to_string(s.banked[!s.second_to_move]) + ".";
  }

  static winline::Gesture gesture(const State& /*from*/, Move move) {
    return {.row = 2, .column = move == Move::roll ? 0 : 2};
  }

  static winline::PageOptions page() {
    return {
        .title = "Pig",
        .about =
            "Be the first to reach the goal. Roll as often as you dare, but a 1 loses the stake.",
        .player = "Blue",
        .opponent = "Red",
        .help = {
            {"", "A roll of 2 to 6 adds to the stake. A 1 loses the stake, and ends your turn."},
            {"", "Holding adds the stake to your score, and ends your turn."}}};
  }
};

}  // namespace examples
