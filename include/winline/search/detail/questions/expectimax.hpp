#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <concepts>
#include <limits>
#include <optional>
#include <stdexcept>
#include <utility>

#include <winline/detail/platform/fused.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/chance/cyclic_expectation.hpp>
#include <winline/search/detail/chance/mean.hpp>
#include <winline/search/detail/memo/lines.hpp>

namespace winline::detail {

inline constexpr double default_tolerance = 1e-9;
/// The share by which rounding may have left a game's bound too tight.
inline constexpr double bound_slack = 1e-13;

/// No bound would allow for what the conversion loses.
template <class Integer>
[[gnu::cold, gnu::noinline]] void require_exact(Integer gain) {
  const auto real = double(gain);
  if (real < double((std::numeric_limits<Integer>::max)()) && Integer(real) == gain) return;
  throw std::overflow_error(
      "winline: an integer gain has more digits than a double: use an exact number type");
}

/// The best expected payoff: chance takes the mean of its outcomes, and each side its best move.
template <class G, class Number, Payoff Pays>
class Expectimax {
 public:
  using Weight = EdgeWeight<Number>;
  using Value = Expectation<Number>;
  using Answer = Number;
  struct Tally {
    Turn turn = Turn::player;
    bool empty = true;
    bool ends = true;  ///< all successors so far are decisive
    bool has_self_loop = false;
    Value value{};  ///< the best so far, or the sum of chance's outcomes
    Mean<Number, Pays> mean{};
    [[no_unique_address]] IfNeeded<Ordered<Number>, Number> largest_share{Number(0)};

    /// The sum for a loop of chance is that of a geometric series, if play can leave it. Only the
    /// solver for cycles compares totals that never end.
    bool needs_resolving() const {
      if (!has_self_loop) return false;
      return turn != Turn::chance || empty || mean.hardly_leaves() ||
             (Pays == Payoff::gain && is_endless(value));
    }
  };
  static constexpr bool chooses = true, can_forget = true, can_share = true;
  static constexpr Payoff payoff = Pays;
  static constexpr bool is_bounded =
      Bounded<Number> && (Pays == Payoff::cost ? HasMinExpectedCost<G>
                                               : Pays == Payoff::gain && HasMaxExpectedGain<G>);
  static constexpr bool mirrors =
      Pays == Payoff::chance && Bounded<Number> && HasSidesAlike<G> && !HasPassing<G>;

  Expectimax(const G& game, Meter& /*meter*/) : game_(&game) {}

  double tolerance = default_tolerance;
  /// What a search with a bound has proved so far of its start: the least cost, or the most gain.
  [[no_unique_address]] IfNeeded<is_bounded, double> proved{0.0};

  bool has_dropped_bound = false;

  /// Such a search lets the plain walk take turns.
  [[no_unique_address]] IfNeeded<is_bounded, std::int64_t> ration{infinity};

  static std::optional<Number> answer(const Value& value) { return detail::number_for(value); }

  Weight weigh(const State<G>& from, const Move<G>& move, const State<G>& to,
               const auto&... weight) const {
    Weight edge{detail::odds_of<Number>(*game_, from, move, to, weight...)};
    if constexpr (HasOdds<G>) detail::check_odds(edge.odds);
    if constexpr (Pays == Payoff::cost) {
      edge.reward = detail::as_number<Number>(any_cost_of(*game_, from, move, to));
    } else if constexpr (Pays == Payoff::gain) {
      const auto gain = game_->gain(from, move, to);
      edge.reward = detail::as_number<Number>(gain);
      if constexpr (Bounded<Number> && Whole<decltype(gain)> &&
                    std::numeric_limits<decltype(gain)>::digits > DBL_MANT_DIG) {
        if (std::abs(edge.reward) >= 0x1p53) [[unlikely]]
          detail::require_exact(gain);
      }
      if constexpr (!Rounds<Number>) edge.known_sign = sign_of(gain);
    }
    return edge;
  }

  std::optional<Value> leaf(const State<G>& state) const {
    if constexpr (mirrors) {
      if (is_won(*game_, state)) return detail::exactly<Number>(1, may_win | is_decisive);
      if (is_lost(*game_, state)) return detail::exactly<Number>(0, is_decisive);
    }
    if (is_won(*game_, state))
      return detail::exactly<Number>(Pays == Payoff::chance ? 1 : 0, may_win);
    if (Pays == Payoff::gain ? is_lost(*game_, state) : cannot_win(*game_, state))
      return dead_end();
    return std::nullopt;
  }

  /// The twin's chance is the opponent's, and that is 1 less the player's only where play cannot
  /// end in a draw or go on for ever. There the game is a stopping one, whose value both sides can
  /// secure (Shapley 1953). The subtraction is off by half of DBL_EPSILON at most.
  static std::optional<Value> mirrored(const Value& twin) {
    if ((twin.prospects & is_decisive) == 0) return std::nullopt;
    const double lower = std::max<double>(rounded(1 - twin.upper) - DBL_EPSILON, 0);
    const double upper = std::min<double>(rounded(1 - twin.lower) + DBL_EPSILON, 1);
    return Value{1 - within_bounds(twin), lower, upper,
                 std::uint8_t(is_decisive | (lower > 0 ? may_win : 0))};
  }

  /// False for a mirrored value that leaves it open whether there is any chance.
  static bool is_clear(const Value& value) { return can_win(value) || value.upper == 0; }

  Tally begin(const State<G>& state) const { return {turn_of(*game_, state)}; }

  [[gnu::always_inline]] static bool add(Tally& tally, const Weight& edge, const Value& next) {
    const Value worth = after(edge, next);
    const bool first = std::exchange(tally.empty, false);
    if constexpr (mirrors) tally.ends = tally.ends && (next.prospects & is_decisive) != 0;
    if (tally.turn == Turn::chance) {
      const bool is_best = is_shown(tally, edge.odds, worth) || first;
      tally.mean.add(tally.value, edge.odds, worth);
      return is_best;
    }
    if (first) tally.value = worth;
    return first || choose(tally.value, worth, aim_of(tally.turn, Pays));
  }

  /// A side that stays for ever does not win, and gains nothing if the move does not.
  static bool add_self_loop(Tally& tally, const Weight& edge) {
    if (tally.turn != Turn::chance && (Pays != Payoff::gain || edge.sign() == 0))
      return add(tally, Weight{}, dead_end());
    tally.has_self_loop = true;
    if (tally.turn == Turn::chance) tally.mean.add_self_loop(tally.value, edge);
    return false;
  }

  static Value finish(const Tally& tally, const State<G>& /*state*/) {
    if (tally.empty) return dead_end();
    Value value = tally.turn == Turn::chance ? tally.mean.of(tally.value, HasOdds<G>) : tally.value;
    if constexpr (mirrors) mark(value, tally.ends);
    return value;
  }

  void resolve(Component<Weight, Value>& component, Budget& budget) const {
    if constexpr (HasOdds<G>) {
      for (Id node = 0; node < component.members; ++node) {
        if (component.graph.turn(node) != Turn::chance) continue;
        Number total = Number(0);
        for (const auto& edge : component.graph.edges(node)) total = total + edge.weight.odds;
        detail::check_total_odds(total);
      }
    } else if constexpr (std::floating_point<Number>) {
      scale_weights(component);
    }
    detail::solve_loops<Pays, HasOpponent<G>>(component, tolerance, budget);
    if constexpr (mirrors) {
      const bool ends = always_ends(component, budget);
      for (Id node = 0; node < component.members; ++node) mark(component.values[node], ends);
    }
  }

 private:
  /// Brings each state's weights near to a sum of 1, where the solver can tell which are rare. A
  /// power of 2 rounds nothing.
  static void scale_weights(Component<Weight, Value>& component) {
    for (Id node = 0; node < component.members; ++node) {
      const auto edges = component.graph.edges(node);
      Number total = 0;
      for (const auto& edge : edges) total += edge.weight.odds;
      if (total == Number(edges.size())) continue;
      for (auto& edge : edges)
        edge.weight.odds = std::ldexp(edge.weight.odds, -std::ilogb(total) - 1);
    }
  }

  static void mark(Value& value, bool ends) {
    value.prospects = std::uint8_t((value.prospects & ~is_decisive) | (ends ? is_decisive : 0));
  }

  /// Every exit is decisive, and not even both sides together can keep play from all of them.
  static bool always_ends(Component<Weight, Value>& component, Budget& budget) {
    for (Id node = component.members; node < component.values.size(); ++node) {
      if ((component.values[node].prospects & is_decisive) == 0) return false;
    }
    const auto is_exit = [&](Id node) { return node >= component.members; };
    return all_exist(Policy<Number>(component, budget).routes(is_exit, both_sides, any_edge));
  }

  static Value dead_end() {
    return detail::exactly<Number>(0, Pays == Payoff::cost ? may_rise : 0);
  }
  static bool can_win(const Value& value) { return (value.prospects & may_win) != 0; }

  template <class Gain>
  static int sign_of(const Gain& gain) {
    if constexpr (Ordered<Gain>) return int{Gain(0) < gain} - int{gain < Gain(0)};
    if constexpr (HasZeroTest<Gain>) return detail::is_zero(gain) ? 0 : 1;
    return 1;
  }

  static Value after([[maybe_unused]] const Weight& edge, Value next) {
    if constexpr (Pays != Payoff::chance) {
      next.mean = edge.reward + next.mean;
      if constexpr (Bounded<Number>) {
        if (edge.reward == 0 || is_endless(next)) return next;
        next.lower = rounded(next.lower + edge.reward);
        next.upper = rounded(next.upper + edge.reward);
        next.lower -= rounded(DBL_EPSILON * std::abs(next.lower));
        next.upper += rounded(DBL_EPSILON * std::abs(next.upper));
      }
    }
    return next;
  }

  /// The line shows the likeliest outcome: for a chance, the likeliest given that play wins. A type
  /// without an order shows the first that can win.
  static bool is_shown(Tally& tally, [[maybe_unused]] const Number& odds, const Value& outcome) {
    if (Pays != Payoff::gain && !can_win(outcome)) return false;
    if constexpr (Ordered<Number>) {
      Number share = odds;
      if constexpr (Pays == Payoff::chance && Bounded<Number>) {
        share = fused(odds, outcome.lower, DBL_MIN);
      } else if constexpr (Pays == Payoff::chance) {
        share = odds * outcome.mean;
      }
      if (tally.largest_share < share) {
        tally.largest_share = share;
        return true;
      }
      if (Pays == Payoff::gain) return false;
    }
    return can_win(outcome) && !can_win(tally.value);
  }

  static bool exceeds(const Number& a, const Number& b, int aim) {
    return aim > 0 ? detail::is_less(b, a) : detail::is_less(a, b);
  }

  /// Takes an option into `best`. True if it is the better one.
  [[gnu::always_inline]] static bool choose(Value& best, const Value& option, int aim) {
    if constexpr (Pays != Payoff::chance) {
      if (is_endless(option) || is_endless(best)) [[unlikely]]
        return choose_with_endless(best, option, aim);
    }
    bool better = false;
    if (Pays == Payoff::chance && can_win(option) != can_win(best)) {
      better = can_win(option) == (aim > 0);  // some chance beats none, even if it has rounded to 0
    } else if constexpr (Pays == Payoff::chance && Bounded<Number>) {
      better = aim > 0 ? option.lower > best.lower : option.upper < best.upper;
    } else {
      better = exceeds(option.mean, best.mean, aim);
    }
    if constexpr (Bounded<Number>) {
      const auto best_of = [&](double a, double b) {
        return aim > 0 ? std::max<double>(a, b) : std::min<double>(a, b);
      };
      best = {best_of(best.mean, option.mean), best_of(best.lower, option.lower),
              best_of(best.upper, option.upper), better ? option.prospects : best.prospects};
    } else if (better) {
      best = option;
    }
    return better;
  }

  /// A side plays first for the drift, then for a total that has a value, and then for that total.
  static bool gains_more(const Value& option, const Value& best, int aim) {
    const Number drift = detail::drift_of(option);
    const Number best_drift = detail::drift_of(best);
    const bool is_ahead = exceeds(drift, best_drift, aim);
    bool is_level = !is_ahead && !exceeds(best_drift, drift, aim);
    if (lacks_value(option.prospects) == lacks_value(best.prospects))
      return is_ahead || (is_level && exceeds(option.mean, best.mean, aim));
    if constexpr (Rounds<Number>) {
      is_level = !(fair_share<Number>() * detail::magnitude(drift) <
                   detail::magnitude(Number(drift - best_drift)));
    }
    return is_level ? lacks_value(best.prospects) : is_ahead;
  }

  [[gnu::noinline]] static bool choose_with_endless(Value& best, Value option, int aim) {
    const bool better = Pays == Payoff::cost ? is_endless(option) != is_endless(best) &&
                                                   is_endless(option) == (aim > 0)
                                             : gains_more(option, best, aim);
    if (better) best = std::move(option);
    return better;
  }

  const G* game_;
};

}  // namespace winline::detail
