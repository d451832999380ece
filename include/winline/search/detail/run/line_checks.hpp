#pragma once

// A search trusts the game's bounds and keys. Where its own line shows that it should not have, the
// answer may be wrong, so it throws.

#include <cstddef>
#include <cstdint>
#include <string>

#include <winline/game.hpp>
#include <winline/result.hpp>

namespace winline::detail {

[[noreturn, gnu::cold, gnu::noinline]] inline void refute(const char* hook, const char* fact) {
  throw RulesError(std::string(hook) + "() breaks its law: on the line that the search found, " +
                   fact + "; check_rules shows where");
}

/// For a line that the search takes for a win.
template <class G>
void check_win([[maybe_unused]] const G& game, [[maybe_unused]] const Line<G>& line) {
  if constexpr (HasKey<G>) {
    if (!line.empty() && !is_won(game, line.back().state)) refute("key", "play ends without a win");
  }
}

/// The same for a search that reads `min_cost`.
template <class G>
void check_cheap_win(const G& game, [[maybe_unused]] const State<G>& start, const Line<G>& line) {
  detail::check_win(game, line);
  if constexpr (HasMinCost<G>) {
    std::int64_t left = 0;
    for (std::size_t step = line.size(); step-- > 0;) {
      const State<G>& from = step == 0 ? start : line[step - 1].state;
      left = finite_sum(left, cost_of(game, from, line[step].move, line[step].state));
      if (min_cost_of(game, from) > left) refute("min_cost", "a win costs less");
    }
  }
}

/// With `bounds_from_below`, the score is one that `min_gain` speaks of.
template <class G>
void check_score_line([[maybe_unused]] const G& game, [[maybe_unused]] const State<G>& start,
                      [[maybe_unused]] const auto& result,
                      [[maybe_unused]] bool bounds_from_below = true) {
  if constexpr (HasKey<G> || HasMaxGain<G> || HasMinGain<G>) {
    if (!result.finished()) return;
    std::int64_t left = result.score;
    const State<G>* from = &start;
    for (std::size_t step = 0; !is_over(game, *from); from = &result.line[step++].state) {
      if (max_gain_of(game, *from) < left) refute("max_gain", "more is gained");
      if (bounds_from_below && min_gain_of(game, *from) > left)
        refute("min_gain", "less is gained");
      if (step == result.line.size()) break;
      left = plus(-gain_of(game, *from, result.line[step].move, result.line[step].state), left);
    }
    if (left != 0 && is_finite(left))
      refute(HasKey<G> ? "key" : "max_gain() or min_gain", "the gains add up to another score");
  }
}

}  // namespace winline::detail
