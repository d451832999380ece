#pragma once

// How a game shows its states and names its moves: the hooks `picture` and `move_name`.

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <winline/detail/rules/hooks.hpp>
#include <winline/io/describe.hpp>
#include <winline/io/detail/utf8.hpp>

namespace winline {

/// What a page draws in a tile. The last three are pieces, which stand on the floor.
enum class Look {
  floor,
  outside,  ///< nothing
  wall,
  block,
  disc,
  bar,  ///< a block that joins the bars beside it that have its text
};

struct Tile {
  std::string text{};  ///< all that plain text shows of the tile
  Look look = Look::floor;
  unsigned colour = 0;  ///< of a piece: 0 red, 1 blue, 2 amber, 3 green, and so on round eight
  bool goal = false;    ///< marks the floor, under any piece

  bool operator==(const Tile&) const = default;
};

/// Rows of tiles from the top. They may differ in length.
using Grid = std::vector<std::vector<Tile>>;

namespace detail {

template <class G>
concept DrawsGrid = requires(const G& game, const State<G>& state) {
  { game.picture(state) } -> std::convertible_to<Grid>;
};
template <class G>
concept DrawsText = requires(const G& game, const State<G>& state) {
  requires std::constructible_from<std::string, decltype(game.picture(state))>;
};
template <class G>
concept NamesMoves = requires(const G& game, const State<G>& state, const Move<G>& move) {
  requires std::constructible_from<std::string, decltype(game.move_name(state, move))>;
};

/// A data member may have a hook's name.
template <class Pointer>
concept IsFunction = std::is_member_function_pointer_v<Pointer> ||
                     std::is_function_v<std::remove_pointer_t<Pointer>>;

inline std::size_t character_count(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count)
    text.remove_prefix(std::max<std::size_t>(character_length(text), 1));
  return count;
}

/// Tiles of one character touch, and wider ones stand in columns.
inline std::string grid_text(const Grid& grid) {
  std::size_t widest = 1;
  for (const std::vector<Tile>& row : grid) {
    for (const Tile& tile : row) widest = std::max<std::size_t>(widest, character_count(tile.text));
  }
  std::string text;
  for (const std::vector<Tile>& row : grid) {
    if (&row != grid.data()) text += '\n';
    for (const Tile& tile : row) {
      if (widest > 1 && &tile != row.data()) text += ' ';
      text.append(widest - character_count(tile.text), ' ').append(tile.text);
    }
  }
  return text;
}

template <class G>
std::string move_name_of([[maybe_unused]] const G& game, [[maybe_unused]] const State<G>& from,
                         const Move<G>& move) {
  if constexpr (NamesMoves<G>) {
    return std::string(game.move_name(from, move));
  } else {
    static_assert(
        !requires { requires IsFunction<decltype(&G::move_name)>; },
        "winline: write the hook as `std::string move_name(const State& from, Move) const`");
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
    static_assert(
        !requires { requires detail::IsFunction<decltype(&G::picture)>; },
        "winline: write the hook as `std::string picture(const State&) const`, or let it return a "
        "winline::Grid");
    return winline::describe(state);
  }
}

}  // namespace winline
