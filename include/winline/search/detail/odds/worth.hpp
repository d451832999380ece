#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>

#include <winline/game.hpp>
#include <winline/search/detail/odds/field.hpp>

namespace winline::detail {

/// What is added up: 1 for a win, the gains, or the costs.
enum class Payoff { chance, gain, cost };

/// 1 for a side that wants the payoff high, and -1 for the other.
constexpr int aim_of(Turn turn, Payoff payoff) {
  return (turn == Turn::player) == (payoff != Payoff::cost) ? 1 : -1;
}

/// What a move brings.
template <class Number>
struct Stake {
  Number odds = Number(1);
  Number reward = Number(0);
  int known_sign = 0;  ///< of the reward, which a modular number cannot tell

  int sign() const { return known_sign; }
};

template <Rounds Number>
struct Stake<Number> {
  Number odds = Number(1);
  Number reward = Number(0);

  int sign() const { return int{Number(0) < reward} - int{reward < Number(0)}; }
};

/// What best play may come to, as bits.
enum Prospect : std::uint8_t {
  may_win = 1,
  may_rise = 2,   ///< the total grows for ever, or a cost is that of no sure win
  may_fall = 4,   ///< the total falls for ever
  may_swing = 8,  ///< the total keeps changing, with no trend
  endless = may_rise | may_fall | may_swing,
};

/// A state's value. Where that is `endless`, states compare by their `drift`, the mean reward a
/// move in the long run, and then by the `mean` of what comes on top.
template <class Number>
struct Worth {
  Number mean = Number(0);
  Number endless_drift = Number(0);
  std::uint8_t prospects = 0;

  Number& drift() { return endless_drift; }
  const Number& drift() const { return endless_drift; }
};

/// An endless worth has no bounds, so its drift lies in their place.
template <>
struct Worth<double> {
  double mean = 0;
  double lower = 0;
  double upper = 0;
  std::uint8_t prospects = 0;

  double& drift() { return lower; }
  double drift() const { return lower; }
};

template <class Number>
bool is_endless(const Worth<Number>& worth) {
  return (worth.prospects & endless) != 0;
}

template <class Number>
Number drift_of(const Worth<Number>& worth) {
  return is_endless(worth) ? worth.drift() : Number(0);
}

/// An endless payoff is infinite, or not a number. A type that has neither gives nothing.
template <class Number>
std::optional<Number> number_for(const Worth<Number>& value) {
  using Limits = std::numeric_limits<Number>;
  const int trend = value.prospects & endless;
  if (trend == 0) return value.mean;
  if constexpr (Limits::has_infinity && Limits::has_quiet_NaN) {
    return trend == may_rise   ? Limits::infinity()
           : trend == may_fall ? -Limits::infinity()
                               : Limits::quiet_NaN();
  }
  return std::nullopt;
}

template <class Number>
Worth<Number> exactly(int mean, std::uint8_t prospects) {
  Worth<Number> worth;
  worth.mean = Number(mean);
  if constexpr (Bounded<Number>) worth.lower = worth.upper = mean;
  worth.prospects = prospects;
  return worth;
}

template <class Number, class G>
Number odds_of(const G& game, const State<G>& from, const Move<G>& move, const State<G>& to) {
  if constexpr (HasOdds<G>) {
    if (game.chance_turn(from)) return detail::as_number<Number>(game.odds(from, move, to));
  }
  return Number(1);
}

inline bool are_sound_odds(double least, double sum) {
  return least >= 0 && std::abs(sum - 1) <= 1e-6;
}

[[noreturn, gnu::noinline]] inline void refuse_odds(double least, double sum) {
  throw RulesError(
      "the odds() of a state's outcomes must be 0 or more and sum to 1, but the least is " +
      std::to_string(least) + " and their sum " + std::to_string(sum));
}

inline void check_odds(double least, double sum) {
  if (!are_sound_odds(least, sum)) refuse_odds(least, sum);
}

template <class Number>
void check_total_odds([[maybe_unused]] const Number& sum) {
  if constexpr (std::floating_point<Number>) {
    check_odds(0, static_cast<double>(sum));
  } else if constexpr (!Rounds<Number> && std::equality_comparable<Number>) {
    if (sum != Number(1)) throw RulesError("the odds() of a state's outcomes must sum to 1");
  }
}

}  // namespace winline::detail
