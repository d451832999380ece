#pragma once

// The rules of Kalah, with no hint of which moves are good.

#include <array>
#include <cstdint>
#include <utility>

#include <winline/game.hpp>
#include <winline/search/threads.hpp>

namespace examples {

/// The score is the first player's store minus the second's.
struct Kalah {
  static constexpr int most_holes = 7;
  static constexpr int most_seeds = 255;  ///< on the whole board
  static constexpr winline::ThreadSafe thread_safe{};
  int holes;

  struct Board {
    /// The first player's and then the second's, in the order of sowing.
    std::array<std::uint8_t, std::size_t{2} * most_holes> pits{};
    std::uint8_t left = 0;  ///< the seeds in all pits
    bool second_to_move = false;
  };
  struct State {
    Board board;
    int lead = 0;  ///< the score so far
  };
  using Move = int;  ///< one of the mover's pits, from 1; the last is next to his store

  State start(int seeds) const {
    State s{{.left = std::uint8_t(2 * holes * seeds)}};
    for (int pit = 0; pit < 2 * holes; ++pit) s.board.pits[pit] = std::uint8_t(seeds);
    return s;
  }

  void moves(const State& s, auto&& play) const {
    for (int pit = 0; pit < holes; ++pit) {
      if (s.board.pits[first_pit(s.board.second_to_move) + pit] > 0)
        play(pit + 1, after(s, pit + 1));
    }
  }

  State after(State s, Move move) const {
    const bool mover = s.board.second_to_move;
    if (!sow(s, move - 1)) s.board.second_to_move = !mover;
    const int own = seeds_of(s, mover);
    if (own == 0 || own == s.board.left) {
      bank(s, mover, own);
      bank(s, !mover, s.board.left);
      s.board.pits = {};
    }
    return s;
  }

  static bool opponent_turn(const State& s) { return s.board.second_to_move; }
  static int gain(const State& from, Move /*move*/, const State& to) { return to.lead - from.lead; }
  static int max_gain(const State& s) { return s.board.left; }
  static int min_gain(const State& s) { return -s.board.left; }
  /// The stores change nothing that is still to come.
  static Board key(const State& s) { return s.board; }

  int first_pit(bool second) const { return second ? holes : 0; }

 private:
  static void bank(State& s, bool second, int seeds) {
    s.board.left = std::uint8_t(s.board.left - seeds);
    s.lead += second ? -seeds : seeds;
  }

  int seeds_of(const State& s, bool second) const {
    int seeds = 0;
    for (int pit = 0; pit < holes; ++pit) seeds += s.board.pits[first_pit(second) + pit];
    return seeds;
  }

  /// Places count from the mover's first pit: his pits, his store, and the other side's pits. True
  /// if the last seed falls into the store.
  bool sow(State& s, int place) const {
    const bool mover = s.board.second_to_move;
    const int own = first_pit(mover);
    const int other = first_pit(!mover);
    for (int seeds = std::exchange(s.board.pits[own + place], 0); seeds > 0; --seeds) {
      place = place == 2 * holes ? 0 : place + 1;
      if (place == holes) {
        bank(s, mover, 1);
      } else {
        ++s.board.pits[place < holes ? own + place : other + place - holes - 1];
      }
    }
    if (place < holes && s.board.pits[own + place] == 1) {
      std::uint8_t& opposite = s.board.pits[other + holes - 1 - place];
      if (opposite > 0)
        bank(s, mover, std::exchange(opposite, 0) + std::exchange(s.board.pits[own + place], 0));
    }
    return place == holes;
  }
};

}  // namespace examples
