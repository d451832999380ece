#pragma once

// Finds the values of a state's moves, and the best of them, from the values of states.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>

#include <winline/detail/memory/array.hpp>
#include <winline/game.hpp>
#include <winline/replay.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/retrace.hpp>
#include <winline/search/detail/values/headway.hpp>
#include <winline/search/detail/values/kinship.hpp>
#include <winline/search/detail/values/sources.hpp>

namespace winline::detail {

template <class G>
bool same_step(const G& game, const StepOf<G>& one, const StepOf<G>& other) {
  if constexpr (Plain<Move<G>> || std::equality_comparable<Move<G>>) {
    if (!detail::same_move(one.move, other.move)) return false;
  }
  return detail::same_state(game, one.state, other.state);
}

template <class G, class Solved>
class Appraiser {
  using Source = SourceFor<G, Solved>;

 public:
  using Scale = typename Source::Scale;
  using Value = typename Scale::Value;

  struct Option {
    StepOf<G> step;
    std::optional<Value> value{};
    bool is_best = false;
  };

  struct Appraisal {
    std::optional<Value> value;
    Array<Option> options;
    const Option* choice = nullptr;  ///< the one that the best line takes
  };

  Appraiser(const G& game, Solved& solved, Budget& budget)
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
    return options;
  }

  /// A move is among the best if it keeps the value of its state.
  [[gnu::noinline]] Appraisal appraise(const State<G>& state, bool doomed) {
    Appraisal appraisal{value_of(state, doomed), options_in(state)};
    auto& [value, options, choice] = appraisal;
    const Turn turn = turn_of(game_, state);
    const bool has_line = value && (turn != Turn::player || !Scale::is_futile(*value));
    for (Option& option : options) {
      if (const std::optional<Value> after = value_of(option.step.state, doomed))
        option.value = Scale::through(*after, game_, state, option.step.move, option.step.state);
      option.is_best = has_line && option.value && Scale::keeps(*option.value, *value);
    }
    if (has_line && !options.empty()) choice = choose(state, *value, options);
    for (Option& option : options)
      option.is_best = turn != Turn::chance && (option.is_best || &option == choice);
    return appraisal;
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
      const Appraisal appraisal = appraise(state, false);
      if (appraisal.choice == nullptr) break;
      line.push_back(appraisal.choice->step);
    }
    return line;
  }

  [[gnu::noinline]] std::optional<Value> value_of(const State<G>& state,
                                                  [[maybe_unused]] bool doomed) const {
    if constexpr (Scale::heeds_hopeless && HasHopeless<G>) {
      if (doomed) return Scale::no_win();
    }
    const std::optional<Value> value = source_.value(state);
    if constexpr (std::same_as<Scale, CostScale> && !DeclaresValues<Solved> && !HasCost<G>) {
      if (value == 0 && !is_won(game_, state)) return std::nullopt;  // a bound that says nothing
    }
    return value;
  }

 private:
  /// Moves of equal value may go round in circles, so the solver's own move comes first.
  const Option* choose(const State<G>& state, [[maybe_unused]] const Value& value,
                       const Array<Option>& options) {
    const std::optional<StepOf<G>> advice = source_.best_move(state);
    if (const Option* const advised = find(options, advice)) return advised;
    const Option* first = options.begin();
    while (first != options.end() && !first->is_best) ++first;
    if (first == options.end()) {
      if (advice && HasSameMoves<G, Solved>) refuse_values();
      return nullptr;
    }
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
        return Headway::backward;
      return Scale::advances(*value, game_, from, move, to) ? Headway::forward : Headway::level;
    };
    return detail::make_headway(game_, start, budget_, judge);
  }

  const Option* find(const Array<Option>& options, const std::optional<StepOf<G>>& step) const {
    if (!step) return nullptr;
    for (const Option& option : options) {
      if (detail::same_step(game_, option.step, *step)) return &option;
    }
    return nullptr;
  }

  [[noreturn]] static void refuse_values() {
    throw std::invalid_argument(
        "winline: these values are those of another game or level: their best move is not a move "
        "of the game that was passed");
  }

  const G& game_;
  Source source_;
  Budget& budget_;
};

}  // namespace winline::detail
