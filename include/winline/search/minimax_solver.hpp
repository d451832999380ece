#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <winline/detail/tables/saved.hpp>
#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/alpha_beta/given_moves.hpp>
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

/// `minimax` as a game engine needs it: it keeps its table, and the order of moves that it has
/// learnt, from one question to the next.
template <detail::Scored G>
class MinimaxSolver {
  static_assert(detail::require_copyable<G>());

 public:
  using Game = G;
  using Scale = ScoreScale;

  explicit MinimaxSolver(G game) : core_(std::make_unique<Core>(std::move(game))) {
    budget_for({});
  }

  ScoreResult<G> solve(const typename G::State& start, const Options& options = {}) {
    detail::Budget budget = budget_for(options);
    return ask(start, detail::Wanted::line, budget);
  }

  /// The same without the line, which can take longer than the score.
  ScoreResult<G> evaluate(const typename G::State& start, const Options& options = {}) {
    detail::Budget budget = budget_for(options);
    return ask(start, detail::Wanted::score, budget);
  }

  MoveValues<G> evaluate_moves(const typename G::State& start, const Options& options = {}) {
    using namespace detail;
    const G& game = core_->game;
    Budget budget = budget_for(options);
    MoveValues<G> values;
    static_cast<ScoreResult<G>&>(values) = ask(start, Wanted::score, budget);
    bool has_all_moves = false;
    budget.run(values, [&] {
      if (is_over(game, start)) return;
      budget.list_moves(game, start, [&](const Move<G>& move, const State<G>& next) {
        values.moves.push_back({move, next});
      });
      has_all_moves = true;
      for (auto& value : values.moves) {
        if (!values.finished()) return;
        const ScoreResult<G> after = ask(value.state, Wanted::score_of_a_move, budget);
        const std::int64_t gain = gain_of(game, start, value.move, value.state);
        const Interval worth = shifted({after.score, after.bound}, gain);
        values.limit = after.limit;
        value.score = after.limit == Limit::none ? plus(gain, after.score) : worth.low;
        value.bound = after.limit == Limit::none ? value.score : worth.high;
      }
    });
    if (!values.finished()) tighten(values, has_all_moves, start, budget);
    detail::show_score(values);
    return values;
  }

  /// The score from a state on, if that is known. It is for the start of the last question that was
  /// answered, and along its line. This never searches.
  std::optional<std::int64_t> value(const typename G::State& state) const {
    const detail::Id id = core_->answers.find(detail::identity_of(core_->game, state));
    if (id != detail::no_id) return core_->answers[id];
    const detail::Interval known = core_->engine.known(state);
    return known.is_exact() ? std::optional(known.low) : std::nullopt;
  }

  /// A best move in a state that has a `value`. Taking these moves earns the value against any
  /// reply. It searches for what the table lacks, so two threads must not call it at once.
  std::optional<detail::StepOf<G>> best_move(const typename G::State& state) const {
    const std::optional<std::int64_t> score = value(state);
    if (!score) return std::nullopt;
    auto& engine = core_->engine;
    const Options no_limits;
    detail::Budget budget(no_limits, engine.memo.meter);
    if (!engine.has_cycles) engine.has_cycles = core_->given.go_round(core_->game, state);
    const auto step = engine.best_step(state, *score, budget);
    if (!step) return step;
    if (!engine.has_cycles && !engine.memo.value_of(state))
      core_->given.add(core_->game, state, step->state);
    ScoreResult<G> rest;
    rest.line = {*step};
    rest.score = *score;
    remember(state, rest);
    return step;
  }

 private:
  friend struct detail::Saved<MinimaxSolver>;
  friend struct detail::TableAccess;

  /// Half of these may come from one line.
  static constexpr std::size_t most_answers = 1024;

  struct Core {
    explicit Core(G rules) : game(std::move(rules)), engine(game), answers(unlimited) {}
    G game;
    detail::MinimaxEngine<G> engine;
    detail::Meter unlimited;
    /// The latest scores, which the table may drop.
    detail::StackStore<detail::Identity<G>, std::int64_t> answers;
    detail::GivenMoves<G> given;
  };

  detail::Budget budget_for(const Options& options) {
    detail::Budget budget(options, core_->engine.memo.meter);
    core_->engine.renew(budget);
    return budget;
  }

  void find_value(const typename G::State& start, detail::Budget& budget) {
    const Limit limit = ask(start, detail::Wanted::score, budget).limit;
    if (limit != Limit::none) throw detail::Stopped{limit};
  }

  ScoreResult<G> ask(const typename G::State& start, detail::Wanted wanted,
                     detail::Budget& budget) const {
    ScoreResult<G> result = core_->engine.ask(start, wanted, budget);
    if (result.limit == Limit::none) remember(start, result);
    return result;
  }

  void remember(const typename G::State& start, const ScoreResult<G>& result) const {
    auto& answers = core_->answers;
    if (answers.size() > most_answers / 2) {
      while (answers.size() > 0) answers.pop();
    }
    const typename G::State* state = &start;
    std::int64_t left = result.score;
    for (std::size_t steps = 0; steps < most_answers / 2; ++steps) {
      const detail::Identity<G> key = detail::identity_of(core_->game, *state);
      if (answers.find(key) == detail::no_id) answers.add(key, detail::hash_of(key), left);
      if (steps == result.line.size()) return;
      const auto& [move, next] = result.line[steps];
      left = detail::plus(-detail::gain_of(core_->game, *state, move, next), left);
      state = &next;
    }
  }

  /// After a limit: gives each move what is known of it, and lets the moves and the whole bound
  /// each other.
  void tighten(MoveValues<G>& values, bool has_all_moves, const typename G::State& start,
               const detail::Budget& budget) {
    using namespace detail;
    const bool maximizes = turn_of(core_->game, start) == Turn::player;
    const Interval whole{values.score, values.bound};
    std::optional<Interval> best;
    std::size_t looks = 0;
    for (auto& value : values.moves) {
      // A look ahead asks the rules again, which a stopped search should hardly do.
      const Interval after = ++looks > Budget::short_line
                                 ? core_->engine.known(value.state)
                                 : core_->engine.foreseen(value.state, budget);
      Interval worth = shifted(after, gain_of(core_->game, start, value.move, value.state));
      worth.narrow({value.score, value.bound});
      worth.narrow(maximizes ? Interval{.high = whole.high} : Interval{.low = whole.low});
      value.score = worth.low;
      value.bound = worth.high;
      best = best ? better_of(*best, worth, maximizes) : worth;
    }
    if (!best || !has_all_moves) return;
    values.score = std::max<std::int64_t>(whole.low, best->low);
    values.bound = std::min<std::int64_t>(whole.high, best->high);
    // If only one move can earn what is sure, it does.
    const auto may_be_best = [&](const auto& value) {
      return maximizes ? value.bound >= values.score : value.score <= values.bound;
    };
    if (std::count_if(values.moves.begin(), values.moves.end(), may_be_best) != 1) return;
    auto& only = *std::find_if(values.moves.begin(), values.moves.end(), may_be_best);
    only.score = values.score;
    only.bound = values.bound;
  }

  std::unique_ptr<Core> core_;
};

}  // namespace winline
