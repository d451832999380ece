#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <string>

#include <winline/detail/numbers.hpp>
#include <winline/game.hpp>

namespace winline::detail {

template <class Number, class Given>
Number as_number(const Given& given) {
  static_assert(
      std::floating_point<Number> || !std::floating_point<Given> || requires { Number{given}; },
      "winline: this number type would cut off a floating-point odds() or gain(): make the hook "
      "return the number type");
  return Number(given);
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

inline void check_odds(double least, double sum) {
  if (are_sound_odds(least, sum)) return;
  throw RulesError(
      "the odds() of a state's outcomes must be 0 or more and sum to 1, but the least is " +
      std::to_string(least) + " and their sum " + std::to_string(sum));
}

struct Chance {
  double likely = 0;
  double lower = 0;
  double upper = 0;  ///< 0 exactly if there is no chance at all
  Id next = no_id;
};

/// A weighted mean of chances, with its bounds rounded outwards. It spells out each fused
/// multiplication, so that no compiler's choice of them can change a result.
class MeanChance {
 public:
  void add(double odds, const Chance& outcome) {
    least_odds_ = std::min<double>(least_odds_, odds);
    if (odds == 0) return;
    total_odds_ += odds;
    ++count_;
    sum_.likely = std::fma(odds, outcome.likely, sum_.likely);
    sum_.lower = std::fma(odds, outcome.lower, sum_.lower);
    sum_.upper = std::fma(odds, outcome.upper, sum_.upper);
    lowest_ = std::min<double>(lowest_, outcome.lower);
    highest_ = std::max<double>(highest_, outcome.upper);
  }

  void check() const { check_odds(least_odds_, total_odds_); }

  Chance mean() const {
    if (count_ == 0) return {};
    const double slack = (count_ + 2) * DBL_EPSILON;
    const double lower = std::fma(sum_.lower / total_odds_, 1 - slack, -DBL_MIN);
    const double upper = std::fma(sum_.upper / total_odds_, 1 + slack, DBL_MIN);
    return {sum_.likely / total_odds_, std::max<double>(lower, lowest_),
            std::min<double>(upper, highest_)};
  }

 private:
  Chance sum_;
  double total_odds_ = 0;
  double least_odds_ = 1;
  double count_ = 0;
  double lowest_ = 1;
  double highest_ = 0;
};

}  // namespace winline::detail
