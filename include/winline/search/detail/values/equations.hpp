#pragma once

// What the rules demand of the values of each scale: one value where play ends, and elsewhere
// Bellman's equation.

#include <concepts>
#include <cstdint>

#include <winline/search/detail/values/scales.hpp>

namespace winline::detail {

/// Why a state has no moves.
enum class EndOfPlay { won, lost, stuck };

/// Nothing is demanded on a scale that is not listed here. One that is gives the value `at` an end,
/// and a `rank` for each value, which the player wants high.
template <class Scale>
struct Equation {};

template <>
struct Equation<DistanceScale> {
  static std::int64_t at(EndOfPlay end) { return end == EndOfPlay::won ? 0 : infinity; }
  static std::int64_t rank(std::int64_t distance) { return -distance; }
};

template <>
struct Equation<CostScale> : Equation<DistanceScale> {};

template <>
struct Equation<VerdictScale> {
  static Verdict at(EndOfPlay end) {
    return end == EndOfPlay::won ? Verdict::win : Verdict::no_win;
  }
  static int rank(Verdict verdict) { return verdict == Verdict::win ? 1 : 0; }
};

template <>
struct Equation<OutcomeScale> {
  static Ending at(EndOfPlay end) {
    return {end == EndOfPlay::won    ? Outcome::win
            : end == EndOfPlay::lost ? Outcome::loss
                                     : Outcome::draw};
  }
  static std::int64_t rank(Ending ending) {
    if (ending.outcome == Outcome::win) return infinity - ending.distance;
    return ending.outcome == Outcome::loss ? ending.distance - infinity : 0;
  }
};

template <>
struct Equation<ScoreScale> {
  static std::int64_t at(EndOfPlay /*end*/) { return 0; }
  static std::int64_t rank(std::int64_t score) { return score; }
};

template <class Number>
struct Equation<ChanceScale<Number>> {
  static Number at(EndOfPlay end) { return Number(end == EndOfPlay::won ? 1 : 0); }
  static Number rank(const Number& chance)
    requires Ordered<Number>
  {
    return chance;
  }
};

// Other number types cannot tell an infinite mean from 0.
template <std::floating_point Real>
struct Equation<ExpectedCostScale<Real>> {
  static Real at(EndOfPlay end) { return end == EndOfPlay::won ? Real(0) : Real(real_infinity()); }
  static Real rank(Real cost) { return -cost; }
};

template <std::floating_point Real>
struct Equation<ExpectedGainScale<Real>> {
  static Real at(EndOfPlay /*end*/) { return 0; }
  static Real rank(Real gain) { return gain; }
};

template <class Scale>
concept HasEquation =
    requires(const typename Scale::Value& value) { Equation<Scale>::rank(value); };

}  // namespace winline::detail
