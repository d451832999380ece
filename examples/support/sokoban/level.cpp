#include "level.hpp"

#include <algorithm>
#include <optional>
#include <string_view>

#include <fmt/format.h>

#include <winline/io/reader.hpp>

namespace sokoban {
namespace {

using Place = std::pair<int, int>;
using Rows = std::vector<std::string>;
constexpr char outside = '\0';

[[noreturn]] void refuse(std::int64_t line, const std::string& problem) {
  throw winline::InputError(fmt::format("line {}: {}", line, problem));
}

Place beside(Place place, int direction) {
  return {place.first + std::array{0, -1, 0, 1}[direction],
          place.second + std::array{-1, 0, 1, 0}[direction]};
}

char sign_at(const Rows& rows, Place place) {
  const auto [row, column] = place;
  const bool inside =
      row >= 0 && row < std::ssize(rows) && column >= 0 && column < std::ssize(rows[row]);
  return inside ? rows[row][column] : outside;
}

std::vector<Place> places_of(const Rows& rows, std::string_view signs) {
  std::vector<Place> found;
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (int column = 0; column < std::ssize(rows[row]); ++column) {
      if (signs.find(rows[row][column]) != signs.npos) found.emplace_back(row, column);
    }
  }
  return found;
}

/// Turns into walls those boxes on goals that block each other for good.
Rows with_frozen_boxes_as_walls(Rows rows) {
  Rows frozen = rows;  // it loses each box that could move
  const auto blocks = [&](Place place) {
    return sign_at(frozen, place) == '#' || sign_at(frozen, place) == '*';
  };
  for (std::vector<Place> doubtful = places_of(rows, "*"); !doubtful.empty();) {
    const Place box = doubtful.back();
    doubtful.pop_back();
    const auto is_shut = [&](int axis) {
      return blocks(beside(box, axis)) || blocks(beside(box, opposite(axis)));
    };
    if (sign_at(frozen, box) != '*' || (is_shut(0) && is_shut(1))) continue;
    frozen[box.first][box.second] = ' ';
    for (const int direction : directions) doubtful.push_back(beside(box, direction));
  }
  for (const auto& [row, column] : places_of(frozen, "*")) rows[row][column] = '#';
  return rows;
}

/// Numbers the floor, by walking from the player through all but walls. Returns the place, if there
/// is one, at which he walks off the drawing.
std::optional<Place> find_floor(Level& level, const Rows& rows) {
  std::vector<std::vector<Cell>> numbers;
  for (const std::string& row : rows) numbers.emplace_back(row.size(), wall);
  level.places = {{-1, -1}, places_of(rows, "@+").front()};
  level.next = {{}};
  numbers[level.places[1].first][level.places[1].second] = 1;
  for (Cell cell = 1; cell < level.size(); ++cell) {
    level.next.emplace_back();
    for (const int direction : directions) {
      const Place place = beside(level.places[cell], direction);
      if (sign_at(rows, place) == outside) return level.places[cell];
      if (sign_at(rows, place) == '#') continue;
      Cell& number = numbers[place.first][place.second];
      if (number == wall) {
        number = level.size();
        level.places.push_back(place);
      }
      level.next[cell][direction] = number;
    }
  }
  return std::nullopt;
}

}  // namespace

Level::Level(const Drawing& drawing) {
  for (const Row& row : drawing) {
    if (!row.fault.empty()) refuse(row.line, row.fault);
    if (std::ssize(row.cells) > longest_side || std::ssize(rows) == longest_side)
      refuse(row.line, fmt::format("a level must be at most {0} by {0}", longest_side));
    rows.push_back(row.cells);
  }
  const std::int64_t line = drawing.at(0).line;
  const auto count = [&](std::string_view signs) { return std::ssize(places_of(rows, signs)); };
  if (count("@+") != 1)
    refuse(line, fmt::format("a level must have one player, found {}", count("@+")));
  if (count("$*") != count(".*+")) {
    refuse(line, fmt::format("a level must have as many boxes as goals, found {} and {}",
                             count("$*"), count(".*+")));
  }
  // Boxes on goals may stand in for a part of the outer wall.
  const std::optional<Place> gap = find_floor(*this, rows);
  if (gap && find_floor(*this, with_frozen_boxes_as_walls(rows)))
    refuse(drawing[gap->first].line, fmt::format("the wall is open at column {}", gap->second + 1));

  auto unmatched = count("$.+");
  for (Cell cell = 1; cell < size(); ++cell) {
    const char sign = sign_at(rows, places[cell]);
    if (sign == '$' || sign == '*') boxes.push_back(cell);
    if (sign == '.' || sign == '*' || sign == '+') goals.push_back(cell);
    if (sign == '$' || sign == '.' || sign == '+') --unmatched;
  }
  has_strays = unmatched > 0;
}

}  // namespace sokoban
