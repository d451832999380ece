#pragma once

// Finds the values of a state's moves, and the best of them, from the values of states.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <winline/detail/memory/array.hpp>
#include <winline/game.hpp>
#include <winline/replay.hpp>
#include <winline/search/detail/chance/expectation.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/retrace.hpp>
#include <winline/search/detail/values/progress_move.hpp>
#include <winline/search/detail/values/sources.hpp>

namespace winline::detail {

template <class G>
bool same_step(const G& game, const StepOf<G>& one, const StepOf<G>& other) {
  if constexpr (Plain<Move<G>> || std::equality_comparable<Move<G>>) {
    if (!detail::same_move(one.move, other.move)) return false;
  }
  return detail::same_state(game, one.state, other.state);
}

/// Calls `use(move, next, chance)` for each move of a chance turn.
template <class G, class Use>
void each_outcome(const G& game, const State<G>& state, Budget& budget, Use use) {
  const std::vector<double> chances = detail::chances_in(game, state);
  std::size_t place = 0;
  budget.list_moves(game, state, [&](const Move<G>& move, const State<G>& next) {
    if (const double chance = chances.at(place++); chance > 0) use(move, next, chance);
  });
}

template <class G, class Solved>
class MoveEvaluator {
  using Source = SourceFor<G, Solved>;

 public:
  using Scale = typename Source::Scale;
  using Value = typename Scale::Value;

  struct Option {
    StepOf<G> step;
    std::optional<Value> value{};
    bool is_best = false;
    double share = 1;  ///< of its state's weights, in a game without `odds`
  };

  struct Evaluation {
    std::optional<Value> value;
    Array<Option> options;
    const Option* choice = nullptr;  ///< the one that the best line takes
  };

  MoveEvaluator(const G& game, Solved& solved, Budget& budget)
      : game_(game), source_{solved, budget.options()}, budget_(budget) {
    if constexpr (requires { solved.limit; }) {
      if (!solved.finished()) throw LimitError(solved.limit);
    }
  }

  /// A search looks no further than a hopeless state, but no win lies beyond it either.
  bool is_doomed([[maybe_unused]] const State<G>& state) const {
    if constexpr (Scale::heeds_hopeless && HasHopeless<G>)
      return !is_won(game_, state) && game_.hopeless(state);
    return false;
  }

  /// The legal moves, without values.
  [[gnu::noinline]] Array<Option> options_in(const State<G>& state) {
    Array<Option> options(budget_.meter());
    budget_.count_expansion();
    if (is_over(game_, state)) return options;
    budget_.list_moves(game_, state, [&](const Move<G>& move, const State<G>& next) {
      options.push(StepOf<G>{move, next});
    });
    if constexpr (HasChance<G> && !HasOdds<G>) {
      if (!game_.chance_turn(state)) return options;
      const std::vector<double> chances = detail::chances_in(game_, state);
      for (std::size_t i = 0; i < options.size(); ++i) options[i].share = chances.at(i);
    }
    return options;
  }

  /// A move is among the best if it keeps the value of its state.
  [[gnu::noinline]] Evaluation evaluate(const State<G>& state, bool doomed) {
    Evaluation evaluation{value_of(state, doomed), options_in(state)};
    auto& [value, options, choice] = evaluation;
    const Turn turn = turn_of(game_, state);
    const bool has_line = value && (turn != Turn::player || !Scale::is_futile(*value));
    for (Option& option : options) {
      if (const std::optional<Value> after = value_of(option.step.state, doomed))
        option.value = Scale::through(*after, game_, state, option.step.move, option.step.state);
      option.is_best = has_line && option.value && keeps(state, *value, option);
    }
    if (has_line && !options.empty()) choice = choose(state, *value, options);
    for (Option& option : options)
      option.is_best = turn != Turn::chance && (option.is_best || &option == choice);
    return evaluation;
  }

  /// Up to `most` moves of best play, until it ends or closes a loop.
  Line<G> best_line(const State<G>& start, std::int64_t most) {
    Line<G> line;
    Store<Identity<G>> seen(budget_.meter());
    while (std::ssize(line) < most) {
      const State<G>& state = detail::end_of(start, line);
      const Identity<G> key = identity_of(game_, state);
      if (seen.find(key) != no_id || is_doomed(state)) break;
      seen.add(key, hash_of(key));
      const Evaluation evaluation = evaluate(state, false);
      if (evaluation.choice == nullptr) break;
      line.push_back(evaluation.choice->step);
    }
    return line;
  }

  [[gnu::noinline]] std::optional<Value> value_of(const State<G>& state,
                                                  [[maybe_unused]] bool doomed) const {
    if constexpr (Scale::heeds_hopeless && HasHopeless<G>) {
      if (doomed) return Scale::no_win();
    }
    return source_.value(state);
  }

  std::optional<StepOf<G>> advice_in(const State<G>& state) const {
    return source_.best_move(state);
  }

  const Option* find(const Array<Option>& options, const std::optional<StepOf<G>>& step) const {
    if (!step) return nullptr;
    for (const Option& option : options) {
      if (detail::same_step(game_, option.step, *step)) return &option;
    }
    return nullptr;
  }

  /// The size of the payoffs that best play soon meets, each by its chance. Errors of rounding go
  /// by this, and not by the value in which the payoffs cancel.
  double payoff_size(const State<G>& start) {
    constexpr std::size_t most_states = 256;
    struct Reached {
      State<G> state;
      double chance;
    };
    Array<Reached> queue(budget_.meter());
    queue.push(start, 1.0);
    double size = 0;
    for (std::size_t at = 0; at < queue.size() && at < most_states; ++at) {
      const Reached from = queue[at];
      if (is_over(game_, from.state)) continue;
      const auto follow = [&](const Move<G>& move, const State<G>& to, double share) {
        const double chance = from.chance * share;
        size = std::max<double>({size, chance * size_of(Scale::stake(game_, from.state, move, to)),
                                 chance * size_of(value_of(to, false))});
        if (queue.size() < most_states) queue.push(to, chance);
      };
      if (turn_of(game_, from.state) == Turn::chance) {
        detail::each_outcome(game_, from.state, budget_, follow);
      } else if (const std::optional<StepOf<G>> step = advice_in(from.state)) {
        follow(step->move, step->state, 1);
      }
    }
    return size;
  }

  /// 0 unless it is finite.
  static double size_of(const std::optional<Value>& value) {
    return value && is_real(double(*value)) ? std::abs(double(*value)) : 0;
  }

 private:
  bool keeps([[maybe_unused]] const State<G>& state, const Value& value, const Option& option) {
    if (Scale::keeps(*option.value, value)) return true;
    if constexpr (Scale::may_cancel) {
      // Most moves are told apart even by the largest size so far, which saves measuring theirs.
      if (largest_payoff_ > 0) {
        largest_payoff_ = std::max<double>(largest_payoff_, size_of(option.value));
        if (!detail::are_level(*option.value, value, largest_payoff_)) return false;
      }
      const auto& [move, next] = option.step;
      const double size = std::max<double>(
          {size_of(Scale::stake(game_, state, move, next)), payoff_size(next), payoff_size(state)});
      largest_payoff_ = std::max<double>(largest_payoff_, size);
      return detail::are_level(*option.value, value, size);
    }
    return false;
  }

  /// Moves of equal value may go round in circles, so the solver's own move comes first.
  const Option* choose(const State<G>& state, [[maybe_unused]] const Value& value,
                       const Array<Option>& options) {
    if (const Option* const advised = find(options, advice_in(state))) return advised;
    const Option* first = options.begin();
    while (first != options.end() && !first->is_best) ++first;
    if (first == options.end()) return nullptr;
    if constexpr (Scale::may_stall) {
      if (const Option* const onward = find(options, make_way(state))) return onward;
    }
    return first;
  }

  std::optional<StepOf<G>> make_way(const State<G>& start) {
    const auto judge = [&](const State<G>& from, const Move<G>& move, const State<G>& to) {
      const std::optional<Value> value = value_of(from, false);
      const std::optional<Value> after = value_of(to, false);
      if (!value || !after || !Scale::keeps(Scale::through(*after, game_, from, move, to), *value))
        return MoveProgress::backward;
      return Scale::advances(*value, game_, from, move, to) ? MoveProgress::forward
                                                            : MoveProgress::level;
    };
    return detail::first_progress_step(game_, start, budget_, judge);
  }

  const G& game_;
  Source source_;
  Budget& budget_;
  double largest_payoff_ = 0;
};

}  // namespace winline::detail
