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
#include <winline/search/detail/memo/lines.hpp>
#include <winline/search/detail/run/law_checks.hpp>

namespace winline::detail {

/// With `MustWin`, only play that ends in a win has a score.
template <class G, bool MustWin = false>
class ScoreQuestion {
 public:
  using Weight = std::int64_t;
  using Value = std::int64_t;
  using Answer = std::int64_t;
  static constexpr bool has_bounds = HasMaxGain<G> || HasMinGain<G>;

  static constexpr bool minds_ties = has_bounds && !Solitaire<G> && !IsAcyclic<G>;

  /// Scores are kept as the mover sees them, so that adding takes no branch.
  struct Tally {
    static constexpr std::int64_t empty = -infinity - 1;

    std::int64_t best = empty;
    [[no_unique_address]] IfNeeded<!Solitaire<G>, std::int64_t> sign{1};
    /// No move can do better.
    [[no_unique_address]] IfNeeded<has_bounds, std::int64_t> bound{infinity};
    [[no_unique_address]] IfNeeded<MustWin, bool> has_gaining_loop{false};

    std::int64_t for_mover(std::int64_t score) const {
      if constexpr (!Solitaire<G>) score *= sign;
      return score;
    }
    bool is_decided() const {
      if constexpr (has_bounds) return best >= bound;
      return best == infinity;
    }
    bool needs_resolving() const
      requires MustWin
    {
      return has_gaining_loop;
    }
  };

  static constexpr bool chooses = true, commutes = !has_bounds, can_share = true;

  ScoreQuestion(const G& game, Meter& /*meter*/) : game_(&game) {}

  static Answer answer(Value value) { return value; }
  Weight weigh(const State<G>& from, const Move<G>& move, const State<G>& to) const {
    const Weight gain = gain_of(*game_, from, move, to);
    if constexpr (minds_ties) {
      ++moves_seen_;
      gains_on_the_way_ = gains_on_the_way_ || (gain != 0 && !is_over(*game_, to));
    }
    return gain;
  }
  std::optional<Value> leaf(const State<G>& state) const {
    if constexpr (MustWin) {
      if (!is_won(*game_, state) && cannot_win(*game_, state)) return -infinity;
    }
    return is_over(*game_, state) ? std::optional<Value>(0) : std::nullopt;
  }

  Tally begin(const State<G>& state) const {
    const bool maximizes = turn_of(*game_, state) == Turn::player;
    const std::int64_t sign = maximizes ? 1 : -1;
    const std::int64_t bound = sign * bound_on(state, maximizes);
    return {Tally::empty, decltype(Tally::sign)(sign),
            decltype(Tally::bound)(may_skip_tie(bound, maximizes) ? bound : infinity)};
  }

  /// The most, or the least, that can still be gained.
  std::int64_t best_case(const State<G>& state, bool maximizes) const {
    return is_over(*game_, state) ? 0 : bound_on(state, maximizes);
  }

  bool skips(const Tally& tally, Weight gain, const State<G>& next) const
    requires has_bounds
  {
    const std::int64_t most = saturated_plus(gain, best_case(next, tally.for_mover(1) > 0));
    if (tally.for_mover(most) != tally.best) return tally.for_mover(most) < tally.best;
    return may_skip_tie(tally.best, tally.for_mover(1) > 0);
  }

  static bool add(Tally& tally, Weight gain, Value next) {
    const std::int64_t score = tally.for_mover(plus(gain, next));
    return std::exchange(tally.best, std::max<Value>(tally.best, score)) < score;
  }

  /// A loop that is worth taking once is worth taking for ever. But then a win must still follow.
  static bool add_self_loop(Tally& tally, Weight gain) {
    if constexpr (MustWin) tally.has_gaining_loop = tally.has_gaining_loop || gain > 0;
    return add(tally, 0, MustWin || gain < 0 ? -infinity : gain > 0 ? infinity : 0);
  }

  static Value finish(const Tally& tally, const State<G>& /*state*/) {
    if (tally.best == Tally::empty) return MustWin ? -infinity : 0;
    return tally.for_mover(tally.best);
  }
  /// True once, if it has skipped ties on an assumption that has proved false.
  bool must_start_again()
    requires minds_ties
  {
    return gains_on_the_way_ && std::exchange(has_skipped_tie_, false);
  }
  static bool has_best_move(Value score) { return !MustWin || is_finite(score); }

  static void resolve(Component<Weight, Value>& component, Budget& budget) {
    if constexpr (MustWin) {
      LongestPaths(component.graph, component.values, component.choices, budget).solve();
    } else {
      CyclicScore<>(component, budget).solve();
    }
  }

 private:
  /// If none of so many moves has gained before the end of play, it assumes that none will.
  static constexpr std::int64_t sample_moves = 256;

  /// A move that is as good as the `best`, as the mover sees that, may close a cycle on which the
  /// other side never collects its score. The player loses nothing on a cycle through a score of 0
  /// or less. The opponent needs 0 or more all the way round, which one state shows only if moves
  /// gain nothing until play ends.
  bool may_skip_tie(std::int64_t best, bool maximizes) const {
    if (!minds_ties || best == infinity || (best >= 0 && !maximizes)) return true;
    if (best < 0 || gains_on_the_way_ || moves_seen_ < sample_moves) return false;
    return has_skipped_tie_ = true;
  }

  std::int64_t bound_on(const State<G>& state, bool from_above) const {
    return from_above ? max_gain_of(*game_, state) : min_gain_of(*game_, state);
  }

  const G* game_;
  mutable std::int64_t moves_seen_ = 0;
  mutable bool gains_on_the_way_ = false, has_skipped_tie_ = false;
};

/// Best play from a start with a finite score. A line that would go on for ever ends where it first
/// has all of its score.
template <class G, class Ask>
Line<G> score_line(Memo<G, Ask>& memo, const State<G>& start, const Budget& budget,
                   std::vector<Identity<G>> path = {}) {
  if (!is_finite(memo.value_of(start).value_or(0))) return {};
  Line<G> line = detail::line_from(memo, start, budget, std::move(path));
  const auto is_spent = [&](std::size_t steps) {
    return memo.value_of(steps == 0 ? start : line[steps - 1].state) == 0;
  };
  if (!detail::best_step(memo, detail::end_of(start, line))) return line;
  while (!line.empty() && (!is_spent(line.size()) || is_spent(line.size() - 1))) line.pop_back();
  return line;
}

template <class G, bool MustWin>
void ask_score(Memo<G, ScoreQuestion<G, MustWin>>& memo, const State<G>& start, Budget& budget,
               auto& result) {
  budget.run(result, [&] { memo.search(start, budget); });
  budget.run(result, [&] {
    std::vector<Identity<G>> path;
    if constexpr (has_options) {
      const auto at_best = [&](const State<G>& state) {
        return memo.question.best_case(state, true);
      };
      const auto at_worst = [](const State<G>& /*state*/) { return -infinity; };
      result.bound = detail::estimate(memo, start, at_best, budget, path);
      result.bound = std::min<std::int64_t>(result.bound, at_best(start));
      result.score = detail::estimate(memo, start, at_worst, budget, path);
    } else {
      result.bound = result.score = memo.table.value(memo.find(start));
    }
    if (is_finite(result.score))
      result.line = detail::score_line(memo, start, budget, std::move(path));
  });
  detail::check_score_line(memo.game, start, result, !MustWin);
}

}  // namespace winline::detail
