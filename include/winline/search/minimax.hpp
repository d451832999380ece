#pragma once

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/best_score.hpp>
#include <winline/search/detail/alpha_beta/minimax_engine.hpp>

namespace winline {

/// What is the game worth? The question of `best_score`, answered by alpha-beta search with null
/// windows, in an order of moves that it finds by itself. Its table takes at most three quarters of
/// `max_memory`, or 256 MiB if that is not set. Where pruning does not pay, or
/// play has cycles, it takes turns with `best_score`.
template <detail::Scored G>
ScoreResult<G> minimax(const G& game, const typename G::State& start, const Options& options = {}) {
  detail::MinimaxEngine<G> engine(game);
  detail::Budget budget(options, engine.memo.meter);
  engine.renew(budget);
  return engine.ask(start, detail::Wanted::line, budget);
}

}  // namespace winline
