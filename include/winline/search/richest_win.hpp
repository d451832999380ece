#pragma once

#include <cstdint>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/questions/score.hpp>

namespace winline {

template <Game G>
struct RichestResult : Result<G> {
  std::int64_t score = -infinity;  ///< what `line` gains, if that wins
  std::int64_t bound = infinity;   ///< proven: no win gains more

  friend void winline_print(const RichestResult& result, auto& out) {
    if (!result.finished()) return out.totals("score", result.score, result.bound);
    if (result.verdict == Verdict::win) out.total("score", result.score);
  }
};

/// What is the most that I can gain on the way to a win? As `best_score`, but play must end in a
/// won state. If a loop on the way gains, the score is `infinity`, and there is no line.
template <detail::Puzzle G>
  requires detail::Scored<G>
RichestResult<G> richest_win(const G& game, const typename G::State& start,
                             const Options& options = {}) {
  detail::Memo<G, detail::ScoreQuestion<G, true>> memo(game);
  detail::Budget budget(options, memo.meter);
  RichestResult<G> result;
  detail::ask_score(memo, start, budget, result);
  detail::conclude(result, result.score != -infinity);
  return result;
}

}  // namespace winline
