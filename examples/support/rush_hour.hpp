#pragma once

// The rules of Rush Hour, and how a board is read.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <winline/io/page_options.hpp>
#include <winline/io/picture.hpp>
#include <winline/io/reader.hpp>

namespace examples {

struct RushHour {
  struct Piece {
    char name;
    int length, stride;  ///< its cells are 1 apart in a row and 6 apart in a column
  };
  std::string floor;            ///< the board without its pieces
  std::vector<Piece> pieces{};  ///< A comes first

  using State = std::array<std::int8_t, 18>;  ///< each piece's first cell
  struct Move {
    char piece;
    int distance;  ///< right or down
  };

  void moves(const State& s, auto&& play) const {
    const std::string board = draw(s);
    for (int i = 0; i < std::ssize(pieces); ++i) {
      const Piece piece = pieces[i];
      const int place = piece.stride == 1 ? s[i] % 6 : s[i] / 6;
      const auto slide = [&](int distance, int leading_cell) {
        const int reach = distance + leading_cell;
        if (place + reach < 0 || place + reach > 5 || board[s[i] + reach * piece.stride] != 'o')
          return false;
        State next = s;
        next[i] = std::int8_t(s[i] + distance * piece.stride);
        play(Move{piece.name, distance}, next);
        return true;
      };
      for (int distance = -1; slide(distance, 0);) --distance;
      for (int distance = 1; slide(distance, piece.length - 1);) ++distance;
    }
  }

  bool won(const State& s) const { return s[0] % 6 + pieces[0].length == 6; }

  std::string draw(const State& s) const {
    std::string board = floor;
    for (int i = 0; i < std::ssize(pieces); ++i) {
      for (int j = 0; j < pieces[i].length; ++j)
        board[s[i] + j * pieces[i].stride] = pieces[i].name;
    }
    return board;
  }

  winline::Grid picture(const State& s) const {
    const std::string board = draw(s);
    winline::Grid grid(6);
    for (int cell = 0; cell < 36; ++cell) {
      const char sign = board[cell];
      const unsigned colour = sign > 'A' ? 1 + (sign - 'B') % 7 : 0;  // only A is red
      winline::Tile shown{{sign}, sign == 'x' ? winline::Look::wall : winline::Look::bar, colour};
      if (sign == 'o') shown = {"."};
      shown.goal = cell == s[0] / 6 * 6 + 5;
      grid[cell / 6].push_back(shown);
    }
    return grid;
  }

  std::string move_name(const State& /*from*/, Move move) const {
    const bool in_row = std::ranges::find(pieces, move.piece, &Piece::name)->stride == 1;
    const auto ways = in_row ? std::array{"left", "right"} : std::array{"up", "down"};
    return fmt::format("{} {} {}", move.piece, ways[move.distance > 0], std::abs(move.distance));
  }
};

/// With a wall around the board, which has a gap for the exit.
struct WalledRushHour : RushHour {
  winline::Grid picture(const State& s) const {
    const winline::Tile wall{"", winline::Look::wall};
    winline::Grid grid(8, std::vector(8, wall));
    const winline::Grid inside = RushHour::picture(s);
    for (int cell = 0; cell < 36; ++cell) {
      winline::Tile& tile = grid[1 + cell / 6][1 + cell % 6] = inside[cell / 6][cell % 6];
      tile.goal = false;
      if (tile.look == winline::Look::floor) tile.text = "";
    }
    grid[1 + s[0] / 6][7] = {.text = "Exit", .goal = true};
    return grid;
  }

  static winline::PageOptions page() {
    return {.title = "Rush Hour",
            .about = "Slide the cars, and bring the red one to the exit.",
            .hide_answers = true,
            .help = {{"",
                      "A car slides only along its length, and cannot pass another. A slide of any "
                      "distance is one move."}}};
  }
};

/// The 36 cells come as one word, as six rows, or one by one as --explain prints them.
inline std::string read_cells(winline::Reader& in) {
  const auto width = in.at_end() ? 0 : int(in.peek().size());
  if (width != 1 && width != 6 && width != 36)
    in.reject("a board", "36 cells, as one word or as six rows of six");
  std::string board;
  while (board.size() < 36)
    board += in.word(width == 6   ? "a row"
                     : width == 1 ? "a cell"
                                  : "a board",
                     "o.xABCDEFGHIJKLMNOPQRSTUVWXYZ", width, width);
  std::ranges::replace(board, '.', 'o');
  return board;
}

/// The database has the fewest moves before each board, and the number of positions after it.
inline void skip_number(winline::Reader& in) {
  const std::string word = in.peek();
  const bool is_number = !word.empty() && word.find_first_not_of("0123456789") == word.npos;
  if (is_number && word.size() < 10) in.skip();
}

inline std::pair<RushHour, RushHour::State> read_board(winline::Reader& in) {
  if (!in.at_end()) skip_number(in);
  const std::string board = read_cells(in);
  RushHour game{board};
  RushHour::State start{};
  for (char name = 'A'; name <= 'Z'; ++name) {
    const auto length = int(std::ranges::count(board, name));
    if (length == 0 && name != 'A') continue;
    const auto first = int(board.find(name));
    const int stride = length > 1 && board[first + 1] == name ? 1 : 6;
    bool straight = length > 1 && (stride == 1 ? first % 6 : first / 6) + length <= 6;
    for (int j = 0; straight && j < length; ++j) straight = board[first + j * stride] == name;
    if (!straight || (name == 'A' && stride != 1))
      in.reject("a board", "of straight pieces 2 or more long, with A in a row");
    start[game.pieces.size()] = std::int8_t(first);
    game.pieces.push_back({name, length, stride});
    std::ranges::replace(game.floor, name, 'o');
  }
  skip_number(in);
  return {game, start};
}

}  // namespace examples
