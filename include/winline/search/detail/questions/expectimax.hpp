#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <concepts>
#include <optional>
#include <utility>

#include <winline/game.hpp>
#include <winline/search/detail/memo/lines.hpp>
#include <winline/search/detail/odds/cyclic_expectation.hpp>
#include <winline/search/detail/odds/mean.hpp>

namespace winline::detail {

inline constexpr double default_tolerance = 1e-9;

/// The best expected payoff: chance takes the mean of its outcomes, and each side its best move.
template <class G, class Number, Payoff P>
class Expectimax {
 public:
  using Weight = Stake<Number>;
  using Value = Worth<Number>;
  using Answer = Number;
  struct Tally {
    Turn turn{};
    bool empty = true;
    Id choice = no_id;
    Value best{};  ///< where chance moves, of the outcome that the line shows
    Mean<Number, P> outcomes{};
  };
  static constexpr bool can_forget = true;

  Expectimax(const G& game, Meter& /*meter*/) : game_(&game) {}

  double tolerance = default_tolerance;

  static std::optional<Number> answer(const Value& value) { return detail::number_for(value); }

  Weight weigh(const State<G>& from, const Move<G>& move, const State<G>& to) const {
    Weight stake{detail::odds_of<Number>(*game_, from, move, to)};
    if constexpr (HasOdds<G> && std::floating_point<Number>) {
      if (!(stake.odds >= 0)) check_odds(double(stake.odds), double(stake.odds));
    }
    if constexpr (P == Payoff::cost) {
      stake.reward = Number(cost_of(*game_, from, move, to));
    } else if constexpr (P == Payoff::gain) {
      const auto gain = game_->gain(from, move, to);
      stake.reward = detail::as_number<Number>(gain);
      if constexpr (!Rounds<Number>) stake.known_sign = sign_of(gain);
    }
    return stake;
  }

  Number price(const State<G>& from, const Move<G>& move, const State<G>& to) const
    requires(P != Payoff::chance) && Ordered<Number>
  {
    const Number reward = weigh(from, move, to).reward;
    const bool wants_more = (turn_of(*game_, from) == Turn::opponent) == (P == Payoff::cost);
    return wants_more ? detail::negated(reward) : reward;
  }

  std::optional<Value> leaf(const State<G>& state) const {
    if (is_won(*game_, state)) return detail::exactly<Number>(P == Payoff::chance ? 1 : 0, may_win);
    if (P == Payoff::gain ? is_lost(*game_, state) : cannot_win(*game_, state)) return dead_end();
    return std::nullopt;
  }

  static Tally begin(const State<G>& /*state*/, Turn turn) { return {turn}; }

  static bool add(Tally& tally, const Weight& stake, const Value& next, Id id) {
    const Value worth = after(stake, next);
    const bool first = std::exchange(tally.empty, false);
    if (tally.turn == Turn::chance) {
      tally.outcomes.add(stake.odds, worth);
      if (is_shown(tally.best, stake.odds, worth) || first) tally.choice = id;
    } else if (first) {
      tally.best = worth;
      tally.choice = id;
    } else if (choose(tally.best, worth, aim_of(tally.turn, P))) {
      tally.choice = id;
    }
    return false;
  }

  static Value finish(const Tally& tally, const State<G>& /*state*/) {
    if (tally.empty) return dead_end();
    return tally.turn == Turn::chance ? tally.outcomes.result(HasOdds<G>) : tally.best;
  }

  void resolve(Component<Weight, Value>& component, Budget& budget) const {
    if constexpr (HasOdds<G>) {
      for (Id node = 0; node < component.members; ++node) {
        if (component.graph.turn(node) != Turn::chance) continue;
        Number total = Number(0);
        for (const auto& edge : component.graph.edges(node)) total = total + edge.weight.odds;
        detail::check_total_odds(total);
      }
    }
    CyclicExpectation<Number, P>(component, budget).solve(tolerance);
  }

 private:
  static Value dead_end() { return detail::exactly<Number>(0, P == Payoff::cost ? may_rise : 0); }
  static bool can_win(const Value& value) { return (value.prospects & may_win) != 0; }

  template <class Gain>
  static int sign_of(const Gain& gain) {
    if constexpr (Ordered<Gain>) return int{Gain(0) < gain} - int{gain < Gain(0)};
    if constexpr (HasZeroTest<Gain>) return detail::is_zero(gain) ? 0 : 1;
    return 1;
  }

  static Value after([[maybe_unused]] const Weight& stake, Value next) {
    if constexpr (P != Payoff::chance) {
      next.mean = stake.reward + next.mean;
      if constexpr (Bounded<Number>) {
        if (stake.reward == 0 || is_endless(next)) return next;
        next.lower += stake.reward;
        next.upper += stake.reward;
        next.lower -= rounded(DBL_EPSILON * std::abs(next.lower));
        next.upper += rounded(DBL_EPSILON * std::abs(next.upper));
      }
    }
    return next;
  }

  /// The line shows the outcome that brings the most wins, or else the first that can win.
  static bool is_shown(Value& shown, [[maybe_unused]] const Number& odds, const Value& outcome) {
    if (!can_win(outcome)) return false;
    if constexpr (P == Payoff::chance && Bounded<Number>) {
      const double share = odds > 0 ? std::fma(odds, outcome.lower, DBL_MIN) : 0;
      return std::exchange(shown.mean, std::max<double>(shown.mean, share)) < share;
    }
    return std::exchange(shown.prospects, may_win) == 0;
  }

  /// Takes an option into `best`. True if it is the better one.
  static bool choose(Value& best, const Value& option, int aim) {
    const auto exceeds = [&](const Number& a, const Number& b) {
      return aim > 0 ? detail::is_less(b, a) : detail::is_less(a, b);
    };
    bool better = false;
    if (P == Payoff::chance && can_win(option) != can_win(best)) {
      better = can_win(option) == (aim > 0);  // some chance beats none, even if it has rounded to 0
    } else if (P == Payoff::cost && (is_endless(option) || is_endless(best))) {
      better = is_endless(option) != is_endless(best) && is_endless(option) == (aim > 0);
    } else if (P == Payoff::gain && (is_endless(option) || is_endless(best))) {
      const Number drift = detail::drift_of(option);
      better = exceeds(drift, detail::drift_of(best)) ||
               (!exceeds(detail::drift_of(best), drift) && exceeds(option.mean, best.mean));
    } else if constexpr (P == Payoff::chance && Bounded<Number>) {
      better = aim > 0 ? option.lower > best.lower : option.upper < best.upper;
    } else {
      better = exceeds(option.mean, best.mean);
    }
    const Value other = better ? std::exchange(best, option) : option;
    if constexpr (Bounded<Number>) {
      if (P != Payoff::chance && (is_endless(best) || is_endless(other))) return better;
      if (exceeds(other.mean, best.mean)) best.mean = other.mean;
      if (exceeds(other.lower, best.lower)) best.lower = other.lower;
      if (exceeds(other.upper, best.upper)) best.upper = other.upper;
    }
    return better;
  }

  const G* game_;
};

}  // namespace winline::detail
