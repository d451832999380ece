#pragma once

// Puts the values of each scale into words: `rate` for people, and `datum` for programs.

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
  double share = -1;     ///< from 0 to 1, if the value can be shown as a bar
  std::string theirs{};  ///< the text for the opponent, if that differs
};

/// The names of a scale, in exports and on the page.
struct Legend {
  const char* measure = "";
  const char* stake = "";  ///< what each move adds: "cost", "gain" or nothing
  const char* meaning = "";
  const char* their_meaning = meaning;  ///< for the opponent
};

/// A scale that is not listed here brings its own words.
template <class Scale>
struct Wording : Scale {};

WINLINE_COLD inline std::string after_moves(const char* outcome, std::int64_t moves) {
  return moves == 0 ? joined({outcome}) : joined({outcome, " in ", moves});
}

struct WordingForTotals {
  static Datum datum(std::int64_t total) { return total_datum(total); }
};

template <>
struct Wording<DistanceScale> : WordingForTotals {
  static constexpr Legend legend{"distance", "", "the fewest moves to a sure win",
                                 "how long a loss can be put off"};

  static Rating rate(std::int64_t moves) {
    if (moves == infinity) return {joined({"no win"}), Tone::bad};
    return {after_moves("win", moves), Tone::good};
  }
  static std::string for_opponent(std::int64_t moves) {
    return moves == infinity ? joined({"holds out"}) : after_moves("loss", moves);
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
  static constexpr Legend legend{"verdict", "", "whether a win is sure", "whether a loss is sure"};

  static Datum datum(Verdict verdict) {
    return text_datum(verdict == Verdict::win ? "win" : "no win");
  }
  static Rating rate(Verdict verdict) {
    if (verdict == Verdict::win) return {joined({"win"}), Tone::good};
    return {joined({"no sure win"}), Tone::bad};
  }
  static std::string for_opponent(Verdict verdict) {
    return joined({verdict == Verdict::win ? "loss" : "holds out"});
  }
};

template <>
struct Wording<OutcomeScale> {
  static constexpr Legend legend{"outcome", "",
                                 "the outcome, and the moves of both sides until then"};

  static const char* word_for(Outcome outcome) {
    return outcome == Outcome::draw ? "draw" : outcome == Outcome::win ? "win" : "loss";
  }
  static Datum datum(Ending ending) { return text_datum(word_for(ending.outcome)); }
  static Rating rate(Ending ending) {
    const char* const word = word_for(ending.outcome);
    if (ending.outcome == Outcome::draw) return {joined({word}), Tone::even};
    return {after_moves(word, ending.distance),
            ending.outcome == Outcome::win ? Tone::good : Tone::bad};
  }
  static std::string for_opponent(Ending ending) {
    if (ending.outcome == Outcome::draw) return {};
    return after_moves(ending.outcome == Outcome::win ? "loss" : "win", ending.distance);
  }
};

template <>
struct Wording<ScoreScale> : WordingForTotals {
  static constexpr Legend legend{"score", "gain",
                                 "the most that is sure to be gained from here on"};

  static Rating rate(std::int64_t score) {
    if (is_finite(score)) return {joined({"score ", score}), Tone::plain};
    if (score > 0) return {joined({"gains for ever"}), Tone::good};
    return {joined({"loses for ever"}), Tone::bad};
  }
  static std::string for_opponent(std::int64_t score) { return rate(-score).text; }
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
  static constexpr Legend legend{"chance", "", "the chance to win", "the chance not to lose"};

  static Rating rate(const Number& chance) {
    if constexpr (std::floating_point<Number>) {
      Rating rating{percent(double(chance)), chance == 0 ? Tone::bad : Tone::plain, double(chance)};
      if (rating.text == "100%") rating.tone = Tone::good;
      return rating;
    } else {
      return WordingForMeans<ChanceScale<Number>>::rate(chance);
    }
  }
  static std::string for_opponent(const Number& chance)
    requires requires { Number(1) - chance; }
  {
    return rate(Number(1) - chance).text;
  }
};

template <class Number>
struct Wording<ExpectedCostScale<Number>> : WordingForMeans<ExpectedCostScale<Number>> {
  static constexpr Legend legend{"expected_cost", "cost", "the expected cost of a sure win"};
};

template <class Number>
struct Wording<ExpectedGainScale<Number>> : WordingForMeans<ExpectedGainScale<Number>> {
  static constexpr Legend legend{"expected_gain", "gain", "the expected gain from here on"};

  static std::string for_opponent(const Number& gain)
    requires requires { Number(0) - gain; }
  {
    return Wording::rate(Number(0) - gain).text;
  }
};

template <class Scale, bool ForTwo = false>
WINLINE_COLD Rating rating_of(const std::optional<typename Scale::Value>& value) {
  if (!value) return {joined({"not solved"})};
  Rating rating = Wording<Scale>::rate(*value);
  if constexpr (ForTwo && requires { Wording<Scale>::for_opponent(*value); })
    rating.theirs = Wording<Scale>::for_opponent(*value);
  return rating;
}

}  // namespace winline::detail
