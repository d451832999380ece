#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <span>
#include <vector>

#include <winline/game.hpp>
#include <winline/replay.hpp>

namespace winline {

namespace detail {

/// Turns each way to call an impartial game's `play` into `use(move, span of parts)`.
template <class G, class Use>
struct PlayParts {
  using Parts = std::span<const State<G>>;
  Use use;

  void operator()(const Move<G>& move) const { use(move, Parts()); }
  void operator()(const Move<G>& move, const State<G>& next) const { use(move, Parts(&next, 1)); }
  void operator()(const Move<G>& move, const State<G>& one, const State<G>& other) const {
    use(move, Parts(std::array<State<G>, 2>{one, other}));
  }
  template <std::convertible_to<State<G>>... More>
  void operator()(const Move<G>& move, const State<G>& first, const State<G>& second,
                  const State<G>& third, const More&... more) const {
    use(move,
        Parts(std::array<State<G>, 3 + sizeof...(More)>{first, second, third, State<G>(more)...}));
  }
  template <std::same_as<std::vector<State<G>>> Vector>
  void operator()(const Move<G>& move, const Vector& parts) const {
    use(move, Parts(parts));
  }
};

template <class G, class Use>
void list_parts(const G& game, const State<G>& state, Use use) {
  const PlayParts<G, Use> play{use};
  game.moves(state, play);
}

template <class State>
std::vector<State> replaced(const std::vector<State>& parts, std::size_t part, const auto& left) {
  std::vector<State> after;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i != part) after.push_back(parts[i]);
    for (std::size_t j = 0; i == part && j < left.size(); ++j) after.push_back(left[j]);
  }
  return after;
}

template <class G>
using AnyParts = PlayParts<G, void (*)(const Move<G>&, std::span<const State<G>>)>;

template <class G>
constexpr bool check_impartial() {
  static_assert(diagnose<G, AnyParts>());
  static_assert(
      Solitaire<G> && !HasWon<G> && !HasLost<G>,
      "winline: in an impartial game both sides have the same moves, and whoever has none "
      "loses: remove won(), lost(), opponent_turn() and chance_turn(), or use who_wins");
  return true;
}

/// A game whose `moves` may call `play(move, parts...)` with any number of parts, or a vector of
/// them.
template <class G>
concept Impartial = check_impartial<G>() && require_no_view<G>();

}  // namespace detail

/// Impartial games side by side, as a game of its own: a move is one in any part.
template <detail::Impartial G>
struct GameSum {
  using State = std::vector<typename G::State>;
  struct Move {
    std::size_t part;  ///< its position, where the parts that it leaves take its place
    typename G::Move move;
    bool operator==(const Move& other) const {
      return part == other.part && detail::same_move(move, other.move);
    }
  };
  G game;

  void moves(const State& parts, auto&& play) const {
    for (std::size_t part = 0; part < parts.size(); ++part) {
      detail::list_parts(game, parts[part], [&](const typename G::Move& move, const auto& left) {
        play(Move{part, move}, detail::replaced(parts, part, left));
      });
    }
  }

  std::vector<detail::Identity<G>> key(const State& parts) const {
    std::vector<detail::Identity<G>> keys;
    keys.reserve(parts.size());
    for (const typename G::State& part : parts) keys.push_back(detail::identity_of(game, part));
    return keys;
  }
};

template <class G>
GameSum(G) -> GameSum<G>;

}  // namespace winline
