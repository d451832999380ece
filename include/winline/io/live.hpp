#pragma once

// Pages that carry the rules and a solver as WebAssembly. See docs/live.md.

#include <concepts>

#include <winline/game.hpp>
#include <winline/io/detail/live/bridge.hpp>
#include <winline/io/detail/live/engine.hpp>
#include <winline/io/page_options.hpp>

namespace winline {

/// Hands a game to the page that `winline_add_live_page` builds around this program. The page
/// offers the moves of `game`, and its hints and replies come from searching `searched`: the same
/// game, with whatever makes a search fast.
///
/// It never returns, so the caller's variables live as long as the page. Outside a page it throws
/// `std::logic_error`.
template <Game G, class Searched>
  requires std::same_as<typename G::State, typename Searched::State> &&
           std::same_as<typename G::Move, typename Searched::Move> && Game<Searched>
[[noreturn]] void live_page(const G& game, const typename G::State& start, const Searched& searched,
                            const PageOptions& options = {}) {
  detail::live::Engine<G, Searched> engine(game, start, searched, options);
  detail::live::hand_over(engine);
}

/// The same where one set of rules serves both.
template <Game G>
[[noreturn]] void live_page(const G& game, const typename G::State& start,
                            const PageOptions& options = {}) {
  winline::live_page(game, start, game, options);
}

}  // namespace winline
