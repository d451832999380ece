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
  struct Tally {
    std::int64_t enough = 0;  ///< no move can do better for the mover
    bool maximizes = true;
    bool empty = true;
    Id choice = no_id;
    std::int64_t best = MustWin ? -infinity : 0;
  };
  static constexpr bool can_share = true;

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

  Tally begin(const State<G>& state, Turn turn) const {
    return {bound_on(state, turn == Turn::player), turn == Turn::player};
  }

  /// The most, or the least, that can still be gained.
  std::int64_t best_case(const State<G>& state, bool maximizes) const {
    return is_over(*game_, state) ? 0 : bound_on(state, maximizes);
  }

  bool skips(const Tally& tally, Weight gain, const State<G>& next) const
    requires HasMaxGain<G> || HasMinGain<G>
  {
    return !tally.empty && !beats(tally, saturated_plus(gain, best_case(next, tally.maximizes)));
  }

  static bool add(Tally& tally, Weight gain, Value next, Id id) {
    const std::int64_t score = plus(gain, next);
    if (tally.empty || beats(tally, score)) {
      tally.best = score;
      tally.choice = is_finite(score) ? id : no_id;
    }
    tally.empty = false;
    return !beats(tally, tally.enough);
  }

  static Value finish(const Tally& tally, const State<G>& /*state*/) { return tally.best; }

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
  static bool beats(const Tally& tally, std::int64_t score) {
    return tally.maximizes ? score > tally.best : score < tally.best;
  }

  const G* game_;
};

/// Ends a line that would go on for ever where it first has all of its score.
template <class G, class Ask>
void trim_endless_line(Memo<G, Ask>& memo, const State<G>& start, Line<G>& line) {
  const auto is_spent = [&](std::size_t steps) {
    return memo.value_of(steps == 0 ? start : line[steps - 1].state) == 0;
  };
  if (memo.choice_in(detail::end_of(start, line)) == no_id) return;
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
    std::vector<Id> path;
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
