#pragma once

// Chess without pawns, castling or the fifty-move rule. White is the player.

#include <array>
#include <cstdint>
#include <string_view>

#include "board.hpp"

namespace endgame {

inline constexpr int most_men = 7;
inline constexpr std::string_view letters = "KQRBN";  ///< by `Kind`
inline constexpr Square captured = 64;

enum Side : std::uint8_t { white, black };
constexpr Side other(Side side) { return side == white ? black : white; }

/// The men of an ending, numbered from 0: White's and then Black's, each side's king first.
struct Men {
  /// From a name such as "KQKR".
  explicit Men(std::string_view name) : count(int(name.size())), black_king(int(name.rfind('K'))) {
    for (int man = 0; man < count; ++man) kinds[man] = Kind(letters.find(name[man]));
  }

  int king_of(Side side) const { return side == white ? 0 : black_king; }
  int end_of(Side side) const { return side == white ? black_king : count; }

  int count;
  int black_king;
  std::array<Kind, most_men> kinds{};
};

struct Chess {
  Men men;

  struct State {
    std::array<Square, most_men> squares{};  ///< of each man, or `captured`
    Side mover = white;
  };
  struct Move {
    Square from, to;
  };

  /// A man goes to a square that he attacks, and captures any enemy there. No move may leave the
  /// mover's king in check.
  void moves(const State& s, auto&& play) const {
    const Squares own = squares_of(s, s.mover);
    const Squares enemies = squares_of(s, other(s.mover));
    each_man(s, s.mover, [&](int man, Square from) {
      board.each_target(men.kinds[man], from, own | enemies, ~own, [&](Square to) {
        State next = after_step(s, man, to);
        if ((enemies & only(to)) != 0) next.squares[man_on(s, to)] = captured;
        if (!in_check(next, s.mover, ((own | enemies) ^ only(from)) | only(to)))
          play(Move{from, to}, next);
      });
    });
  }

  /// The side that has just moved takes a man back to an empty square, and may leave behind him any
  /// enemy that has been captured. The other king cannot have been in check then.
  void retractions(const State& s, auto&& play) const {
    const Squares occupied = squares_of(s, white) | squares_of(s, black);
    each_man(s, other(s.mover), [&](int man, Square to) {
      board.each_target(men.kinds[man], to, occupied, ~occupied, [&](Square from) {
        const State before = after_step(s, man, from);
        if (!in_check(before, s.mover, occupied ^ only(to) ^ only(from)))
          play(Move{from, to}, before);
        for (int victim = men.king_of(s.mover) + 1; victim < men.end_of(s.mover); ++victim) {
          if (s.squares[victim] != captured) continue;
          State with_victim = before;
          with_victim.squares[victim] = to;
          if (!in_check(with_victim, s.mover, occupied | only(from)))
            play(Move{from, to}, with_victim);
        }
      });
    });
  }

  static bool opponent_turn(const State& s) { return s.mover == black; }
  bool won(const State& s) const { return s.mover == black && is_mate(s); }
  bool lost(const State& s) const { return s.mover == white && is_mate(s); }

  /// Without check, having no move is stalemate, and so a draw.
  bool is_mate(const State& s) const {
    if (!in_check(s, s.mover, squares_of(s, white) | squares_of(s, black))) return false;
    bool can_move = false;
    moves(s, [&](Move /*move*/, const State& /*next*/) { can_move = true; });
    return !can_move;
  }

  /// No two men share a square, and the side that has just moved is not in check.
  bool is_legal(const State& s) const {
    Squares occupied = 0;
    for (int man = 0; man < men.count; ++man) {
      if (s.squares[man] == captured) continue;
      if ((occupied & only(s.squares[man])) != 0) return false;
      occupied |= only(s.squares[man]);
    }
    return !in_check(s, other(s.mover), occupied);
  }

  bool in_check(const State& s, Side side, Squares occupied) const {
    const Square target = s.squares[men.king_of(side)];
    bool is_attacked = false;
    each_man(s, other(side), [&](int man, Square from) {
      is_attacked = is_attacked || board.attacks(men.kinds[man], from, target, occupied);
    });
    return is_attacked;
  }

  /// Calls `use(man, square)` for those that are still on the board.
  void each_man(const State& s, Side side, auto use) const {
    for (int man = men.king_of(side); man < men.end_of(side); ++man) {
      if (s.squares[man] != captured) use(man, s.squares[man]);
    }
  }

  Squares squares_of(const State& s, Side side) const {
    Squares squares = 0;
    each_man(s, side, [&](int /*man*/, Square square) { squares |= only(square); });
    return squares;
  }

  static int man_on(const State& s, Square square) {
    int man = 0;
    while (s.squares[man] != square) ++man;
    return man;
  }

  static State after_step(State s, int man, Square to) {
    s.squares[man] = to;
    s.mover = other(s.mover);
    return s;
  }
};

}  // namespace endgame
