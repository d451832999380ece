#pragma once

// Puzzles with 8-byte states. `bits` and `index` are there for the wrappers below to declare.

#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include <winline/search/threads.hpp>

namespace bench {

using Word = std::uint64_t;

struct WordPuzzle {
  static constexpr winline::ThreadSafe thread_safe{};
  using State = Word;
  using Move = int;
  Word target = ~Word{0};  ///< out of reach, so that a search sees every state
  bool won(Word state) const { return state == target; }
};

/// The rank of a permutation that is stored in fields of `Width` bits.
template <int Size, int Width>
std::uint32_t rank_of(Word fields) {
  std::uint32_t rank = 0;
  Word smaller_unused = 0xFEDCBA9876543210U;  // four bits a value
  for (int i = 0; i < Size - 1; ++i) {
    const auto shift = 4 * (fields >> Width * i & ((1U << Width) - 1));
    rank = rank * (Size - i) + (smaller_unused >> shift & 15);
    smaller_unused -= 0x1111111111111110U << shift;
  }
  return rank;
}

/// The 2x2x2 cube with one corner fixed: 3 bits a corner, then 2 bits a twist.
struct Cube : WordPuzzle {
  static constexpr auto name = "cube";
  static constexpr Word start = 06543210;
  static constexpr std::int64_t states = 3'674'160, indices = states;
  static constexpr int bits = 35;

  struct Face {
    std::array<int, 4> cycle, twist;
  };
  static constexpr std::array<Face, 3> faces = {
      {{{0, 1, 2, 3}, {0, 0, 0, 0}}, {{0, 3, 6, 4}, {1, 2, 1, 2}}, {{0, 4, 5, 1}, {2, 1, 2, 1}}}};

  template <int F>
  static Word turn(Word s) {
    constexpr Face face = faces[F];
    Word next = s;
    Word added = 0;
    [&]<int... I>(std::integer_sequence<int, I...>) {
      ((next &= ~(Word{7} << 3 * face.cycle[I] | Word{3} << (21 + 2 * face.cycle[I]))), ...);
      ((next |= (s >> 3 * face.cycle[I] & 7) << 3 * face.cycle[(I + 1) % 4]), ...);
      ((next |= (s >> (21 + 2 * face.cycle[I]) & 3) << (21 + 2 * face.cycle[(I + 1) % 4])), ...);
      ((added |= Word(face.twist[I]) << (21 + 2 * face.cycle[(I + 1) % 4])), ...);
    }(std::make_integer_sequence<int, 4>{});
    // Adds modulo 3 in all fields: those that reach 3 or 4 lose 3.
    constexpr Word ones = Word{0x1555} << 21;
    const Word wraps = ((next >> 1 & (added | added >> 1)) | (next & added >> 1)) & ones;
    return next + added - 3 * wraps;
  }

  static void moves(Word s, auto&& play) {
    Word up = s;
    Word right = s;
    Word front = s;
    for (int quarters = 0; quarters < 3; ++quarters) {
      play(quarters, up = turn<0>(up));
      play(3 + quarters, right = turn<1>(right));
      play(6 + quarters, front = turn<2>(front));
    }
  }

  static std::uint32_t index(Word s) {
    std::uint32_t index = rank_of<7, 3>(s);
    for (int i = 0; i < 6; ++i) index = index * 3 + (s >> (21 + 2 * i) & 3);
    return index;
  }
};

/// The tower of Hanoi on four pegs: 2 bits a disc.
template <int Discs>
struct Hanoi : WordPuzzle {
  static constexpr auto name = "hanoi";
  static constexpr Word start = 0;
  static constexpr int bits = 2 * Discs;
  static constexpr std::int64_t states = std::int64_t{1} << bits, indices = states;

  static void moves(Word s, auto&& play) {
    constexpr Word ones = (states - 1) / 3;
    const std::array<Word, 4> pegs = {~s & ~s >> 1 & ones, s & ~s >> 1 & ones, ~s & s >> 1 & ones,
                                      s & s >> 1 & ones};
    for (int a = 0; a < 4; ++a) {
      for (int b = a + 1; b < 4; ++b) {
        const Word both = pegs[a] | pegs[b];
        if (both != 0) play(std::countr_zero(both) / 2, s ^ (both & -both) * (a ^ b));
      }
    }
  }

  static Word index(Word s) { return s; }
};

/// The 2x5 sliding puzzle: 4 bits a cell.
struct Tiles : WordPuzzle {
  static constexpr auto name = "tiles";
  static constexpr Word start = 0x9876543210;
  static constexpr std::int64_t states = 1'814'400, indices = 2 * states;
  static constexpr int bits = 40;

  static void moves(Word s, auto&& play) {
    const int blank = std::countr_zero(~(s | s >> 1 | s >> 2 | s >> 3) & 0x1111111111U) / 4;
    const auto slide = [&](int cell) {
      const Word tile = s >> 4 * cell & 15;
      play(int(tile), s ^ tile << 4 * cell ^ tile << 4 * blank);
    };
    slide(blank < 5 ? blank + 5 : blank - 5);
    if (blank != 0 && blank != 5) slide(blank - 1);
    if (blank != 4 && blank != 9) slide(blank + 1);
  }

  static std::uint32_t index(Word s) { return rank_of<10, 4>(s); }
};

/// The 3x4 sliding puzzle, where five of the tiles are alike.
struct AlikeTiles : WordPuzzle {
  static constexpr auto name = "3x4 tiles";
  static constexpr Word start = 0777776543210;  // 3 bits a cell
  static constexpr std::int64_t states = 3'991'680;
  static constexpr int bits = 36;

  static void moves(Word s, auto&& play) {
    const int blank = std::countr_zero(~(s | s >> 1 | s >> 2) & 0111111111111U) / 3;
    const auto slide = [&](int cell) {
      const Word tile = s >> 3 * cell & 7;
      play(cell, s ^ tile << 3 * cell ^ tile << 3 * blank);
    };
    if (blank >= 4) slide(blank - 4);
    if (blank < 8) slide(blank + 4);
    if (blank % 4 > 0) slide(blank - 1);
    if (blank % 4 < 3) slide(blank + 1);
  }
};

/// Ten pancakes, of which a move turns over the top few: 4 bits a pancake.
struct Pancakes : WordPuzzle {
  static constexpr auto name = "pancakes";
  static constexpr Word start = 0x9876543210;
  static constexpr std::int64_t states = 3'628'800;
  static constexpr int bits = 40;

  static void moves(Word s, auto&& play) {
    Word turned = s & 15;
    for (int count = 2; count <= 10; ++count) {
      turned = turned << 4 | (s >> 4 * (count - 1) & 15);
      play(count, s >> 4 * count << 4 * count | turned);
    }
  }
};

/// The squares that a knight attacks, one bit each.
inline constexpr auto knight_targets = [] {
  std::array<Word, 64> all{};
  for (int from = 0; from < 64; ++from) {
    for (int to = 0; to < 64; ++to) {
      const int area = (from / 8 - to / 8) * (from % 8 - to % 8);
      all[from] |= Word{area == 2 || area == -2} << to;
    }
  }
  return all;
}();

/// Five knights on a chessboard: a bit a square, so that no narrower key will do.
struct Knights : WordPuzzle {
  static constexpr auto name = "knights";
  static constexpr Word start = 31;
  static constexpr std::int64_t states = 7'624'512;
  static constexpr int bits = 64;

  static void moves(Word s, auto&& play) {
    for (Word knights = s; knights != 0; knights &= knights - 1) {
      const int from = std::countr_zero(knights);
      for (Word free = knight_targets[from] & ~s; free != 0; free &= free - 1)
        play(from, s ^ Word{1} << from ^ (free & -free));
    }
  }
};

template <class Puzzle>
struct WithBits : Puzzle {
  static constexpr int state_bits = Puzzle::bits;
};

template <class Puzzle>
struct WithIndex : Puzzle {
  static auto key(Word state) { return Puzzle::index(state); }
  static std::int64_t key_count() { return Puzzle::indices; }
};

}  // namespace bench
