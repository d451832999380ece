#pragma once

// Has the exact search for its kind solve the whole game. Only that can close a loop, so it is
// what makes endless play mean the same in choose_move as everywhere else.

#include <chrono>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include <winline/detail/platform/non_finite.hpp>
#include <winline/game.hpp>
#include <winline/search/best_score.hpp>
#include <winline/search/detail/choice/insight.hpp>
#include <winline/search/detail/choice/opponents_plan.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/expected_gain.hpp>
#include <winline/search/who_wins.hpp>

namespace winline::detail {

/// The rules, with `won` and `gain` whether they have them or not. Their bounds are left out: with
/// those, which of two equal moves is taken depends on the start, and so play could stall.
template <class G>
struct RulesForScores : G {
  using Position = typename G::State;

  explicit RulesForScores(const G& rules) : G(rules) {}

  bool won(const Position& state) const { return is_won(static_cast<const G&>(*this), state); }
  auto gain([[maybe_unused]] const Position& from, [[maybe_unused]] const typename G::Move& move,
            const Position& to) const {
    const G& rules = *this;
    if constexpr (HasGain<G>) {
      return rules.gain(from, move, to);
    } else {
      return is_won(rules, to) ? 1 : is_lost(rules, to) ? -1 : 0;
    }
  }
  static std::int64_t max_gain(const Position& /*state*/) { return infinity; }
  static std::int64_t min_gain(const Position& /*state*/) { return -infinity; }
};

template <class G>
struct Solution {
  Bracket<ScoreOf<G>> proved;
  double score = 0;
  std::optional<StepOf<G>> step;
};

template <class G>
auto exact_solver_for() {
  if constexpr (IsWinOrLose<G>) {
    return std::type_identity<OutcomeSolver<RulesForScores<G>>>{};
  } else if constexpr (HasWholeScores<G>) {
    return std::type_identity<ScoreSolver<RulesForScores<G>>>{};
  } else {
    return std::type_identity<GainSolver<RulesForScores<G>>>{};
  }
}

/// Runs another search as a part of the budget's own. It may still run out of states or memory.
template <class Solver, class Start, class Limits>
auto solve_within(BudgetUnder<Limits>& budget, Solver& solver, const Start& start,
                  std::int64_t states, std::int64_t bytes_held = 0) {
  constexpr std::int64_t enough_to_poll = 1 << 20;
  budget.tick(enough_to_poll);
  const std::int64_t expanded = budget.stats().expanded;
  Limits limits = budget.options();
  limits.max_states = states;
  limits.max_memory = budget.meter().room() + bytes_held;
  limits.max_time -= std::chrono::duration<double>(budget.stats().seconds);
  if (limits.progress) {
    limits.progress = [&](const Stats& inner) {
      budget.stats().expanded = expanded + inner.expanded;
      budget.tick(enough_to_poll);
    };
  }
  auto result = solver.solve(start, limits);
  budget.stats().expanded = expanded + result.stats.expanded;
  // For the record of the peak.
  const auto growth = std::uint64_t(result.stats.memory - bytes_held);
  if (budget.meter().affords(growth)) {
    budget.meter().charge(growth);
    budget.meter().refund(growth);
  }
  if (result.limit == Limit::time || result.limit == Limit::stop) throw Stopped{result.limit};
  return result;
}

/// An attempt that fails leaves nothing behind. One that succeeds is kept for later questions.
template <class G>
class WholeGame {
  using Rules = RulesForScores<G>;
  using Solver = typename decltype(exact_solver_for<G>())::type;

 public:
  WholeGame(const G& game, Meter& meter) : game_(game), meter_(meter) {}

  bool is_solved() const { return solver_.has_value(); }

  void forget() {
    plan_.reset();
    solver_.reset();
    meter_.refund(std::uint64_t(std::exchange(kept_bytes_, 0)));
    kept_states_ = 0;
  }

  /// Stores at most so many new states, and tells what stopped it, if anything.
  Limit attempt(const State<G>& start, std::int64_t states, Budget& budget,
                std::optional<Solution<G>>& solution) {
    std::optional<Solver> fresh;
    Solver& solver = is_solved() ? *solver_ : fresh.emplace(Rules(game_));
    const auto result =
        detail::solve_within(budget, solver, start, kept_states_ + states, kept_bytes_);
    if (result.limit != Limit::none) {
      forget();
      return result.limit;
    }
    solution = solution_in(result);
    if (turn_of(game_, start) != Turn::chance) solution->step = solver.best_move(start);
    count(result.stats, budget);
    if (fresh) solver_.emplace(*std::move(fresh));
    if constexpr (HasWholeScores<G> && HasGain<G>) make_progress(start, *solution, budget);
    return Limit::none;
  }

 private:
  static Solution<G> solution_in(const auto& result) {
    if constexpr (IsWinOrLose<G>) {
      const int score = int{result.outcome == Outcome::win} - int{result.outcome == Outcome::loss};
      return {{score, score}, double(score), {}};
    } else if constexpr (HasWholeScores<G>) {
      const double scale = is_finite(result.score) ? 1 : real_infinity();
      return {{result.score, result.score}, scale * double(result.score), {}};
    } else {
      return {{result.lower, result.upper}, result.gain, {}};
    }
  }

  void count(const Stats& stats, Budget& budget) {
    if (stats.memory > kept_bytes_) {
      meter_.charge(std::uint64_t(stats.memory - kept_bytes_));
      kept_bytes_ = stats.memory;
    }
    budget.stats().states += stats.states - std::exchange(kept_states_, stats.states);
    budget.reach_depth(stats.depth);
  }

  /// Where best_score's own move is missing, or may not get its mover the score.
  void make_progress(const State<G>& start, Solution<G>& solution, Budget& budget) {
    const std::int64_t score = solution.proved.lower;
    const Turn mover = turn_of(game_, start);
    if (is_finite(score)) {
      if (mover == Turn::player || !solution.step) return;
      if (!plan_ || !plan_->covers(start)) plan_.emplace(game_, *solver_, start, budget);
      solution.step = plan_->step_from(start);
      return;
    }
    solution.step = detail::retrace(game_, start, [&](const Move<G>& /*move*/, const State<G>& to) {
      return solver_->value(to) == score;
    });
    if ((score > 0) != (mover == Turn::player)) return;
    // To gain for ever is to gain on average, which is what expected_gain plays for.
    GainSolver<Rules> drift{Rules(game_)};
    const std::int64_t states = budget.options().max_states - budget.stats().expanded;
    const auto result = detail::solve_within(budget, drift, start, states);
    if (result.limit != Limit::none) throw Stopped{result.limit};
    if (result.gain == solution.score) solution.step = drift.best_move(start);
  }

  const G& game_;
  Meter& meter_;
  std::optional<Solver> solver_;
  std::optional<OpponentsPlan<G, Solver>> plan_;
  std::int64_t kept_states_ = 0;
  std::int64_t kept_bytes_ = 0;
};

}  // namespace winline::detail
