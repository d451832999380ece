#pragma once

#include <cstdint>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/alpha_beta/proof_engine.hpp>
#include <winline/search/detail/alpha_beta/scores.hpp>
#include <winline/search/detail/questions/outcome.hpp>

namespace winline {

/// What is the shortest forced win, against the longest defence? The question of a mate problem, by
/// iterative deepening. In the line each side takes the first of its best moves. Chance counts as
/// an opponent, and endless play is no win. Its memory is that of `prove_win`.
template <detail::Winnable G>
Result<G> quickest_win(const G& game, const typename G::State& start, const Options& options = {}) {
  using namespace detail;
  ProofEngine<G, OutcomeQuestion<G>> engine(game);
  Budget budget(options, engine.memo.meter);
  Result<G> result;
  bool wins = false;
  budget.run(result, [&] {
    std::int64_t score = engine.prove(start, budget, true).low;
    if (const auto ending = engine.memo.value_of(start)) {
      wins = EndingCode::means(ending->code, Outcome::win);
      if (wins) result.line = detail::line_from(engine.memo, start, budget);
    } else if (score != -infinity) {
      wins = true;
      SearchDriver<ForWin<G>> search(game, engine.table, engine.tuner_for_short_wins, budget);
      const auto test = [&](const State<G>& state, std::int64_t target) {
        return search.test(state, target);
      };
      result.line = detail::play_out(game, start, budget, [&](const State<G>& state) {
        return detail::first_best_step<ForWin<G>>(game, state, score, test, budget);
      });
    }
    budget.stats().lower = budget.stats().upper =
        wins ? std::int64_t(result.line.size()) : infinity;
    detail::check_win(game, result.line);
  });
  detail::conclude(result, wins);
  return result;
}

}  // namespace winline
