#pragma once

#include <cstdint>
#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/questions/loop.hpp>

namespace winline {

/// On a win, `line` is the lead-in, and `loop` goes from its end back to the same state.
template <Game G>
struct LoopResult : Result<G> {
  Line<G> loop;
  std::int64_t gain = 0;  ///< of one round of the loop

  friend void winline_print(const LoopResult& result, auto& out) {
    if (result.verdict == Verdict::win) out << ", gain " << result.gain;
    if (!result.loop.empty()) out.after_line() << "\nthen for ever:\n" << result.loop;
  }
};

namespace detail {

template <class G>
concept ScoredSolitaire = InPlainSight<G> && require_solitaire<G>() && require_gain<G>();

}  // namespace detail

/// Can I gain for ever? Looks in each strongly connected component for a loop whose gains sum to
/// more than 0.
template <detail::ScoredSolitaire G>
LoopResult<G> find_loop(const G& game, const typename G::State& start,
                        const Options& options = {}) {
  LoopResult<G> result;
  detail::Memo<G, detail::LoopQuestion<G>> memo(game);
  detail::Budget budget(options, memo.meter);
  budget.run(result, [&] {
    memo.search(start, budget);
    Line<G> line = detail::line_from(memo, start, budget);
    if (!line.empty()) result.gain = detail::split_off_loop(game, start, line, result.loop);
    result.line = std::move(line);
  });
  detail::conclude(result, !result.loop.empty());
  return result;
}

}  // namespace winline
