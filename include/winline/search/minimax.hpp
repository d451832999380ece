#pragma once

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/best_score.hpp>
#include <winline/search/detail/depth/score_search.hpp>

namespace winline {

/// What is the game worth? The question of `best_score`, answered by alpha-beta search with null
/// windows. Its table takes at most half of `max_memory`, or 256 MiB if that is not set. If it
/// meets a cycle or a sum near the end of 64 bits, it hands over to `best_score`.
template <detail::Scored G, bool Threads = (requires { sizeof(detail::HasThreads<G>); })>
ScoreResult<G> minimax(const G& game, const typename G::State& start, const Options& options = {}) {
  using namespace detail;
  ScoreResult<G> result;
  Memo<G, ScoreQuestion<G>> memo(game);
  Budget budget(options, memo.meter);
  Transpositions<Identity<G>> table(memo.meter);
  table.renew(budget.table_bytes());
  ask_minimax<false, Threads>(memo, table, start, true, budget, result);
  return result;
}

}  // namespace winline
