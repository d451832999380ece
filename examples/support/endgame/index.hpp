#pragma once

// Numbers the positions of an ending, those after a capture included. Positions that differ only by
// a symmetry of the board, or by swapping like men, get one number.

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "rules.hpp"

namespace endgame {

/// The 462 ways to place two kings, up to the 8 symmetries of the board.
class Kings {
 public:
  struct Placing {
    std::uint16_t number = 0;
    /// The symmetries that lead to the standard placing. They differ if both kings are on one long
    /// diagonal.
    std::uint8_t symmetry = 0, twin = 0;
  };

  Kings() {
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
      for (int square = 0; square < 64; ++square) {
        const int turned = symmetry / 4 == 0 ? square : 8 * file_of(square) + rank_of(square);
        images[symmetry][square] = Square(turned ^ symmetry % 2 * 7 ^ symmetry / 2 % 2 * 56);
      }
    }
    for (Square one = 0; one < 64; ++one) {
      for (Square two = 0; two < 64; ++two) {
        if (one != two && !board.attacks(king, one, two, 0)) place(one, two);
      }
    }
  }

  std::array<std::array<Square, 64>, 8> images{};      ///< by symmetry and square
  std::array<std::array<Placing, 64>, 64> placings{};  ///< by the two squares
  std::vector<std::pair<Square, Square>> standard;     ///< by number

 private:
  /// Of the images of a placing, the least is the standard one, and it comes here first.
  void place(Square one, Square two) {
    const auto image = [&](int by) { return std::pair(images[by][one], images[by][two]); };
    Placing& placing = placings[one][two];
    for (std::uint8_t by = 1; by < 8; ++by) {
      if (image(by) < image(placing.symmetry)) placing.symmetry = by;
      if (image(by) == image(placing.symmetry)) placing.twin = by;
    }
    if (placing.symmetry == 0) {
      placing.number = std::uint16_t(standard.size());
      standard.emplace_back(one, two);
    }
    const auto [first, second] = image(placing.symmetry);
    placing.number = placings[first][second].number;
  }
};

inline const Kings kings;

/// An index holds the kings' placing, the side to move, and six bits for the square of each other
/// man. A captured man counts as standing on the white king's square, where no other can.
class Index {
 public:
  explicit Index(const Men& men) : black_king_(men.black_king) {
    for (const Side side : {white, black}) {
      for (const Kind kind : {queen, rook, bishop, knight}) {
        int like = 0;
        for (int man = men.king_of(side); man < men.end_of(side); ++man) {
          if (men.kinds[man] == kind) digits_[count_++] = {man, like++};
        }
      }
    }
  }

  std::int64_t size() const { return 2 * std::int64_t(kings.standard.size()) << 6 * count_; }

  std::int64_t of(const Chess::State& s) const {
    const Kings::Placing placing = kings.placings[s.squares[0]][s.squares[black_king_]];
    std::int64_t rest = others_under(placing.symmetry, s);
    if (placing.twin != placing.symmetry) rest = std::min(rest, others_under(placing.twin, s));
    return std::int64_t{2 * placing.number + s.mover} << 6 * count_ | rest;
  }

  /// It may be illegal, or have a lower index too.
  Chess::State layout_at(std::int64_t index) const {
    Chess::State s{.mover = Side((index >> 6 * count_) % 2)};
    const auto [white_king, black_king] = kings.standard[std::size_t(index >> 6 * count_) / 2];
    s.squares[0] = white_king;
    s.squares[black_king_] = black_king;
    for (int i = count_ - 1; i >= 0; --i, index /= 64)
      s.squares[digits_[i].man] = index % 64 == white_king ? captured : Square(index % 64);
    return s;
  }

 private:
  struct Digit {
    int man;
    int like;  ///< how many of the digits before it are of like men
  };

  /// Like men come in the order of their squares.
  std::int64_t others_under(int symmetry, const Chess::State& s) const {
    std::int64_t number = 0;
    for (int i = 0; i < count_; ++i) {
      const Square own = s.squares[digits_[i].man];
      const Square square = kings.images[symmetry][own == captured ? s.squares[0] : own];
      int shift = 0;
      while (shift < 6 * digits_[i].like && (number >> shift & 63) > square) shift += 6;
      const std::int64_t lower = number & ((std::int64_t{1} << shift) - 1);
      number = (number - lower) << 6 | std::int64_t{square} << shift | lower;
    }
    return number;
  }

  int black_king_;
  int count_ = 0;
  std::array<Digit, most_men> digits_{};
};

}  // namespace endgame
