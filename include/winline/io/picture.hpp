#pragma once

// How a game shows its states and names its moves: the hooks `picture` and `move_name`.

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <winline/detail/rules/looks.hpp>
#include <winline/detail/rules/readings.hpp>
#include <winline/io/describe.hpp>
#include <winline/io/detail/utf8.hpp>

namespace winline {

namespace detail {

[[gnu::noinline]] inline std::size_t character_count(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) {
    const std::size_t length = character_length(text);
    text.remove_prefix(length > 0 ? length : 1);
  }
  return count;
}

/// Tiles of one character touch, and wider ones stand in columns.
WINLINE_COLD inline std::string grid_text(const Grid& grid) {
  std::size_t widest = 1;
  for (const std::vector<Tile>& row : grid) {
    for (const Tile& tile : row) {
      if (tile.text.size() > widest && character_count(tile.text) > widest)
        widest = character_count(tile.text);
    }
  }
  std::string text;
  for (const std::vector<Tile>& row : grid) {
    if (&row != grid.data()) append_plain(text, "\n");
    for (const Tile& tile : row) {
      const std::size_t width = widest + (widest > 1 && &tile != row.data() ? 1 : 0);
      for (std::size_t used = character_count(tile.text); used < width; ++used)
        append_plain(text, " ");
      append_plain(text, tile.text);
    }
  }
  return text;
}

template <class G>
std::string move_name_of([[maybe_unused]] const G& game, [[maybe_unused]] const State<G>& from,
                         const Move<G>& move) {
  if constexpr (NamesMoves<G>) {
    return std::string(game.move_name(from, move));
  } else if constexpr (NamesMovesForSide<G>) {
    const bool is_theirs = turn_of(game, from) == Turn::opponent;
    return std::string(game.move_name(from, move, is_theirs ? SeenBy::opponent : SeenBy::player));
  } else {
    return winline::describe(move);
  }
}

}  // namespace detail

/// A state as text: the game's `picture` of it, or else its fields.
template <class G>
  requires requires { typename G::State; }
std::string picture_text([[maybe_unused]] const G& game, const typename G::State& state) {
  if constexpr (detail::DrawsText<G>) {
    return std::string(game.picture(state));
  } else if constexpr (detail::DrawsGrid<G>) {
    return detail::grid_text(game.picture(state));
  } else {
    return winline::describe(state);
  }
}

}  // namespace winline
