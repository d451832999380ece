#pragma once

// How the values of each scale are told: to people by `rate`, and to programs by `datum`.

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>

#include <winline/io/detail/datum.hpp>
#include <winline/io/detail/wording.hpp>
#include <winline/search/detail/values/scales.hpp>

namespace winline::detail {

/// What a value means for the player. The page's script knows these by their order.
enum class Tone { unknown, plain, good, even, bad };

struct Rating {
  std::string text;
  Tone tone = Tone::unknown;
  double share = -1;  ///< from 0 to 1, if the value can be shown as a bar
};

/// The names of a scale, in exports and on the page.
struct Legend {
  const char* measure;
  const char* stake;  ///< what each move adds: "cost", "gain" or nothing
  const char* meaning;
};

/// A scale that is not listed here brings its own words.
template <class Scale>
struct Wording : Scale {};

struct WordingForTotals {
  static Datum datum(std::int64_t total) { return total_datum(total); }
};

template <>
struct Wording<DistanceScale> : WordingForTotals {
  static constexpr Legend legend{"distance", "", "the fewest moves to a sure win"};

  static Rating rate(std::int64_t moves) {
    if (moves == infinity) return {joined({"no win"}), Tone::bad};
    return {moves == 0 ? joined({"win"}) : joined({"win in ", moves}), Tone::good};
  }
};

template <>
struct Wording<CostScale> : WordingForTotals {
  static constexpr Legend legend{"cost", "cost", "the least cost of a win"};

  static Rating rate(std::int64_t cost) {
    if (cost == infinity) return {joined({"no win"}), Tone::bad};
    return {joined({"win for ", cost}), Tone::good};
  }
};

template <>
struct Wording<VerdictScale> {
  static constexpr Legend legend{"verdict", "", "whether the player can be sure to win"};

  static Datum datum(Verdict verdict) {
    return text_datum(verdict == Verdict::win ? "win" : "no win");
  }
  static Rating rate(Verdict verdict) {
    if (verdict == Verdict::win) return {joined({"win"}), Tone::good};
    return {joined({"no sure win"}), Tone::bad};
  }
};

template <>
struct Wording<OutcomeScale> {
  static constexpr Legend legend{"outcome", "",
                                 "the outcome for the player, and the moves of both until then"};

  static const char* word_for(Outcome outcome) {
    return outcome == Outcome::draw ? "draw" : outcome == Outcome::win ? "win" : "loss";
  }
  static Datum datum(Ending ending) { return text_datum(word_for(ending.outcome)); }
  static Rating rate(Ending ending) {
    const char* const word = word_for(ending.outcome);
    if (ending.outcome == Outcome::draw) return {joined({word}), Tone::even};
    return {ending.distance == 0 ? joined({word}) : joined({word, " in ", ending.distance}),
            ending.outcome == Outcome::win ? Tone::good : Tone::bad};
  }
};

template <>
struct Wording<ScoreScale> : WordingForTotals {
  static constexpr Legend legend{"score", "gain", "the most that the player is sure to gain"};

  static Rating rate(std::int64_t score) {
    if (is_finite(score)) return {joined({"score ", score}), Tone::plain};
    if (score > 0) return {joined({"gains for ever"}), Tone::good};
    return {joined({"loses for ever"}), Tone::bad};
  }
};

template <>
struct Wording<NimberScale> : WordingForTotals {
  static constexpr Legend legend{"nimber", "", "the nimber; whoever leaves 0 wins"};

  static Rating rate(std::int64_t nimber) { return {joined({"nimber ", nimber}), Tone::plain}; }
};

template <class Number>
struct Wording<WaysScale<Number>> {
  static constexpr Legend legend{"ways", "", "the number of ways to win"};

  static Datum datum(const Ways<Number>& ways) {
    if (ways.amount == Amount::finite) return detail::number_datum(ways.count);
    return text_datum(ways.amount == Amount::infinite ? "infinity" : "too many");
  }
  static Rating rate(const Ways<Number>& ways) {
    if (WaysScale<Number>::is_none(ways)) return {joined({"no win"}), Tone::bad};
    const std::string count = ways.amount == Amount::infinite ? "endless" : datum(ways).text;
    return {joined({count, count == "1" ? " way" : " ways"}), Tone::good};
  }
};

template <class Scale>
struct WordingForMeans {
  using Number = typename Scale::Value;

  static Datum datum(const Number& mean) { return detail::number_datum(mean); }
  static Rating rate(const Number& mean) {
    const Tone tone = Scale::is_futile(mean) ? Tone::bad : Tone::plain;
    if constexpr (std::floating_point<Number>) {
      if (tone == Tone::bad) return {joined({"no sure win"}), tone};
      if (detail::finiteness_of(mean) == Finiteness::finite)
        return {detail::formatted(mean, "expect {:.6g}"), tone};
    }
    return {datum(mean).text, tone};
  }
};

template <class Number>
struct Wording<ChanceScale<Number>> : WordingForMeans<ChanceScale<Number>> {
  static constexpr Legend legend{"chance", "", "the player's chance to win"};

  static Rating rate(const Number& chance) {
    if constexpr (std::floating_point<Number>) {
      Rating rating{percent(double(chance)), chance == 0 ? Tone::bad : Tone::plain, double(chance)};
      if (rating.text == "100%") rating.tone = Tone::good;
      return rating;
    } else {
      return WordingForMeans<ChanceScale<Number>>::rate(chance);
    }
  }
};

template <class Number>
struct Wording<ExpectedCostScale<Number>> : WordingForMeans<ExpectedCostScale<Number>> {
  static constexpr Legend legend{"expected_cost", "cost", "the expected cost of a sure win"};
};

template <class Number>
struct Wording<ExpectedGainScale<Number>> : WordingForMeans<ExpectedGainScale<Number>> {
  static constexpr Legend legend{"expected_gain", "gain", "the expected gain from here on"};
};

template <class Scale>
WINLINE_COLD Rating rating_of(const std::optional<typename Scale::Value>& value) {
  return value ? Wording<Scale>::rate(*value) : Rating{joined({"not solved"})};
}

}  // namespace winline::detail
