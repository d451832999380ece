#pragma once

// Liar's dice for two, with one die each.

#include <array>
#include <bit>
#include <cstdint>
#include <string>

#include <winline/game.hpp>

namespace examples {

struct LiarsDice {
  int faces;
  int wild;  ///< the face that counts as any, or 0

  struct State {
    std::array<std::uint8_t, 2> dice{};  ///< 0 until rolled
    bool called = false;
    bool second_to_move = false;
    std::uint32_t bids = 0;  ///< a bit for each that was made; they rise, so that gives their order
  };
  /// A face for chance. For a side, a bid from 0 up: one 1, one 2, ..., two 1s, ...
  using Move = int;
  static constexpr Move call = -1;

  void moves(const State& s, auto&& play) const {
    State next = s;
    if (chance_turn(s)) {
      for (int face = 1; face <= faces; ++face) {
        next.dice[s.dice[0] == 0 ? 0 : 1] = std::uint8_t(face);
        play(face, next);
      }
      return;
    }
    next.second_to_move = !s.second_to_move;
    for (int bid = last_bid(s) + 1; bid < 2 * faces; ++bid) {
      next.bids = s.bids | 1U << bid;
      play(bid, next);
    }
    if (s.bids != 0) play(call, State{s.dice, true, s.second_to_move, s.bids});
  }

  static bool chance_turn(const State& s) { return s.dice[1] == 0; }
  static bool opponent_turn(const State& s) { return s.second_to_move; }
  /// After a call, the caller is still the side to move.
  bool won(const State& s) const { return s.called && bid_holds(s) == s.second_to_move; }
  bool lost(const State& s) const { return s.called && !won(s); }

  struct View {
    std::uint16_t die, faces;
    std::uint32_t bids;

    friend std::string format_as(const View& view) {
      std::string name = "die " + std::to_string(view.die);
      for (std::uint32_t left = view.bids; left != 0; left &= left - 1) {
        name += left == view.bids ? ", bids " : " ";
        name += LiarsDice{view.faces, 0}.bid_name(std::countr_zero(left));
      }
      return name;
    }
  };
  auto view(const State& s) const {
    return View{s.dice[s.second_to_move], std::uint16_t(faces), s.bids};
  }

  std::string move_name(const State& s, Move move) const {
    if (chance_turn(s)) return "roll " + std::to_string(move);
    return move == call ? "call" : bid_name(move);
  }
  std::string bid_name(int bid) const {
    return std::to_string(count_of(bid)) + "x" + std::to_string(face_of(bid));
  }

  static int last_bid(const State& s) { return int(std::bit_width(s.bids)) - 1; }
  int count_of(int bid) const { return bid < faces ? 1 : 2; }
  int face_of(int bid) const { return bid < faces ? bid + 1 : bid + 1 - faces; }
  bool bid_holds(const State& s) const {
    const auto shows = [&](int die) { return int{die == face_of(last_bid(s)) || die == wild}; };
    return shows(s.dice[0]) + shows(s.dice[1]) >= count_of(last_bid(s));
  }
};

}  // namespace examples
