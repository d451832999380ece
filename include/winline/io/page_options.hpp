#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <winline/options.hpp>

namespace winline {

/// An entry of a page's "How to play". Each move whose name contains `term` shows its `text` too.
struct HelpEntry {
  std::string term;  ///< such as a card's name; without one, the text is a paragraph of the rules
  std::string text;
};

/// Designated initializers must follow this order: new options go at the end.
struct PageOptions {
  std::string title = "A solved game";
  std::int64_t max_states = 50'000;  ///< for `write_html`, which cuts a larger game
  Options limits{};                  ///< for the work, and for what a solver has still to solve
  std::string about{};               ///< the goal, in a sentence or two
  std::string player = "Player", opponent = "Opponent";  ///< the names of the sides
  std::string move = "move", moves = "moves";            ///< what the game calls them
  bool hide_answers = false;                             ///< until the visitor asks for them
  /// Drawn under the pieces, each from a tile's row and column to another's.
  std::vector<std::array<int, 4>> lines{};
  std::vector<HelpEntry> help{};
  std::vector<std::string> row_labels{}, column_labels{};  ///< beside a `Grid`, from its top left
};

}  // namespace winline
