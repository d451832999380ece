#pragma once

// Has the exact search for its kind solve the whole game. Only that can close a loop, so it is
// what makes endless play mean the same in choose_move as everywhere else.

#include <cstdint>
#include <optional>
#include <type_traits>

#include <winline/detail/platform/non_finite.hpp>
#include <winline/game.hpp>
#include <winline/search/best_score.hpp>
#include <winline/search/detail/choice/inner_solver.hpp>
#include <winline/search/detail/choice/insight.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/values/scales.hpp>
#include <winline/search/expected_gain.hpp>
#include <winline/search/who_wins.hpp>

namespace winline::detail {

/// The rules, with `won` and `gain` whether they have them or not. Their bounds are left out: with
/// those, which of two equal moves is taken depends on the start, and so play could stall.
template <class G>
class RulesForScores : public G {
  using Position = typename G::State;

 public:
  /// `side` moves and gains as the player.
  RulesForScores(const G& rules, Turn side) : G(rules), side_(side) {}

  bool won(const Position& state) const { return is_won(given(), state); }
  bool opponent_turn(const Position& state) const { return turn_of(given(), state) != side_; }
  auto gain([[maybe_unused]] const Position& from, [[maybe_unused]] const typename G::Move& move,
            const Position& to) const {
    const int sign = side_ == Turn::player ? 1 : -1;
    if constexpr (HasWholeGain<G>) {
      return sign * gain_of(given(), from, move, to);
    } else if constexpr (HasGain<G>) {
      return sign * detail::as_number<double>(given().gain(from, move, to));
    } else {
      return is_won(given(), to) ? sign : is_lost(given(), to) ? -sign : 0;
    }
  }
  static std::int64_t max_gain(const Position& /*state*/) { return infinity; }
  static std::int64_t min_gain(const Position& /*state*/) { return -infinity; }

 private:
  const G& given() const { return *this; }

  Turn side_;
};

template <class G>
struct Advice {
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
    return std::type_identity<ExpectedGainSolver<RulesForScores<G>>>{};
  }
}

/// It keeps what it has solved for later questions. A limit may come after `advice` is set, whose
/// move then keeps the score, but need not make progress.
template <class G>
class WholeGame {
  using Rules = RulesForScores<G>;
  using Solver = typename decltype(exact_solver_for<G>())::type;
  using Seat = IfNeeded<!IsWinOrLose<G>, InnerSolver<ExpectedGainSolver<Rules>>>;

 public:
  WholeGame(const G& game, Meter& meter)
      : game_(game), solver_(meter), as_player_(meter), as_opponent_(meter) {}

  /// False unless the start is solved already.
  bool recall(const State<G>& start, Budget& budget, std::optional<Advice<G>>& advice) {
    if (!solver_.knows(start)) return false;
    const auto result = solver_.recall(start, budget);
    if (result.limit == Limit::none) read(result, start, budget, advice);
    return result.limit == Limit::none;
  }

  /// Stores at most so many states, and tells what stopped it, if anything.
  Limit attempt(const State<G>& start, std::int64_t states, Budget& budget,
                std::optional<Advice<G>>& advice) {
    const auto result = solver_.solve(Rules(game_, Turn::player), start, states, budget);
    if (result.limit == Limit::memory && !solver_.is_empty()) {
      forget();
      return Limit::states;  // the next attempt may fit
    }
    if (!result.finished()) return result.limit;
    budget.stats().states += result.stats.states;
    read(result, start, budget, advice);
    return Limit::none;
  }

  void forget() {
    solver_.forget();
    if constexpr (!IsWinOrLose<G>) {
      as_player_.forget();
      as_opponent_.forget();
    }
  }

 private:
  void read(const auto& result, const State<G>& start, [[maybe_unused]] Budget& budget,
            std::optional<Advice<G>>& advice) {
    const Turn mover = turn_of(game_, start);
    const auto step = mover == Turn::chance ? std::nullopt : solver_.kept().best_move(start);
    if constexpr (IsWinOrLose<G>) {
      const int score = int{result.outcome == Outcome::win} - int{result.outcome == Outcome::loss};
      advice = Advice<G>{{score, score}, double(score), step};
    } else if constexpr (HasWholeScores<G>) {
      const double scale = is_finite(result.score) ? 1 : real_infinity();
      advice = Advice<G>{{result.score, result.score}, scale * double(result.score), step};
      if (!is_finite(result.score)) play_for_ever(start, *advice, budget);
    } else {
      advice = Advice<G>{{result.lower, result.upper}, result.gain, step};
      if (step && mover == Turn::opponent) play_for_the_mean(start, *advice, budget);
    }
  }

  /// best_score has no move for an infinite score.
  void play_for_ever(const State<G>& start, Advice<G>& advice, Budget& budget) {
    const std::int64_t score = advice.proved.lower;
    const Turn mover = turn_of(game_, start);
    advice.step = detail::retrace(game_, start, [&](const Move<G>& /*move*/, const State<G>& to) {
      return solver_.kept().value(to) == score;
    });
    // To gain for ever is to gain on average.
    if ((score > 0) == (mover == Turn::player)) play_for_the_mean(start, advice, budget);
  }

  /// expected_gain's moves for the player hold against any reply, and those for the opponent only
  /// against the best. So this asks it with the mover as the player, and takes the move if the
  /// score is the same, as it is unless a loop is fair.
  void play_for_the_mean(const State<G>& start, Advice<G>& advice, Budget& budget) {
    const Turn mover = turn_of(game_, start);
    Seat& seat = mover == Turn::player ? as_player_ : as_opponent_;
    if (!seat.knows(start)) {
      seat.forget();
      const std::int64_t states = budget.options().max_states - budget.stats().expanded;
      const Limit limit = seat.solve(Rules(game_, mover), start, states, budget).limit;
      if (limit != Limit::none) throw Stopped{limit};
    }
    const double score = sign_for(mover) * seat.kept().value(start).value();
    if (detail::are_level(score, advice.score, 1)) advice.step = seat.kept().best_move(start);
  }

  const G& game_;
  InnerSolver<Solver> solver_;
  Seat as_player_;
  Seat as_opponent_;
};

}  // namespace winline::detail
