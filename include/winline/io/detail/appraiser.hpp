#pragma once

// Reads the values of states and moves from any result or solver that has them.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/io/detail/scales.hpp>
#include <winline/replay.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

// Declared here so that a page does not pull in the searches that it is not about.
template <class G, class Number, Payoff Pays>
class Expectations;

template <class G, class Number, Payoff Pays>
ExpectationScale<Number, Pays> expectation_scale(const Expectations<G, Number, Pays>&);

template <class Solved, class S>
concept TellsDistance = requires(Solved& solved, const S& state) { solved.distance(state); };
template <class Solved, class S>
concept TellsCost = requires(Solved& solved, const S& state) { solved.min_cost(state); };
template <class Solved, class S>
concept Evaluates = requires(Solved& solved, const S& state) { solved.evaluate(state); };
template <class Solved, class S>
concept CanSolve = requires(Solved& solved, const S& state) { solved.solve(state); };
template <class Solved, class S, class Value>
concept Tells = requires(Solved& solved, const S& state) {
  { solved.value(state) } -> std::same_as<std::optional<Value>>;
  solved.best_move(state);
};

template <class Solved, class S>
constexpr auto scale_of() {
  if constexpr (requires { typename Solved::Scale; }) {
    return typename Solved::Scale{};
  } else if constexpr (TellsDistance<Solved, S>) {
    return DistanceScale{};
  } else if constexpr (TellsCost<Solved, S>) {
    return CostScale{};
  } else if constexpr (requires(Solved& solved) { detail::expectation_scale(solved); }) {
    return decltype(detail::expectation_scale(std::declval<Solved&>())){};
  } else if constexpr (Tells<Solved, S, Verdict>) {
    return VerdictScale{};
  } else if constexpr (Tells<Solved, S, Ending>) {
    return OutcomeScale{};
  } else if constexpr (Tells<Solved, S, std::int64_t> || Evaluates<Solved, S>) {
    return ScoreScale{};
  }
}

template <class Solved, class G>
using ScaleOf = decltype(scale_of<std::remove_reference_t<Solved>, State<G>>());

template <class Solved, class G>
constexpr bool require_values() {
  static_assert(
      !std::is_void_v<ScaleOf<Solved, G>>,
      "winline: this needs a value for each state, which a result with just one line lacks: pass "
      "what explore_distances, level_report, distance_table, who_wins, win_chance, expected_cost "
      "or expected_gain returns, or a solver such as ScoreSolver, WinSolver or MinimaxSolver");
  return true;
}

/// A result or solver that has a distance, an outcome, a score or a chance for each state of G.
template <class Solved, class G>
concept HasValues = require_values<Solved, G>();

template <class G, class Solved>
class Appraiser {
 public:
  using Scale = ScaleOf<Solved, G>;
  using Value = typename Scale::Value;

  struct Option {
    StepOf<G> step;
    std::optional<Value> value{};
    bool is_best = false;
  };

  struct Appraisal {
    std::optional<Value> value;
    std::vector<Option> options{};
    std::optional<std::size_t> choice{};  ///< the option that the best line takes
  };

  Appraiser(const G& game, Solved& solved, Budget& budget)
      : game_(game), solved_(solved), budget_(budget) {
    if constexpr (requires { solved.limit; }) {
      if (solved.limit != Limit::none) throw LimitError(solved.limit);
    }
  }

  /// A search looks no further than a hopeless state, but no win lies beyond it either.
  bool is_doomed([[maybe_unused]] const State<G>& state) const {
    if constexpr (Scale::heeds_hopeless && HasHopeless<G>)
      return !is_won(game_, state) && game_.hopeless(state);
    return false;
  }

  /// The legal moves, without values.
  std::vector<Option> options_in(const State<G>& state) {
    std::vector<Option> options;
    budget_.count_expansion();
    if (is_over(game_, state)) return options;
    budget_.list_moves(game_, state, [&](const Move<G>& move, const State<G>& next) {
      options.push_back({{move, next}});
    });
    return options;
  }

  Appraisal appraise(const State<G>& state, bool doomed) {
    Appraisal appraisal = compare_options(state, doomed);
    auto& [value, options, choice] = appraisal;
    const Turn turn = turn_of(game_, state);
    const bool has_line = value && (turn != Turn::player || !Scale::is_futile(*value));
    if (has_line && !options.empty()) choice = choose(state, appraisal);
    if (choice) options[*choice].is_best = true;
    if (!choice || turn == Turn::chance) {
      for (Option& option : options) option.is_best = false;
    }
    return appraisal;
  }

 private:
  std::optional<Value> value_of(const State<G>& state, [[maybe_unused]] bool doomed) {
    if constexpr (Scale::heeds_hopeless) {
      if (doomed) return Scale::no_win();
    }
    if constexpr (TellsDistance<Solved, State<G>>) {
      return solved_.distance(state);
    } else if constexpr (TellsCost<Solved, State<G>>) {
      const std::int64_t cost = solved_.min_cost(state);
      const bool is_unknown = cost == 0 && !HasCost<G> && !is_won(game_, state);
      return is_unknown ? std::nullopt : std::optional(cost);
    } else if constexpr (Evaluates<Solved, State<G>>) {
      return or_throw(solved_.evaluate(state, budget_.options())).score;
    } else {
      if constexpr (CanSolve<Solved, State<G>>) {
        if (!solved_.value(state)) or_throw(solved_.solve(state, budget_.options()));
      }
      return solved_.value(state);
    }
  }

  /// A move is among the best if it keeps the value of its state.
  Appraisal compare_options(const State<G>& state, bool doomed) {
    Appraisal appraisal{value_of(state, doomed), options_in(state)};
    for (Option& option : appraisal.options) {
      const std::optional<Value> after = value_of(option.step.state, doomed);
      if (!after) continue;
      option.value = Scale::through(*after, game_, state, option.step);
      option.is_best = appraisal.value && Scale::ties(*option.value, *appraisal.value);
    }
    return appraisal;
  }

  std::optional<StepOf<G>> solvers_move([[maybe_unused]] const State<G>& state) {
    if constexpr (requires { solved_.best_move(state); }) {
      return solved_.best_move(state);
    } else if constexpr (Evaluates<Solved, State<G>>) {
      const auto result = or_throw(solved_.solve(state, budget_.options()));
      if (!result.line.empty()) return result.line.front();
    }
    return std::nullopt;
  }

  /// Moves of equal value may go round in circles, so the solver's own move comes first.
  std::optional<std::size_t> choose(const State<G>& state, const Appraisal& appraisal) {
    const std::vector<Option>& options = appraisal.options;
    if (const std::optional<StepOf<G>> step = solvers_move(state)) {
      for (std::size_t i = 0; i < options.size(); ++i) {
        if (is_same_step(options[i].step, *step)) return i;
      }
    }
    std::optional<std::size_t> first;
    for (std::size_t i = 0; i < options.size(); ++i) {
      if (!options[i].is_best) continue;
      if (Scale::advances(*appraisal.value, game_, state, options[i].step)) return i;
      if (!first) first = i;
    }
    if constexpr (std::same_as<Scale, CostScale> || std::same_as<Scale, ScoreScale>) {
      if (first) return soonest_to_advance(state).value_or(*first);
    }
    return first;
  }

  bool is_same_step(const StepOf<G>& a, const StepOf<G>& b) const {
    if constexpr (Plain<Move<G>> || std::equality_comparable<Move<G>>) {
      if (!detail::same_move(a.move, b.move)) return false;
    }
    return detail::same_state(game_, a.state, b.state);
  }

  /// Searches breadth-first along the best moves for one that advances. Returns the first move.
  std::optional<std::size_t> soonest_to_advance(const State<G>& start) {
    struct Reached {
      State<G> state;
      std::size_t first_move;
    };
    Store<Identity<G>> seen(budget_.meter());
    Array<Reached> queue(budget_.meter());
    queue.push(start, std::size_t{0});
    for (std::size_t at = 0; at < queue.size(); ++at) {
      const Reached from = queue[at];
      const Identity<G> key = identity_of(game_, from.state);
      if (seen.find(key) != no_id) continue;
      seen.add(key, hash_of(key));
      const Appraisal here = compare_options(from.state, false);
      for (std::size_t i = 0; i < here.options.size(); ++i) {
        const Option& option = here.options[i];
        if (!option.is_best) continue;
        const std::size_t first_move = at == 0 ? i : from.first_move;
        if (Scale::advances(*here.value, game_, from.state, option.step)) return first_move;
        queue.push(option.step.state, first_move);
      }
    }
    return std::nullopt;
  }

  const G& game_;
  Solved& solved_;
  Budget& budget_;
};

}  // namespace winline::detail
