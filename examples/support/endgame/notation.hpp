#pragma once

// Reads the name of an ending, and a position as FEN or EPD.

#include <algorithm>
#include <array>
#include <cctype>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <winline/io/reader.hpp>

#include "rules.hpp"

namespace endgame {

inline char upper(char letter) { return char(std::toupper(static_cast<unsigned char>(letter))); }

[[noreturn]] inline void refuse(const winline::Reader& reader, const std::string& cause) {
  throw winline::InputError("line " + std::to_string(reader.line_number()) + ": " + cause);
}

/// Takes the next word of the line, which is empty at its end.
inline std::string next_field(winline::Reader& reader) {
  std::string field = reader.peek();
  if (!field.empty()) reader.skip();
  return field;
}

/// `word` has just been read, and is like KQKR or KQvKR, in either case. Returns the first form.
inline std::string name_in(std::string word, const winline::Reader& reader) {
  std::ranges::transform(word, word.begin(), upper);
  if (const std::size_t versus = word.find("VK"); versus != word.npos && versus > 0)
    word.erase(versus, 1);
  if (!word.starts_with('K') || std::ranges::count(word, 'K') != 2 ||
      word.find_first_not_of(std::string(letters) + 'P') != word.npos) {
    reader.reject("a case", "an ending such as KQKR or KQvKR, or a position as FEN or EPD");
  }
  if (word.find('P') != word.npos) reader.reject("an ending", "without pawns");
  if (word.size() > most_men)
    reader.reject("an ending", "of at most " + std::to_string(most_men) + " men");
  return word;
}

/// Without pawns the colours have the same rules. So the side with more or stronger men is always
/// taken for White, and one table serves an ending whichever colour has them.
struct Position {
  std::string ending;
  Chess::State state;
  bool colours_swapped = false;
};

/// One side's men, the king first.
using Army = std::vector<std::pair<Kind, Square>>;

/// `placement` has just been read, and is the first field of a FEN.
inline std::array<Army, 2> armies_in(std::string_view placement, const winline::Reader& reader) {
  const auto require_shape = [&](bool holds) {
    if (!holds) reader.reject("a board", "8 ranks of 8 squares, with / between them");
  };
  std::array<Army, 2> armies;
  int rank = 7, file = 0;
  for (const char sign : placement) {
    if (sign == '/') {
      require_shape(std::exchange(file, 0) == 8 && rank-- > 0);
    } else if (sign >= '1' && sign <= '8') {
      file += sign - '0';
    } else {
      if (upper(sign) == 'P') reader.reject("a position", "without pawns");
      const std::size_t kind = letters.find(upper(sign));
      if (kind == letters.npos) reader.reject("a board", "made of KQRBN, kqrbn, 1 to 8 and /");
      armies[sign == upper(sign) ? white : black].emplace_back(Kind(kind),
                                                               Square(8 * rank + file++));
    }
  }
  require_shape(rank == 0 && file == 8);
  for (Army& army : armies) {
    std::ranges::sort(army);
    if (std::ranges::count(army, king, &Army::value_type::first) != 1)
      reader.reject("a position", "with one king of each colour");
  }
  if (const std::size_t count = armies[white].size() + armies[black].size(); count > most_men) {
    refuse(reader, "a position must have at most " + std::to_string(most_men) + " men, found " +
                       std::to_string(count));
  }
  return armies;
}

/// Reads the fields after the board, and returns the side to move. The others may be left out.
inline Side read_fields(winline::Reader& reader) {
  const std::string mover = next_field(reader);
  if (mover.empty()) refuse(reader, "the side to move, w or b, must follow the board");
  if (mover.size() > 1 || (upper(mover[0]) != 'W' && upper(mover[0]) != 'B'))
    reader.reject("the side to move", "w or b");
  for (const char* name : {"the castling rights", "the en passant square"}) {
    const std::string field = next_field(reader);
    if (!field.empty() && field != "-" && !field.starts_with("-;"))
      reader.reject(name, "-, as the tables have no castling and no pawns");
  }
  // FEN's counters and EPD's operations do not change the answer. More positions or moves would.
  bool in_operations = false;
  for (std::string word; !(word = next_field(reader)).empty();) {
    if (!in_operations && (word == "moves" || word.find('/') != word.npos))
      reader.reject("what follows a position", "its counters, its operations or a new line");
    in_operations = in_operations || word.find_first_not_of("0123456789") != word.npos;
  }
  return upper(mover[0]) == 'W' ? white : black;
}

/// Reads the rest of the line that starts with `placement`.
inline Position read_position(std::string_view placement, winline::Reader& reader) {
  std::array<Army, 2> armies = armies_in(placement, reader);
  const Side mover = read_fields(reader);
  const auto& [whites, blacks] = armies;
  constexpr auto kind_of = &Army::value_type::first;
  Position position;
  position.colours_swapped =
      whites.size() != blacks.size()
          ? whites.size() < blacks.size()
          : std::ranges::lexicographical_compare(blacks, whites, {}, kind_of, kind_of);
  if (position.colours_swapped) std::swap(armies[white], armies[black]);
  position.state.mover = position.colours_swapped ? other(mover) : mover;
  for (const Army& army : armies) {
    for (const auto& [kind, square] : army) {
      position.state.squares[position.ending.size()] = square;
      position.ending += letters[kind];
    }
  }
  if (!Chess{Men(position.ending)}.is_legal(position.state))
    refuse(reader, "the position is illegal, as the side that is not to move is in check");
  return position;
}

}  // namespace endgame
