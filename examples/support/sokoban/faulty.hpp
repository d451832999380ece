#pragma once

// Finds the levels that are drawn wrongly, in the text between the sound ones. Any of their rows
// may look like a note, so they are told from banners and prose by their walls and pieces.

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "collection.hpp"
#include "line.hpp"

namespace sokoban::faulty {

/// A byte of UTF-8 that does not start a character.
inline bool continues(char byte) { return (byte & 0xC0) == 0x80; }

/// The line's text. A row with another sign for its walls, such as `X@$.X`, gets `#` for that.
inline std::string text_of(const Line& line) {
  std::string text = line.text;
  if (text.starts_with("::")) return "";  // the format's own comment
  if (text.empty() || has_any(text, "#") || !is_foreign(text.front())) return text;
  const std::string sign(text.begin(), std::find_if_not(text.begin() + 1, text.end(), continues));
  std::string row;
  for (std::string_view rest = text; !rest.empty();) {
    const bool is_wall = rest.starts_with(sign);
    row += is_wall ? '#' : rest.front();
    rest.remove_prefix(is_wall ? sign.size() : 1);
  }
  return row.ends_with('#') && std::ranges::none_of(row, is_foreign) ? row : text;
}

/// From the first wall to the last.
inline std::string_view walled_part(std::string_view text) {
  text = text.substr(0, text.rfind('#') + 1);
  return text.substr(std::min(text.find('#'), text.size()));
}

/// A drawing has few kinds of foreign sign beside its cells, and prose has many.
inline bool is_drawn(std::string_view text) {
  std::set<char> kinds;  // a character's last byte stands for it
  std::size_t cells = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == ' ' || (i + 1 < text.size() && continues(text[i + 1]))) continue;
    if (is_foreign(text[i])) {
      kinds.insert(text[i]);
    } else {
      ++cells;
    }
  }
  return kinds.size() <= cells;
}

/// The signs that stand for pieces, and are not the punctuation of a note.
inline std::string pieces_in(const Line& line) {
  const std::string text = text_of(line);
  std::string pieces;
  for (auto from = text.begin(); from != text.end();) {
    const auto to = std::find_if(from, text.end(), is_foreign);
    pieces += walled_part(std::string_view(from, to));
    from = std::find_if_not(to, text.end(), is_foreign);
  }
  // Beside a foreign sign or outside the walls, only @ and $ are rare enough in notes.
  for (const std::string_view part : {walled_part(text), std::string_view(text)}) {
    if (!has_any(part, "#") || !is_drawn(part)) continue;
    for (std::size_t i = 0; i < part.size(); ++i) {
      const bool ends_a_word = i > 0 && std::isalpha(static_cast<unsigned char>(part[i - 1])) != 0;
      if (part[i] == '$' || (part[i] == '@' && !ends_a_word)) pieces += part[i];
    }
  }
  std::erase_if(pieces, [](char sign) { return !is_in("@+pP$b*B.", sign); });
  return pieces;
}

inline bool has_player(const Line& line) { return has_any(pieces_in(line), "@+pP"); }
inline bool has_task(const Line& line) { return has_any(pieces_in(line), "$b*B."); }

/// More of a wall than a title such as "Level #1" has.
inline bool has_wall(const Line& line) {
  const std::string text = text_of(line);
  const auto is_run = [](char count, char sign) { return is_in("3456789", count) && sign == '#'; };
  return line.look == Look::row || (text.starts_with('#') && has_any(pieces_in(line), "@$")) ||
         text.find("###") != text.npos || std::ranges::adjacent_find(text, is_run) != text.end();
}

/// Whether it could be the top or the bottom of a level.
inline bool is_outer_wall(const Row& row) {
  const std::string_view cells = walled_part(row.cells);
  return has_only(cells, "# ") && 2 * std::ranges::count(cells, ' ') < std::ssize(cells);
}

/// The runs of lines that have walls, without the titles at their ends.
inline std::vector<Lines> blocks_in(const Lines& lines) {
  const auto is_gap = [](const Line& line) {
    return line.look == Look::note && !has_any(text_of(line), "#");
  };
  const auto is_part = [](const Line& line) {
    return line.look == Look::boxes || has_wall(line) || !pieces_in(line).empty();
  };
  std::vector<Lines> blocks;
  for (auto from = lines.begin(); from != lines.end();) {
    const auto to = std::find_if(from, lines.end(), is_gap);
    for (const Lines& block : split_by_player(Lines(from, to), has_player)) {
      if (std::ranges::any_of(block, has_wall)) blocks.push_back(cropped(block, is_part));
    }
    from = std::find_if_not(to, lines.end(), is_gap);
  }
  return blocks;
}

/// Passes on each level once, even if blank lines or notes split it. Walls alone are a banner.
inline void use_levels(const Lines& lines, const UseDrawing& use) {
  Lines level;
  bool is_manned = false;
  const auto finish = [&] {
    const Drawing drawing = drawing_of(level);
    if (int{is_manned} + int{std::ranges::any_of(level, has_task)} + int{drawing.size() > 1} >= 2)
      use(drawing);
    level.clear();
    is_manned = false;
  };
  for (const Lines& block : blocks_in(lines)) {
    const bool brings_player = std::ranges::any_of(block, has_player);
    if (!level.empty()) {
      const Row &above = level.back().rows.back(), &below = block.front().rows.front();
      if ((is_manned && brings_player) || (is_outer_wall(above) && is_outer_wall(below))) {
        finish();
      } else if (const auto gap = above.line + 1; gap < below.line) {
        const Row fault{"", gap, "a level must have no blank line or note between its rows"};
        level.push_back({"", {fault}, Look::note});
      }
    }
    level.insert(level.end(), block.begin(), block.end());
    is_manned = is_manned || brings_player;
  }
  finish();
}

}  // namespace sokoban::faulty
