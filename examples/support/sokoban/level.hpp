#pragma once

// A Sokoban level, and how it is read from a collection.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <winline/io/reader.hpp>

namespace sokoban {

using Cell = int;  ///< the floor is numbered from 1, and 0 stands for any wall
constexpr Cell wall = 0;
constexpr int most_cells = 255, most_rows = 100, most_columns = 100;

constexpr std::array directions = {0, 1, 2, 3};  ///< left, up, right, down
constexpr int opposite(int direction) { return direction ^ 2; }

struct Cells {
  std::array<std::uint64_t, 4> words{};

  bool has(Cell cell) const { return (words[cell / 64U] >> cell % 64U & 1) != 0; }
  void flip(Cell cell) { words[cell / 64U] ^= std::uint64_t{1} << cell % 64U; }
  void add_all(const Cells& others) {
    for (int word = 0; word < 4; ++word) words[word] |= others.words[word];
  }
  void each(auto&& use) const {
    for (int word = 0; word < 4; ++word) {
      for (std::uint64_t bits = words[word]; bits != 0; bits &= bits - 1)
        use(64 * word + std::countr_zero(bits));
    }
  }
  Cell first() const {
    int word = 0;
    while (words[word] == 0) ++word;
    return 64 * word + std::countr_zero(words[word]);
  }
  bool operator==(const Cells&) const = default;
};

struct Level {
  std::vector<std::string> rows;
  std::vector<std::pair<int, int>> places{{-1, -1}};  ///< each cell's row and column
  std::vector<std::array<Cell, 4>> next{{}};          ///< each cell's neighbours
  Cells boxes{}, goals{};
  Cell player = 1;
  bool has_strays = false;  ///< a box or an empty goal is walled off from the player

  int size() const { return int(places.size()); }
};

[[noreturn]] inline void refuse(std::int64_t line, const std::string& problem) {
  throw winline::InputError(fmt::format("line {}: {}", line, problem));
}

/// Finds the floor, by walking from the player through all but walls.
inline Level survey(const std::vector<std::string>& rows, std::int64_t first_line) {
  Level level{rows};
  const auto count = [&](std::string_view signs) {
    int found = 0;
    for (const std::string& row : rows)
      found += int(std::ranges::count_if(row, [&](char c) { return signs.find(c) != signs.npos; }));
    return found;
  };
  if (count("@+") != 1)
    refuse(first_line, fmt::format("a level must have one player, found {}", count("@+")));
  if (count("$*") != count(".*+")) {
    refuse(first_line, fmt::format("a level must have as many boxes as goals, found {} and {}",
                                   count("$*"), count(".*+")));
  }
  for (int row = 0; row < std::ssize(rows); ++row) {
    if (const auto column = rows[row].find_first_of("@+"); column != std::string::npos)
      level.places.emplace_back(row, int(column));
  }

  int unmatched = count("$.+");
  for (Cell cell = 1; cell < level.size(); ++cell) {
    const auto [row, column] = level.places[cell];
    const char sign = rows[row][column];
    if (sign == '$' || sign == '*') level.boxes.flip(cell & most_cells);
    if (sign == '.' || sign == '*' || sign == '+') level.goals.flip(cell & most_cells);
    if (sign == '$' || sign == '.' || sign == '+') --unmatched;
    level.next.emplace_back();
    for (const int direction : directions) {
      const int r = row + std::array{0, -1, 0, 1}[direction];
      const int c = column + std::array{-1, 0, 1, 0}[direction];
      if (r < 0 || r == std::ssize(rows) || c < 0 || c >= std::ssize(rows[r]))
        refuse(first_line + row, fmt::format("the wall is open at column {}", column + 1));
      if (rows[r][c] == '#') continue;
      const auto known = std::ranges::find(level.places, std::pair(r, c));
      level.next[cell][direction] = Cell(known - level.places.begin());
      if (known == level.places.end()) level.places.emplace_back(r, c);
    }
  }
  if (level.size() - 1 > most_cells) {
    refuse(first_line, fmt::format("a level must have at most {} cells of floor, found {}",
                                   most_cells, level.size() - 1));
  }
  level.has_strays = unmatched > 0;
  return level;
}

/// The next level, if there is one. Any line that is not a row of a level ends one.
inline std::optional<Level> read_level(winline::Reader& reader) {
  std::vector<std::string> rows;
  std::int64_t first_line = 0;
  while (std::optional<std::string> line = reader.line()) {
    const std::int64_t number = reader.line_number();
    if (line->find('\0') != std::string::npos) refuse(number, "the input must be UTF-8 text");
    line->erase(line->find_last_not_of(" \t") + 1);
    if (line->find('#') == std::string::npos ||
        line->find_first_not_of("#@+$*. -_\t") != std::string::npos) {
      if (rows.empty()) continue;
      break;
    }
    if (line->find('\t') != std::string::npos)
      refuse(number, "a tab could be any number of cells, so use spaces");
    if (std::ssize(*line) > most_columns || std::ssize(rows) == most_rows)
      refuse(number, fmt::format("a level must be at most {} by {}", most_columns, most_rows));
    if (rows.empty()) first_line = number;
    std::ranges::replace_if(*line, [](char sign) { return sign == '-' || sign == '_'; }, ' ');
    rows.push_back(*line);
  }
  if (rows.empty()) return std::nullopt;
  return survey(rows, first_line);
}

}  // namespace sokoban
