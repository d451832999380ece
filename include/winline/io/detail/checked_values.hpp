#pragma once

// Refuses the values of another level, before a page, an export or a graph shows them.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>

#include <winline/io/detail/cold.hpp>
#include <winline/io/detail/members/digest.hpp>
#include <winline/search/detail/values/equations.hpp>
#include <winline/search/detail/values/move_evaluator.hpp>
#include <winline/search/detail/values/table_access.hpp>

namespace winline::detail {

[[noreturn]] WINLINE_COLD inline void refuse_values(const std::string& problem) {
  throw std::invalid_argument("winline: these values are those of another game or level: " +
                              problem);
}

template <class Derived, class Base>
concept Extends = std::is_convertible_v<const Derived*, const Base*>;

/// Calls `use(part)` for each base of a game, or else for its first member if that is a game.
template <class G, class Use, class... Base>
void each_inner_game([[maybe_unused]] const G& game, [[maybe_unused]] Use use,
                     Types<Base...> /*bases*/) {
  [[maybe_unused]] const auto use_base = [&]<class B>(std::type_identity<B> /*base*/) {
    if constexpr (Extends<G, B>) use(static_cast<const B&>(game));
  };
  (use_base(std::type_identity<Base>{}), ...);
  if constexpr (sizeof...(Base) == 0 && kind_of<G> == Kind::record && HasParts<G>) {
    detail::with_fields(
        game, [&]<class First>([[maybe_unused]] const First& first, const auto&... /*rest*/) {
          if constexpr (requires { typename First::State; }) use(first);
        });
  }
}

// NOLINTBEGIN(misc-no-recursion): into other types only
/// Compares the data members that two games have from one type, be that either of them, a base of
/// both, or a game that one holds as its first member.
template <bool MaySwap = true, class A, class B>
void require_same_members([[maybe_unused]] const A& a, [[maybe_unused]] const B& b) {
  if constexpr (Extends<B, A>) {
    if (const auto problem =
            detail::difference(detail::member_digests(a), detail::member_digests<A>(b)))
      refuse_values(*problem);
  } else if constexpr (Extends<A, B>) {
    detail::require_same_members(b, a);
  } else {
    const auto descend = [&]<class Part>([[maybe_unused]] const Part& part) {
      detail::require_same_members<MaySwap>(part, b);
    };
    detail::each_inner_game(a, descend, BasesOf<A>{});
    if constexpr (MaySwap) detail::require_same_members<false>(b, a);
  }
}
// NOLINTEND(misc-no-recursion)

/// Checks each evaluation against the rules.
template <class G, class Solved>
class CheckedEvaluator : public MoveEvaluator<G, Solved> {
  using Unchecked = MoveEvaluator<G, Solved>;
  using SolvedGame = typename Solved::Game;

 public:
  using Scale = typename Unchecked::Scale;
  using Value = typename Unchecked::Value;
  using Option = typename Unchecked::Option;
  using Evaluation = typename Unchecked::Evaluation;

  WINLINE_COLD CheckedEvaluator(const G& game, Solved& solved, Budget& budget)
      : Unchecked(game, solved, budget), game_(game), solved_(solved), budget_(budget) {
    if constexpr (requires { TableAccess::game_of(solved); }) {
      if (const auto* const theirs = TableAccess::game_of(solved))
        detail::require_same_members(game, *theirs);
    }
    if constexpr (std::floating_point<Value> && requires { TableAccess::tolerance_of(solved); })
      tolerance_ = TableAccess::tolerance_of(solved);
  }

  WINLINE_COLD Evaluation evaluate(const State<G>& state, bool doomed) {
    Evaluation evaluation = Unchecked::evaluate(state, doomed);
    if (!evaluation.value || doomed) return evaluation;
    if constexpr (has_same_rules) {
      check_fully(state, evaluation);
    } else {
      check_loosely(state, evaluation);
      // The part of the game that was solved must agree in full.
      if constexpr (Extends<G, SolvedGame> && std::same_as<State<G>, State<SolvedGame>>) {
        CheckedEvaluator<SolvedGame, Solved> base(game_, solved_, budget_, tolerance_);
        base.evaluate(state, base.is_doomed(state));
      }
    }
    return evaluation;
  }

  /// This constructor is for games whose members have been compared already.
  CheckedEvaluator(const G& game, Solved& solved, Budget& budget, double tolerance)
      : Unchecked(game, solved, budget),
        game_(game),
        solved_(solved),
        budget_(budget),
        tolerance_(tolerance) {}

 private:
  /// If the rules are not the same, one game may prune the other's moves, or end play sooner.
  static constexpr bool has_same_rules = std::same_as<G, SolvedGame> || !ShareRules<G, SolvedGame>;
  /// A table that was found backwards from a `goal` needs no `won`.
  static constexpr bool knows_ends = HasWon<G> || !std::same_as<Scale, CostScale>;
  /// Play may go on after a win for the sake of a score, in a game that was solved without `won`.
  static constexpr bool knows_wins = HasWon<SolvedGame>;
  /// On a scale that takes no means, chance counts as one more opponent.
  static constexpr bool takes_means = std::floating_point<Value> || is_a<Scale, ChanceScale>;

  void check_fully([[maybe_unused]] const State<G>& state, const Evaluation& evaluation) {
    [[maybe_unused]] const auto& [value, options, choice] = evaluation;
    const Turn turn = turn_of(game_, state);
    if (turn != Turn::chance && !options.empty() && !Scale::is_futile(*value) &&
        choice == nullptr && this->advice_in(state))
      refuse_values("their best move is not a move of the game that was passed");
    if constexpr (HasEquation<Scale>) {
      if (!knows_ends && Scale::keeps(*value, Equation<Scale>::at(EndOfPlay::won))) return;
      if (options.empty()) {
        const EndOfPlay end = is_won(game_, state)    ? EndOfPlay::won
                              : is_lost(game_, state) ? EndOfPlay::lost
                                                      : EndOfPlay::stuck;
        if (!agree(state, *value, Equation<Scale>::at(end))) refuse_end();
      } else if (const std::optional<Value> earned = backed_up(state, turn, options)) {
        if (!agree(state, *value, *earned)) refuse_moves();
      }
    } else if (all_have_values(options) && !counts_add_up(state, *value, options)) {
      options.empty() ? refuse_end() : refuse_moves();
    }
  }

  /// However a game is pruned, a win is a win, and a best move earns the value of its state.
  void check_loosely([[maybe_unused]] const State<G>& state,
                     [[maybe_unused]] const Evaluation& evaluation) {
    if constexpr (HasEquation<Scale>) {
      const auto& [value, options, choice] = evaluation;
      if (knows_wins && is_won(game_, state) &&
          !agree(state, *value, Equation<Scale>::at(EndOfPlay::won)))
        refuse_end();
      if (options.empty() || turn_of(game_, state) == Turn::chance || Scale::is_futile(*value))
        return;
      const std::optional<StepOf<G>> advice = this->advice_in(state);
      const auto earns = [&](const Option& option) {
        return !option.value || agree(state, *value, *option.value);
      };
      if (const Option* const advised = this->find(options, advice)) {
        if (!earns(*advised) && !this->is_doomed(advised->step.state)) refuse_moves();
      } else if (advice && Extends<SolvedGame, G> &&
                 std::none_of(options.begin(), options.end(), earns)) {
        refuse_moves();
      }
    }
  }

  static bool all_have_values(const Array<Option>& options) {
    return std::all_of(options.begin(), options.end(),
                       [](const Option& option) { return option.value.has_value(); });
  }

  /// The value that follows for a state from the values of its moves, if that can be worked out.
  std::optional<Value> backed_up([[maybe_unused]] const State<G>& state, Turn turn,
                                 const Array<Option>& options) {
    if (!all_have_values(options)) return std::nullopt;
    if (turn == Turn::chance && takes_means) {
      if constexpr (std::floating_point<Value>) {
        double mean = 0;
        detail::each_outcome(
            game_, state, budget_, [&](const Move<G>& move, const State<G>& next, double chance) {
              mean += chance * double(Scale::through(this->value_of(next, false).value_or(0), game_,
                                                     state, move, next));
            });
        return Value(mean);
      }
      return std::nullopt;
    }
    const Value* best = &*options[0].value;
    for (const Option& option : options) {
      if constexpr (std::floating_point<Value>) {
        if (detail::finiteness_of(*option.value) == Finiteness::not_a_number) return std::nullopt;
      }
      const auto ours = Equation<Scale>::rank(*option.value);
      const auto theirs = Equation<Scale>::rank(*best);
      if (turn == Turn::player ? theirs < ours : ours < theirs) best = &*option.value;
    }
    return *best;
  }

  /// To disagree, rounded values must differ by far more than it takes to mark a move as worse.
  bool agree([[maybe_unused]] const State<G>& state, const Value& value, const Value& earned) {
    if constexpr (std::floating_point<Value>) {
      if (!is_real(double(value)) || !is_real(double(earned)))
        return Scale::may_cancel || Scale::keeps(earned, value);
      const double error = std::abs(double(value) - double(earned));
      const auto is_within = [&](double size) {
        constexpr double share = 1e-6 + 1024 * double(std::numeric_limits<Value>::epsilon());
        return error <= share * size + 4 * tolerance_ * std::max<double>(size, 1);
      };
      if (is_within(std::max<double>(Unchecked::size_of(value), Unchecked::size_of(earned))))
        return true;
      if constexpr (Scale::may_cancel) return is_within(this->payoff_size(state));
      return false;
    } else {
      return Scale::keeps(earned, value);
    }
  }

  /// A nimber is the mex of those after the moves, and a count is their sum.
  bool counts_add_up([[maybe_unused]] const State<G>& state, [[maybe_unused]] const Value& value,
                     [[maybe_unused]] const Array<Option>& options) const {
    if constexpr (std::same_as<Scale, NimberScale>) {
      const auto is_left = [&](std::int64_t nimber) {
        return std::any_of(options.begin(), options.end(),
                           [&](const Option& option) { return option.value == nimber; });
      };
      std::int64_t least = 0;
      while (is_left(least)) ++least;
      return value == least;
    } else if constexpr (is_a<Scale, WaysScale>) {
      if constexpr (std::integral<decltype(value.count)>) {
        std::uint64_t sum = is_won(game_, state) ? 1 : 0;
        for (const Option& option : options) {
          if (option.value->amount != Amount::finite) return value.amount != Amount::finite;
          sum += std::uint64_t(option.value->count);
        }
        return value.amount == Amount::too_many ||
               (value.amount == Amount::finite && std::uint64_t(value.count) == sum);
      }
    }
    return true;
  }

  [[noreturn]] static void refuse_end() {
    refuse_values("a state in which play ends has a value that the rules do not give it");
  }
  [[noreturn]] static void refuse_moves() {
    refuse_values("a state has a value that its moves do not earn");
  }

  const G& game_;
  Solved& solved_;
  Budget& budget_;
  double tolerance_ = 0;
};

}  // namespace winline::detail
