#pragma once

// Oshi-Zumo: both sides bid coins at once, and the higher bid pushes a wrestler one cell.

#include <cstdint>

#include <winline/game.hpp>

namespace examples {

struct OshiZumo {
  int half;  ///< the field's cells are -half to half

  static constexpr std::int16_t no_bid = -1;
  struct State {
    std::int16_t mine, theirs, position;
    std::int16_t my_bid = no_bid;
  };
  using Move = int;  ///< a bid

  /// The player bids first, and the opponent without seeing that.
  static void moves(const State& s, auto&& play) {
    const int coins = opponent_turn(s) ? s.theirs : s.mine;
    if (s.mine == 0 && s.theirs == 0) return;
    for (int bid = coins > 0 ? 1 : 0; bid <= coins; ++bid)
      play(bid, opponent_turn(s) ? push(s, bid)
                                 : State{s.mine, s.theirs, s.position, std::int16_t(bid)});
  }
  static State push(const State& s, int their_bid) {
    return {std::int16_t(s.mine - s.my_bid), std::int16_t(s.theirs - their_bid),
            std::int16_t(s.position + int{s.my_bid > their_bid} - int{s.my_bid < their_bid})};
  }

  static bool opponent_turn(const State& s) { return s.my_bid != no_bid; }
  bool won(const State& s) const { return s.position > (s.mine + s.theirs > 0 ? half : 0); }
  bool lost(const State& s) const { return -s.position > (s.mine + s.theirs > 0 ? half : 0); }

  static auto view(const State& s) { return std::tuple(s.mine, s.theirs, s.position); }
  static bool common_knowledge(const State& s) { return s.my_bid == no_bid; }
};

}  // namespace examples
