#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/graph/cyclic_score.hpp>
#include <winline/search/detail/memo/memo.hpp>
#include <winline/search/detail/memo/solver.hpp>

namespace winline {
namespace detail {

template <class G>
class ScoreQuestion {
 public:
  using Weight = std::int64_t;
  using Value = Score;
  struct Tally {
    bool maximizes = true;
    bool empty = true;
    std::int64_t enough = 0;  ///< no move can do better for the mover
    Score best;
  };
  using Answer = std::int64_t;

  ScoreQuestion(const G& game, Meter& /*meter*/) : game_(&game) {}

  static Answer answer(Score value) { return value.score; }
  Weight weigh(const State<G>& from, const Move<G>& move, const State<G>& to) const {
    return gain_of(*game_, from, move, to);
  }
  Weight price(const State<G>& from, const Move<G>& move, const State<G>& to) const {
    return turn_of(*game_, from) == Turn::player ? -weigh(from, move, to) : weigh(from, move, to);
  }
  std::optional<Score> leaf(const State<G>& state) const {
    return is_over(*game_, state) ? std::optional(Score{}) : std::nullopt;
  }

  Tally begin(const State<G>& state, Turn turn) const {
    const bool maximizes = turn == Turn::player;
    return {maximizes, true, best_case(state, maximizes), {}};
  }

  /// The most, or the least, that can still be gained.
  std::int64_t best_case(const State<G>& state, bool maximizes) const {
    if (is_over(*game_, state)) return 0;
    return maximizes ? max_gain_of(*game_, state) : min_gain_of(*game_, state);
  }

  bool skips(const Tally& tally, Weight gain, const State<G>& next) const
    requires HasMaxGain<G> || HasMinGain<G>
  {
    return !tally.empty && !beats(tally, saturated_plus(gain, best_case(next, tally.maximizes)));
  }

  static bool add(Tally& tally, Weight gain, Score next, Id id) {
    const std::int64_t score = plus(gain, next.score);
    if (tally.empty || beats(tally, score)) tally.best = {score, is_finite(score) ? id : no_id};
    tally.empty = false;
    return !beats(tally, tally.enough);
  }

  static Score finish(const Tally& tally, const State<G>& /*state*/) { return tally.best; }

  static void resolve(Component<Weight, Score>& component, Budget& budget) {
    CyclicScore(component, budget).solve();
  }

 private:
  static bool beats(const Tally& tally, std::int64_t score) {
    return tally.maximizes ? score > tally.best.score : score < tally.best.score;
  }

  const G* game_;
};

/// Ends a line that would go on for ever where it first has all of its score.
template <class G>
void trim_endless_line(const Memo<G, ScoreQuestion<G>>& memo, const State<G>& start,
                       Line<G>& line) {
  const auto left_after = [&](std::size_t steps) {
    const Score* value = memo.find(steps == 0 ? start : line[steps - 1].state);
    return value != nullptr ? *value : Score{infinity};
  };
  if (left_after(line.size()).next == no_id) return;
  while (!line.empty() &&
         (left_after(line.size()).score != 0 || left_after(line.size() - 1).score == 0)) {
    line.pop_back();
  }
}

template <class G>
void ask_score(Memo<G, ScoreQuestion<G>>& memo, const State<G>& start, Budget& budget,
               ScoreResult<G>& result) {
  memo.search(start, budget, result);
  budget.run(result, [&] {
    const auto at_best = [&](const State<G>& state, Id /*id*/) {
      return Score{memo.question().best_case(state, true)};
    };
    const auto at_worst = [](const State<G>& /*state*/, Id /*id*/) { return Score{-infinity}; };
    result.bound =
        std::min<std::int64_t>(memo.estimate(start, at_best).score, at_best(start, 0).score);
    const std::int64_t score = memo.estimate(start, at_worst).score;
    if (is_finite(score)) {
      result.line = memo.line_from(start);
      trim_endless_line(memo, start, result.line);
    }
    result.score = score;
  });
  conclude(result, result.score != -infinity);
}

}  // namespace detail

/// What is the most that I can be sure to gain? Memoized depth-first search with branch and bound.
/// The score is the sum of the gains until play ends, and `infinity` if a loop gains for ever. The
/// verdict is `no_win` only if the player cannot escape losing for ever.
template <detail::Scored G>
ScoreResult<G> best_score(const G& game, const typename G::State& start,
                          const Options& options = {}) {
  detail::Memo<G, detail::ScoreQuestion<G>> memo(game);
  detail::Budget budget(options, memo.meter());
  ScoreResult<G> result;
  detail::ask_score(memo, start, budget, result);
  return result;
}

/// `best_score` for many starts. `value(state)` is the score from that state on.
template <detail::Scored G>
class ScoreSolver : public detail::Solver<G, detail::ScoreQuestion<G>> {
 public:
  explicit ScoreSolver(G game) : ScoreSolver::Solver(std::move(game)) {}

  ScoreResult<G> solve(const typename G::State& start, const Options& options = {}) {
    detail::Budget budget(options, this->memo().meter());
    ScoreResult<G> result;
    detail::ask_score(this->memo(), start, budget, result);
    return result;
  }
};

}  // namespace winline
