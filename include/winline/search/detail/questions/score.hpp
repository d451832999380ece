#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/graph/cyclic_score.hpp>
#include <winline/search/detail/graph/longest_paths.hpp>
#include <winline/search/detail/memo/estimate.hpp>
#include <winline/search/detail/memo/lines.hpp>
#include <winline/search/detail/run/line_checks.hpp>

namespace winline::detail {

/// With `MustWin`, only play that ends in a win has a score.
template <class G, bool MustWin = false>
class ScoreQuestion {
 public:
  using Weight = std::int64_t;
  using Value = std::int64_t;
  using Answer = std::int64_t;
  static constexpr bool has_bounds = HasMaxGain<G> || HasMinGain<G>;

  struct Tally {
    std::int64_t best = 0;
    /// No move can do better for the mover.
    [[no_unique_address]] IfNeeded<has_bounds, std::int64_t> bound;
    bool is_players = true;
    bool empty = true;
    bool has_gaining_loop = false;

    bool maximizes() const { return Solitaire<G> || is_players; }
    bool is_beaten_by(std::int64_t score) const {
      return maximizes() ? score > best : score < best;
    }
    bool is_decided() const {
      if constexpr (has_bounds) return !empty && !is_beaten_by(bound);
      return best == (maximizes() ? infinity : -infinity);
    }
    bool needs_resolving() const { return MustWin && has_gaining_loop; }
  };

  static constexpr bool chooses = true, commutes = !has_bounds, can_share = true;

  ScoreQuestion(const G& game, Meter& /*meter*/) : game_(&game) {}

  static Answer answer(Value value) { return value; }
  Weight weigh(const State<G>& from, const Move<G>& move, const State<G>& to) const {
    return gain_of(*game_, from, move, to);
  }
  Weight price(const State<G>& from, const Move<G>& move, const State<G>& to) const {
    return turn_of(*game_, from) == Turn::player ? -weigh(from, move, to) : weigh(from, move, to);
  }
  std::optional<Value> leaf(const State<G>& state) const {
    if constexpr (MustWin) {
      if (!is_won(*game_, state) && cannot_win(*game_, state)) return -infinity;
    }
    return is_over(*game_, state) ? std::optional<Value>(0) : std::nullopt;
  }

  Tally begin(const State<G>& state) const {
    const bool maximizes = turn_of(*game_, state) == Turn::player;
    return {maximizes ? -infinity : infinity, decltype(Tally::bound)(bound_on(state, maximizes)),
            maximizes};
  }

  /// The most, or the least, that can still be gained.
  std::int64_t best_case(const State<G>& state, bool maximizes) const {
    return is_over(*game_, state) ? 0 : bound_on(state, maximizes);
  }

  bool skips(const Tally& tally, Weight gain, const State<G>& next) const
    requires has_bounds
  {
    return !tally.empty &&
           !tally.is_beaten_by(saturated_plus(gain, best_case(next, tally.maximizes())));
  }

  static bool add(Tally& tally, Weight gain, Value next) {
    const std::int64_t score = plus(gain, next);
    const bool is_best = tally.is_beaten_by(score);
    tally.best =
        tally.maximizes() ? std::max<Value>(tally.best, score) : std::min<Value>(tally.best, score);
    return std::exchange(tally.empty, false) || is_best;
  }

  /// A loop that is worth taking once is worth taking for ever. But then a win must still follow.
  static bool add_self_loop(Tally& tally, Weight gain) {
    if (gain > 0) tally.has_gaining_loop = true;
    return add(tally, 0, MustWin || gain < 0 ? -infinity : gain > 0 ? infinity : 0);
  }

  static Value finish(const Tally& tally, const State<G>& /*state*/) {
    return tally.empty && !MustWin ? 0 : tally.best;
  }
  static bool has_best_move(Value score) { return is_finite(score); }

  static void resolve(Component<Weight, Value>& component, Budget& budget) {
    if constexpr (MustWin) {
      LongestPaths(component.graph, component.values, component.choices, budget).solve();
    } else {
      CyclicScore<Solitaire<G>>(component, budget).solve();
    }
  }

 private:
  std::int64_t bound_on(const State<G>& state, bool from_above) const {
    return from_above ? max_gain_of(*game_, state) : min_gain_of(*game_, state);
  }

  const G* game_;
};

/// Ends a line that would go on for ever where it first has all of its score.
template <class G, class Ask>
void trim_endless_line(Memo<G, Ask>& memo, const State<G>& start, Line<G>& line) {
  const auto is_spent = [&](std::size_t steps) {
    return memo.value_of(steps == 0 ? start : line[steps - 1].state) == 0;
  };
  if (!detail::best_step(memo, detail::end_of(start, line))) return;
  while (!line.empty() && (!is_spent(line.size()) || is_spent(line.size() - 1))) line.pop_back();
}

template <class G, bool MustWin>
void ask_score(Memo<G, ScoreQuestion<G, MustWin>>& memo, const State<G>& start, Budget& budget,
               auto& result) {
  budget.run(result, [&] { memo.search(start, budget); });
  budget.run(result, [&] {
    const auto at_best = [&](const State<G>& state) {
      return memo.question.best_case(state, true);
    };
    const auto at_worst = [](const State<G>& /*state*/) { return -infinity; };
    std::vector<Identity<G>> path;
    result.bound = detail::estimate(memo, start, at_best, budget, path);
    result.bound = std::min<std::int64_t>(result.bound, at_best(start));
    result.score = detail::estimate(memo, start, at_worst, budget, path);
    if (!is_finite(result.score)) return;
    Line<G> line = detail::line_from(memo, start, budget, std::move(path));
    detail::trim_endless_line(memo, start, line);
    result.line = std::move(line);
  });
  detail::check_score_line(memo.game, start, result, !MustWin);
}

}  // namespace winline::detail
