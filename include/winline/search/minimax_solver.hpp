#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <winline/detail/tables/saved.hpp>
#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/minimax.hpp>

namespace winline {

template <class State, class Move>
struct MoveValue {
  Move move;
  State state;                     ///< after the move
  std::int64_t score = -infinity;  ///< its gain, and that of best play afterwards
  std::int64_t bound = infinity;   ///< the same, unless a limit came first
};

/// The score of a position and of each move from it. The line is empty.
template <Game G>
struct MoveValues : ScoreResult<G> {
  std::vector<MoveValue<typename G::State, typename G::Move>> moves;  ///< in the order of the rules

  friend void winline_print(const MoveValues& values, auto& out) {
    winline_print(static_cast<const ScoreResult<G>&>(values), out);
    for (const auto& value : values.moves) {
      out << "\n" << value.move;
      value.score == value.bound ? out.total("score", value.score)
                                 : out.totals("score", value.score, value.bound);
    }
  }
};

/// `minimax` as a game engine needs it: it keeps its table from one question to the next, and
/// tries first the move that was best before.
template <detail::Scored G>
class MinimaxSolver {
  static_assert(detail::require_copyable<G>());

 public:
  using Game = G;
  using Scale = detail::ScoreScale;

  explicit MinimaxSolver(G game) : core_(std::make_unique<Core>(std::move(game))) {}

  template <bool Threads = (requires { sizeof(detail::HasThreads<G>); })>
  ScoreResult<G> solve(const typename G::State& start, const Options& options = {}) {
    detail::Budget budget = begin(options);
    return ask<Threads>(start, true, budget);
  }

  /// The same without the line, which can take longer than the score.
  template <bool Threads = (requires { sizeof(detail::HasThreads<G>); })>
  ScoreResult<G> evaluate(const typename G::State& start, const Options& options = {}) {
    detail::Budget budget = begin(options);
    return ask<Threads>(start, false, budget);
  }

  template <bool Threads = (requires { sizeof(detail::HasThreads<G>); })>
  MoveValues<G> evaluate_moves(const typename G::State& start, const Options& options = {}) {
    using namespace detail;
    const G& game = core_->game;
    Budget budget = begin(options);
    MoveValues<G> values;
    static_cast<ScoreResult<G>&>(values) = ask<Threads>(start, false, budget);
    budget.run(values, [&] {
      if (is_over(game, start)) return;
      budget.list_moves(game, start, [&](const Move<G>& move, const State<G>& next) {
        values.moves.push_back({move, next});
      });
      for (auto& value : values.moves) {
        if (values.limit != Limit::none) return;
        const ScoreResult<G> after = ask<Threads>(value.state, false, budget);
        const std::int64_t gain = gain_of(game, start, value.move, value.state);
        const auto add = after.limit == Limit::none ? plus : saturated_plus;
        value.score = add(gain, after.score);
        value.bound = add(gain, after.bound);
        values.limit = after.limit;
      }
    });
    if (values.limit != Limit::none) values.verdict = Verdict::unknown;
    return values;
  }

 private:
  friend struct detail::Saved<MinimaxSolver>;
  friend struct detail::Insider;

  struct Core {
    explicit Core(G rules) : game(std::move(rules)), memo(game), table(memo.meter) {}
    G game;
    detail::Memo<G, detail::ScoreQuestion<G>> memo;
    detail::Transpositions<detail::Identity<G>> table;
  };

  detail::Budget begin(const Options& options) {
    detail::Budget budget(options, core_->memo.meter);
    core_->table.renew(budget.table_bytes());
    return budget;
  }

  template <bool Threads>
  ScoreResult<G> ask(const typename G::State& start, bool with_line, detail::Budget& budget) {
    ScoreResult<G> result;
    detail::ask_minimax<true, Threads>(core_->memo, core_->table, start, with_line, budget, result);
    return result;
  }

  std::unique_ptr<Core> core_;
};

}  // namespace winline
