#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <optional>
#include <type_traits>
#include <vector>

#include <winline/detail/platform/floating_point.hpp>
#include <winline/detail/rules/moves.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/chance/field.hpp>

namespace winline::detail {

/// What is added up: 1 for a win, the gains, or the costs.
enum class Payoff { chance, gain, cost };

/// 1 for a side that wants the payoff high, and -1 for the other.
constexpr int aim_of(Turn turn, Payoff payoff) {
  return (turn == Turn::player) == (payoff != Payoff::cost) ? 1 : -1;
}

/// What a move brings.
template <class Number>
struct EdgeWeight {
  Number odds = Number(1);
  Number reward = Number(0);
  int known_sign = 0;  ///< of the reward, which a modular number cannot tell

  int sign() const { return known_sign; }
};

template <Rounds Number>
struct EdgeWeight<Number> {
  Number odds = Number(1);
  Number reward = Number(0);

  int sign() const { return int{Number(0) < reward} - int{reward < Number(0)}; }
  bool operator<(const EdgeWeight& other) const {
    return odds < other.odds || (!(other.odds < odds) && reward < other.reward);
  }
};

/// What best play may come to, as bits.
enum Prospect : std::uint8_t {
  may_win = 1,
  may_rise = 2,   ///< the total grows for ever, or a cost is that of no sure win
  may_fall = 4,   ///< the total falls for ever
  may_swing = 8,  ///< the total keeps changing, with no trend
  endless = may_rise | may_fall | may_swing,
  is_decisive = 16,  ///< whatever both sides do, one of them wins with probability 1
};

/// A state's value. Where that is `endless`, states compare by their `drift`, the mean reward a
/// move in the long run, and then by the `mean` of what comes on top.
template <class Number>
struct Expectation {
  Number mean = Number(0);
  Number endless_drift = Number(0);
  std::uint8_t prospects = 0;

  Number& drift() { return endless_drift; }
  const Number& drift() const { return endless_drift; }
};

/// An endless worth has no bounds, so its drift lies in their place.
template <>
struct Expectation<double> {
  double mean = 0;
  double lower = 0;
  double upper = 0;
  std::uint8_t prospects = 0;

  double& drift() { return lower; }
  double drift() const { return lower; }
};

/// The mean of a worth that is not endless, which rounding may have left outside its bounds.
inline double within_bounds(const Expectation<double>& worth) {
  return worth.mean < worth.lower   ? worth.lower
         : worth.mean > worth.upper ? worth.upper
                                    : worth.mean;
}

template <class Number>
bool is_endless(const Expectation<Number>& worth) {
  return (worth.prospects & endless) != 0;
}

/// Whether play may both gain and lose for ever, or go on with a total that never settles.
constexpr bool lacks_value(std::uint8_t prospects) {
  const int trend = prospects & endless;
  return trend != 0 && trend != may_rise && trend != may_fall;
}

/// A mean gain within this share of the size of its gains counts as 0, since odds such as 0.1 and
/// 0.9 make a fair bet only up to rounding. In doubles it is about 1e-12.
template <Rounds Number>
Number fair_share() {
  return std::numeric_limits<Number>::epsilon() * Number(4096);
}

template <class Number>
Number drift_of(const Expectation<Number>& worth) {
  if (!is_endless(worth)) return Number(0);
  if constexpr (std::floating_point<Number>) {
    const Number least = (std::numeric_limits<Number>::min)();
    if (!lacks_value(worth.prospects) && std::abs(worth.drift()) < least)  // it has underflowed
      return (worth.prospects & may_rise) != 0 ? least : -least;
  }
  return worth.drift();
}

/// Infinity, or 0 in a type that has none.
template <class Number>
Number boundless() {
  if constexpr (std::floating_point<Number>) {
    return Number(real_infinity());
  } else if constexpr (std::numeric_limits<Number>::has_infinity) {
    return std::numeric_limits<Number>::infinity();
  } else {
    return Number(0);
  }
}

/// An endless payoff is infinite, or not a number. A type that has neither gives nothing.
template <class Number>
std::optional<Number> number_for(const Expectation<Number>& value) {
  using Limits = std::numeric_limits<Number>;
  const int trend = value.prospects & endless;
  if (trend == 0) return value.mean;
  if constexpr (std::floating_point<Number> || (Limits::has_infinity && Limits::has_quiet_NaN)) {
    if (trend == may_rise) return detail::boundless<Number>();
    if (trend == may_fall) return detail::negated(detail::boundless<Number>());
    if constexpr (std::floating_point<Number>) {
      return Number(real_nan());
    } else {
      return Limits::quiet_NaN();
    }
  }
  return std::nullopt;
}

template <class Number>
Expectation<Number> exactly(int mean, std::uint8_t prospects) {
  Expectation<Number> worth;
  worth.mean = Number(mean);
  if constexpr (Bounded<Number>) worth.lower = worth.upper = mean;
  worth.prospects = prospects;
  return worth;
}

template <class Number, class G>
Number odds_of(const G& game, const State<G>& from, const Move<G>& move, const State<G>& to) {
  if constexpr (HasOdds<G>) {
    if (game.chance_turn(from)) {
      const auto given = game.odds(from, move, to);
      const auto odds = detail::as_number<Number>(given);
      // What is possible stays so, also in a type that is too short for its odds.
      if constexpr (Rounds<Number> && !std::same_as<const Number, decltype(given)>) {
        if (detail::is_zero(odds)) return (std::numeric_limits<Number>::min)();
      }
      return odds;
    }
  }
  return Number(1);
}

/// For an outcome that came with a weight. Those of a state need not sum to 1.
template <class Number, class G, class Weight>
Number odds_of(const G& /*game*/, const State<G>& /*from*/, const Move<G>& /*move*/,
               const State<G>& /*to*/, const Weight& weight) {
  if constexpr (std::is_constructible_v<Number, const Weight&>) {
    return detail::as_number<Number>(weight);
  } else {
    throw RulesError(
        "the weight of an outcome does not convert to the number type that is asked for");
  }
}

/// The chance of each of `options_in` a state where chance moves.
template <class G>
std::vector<double> chances_in(const G& game, const State<G>& state) {
  std::vector<double> chances;
  double total = 0;
  const auto play = [&](const Move<G>& move, const State<G>& next, const auto&... weight) {
    chances.push_back(detail::odds_of<double>(game, state, move, next, weight...));
    total = rounded(total + chances.back());
  };
  if (!is_over(game, state)) detail::each_move(game, state, play);
  for (double& chance : chances) chance /= total;
  return chances;
}

inline bool are_sound_odds(double least, double sum) {
  return is_real(sum) && least >= 0 && std::abs(sum - 1) <= 1e-6;
}

[[noreturn, gnu::cold, gnu::noinline]] inline void refuse_odds(const char* fault, double number) {
  std::array<char, 160> text{};
  std::snprintf(text.data(), text.size(),
                "the odds() of a state's outcomes must be 0 or more and sum to 1, but %s %.10g",
                fault, number);
  throw RulesError(text.data());
}

template <class Number>
void check_odds([[maybe_unused]] const Number& odds) {
  if constexpr (std::floating_point<Number>) {
    if (!(odds >= 0)) refuse_odds("one is", double(odds));
  }
}

template <class Number>
void check_total_odds([[maybe_unused]] const Number& sum) {
  if constexpr (std::floating_point<Number>) {
    if (!are_sound_odds(0, double(sum))) refuse_odds("their sum is", double(sum));
  } else if constexpr (!Rounds<Number> && std::equality_comparable<Number>) {
    if (sum != Number(1)) throw RulesError("the odds() of a state's outcomes must sum to 1");
  }
}

}  // namespace winline::detail
