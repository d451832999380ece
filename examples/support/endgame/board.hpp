#pragma once

// The chess board, and how each kind of man moves over it.

#include <array>
#include <bit>
#include <cstdint>

namespace endgame {

using Square = std::uint8_t;    ///< a1 is 0, b1 is 1, and h8 is 63
using Squares = std::uint64_t;  ///< a bit for each

constexpr int file_of(int square) { return square % 8; }
constexpr int rank_of(int square) { return square / 8; }
constexpr Squares only(int square) { return Squares{1} << square; }

enum Kind : std::uint8_t { king, queen, rook, bishop, knight };

/// Whether a man can go this many files and ranks, on an empty board.
constexpr bool can_go(Kind kind, int files, int ranks) {
  const bool straight = (files == 0) != (ranks == 0);
  const bool diagonal = files == ranks && files > 0;
  if (kind == king) return (straight || diagonal) && files <= 1 && ranks <= 1;
  if (kind == queen) return straight || diagonal;
  if (kind == rook) return straight;
  if (kind == bishop) return diagonal;
  return files * ranks == 2;
}

/// `can_go`, worked out for all squares.
class Board {
 public:
  Board() {
    for (int from = 0; from < 64; ++from) {
      for (int to = 0; to < 64; ++to) connect(from, to);
    }
  }

  /// Only a knight jumps.
  bool attacks(Kind kind, Square from, Square to, Squares occupied) const {
    return (reach_[kind][from] & only(to)) != 0 && (between_[from][to] & occupied) == 0;
  }

  /// Calls `use(square)` for each of the `wanted` squares that a man attacks.
  void each_target(Kind kind, Square from, Squares occupied, Squares wanted, auto use) const {
    for (Squares left = reach_[kind][from] & wanted; left != 0; left &= left - 1) {
      const auto to = Square(std::countr_zero(left));
      if ((between_[from][to] & occupied) == 0) use(to);
    }
  }

 private:
  void connect(int from, int to) {
    const auto gap = [](int a, int b) { return a < b ? b - a : a - b; };
    const int files = gap(file_of(from), file_of(to));
    const int ranks = gap(rank_of(from), rank_of(to));
    for (const Kind kind : {king, queen, rook, bishop, knight}) {
      if (can_go(kind, files, ranks)) reach_[kind][from] |= only(to);
    }
    if (!can_go(queen, files, ranks)) return;
    const int step = (to - from) / (files > 0 ? files : ranks);
    for (int square = from + step; square != to; square += step) between_[from][to] |= only(square);
  }

  std::array<std::array<Squares, 64>, 5> reach_{};
  std::array<std::array<Squares, 64>, 64> between_{};
};

inline const Board board;

}  // namespace endgame
