#pragma once

// A line of a .sok file, and the signs in it.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "level.hpp"

namespace sokoban {

inline constexpr std::string_view usual_signs = "#@+$*. ";
inline constexpr std::string_view other_signs = "pPbB-_", their_meanings = "@+$*  ";
inline constexpr std::string_view run_signs = "0123456789()|";

inline bool is_in(std::string_view set, char sign) { return set.find(sign) != set.npos; }
inline bool has_any(std::string_view text, std::string_view set) {
  return text.find_first_of(set) != text.npos;
}
inline bool has_only(std::string_view text, std::string_view set) {
  return text.find_first_not_of(set) == text.npos;
}
inline bool is_foreign(char sign) {
  return !is_in(usual_signs, sign) && !is_in(other_signs, sign) && !is_in(run_signs, sign) &&
         sign != '\t';
}

inline std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

enum class Look {
  note,      ///< ends a level
  doubtful,  ///< a part of a level only between its rows, as is an empty row or one with a slip
  boxes,     ///< only boxes on goals, which are a row or a rule between two levels
  row,
};

struct Line {
  std::string text;  ///< without its comment and the space around it
  Drawing rows;
  Look look;

  bool has(std::string_view set) const {
    return std::ranges::any_of(rows, [&](const Row& row) { return has_any(row.cells, set); });
  }
  bool may_border_a_level() const { return look != Look::row || rows.size() > 1; }
};
using Lines = std::vector<Line>;

inline Drawing drawing_of(const Lines& lines) {
  Drawing drawing;
  for (const Line& line : lines) drawing.insert(drawing.end(), line.rows.begin(), line.rows.end());
  return drawing;
}

/// Without the lines at either end that are not `wanted`.
inline Lines cropped(Lines lines, auto wanted) {
  while (!lines.empty() && !wanted(lines.back())) lines.pop_back();
  lines.erase(lines.begin(), std::ranges::find_if(lines, wanted));
  return lines;
}

/// Lines without a note between them are one level, unless they have several players.
inline std::vector<Lines> split_by_player(const Lines& lines, auto has_player) {
  auto players_ahead = std::ranges::count_if(lines, has_player);
  std::vector<Lines> levels(1);
  bool is_manned = false;
  for (const Line& line : lines) {
    if (is_manned && players_ahead > 0 &&
        (line.may_border_a_level() || levels.back().back().may_border_a_level())) {
      levels.emplace_back();
      is_manned = false;
    }
    levels.back().push_back(line);
    is_manned = is_manned || has_player(line);
    players_ahead -= int{has_player(line)};
  }
  return levels;
}

}  // namespace sokoban
