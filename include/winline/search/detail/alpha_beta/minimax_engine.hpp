#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/alpha_beta/claims.hpp>
#include <winline/search/detail/alpha_beta/given_moves.hpp>
#include <winline/search/detail/alpha_beta/portfolio.hpp>
#include <winline/search/detail/alpha_beta/scores.hpp>
#include <winline/search/detail/questions/score.hpp>
#include <winline/search/detail/run/law_checks.hpp>

namespace winline::detail {

template <class G>
void show_score([[maybe_unused]] ScoreResult<G>& result) {
  if constexpr (has_options) {
    result.stats.lower = result.score;
    result.stats.upper = result.bound;
  }
}

/// What a question to `MinimaxEngine` is for.
enum class Wanted : std::uint8_t { line, score, score_of_a_move };

/// Answers for `minimax` and its solver, by a series of tests that a `Portfolio` answers.
template <class G>
class MinimaxEngine {
  /// Without bounds, a proof must follow every line to its end, which a cycle rules out.
  static constexpr bool proves_claims = (HasMaxGain<G> || HasMinGain<G>) && !IsAcyclic<G>;

 public:
  explicit MinimaxEngine(const G& game)
      : memo(game), table(memo.meter), game_(game), claims_(game, memo.meter) {}

  /// Call this before the questions that share a budget.
  void renew(const Budget& budget) { table.renew(ample_table_bytes(budget)); }

  ScoreResult<G> ask(const State<G>& start, Wanted wanted, Budget& budget) {
    if (std::exchange(is_new_, false)) detail::check_equality(game_, start, budget);
    ScoreResult<G> result;
    Interval proven;
    const auto show = [&](Interval bounds) {
      proven.narrow(bounds);
      if (wanted == Wanted::score_of_a_move) return;
      budget.stats().lower = proven.low;
      budget.stats().upper = proven.high;
    };
    budget.run(result, [&] {
      const bool is_by_memo = !search(start, budget, [&](Search& search) {
        const auto test = [&](const State<G>& state, std::int64_t target) {
          return search.test(state, target);
        };
        const std::int64_t score = detail::narrow_down<G>(start, known(start), test, show);
        if (wanted == Wanted::line) result.line = search.line(start, score);
      });
      if (!is_by_memo) return;
      show(known(start));
      if (wanted == Wanted::line) result.line = detail::score_line(memo, start, budget);
    });
    if (!result.finished()) show(foreseen(start, budget));
    result.score = proven.low;
    result.bound = proven.high;
    detail::show_score(result);
    if (wanted == Wanted::line) detail::check_score_line(game_, start, result);
    return result;
  }

  /// For a state whose `score` is known.
  std::optional<StepOf<G>> best_step(const State<G>& state, std::int64_t score, Budget& budget) {
    if (is_over(game_, state)) return std::nullopt;
    table.allow_at_least(budget.table_bytes());
    // The memo's moves need no watching for cycles, so it has the first try at a game.
    if (memo.table.size() < small_game) {
      memo.question.ration = small_game;
      memo.search(state, budget);
    }
    std::optional<StepOf<G>> step;
    const auto find_step = [&](Search& search) {
      if (!is_finite(score)) give_up_alpha_beta();
      step = search.step(state, score);
    };
    return search(state, budget, find_step) ? step : detail::best_step(memo, state);
  }

  /// What the rules' bounds and the tables say, without a search.
  Interval known(const State<G>& state) {
    if (const std::optional<std::int64_t> score = memo.value_of(state)) return {*score, *score};
    return detail::known_bounds<ForScore<G>>(game_, table, state);
  }

  /// The same, with what is known of the state's moves. It is for after a limit.
  Interval foreseen(const State<G>& state, const Budget& budget) {
    Interval bounds = known(state);
    if (bounds.is_exact()) return bounds;
    const bool maximizes = turn_of(game_, state) == Turn::player;
    std::optional<Interval> best;
    int moves_left = 1 << 16;  // the list may be endless
    const auto look = [&] {
      budget.list_moves(game_, state, [&](const Move<G>& move, const State<G>& next) {
        if (--moves_left < 0) throw Stopped{Limit::states};
        const Interval worth = shifted(known(next), gain_of(game_, state, move, next));
        best = best ? better_of(*best, worth, maximizes) : worth;
      });
      bounds.narrow(best.value_or(Interval{0, 0}));
    };
    detail::limit_reached_by(look);
    return bounds;
  }

  Memo<G, Rationed<ScoreQuestion<G>>> memo;
  Transpositions<Identity<G>> table;
  /// Once this is set, a move must be shown to make progress. Keeping the score is not enough.
  bool has_cycles = false;

 private:
  /// The searches of one question.
  class Search {
   public:
    Search(MinimaxEngine& engine, const State<G>& start, Budget& budget)
        : portfolio(engine.memo, engine.table, engine.tuner_, start, budget),
          engine_(engine),
          budget_(budget) {}

    std::int64_t test(const State<G>& state, std::int64_t target) {
      const Test<G> test{state, target};
      return run(test,
                 [&](auto& claims, std::int64_t credit) { return claims.test(test, credit); });
    }

    /// A best move, after which `score` is that of the rest.
    std::optional<StepOf<G>> step(const State<G>& state, std::int64_t& score) {
      const G& game = engine_.game_;
      if (!engine_.has_cycles) {
        try {
          return first_step(state, score);
        } catch (const HasCycles&) {  // NOLINT(bugprone-empty-catch): see below
        }
      }
      portfolio.end_full_search();
      std::optional<StepOf<G>> step;
      run(std::nullopt, [&](auto& claims, std::int64_t credit) {
        if (!claims.hurry(state, score, turn_of(game, state), credit)) return Bound();
        step = claims.best_step();
        return Bound(score);
      });
      if (step) score = bound_plus(-gain_of(game, state, step->move, step->state), score);
      return step;
    }

    Line<G> line(const State<G>& start, std::int64_t score) {
      for (;; engine_.has_cycles = true) {
        const bool had_cycles = engine_.has_cycles;
        std::int64_t rest = score;
        try {
          return detail::play_out(engine_.game_, start, budget_, [&](const State<G>& state) {
            return engine_.has_cycles && rest == 0 ? std::nullopt : step(state, rest);
          });
        } catch (const BeyondAlphaBeta&) {
          if (had_cycles) throw;
        }
      }
    }

    Portfolio<ForScore<G>, Rationed<ScoreQuestion<G>>> portfolio;

   private:
    struct HasCycles {};

    /// On a cycle, that an earlier move is worse may have no finite proof. So it gives up there.
    std::optional<StepOf<G>> first_step(const State<G>& state, std::int64_t& score) {
      bool has_looked = false;
      // The full search may be on a long line that passes many cycles, and closes none.
      const auto look_for_cycles = [&]([[maybe_unused]] const State<G>& from) {
        if constexpr (proves_claims) {
          constexpr std::size_t nearby = 256;
          engine_.has_cycles =
              detail::can_return(engine_.game_, from, nearby, [](const auto&...) { return true; });
        }
      };
      const auto test = [&](const State<G>& next, std::int64_t target) {
        const Test<G> own{next, target};
        return run(own, [&](auto& claims, std::int64_t credit) {
          if (!std::exchange(has_looked, true) && !engine_.has_cycles) look_for_cycles(next);
          if (engine_.has_cycles) throw HasCycles{};
          return claims.test(own, credit);
        });
      };
      return detail::first_best_step<ForScore<G>>(engine_.game_, state, score, test, budget_);
    }

    template <class Deepen>
    std::int64_t run(const std::optional<Test<G>>& test, [[maybe_unused]] Deepen deepen) {
      std::optional<IfNeeded<proves_claims, ClaimSearch<G>>> claims;
      const auto if_needed = [&]([[maybe_unused]] std::int64_t credit,
                                 [[maybe_unused]] bool is_needed) {
        engine_.has_cycles = engine_.has_cycles || portfolio.has_met_cycle();
        if constexpr (proves_claims) {
          if (is_needed && !claims) claims.emplace(engine_.claims_, budget_);
          if (is_needed) return deepen(*claims, credit);
        }
        return Bound();
      };
      return portfolio.run(test, if_needed, [&] { claims.reset(); });
    }

    MinimaxEngine& engine_;
    Budget& budget_;
  };

  /// Calls `use(search)`. False if the memo has solved the start instead.
  template <class Use>
  bool search(const State<G>& start, Budget& budget, Use use) {
    if (memo.value_of(start)) return false;
    Search search(*this, start, budget);
    try {
      use(search);
      return true;
    } catch (const BeyondAlphaBeta&) {
      search.portfolio.finish_by_memo();
    } catch (const SolvedByMemo&) {  // NOLINT(bugprone-empty-catch): it has the answer
    }
    return false;
  }

  const G& game_;
  OrderTuner tuner_;
  IfNeeded<proves_claims, ClaimTable<G>> claims_;
  bool is_new_ = true;
};

}  // namespace winline::detail
