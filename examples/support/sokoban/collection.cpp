// The .sok format, of which .xsb is a part. Nothing marks its levels, so they are told from titles,
// notes and saved games by their looks.

#include "collection.hpp"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace sokoban {
namespace {

constexpr std::string_view usual_signs = "#@+$*. ";
constexpr std::string_view other_signs = "pPbB-_", their_meanings = "@+$*  ";
constexpr std::string_view run_signs = "0123456789()|";

bool is_in(std::string_view set, char sign) { return set.find(sign) != set.npos; }
bool has_any(std::string_view text, std::string_view set) {
  return text.find_first_of(set) != text.npos;
}
bool has_only(std::string_view text, std::string_view set) {
  return text.find_first_not_of(set) == text.npos;
}
bool is_foreign(char sign) {
  return !is_in(usual_signs, sign) && !is_in(other_signs, sign) && !is_in(run_signs, sign) &&
         sign != '\t';
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Writes out run lengths: `2(3#-)` is `###-###-`. It stops once no level could be as large.
std::optional<std::string> expanded(std::string_view text) {
  constexpr std::size_t too_long = std::size_t{longest_side + 1} * (longest_side + 1);
  std::string cells;
  const auto repeat = [&](std::size_t from, std::size_t times) {
    const std::string run = cells.substr(from);
    for (; times > 1 && !run.empty() && cells.size() < too_long; --times) cells += run;
  };
  std::vector<std::pair<std::size_t, std::size_t>> groups;  // where each starts, and its count
  std::size_t count = 0;
  for (const char sign : text) {
    if (cells.size() >= too_long) return cells;
    if (sign >= '0' && sign <= '9') {
      count = std::min(10 * count + std::size_t(sign - '0'), too_long);
      if (count == 0) return std::nullopt;
    } else if (sign == '(') {
      if (groups.size() == longest_side) return std::nullopt;
      groups.emplace_back(cells.size(), std::exchange(count, 0));
    } else if (sign == ')') {
      if (groups.empty() || count > 0) return std::nullopt;
      repeat(groups.back().first, groups.back().second);
      groups.pop_back();
    } else {
      cells += sign;
      repeat(cells.size() - 1, std::exchange(count, 0));
    }
  }
  return groups.empty() && count == 0 ? std::optional(cells) : std::nullopt;
}

enum class Look {
  note,      ///< ends a level
  doubtful,  ///< a part of a level only between its rows, as is an empty row or one with a slip
  boxes,     ///< only boxes on goals, which are a row or a rule between two levels
  row,
};

struct Line {
  Drawing rows;
  Look look;

  bool has(std::string_view set) const {
    return std::ranges::any_of(rows, [&](const Row& row) { return has_any(row.cells, set); });
  }
  bool may_border_a_level() const { return look != Look::row || rows.size() > 1; }
};

Look look_of(std::string_view text, const Drawing& rows) {
  constexpr int most_slips = 2;  // a line with more is prose
  if (const auto slips = std::ranges::count_if(text, is_foreign); slips > 0) {
    const bool between_walls = text.starts_with('#') && text.ends_with('#');
    return between_walls && slips <= most_slips ? Look::doubtful : Look::note;
  }
  if (!text.empty() && has_only(text, "-_ 0123456789") && has_any(text, "-_"))
    return Look::doubtful;
  const bool is_closed = std::ranges::all_of(rows, [](const Row& row) {
    const std::string_view cells = trimmed(row.cells);
    return cells.empty() || (is_in("#*", cells.front()) && is_in("#*", cells.back()));
  });
  if (!has_any(text, "#")) return has_any(text, "*B") && is_closed ? Look::boxes : Look::note;
  // A title such as "#1." is spelt like run lengths.
  return is_closed || rows.size() > 1 || has_only(text, "#@+$*. -_\t") ? Look::row : Look::doubtful;
}

/// Walls alone are a banner or an empty comment.
void use_if_level(std::vector<Line> lines, const UseDrawing& use) {
  const auto is_sure = [](const Line& line) { return line.look != Look::doubtful; };
  while (!lines.empty() && !is_sure(lines.back())) lines.pop_back();
  Drawing drawing;
  std::string cells;
  for (auto line = std::ranges::find_if(lines, is_sure); line != lines.end(); ++line) {
    drawing.insert(drawing.end(), line->rows.begin(), line->rows.end());
    for (const Row& row : line->rows) cells += row.cells;
  }
  const bool has_player = has_any(cells, "@+");
  const bool has_task = has_any(cells, "$.");
  const bool is_tall = drawing.size() >= 3;
  if (has_any(cells, "#") && int{has_player} + int{has_task} + int{is_tall} >= 2) use(drawing);
}

/// Lines without a note between them are one level, unless they have several players.
void use_levels(const std::vector<Line>& lines, const UseDrawing& use) {
  const auto has_player = [](const Line& line) { return line.has("@+"); };
  auto players_ahead = std::ranges::count_if(lines, has_player);
  std::vector<Line> level;
  bool is_manned = false;
  for (const Line& line : lines) {
    if (is_manned && players_ahead > 0 &&
        (line.may_border_a_level() || level.back().may_border_a_level())) {
      use_if_level(std::exchange(level, {}), use);
      is_manned = false;
    }
    level.push_back(line);
    is_manned = is_manned || has_player(line);
    players_ahead -= int{has_player(line)};
  }
  use_if_level(std::move(level), use);
}

}  // namespace

Drawing rows_of(std::string text, std::int64_t line) {
  text.erase(text.find_last_not_of(" \t") + 1);
  const std::optional<std::string> cells = expanded(text);
  std::string fault;
  if (!cells) fault = "a run length must be 1 or more, before a cell or a group in brackets";
  if (has_any(text, "\t")) fault = "a tab could be any number of cells, so use spaces";
  if (const auto slip = std::ranges::find_if(text, is_foreign); slip != text.end()) {
    fault = "a cell must be one of #@+$*.pPbB-_ or a space, found another sign at column " +
            std::to_string(slip - text.begin() + 1);
  }
  Drawing rows{{"", line, fault}};
  for (const char sign : cells.value_or(text)) {
    if (sign == '|') {
      if (rows.size() <= longest_side + 1) rows.push_back({"", line});
    } else {
      rows.back().cells += is_in(other_signs, sign) ? their_meanings[other_signs.find(sign)] : sign;
    }
  }
  if (rows.size() > 1 && rows.back().cells.empty()) rows.pop_back();
  return rows;
}

void read_collection(winline::Reader& reader, const UseDrawing& use) {
  std::vector<Line> lines;
  while (const std::optional<std::string> text = reader.line(longest_line)) {
    if (text->find('\0') != std::string::npos) {
      throw winline::InputError("line " + std::to_string(reader.line_number()) +
                                ": the input must be UTF-8 text");
    }
    if (const std::string_view start = trimmed(*text);
        start.starts_with("<?xml") || start.starts_with("<SokobanLevels")) {
      use_levels(lines, use);
      return read_slc(std::string(start), reader, use);
    }
    const std::string before_comment = text->substr(0, text->find(';'));
    Drawing rows = rows_of(before_comment, reader.line_number());
    if (const Look look = look_of(trimmed(before_comment), rows); look != Look::note) {
      lines.push_back({std::move(rows), look});
    } else {
      use_levels(std::exchange(lines, {}), use);
    }
  }
  use_levels(lines, use);
}

}  // namespace sokoban
