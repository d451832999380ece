#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/depth/alpha_beta.hpp>
#include <winline/search/detail/depth/expedition.hpp>
#include <winline/search/detail/depth/score_search.hpp>
#include <winline/search/detail/questions/score.hpp>
#include <winline/search/detail/run/line_checks.hpp>
#include <winline/search/detail/run/own_equality.hpp>
#include <winline/search/detail/run/threaded.hpp>

namespace winline::detail {

template <class G>
void show_score([[maybe_unused]] ScoreResult<G>& result) {
  if constexpr (has_options) {
    result.stats.lower = result.score;
    result.stats.upper = result.bound;
  }
}

/// Answers for `minimax` and, if it `IsKept` between questions, for its solver.
///
/// A question goes as far down this list as it must:
/// 1. `AlphaBeta`, in the order of the rules, for a short trial. That answers small ones.
/// 2. An `Expedition`, in an order that it learns, on threads and then on one.
/// 3. `AlphaBeta` to the end, if that met a cycle, a very long line or the limit on memory.
/// 4. The memo, if `AlphaBeta` meets a cycle.
///
/// So where a game's cycles show, the order of the rules alone decides whose line it gets.
template <class G, bool IsKept>
class MinimaxEngine {
 public:
  explicit MinimaxEngine(const G& game) : memo(game), table(memo.meter), game_(game) {}

  /// Call this before the questions that share a budget.
  void renew(const Budget& budget) { table.renew(ample_table_bytes(budget)); }

  ScoreResult<G> ask(const State<G>& start, bool with_line, Budget& budget) {
    if (std::exchange(is_new_, false)) detail::check_equality(game_, start, budget);
    Question question{start, with_line, budget};
    show(question, known(start));
    if (!ask_in_learnt_order(question) && !ask_in_listed_order(question)) ask_memo(question);
    ScoreResult<G>& result = question.result;
    budget.insist_on(result);
    if (!result.finished()) {
      show(question, foreseen(start, budget));
      if (question.proven.low != result.score) result.line.clear();
      result.score = question.proven.low;
      result.bound = question.proven.high;
    }
    detail::show_score(result);
    if (with_line) detail::check_score_line(game_, start, result);
    return std::move(result);
  }

  /// What the rules' bounds and the tables say, without a search.
  Interval known(const State<G>& state) {
    Interval bounds = ForScore<G>::bounds(game_, state);
    if (bounds.is_exact()) return bounds;
    if (const std::optional<std::int64_t> score = memo.value_of(state)) return {*score, *score};
    const Identity<G> key = identity_of(game_, state);
    bounds.narrow(table.find(key, hash_of(key)).bounds);
    return bounds;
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

  Memo<G, ScoreQuestion<G>> memo;
  Transpositions<Identity<G>> table;

 private:
  static constexpr std::int64_t trial_expansions = 2048;

  struct Question {
    const State<G>& start;
    bool with_line = false;
    Budget& budget;
    ScoreResult<G> result{};
    Interval proven{};
    bool has_left_trial = false;
  };

  static void show(Question& question, Interval bounds) {
    question.proven.narrow(bounds);
    question.budget.stats().lower = question.proven.low;
    question.budget.stats().upper = question.proven.high;
  }

  bool ask_in_learnt_order(Question& question) {
    if constexpr (UsesThreads<G>) {
      try {
        if (question.budget.options().threads > 1 && ask_alpha_beta<Party>(question, trial()))
          return true;
      } catch (...) {
        // Threads look where one would not. Only one can tell whether an error matters.
        if (!question.has_left_trial) throw;
      }
      if (question.budget.options().threads > 1) {
        if (!question.has_left_trial) return false;
        table.clear();
      }
    }
    return ask_alpha_beta<Alone>(question, trial());
  }

  /// A solver that has learnt an order keeps to it.
  std::int64_t trial() const { return table.is_open() ? 0 : trial_expansions; }

  bool ask_in_listed_order(Question& question) {
    const bool lacks_memory = question.result.limit == Limit::memory;
    if (!question.has_left_trial && !lacks_memory) return false;
    if (!IsKept || lacks_memory) table.clear();
    table.allow(question.budget.table_bytes());
    return ask_alpha_beta<Alone>(question, infinity) || question.result.limit == Limit::memory;
  }

  /// False if it cannot answer, or runs out of memory.
  template <template <class> class Company>
  bool ask_alpha_beta(Question& question, std::int64_t listed_expansions) {
    Budget& budget = question.budget;
    ScoreResult<G>& result = question.result = {};
    std::optional<AlphaBeta<G, IsKept>> listed;
    std::optional<Expedition<ForScore<G>, Company<ForScore<G>>>> learnt;
    if (listed_expansions > 0) listed.emplace(game_, budget, table);
    const auto test = [&](const State<G>& state, std::int64_t target) {
      if (const Bound bound = listed ? listed->test(state, target, listed_expansions) : Bound())
        return *bound;
      listed.reset();
      question.has_left_trial = true;
      if (!learnt) learnt.emplace(game_, table, coach_, budget);
      return learnt->test(state, target);
    };
    try {
      budget.attempt(result, [&] {
        result.score = result.bound = detail::narrow_down(
            game_, question.start, test, [&](Interval bounds) { show(question, bounds); });
        if (question.with_line)
          result.line = detail::play_out(game_, question.start, result.score, test, budget);
      });
    } catch (const BeyondAlphaBeta&) {
      return false;
    }
    return result.limit != Limit::memory;
  }

  void ask_memo(Question& question) {
    show(question, known(question.start));
    table.clear();
    ScoreResult<G>& result = question.result = {};
    detail::ask_score(memo, question.start, question.budget, result);
    show(question, {result.score, result.bound});
    if (!question.with_line) result.line.clear();
  }

  const G& game_;
  Coach coach_;
  bool is_new_ = true;
};

}  // namespace winline::detail
