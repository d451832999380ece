#pragma once

// Reads a FreeCell board that is written as cards, as fc-solve and PySol write one.

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <winline/io/reader.hpp>

namespace cards {

using Card = std::uint8_t;  ///< AC AD AH AS 2C ... KS
using Pile = std::vector<Card>;
constexpr std::string_view ranks = "A23456789TJQK", suits = "CDHS";

inline std::string name_of(Card card) { return {ranks[card / 4], suits[card % 4]}; }

/// For a name in capitals. An ace may be a 1, and a ten a 10.
inline std::optional<Card> card_named(std::string name) {
  if (name.starts_with("10")) name.replace(0, 2, "T");
  if (name.starts_with('1')) name[0] = 'A';
  for (Card card = 0; card < 52; ++card) {
    if (name == name_of(card)) return card;
  }
  return std::nullopt;
}

struct Layout {
  std::vector<Pile> columns;  ///< each ends with the card that is free to move
  std::vector<std::optional<Card>> cells;
  Pile home;
};

class LayoutReader {
 public:
  explicit LayoutReader(winline::Reader& in) : in_(in) {}

  /// Whether the next word starts a board.
  bool sees_board() { return !in_.at_end() && (card_named(word()) || !label().empty()); }

  /// A board ends with its last card, or with the empty columns that are marked after that.
  Layout read() {
    first_line_ = last_line_ = in_.line_number();
    while (!is_whole() || (lines_.size() < 8 && !in_.at_end() && continues_board())) {
      if (!sees_board()) refuse_missing_card();
      read_line();
    }
    arrange_columns();
    return layout_;
  }

 private:
  struct Line {
    Pile pile;
    std::int64_t blank_lines_before;
  };

  std::string word() {
    std::string text = in_.peek();
    for (char& letter : text) letter = char(std::toupper(static_cast<unsigned char>(letter)));
    return text;
  }

  /// The next word up to its colon, if it has one.
  std::string label() { return word().substr(0, word().find(':') + 1); }
  static bool is_for_cells(const std::string& label) {
    return label == "FC:" || label == "FREECELLS:";
  }
  static bool is_for_home(const std::string& label) {
    return label == "FOUND:" || label == "FOUNDS:" || label == "FOUNDATIONS:";
  }

  bool is_whole() const { return std::ranges::count(seen_, true) == 52; }
  bool continues_board() { return word() == ":" || (lines_.empty() && is_for_cells(word())); }

  void read_line() {
    const std::string head = label();
    const std::int64_t gap = in_.line_number() - std::exchange(last_line_, in_.line_number()) - 1;
    is_labelled_ = is_labelled_ || !head.empty();
    if (head.empty() || head == ":") {
      if (lines_.size() == 8) refuse_missing_card();
      lines_.push_back({{}, std::max<std::int64_t>(gap, 0)});
    } else if (!is_for_cells(head) && !is_for_home(head)) {
      in_.reject("a label", "Foundations:, Founds:, Freecells: or FC:");
    }
    for (std::size_t skipped = head.size(); !word().empty(); in_.skip()) {
      const std::string text = word().substr(std::exchange(skipped, 0));
      if (text.empty()) continue;
      if (is_for_home(head)) {
        read_foundation(text);
      } else if (is_for_cells(head)) {
        if (layout_.cells.size() == 4) in_.reject("the free cells", "at most 4");
        layout_.cells.push_back(text == "-" ? std::nullopt : std::optional(take(text)));
      } else {
        lines_.back().pile.push_back(take(text));
      }
    }
  }

  /// As in H-5, or H-0 for none.
  void read_foundation(const std::string& text) {
    const bool has_suit = text.size() > 2 && text[1] == '-' && suits.find(text[0]) != suits.npos;
    if (has_suit && text.substr(2) == "0") return;
    const std::optional<Card> top = has_suit ? card_named(text.substr(2) + text[0]) : std::nullopt;
    if (!top) in_.reject("a foundation", "a suit and its highest rank, such as H-5 or S-0");
    for (Card card = *top % 4; card <= *top; card += 4) layout_.home.push_back(take(name_of(card)));
  }

  Card take(const std::string& name) {
    const std::optional<Card> card = card_named(name);
    if (!card) in_.reject("a card", "a rank and a suit, such as AS, 7D or TH");
    if (std::exchange(seen_[*card], true)) in_.reject("a card", "new to its board");
    return *card;
  }

  /// PySol writes an empty column as an empty line, and a screen shows a new deal in seven rows.
  void arrange_columns() {
    std::vector<Pile>& columns = layout_.columns;
    const auto is_full_row = [](const Line& line) { return line.pile.size() == 8; };
    if (!is_labelled_ && lines_.size() == 7 &&
        std::all_of(lines_.begin(), lines_.end() - 1, is_full_row)) {
      columns.resize(8);
      for (int i = 0; i < 52; ++i) columns[i % 8].push_back(lines_[i / 8].pile[i % 8]);
      return;
    }
    for (const Line& line : lines_) {
      if (lines_.size() < 8) columns.resize(columns.size() + std::size_t(line.blank_lines_before));
      columns.push_back(line.pile);
    }
    if (columns.size() > 8 || (columns.size() < 8 && !is_labelled_))
      refuse(
          fmt::format("8 columns, a line each, with : for an empty one, found {}", lines_.size()));
  }

  [[noreturn]] void refuse_missing_card() {
    if (lines_.size() < 8 && !in_.at_end()) take(word());
    const auto missing = Card(std::ranges::find(seen_, false) - seen_.begin());
    refuse("all 52 cards in 8 columns, the cells and the foundations, but lacks " +
           name_of(missing));
  }

  [[noreturn]] void refuse(const std::string& wanted) const {
    throw winline::InputError(fmt::format("line {}: a board must have {}", first_line_, wanted));
  }

  winline::Reader& in_;
  Layout layout_;
  std::vector<Line> lines_;
  std::array<bool, 52> seen_{};
  bool is_labelled_ = false;
  std::int64_t first_line_ = 0, last_line_ = 0;
};

}  // namespace cards
