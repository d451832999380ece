// The .sok format, of which .xsb is a part. Nothing marks its levels, so they are told from titles,
// notes and saved games by their looks.

#include "collection.hpp"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "faulty.hpp"
#include "line.hpp"

namespace sokoban {
namespace {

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

std::optional<Level> sound_level(const Drawing& drawing) {
  if (drawing.empty()) return std::nullopt;
  try {
    return Level(drawing);
  } catch (const winline::InputError&) {
    return std::nullopt;
  }
}

/// Passes on the levels in order. Sound ones are found first, so that no note can spoil one.
class Collection {
 public:
  explicit Collection(const UseDrawing& use) : use_(use) {}

  void add(Line line) {
    if (line.look != Look::note) return rows_.push_back(std::move(line));
    end_rows();
    rest_.push_back(std::move(line));
  }

  void finish() {
    end_rows();
    faulty::use_levels(std::exchange(rest_, {}), use_);
  }

 private:
  void end_rows() {
    const auto has_player = [](const Line& line) { return line.has("@+"); };
    for (const Lines& lines : split_by_player(std::exchange(rows_, {}), has_player)) {
      if (!use_if_sound(lines, Strays::refused)) use_parts(lines);
    }
  }

  /// A sound level may touch one that has no player, whose pieces would count as its strays.
  void use_parts(const Lines& lines) {
    const auto may_part = [](const Line& above, const Line& below) {
      return above.may_border_a_level() || below.may_border_a_level();
    };
    for (auto from = lines.begin(); from != lines.end();) {
      auto to = std::adjacent_find(from, lines.end(), may_part);
      if (to != lines.end()) ++to;
      if (!use_if_sound(Lines(from, to), Strays::allowed)) rest_.insert(rest_.end(), from, to);
      from = to;
    }
  }

  enum class Strays { allowed, refused };

  bool use_if_sound(const Lines& lines, Strays strays) {
    const auto is_sure = [](const Line& line) { return line.look != Look::doubtful; };
    const Lines sure = cropped(lines, is_sure);
    const Drawing drawing = drawing_of(sure);
    const std::optional<Level> level = sound_level(drawing);
    if (!level || (level->has_strays && strays == Strays::refused)) return false;
    const auto first = std::ranges::find_if(lines, is_sure);
    rest_.insert(rest_.end(), lines.begin(), first);
    faulty::use_levels(rest_, use_);
    use_(drawing);
    rest_.assign(first + std::ssize(sure), lines.end());
    return true;
  }

  const UseDrawing& use_;
  Lines rows_;  ///< since the last note
  Lines rest_;  ///< before those, and since the last sound level
};

}  // namespace

Drawing rows_of(std::string text, std::int64_t line) {
  text.erase(text.find_last_not_of(" \t") + 1);
  const std::optional<std::string> cells = expanded(text);
  const std::string advice = "; a note needs a line of its own, or a ; before it";
  std::string fault;
  if (!cells) {
    fault = "a run length must be 1 or more, before a cell or a group in brackets" + advice;
  }
  if (has_any(text, "\t")) fault = "a tab could be any number of cells, so use spaces";
  if (const auto slip = std::ranges::find_if(text, is_foreign); slip != text.end()) {
    fault = "a cell must be one of #@+$*.pPbB-_ or a space, found another sign at column " +
            std::to_string(slip - text.begin() + 1) + advice;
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
  Collection collection(use);
  while (const std::optional<std::string> text = reader.line(longest_line)) {
    if (text->find('\0') != std::string::npos) {
      throw winline::InputError("line " + std::to_string(reader.line_number()) +
                                ": the input must be UTF-8 text");
    }
    if (const std::string_view start = trimmed(*text);
        start.starts_with("<?xml") || start.starts_with("<SokobanLevels")) {
      collection.finish();
      return read_slc(std::string(start), reader, use);
    }
    const std::string before_comment = text->substr(0, text->find(';'));
    Drawing rows = rows_of(before_comment, reader.line_number());
    const Look look = look_of(trimmed(before_comment), rows);
    collection.add({std::string(trimmed(before_comment)), std::move(rows), look});
  }
  collection.finish();
}

}  // namespace sokoban
