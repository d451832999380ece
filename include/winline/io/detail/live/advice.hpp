#pragma once

// What a live page is told about the value of a position.

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <winline/io/detail/page/page_json.hpp>
#include <winline/search/detail/values/move_evaluator.hpp>

namespace winline::detail::live {

/// A position, as the page's rules see it.
template <class G>
struct Situation {
  State<G> state;
  Line<G> steps;      ///< its legal moves
  double gained = 0;  ///< on the way there

  /// The index of a step among the legal moves, or -1.
  std::int64_t place_of(const G& game, const std::optional<StepOf<G>>& step) const {
    for (std::size_t i = 0; step && i < steps.size(); ++i) {
      if (detail::same_step(game, steps[i], *step)) return std::int64_t(i);
    }
    return -1;
  }
};

struct Advice {
  struct OfMove {
    Rating rating;
    bool is_best = false;
    double odds = -1;  ///< in a mixed strategy
  };

  Limit limit = Limit::none;       ///< the one that stopped the search
  std::optional<Rating> rating{};  ///< empty if nothing is known
  bool is_proved = false;          ///< whether the rating is exact
  std::int64_t choice = -1;
  bool is_choice_best = false;
  std::vector<OfMove> moves{};  ///< one for each legal move, or else empty

  /// Gives the form that page/counsel.js describes and reads.
  WINLINE_COLD std::string json() const {
    const bool is_full = limit == Limit::memory || limit == Limit::states;
    std::string text =
        joined({R"({"isFinal":)", json_flag(limit == Limit::none), R"(,"isFull":)",
                json_flag(is_full), R"(,"rating":)", rating ? page_json(*rating) : "null",
                R"(,"isProved":)", json_flag(is_proved), R"(,"choice":)", choice,
                R"(,"isChoiceBest":)", json_flag(is_choice_best), R"(,"moves":[)"});
    for (const OfMove& move : moves) {
      add_item(text, {"[", page_json(move.rating), ",", json_flag(move.is_best), ",",
                      to_digits(move.odds, std::numeric_limits<double>::max_digits10), "]"});
    }
    return text + "]}";
  }
};

/// A win, a draw or a loss, by the sign of a score.
inline Rating outcome_rating(double score) {
  if (score == 0) return {"draw", Tone::even};
  return score > 0 ? Rating{"win", Tone::good, -1, "loss"} : Rating{"loss", Tone::bad, -1, "win"};
}

/// In a game for two a score is a margin, so it gets a sign and a tone.
template <class G>
Rating score_rating(const char* words, double score, int digits) {
  const auto text = [&](double amount) {
    return joined(
        {words, HasOpponent<G> && amount > 0 ? "+" : "", to_digits(amount + 0.0, digits)});
  };
  const Tone tone = score > 0 ? Tone::good : score < 0 ? Tone::bad : Tone::even;
  return {text(score), HasOpponent<G> ? tone : Tone::plain, -1, text(-score)};
}

/// Words for the values that a search has found on `Scale`, on the page of G. A visitor cares for
/// the final score, and not for the part of it that is still to come. If G keeps no score, the
/// search's own only tells who wins.
template <class G, class Scale>
struct Words {
  static constexpr bool is_score =
      std::same_as<Scale, ScoreScale> || std::same_as<Scale, ExpectedGainScale<double>>;
  static constexpr bool is_sure = !HasChance<G> && HasWholeGain<G>;
  static constexpr bool is_outcome = is_score && !HasGain<G> && !HasChance<G>;

  static constexpr Legend legend() {
    Legend plain = Wording<Scale>::legend;
    if (is_outcome) return {"outcome", "", "the outcome"};
    if (!is_score) return plain;
    return {plain.measure, HasGain<G> ? "gain" : "",
            is_sure ? "the final score" : "the expected final score"};
  }

  static Rating rate(const std::optional<typename Scale::Value>& value,
                     [[maybe_unused]] double gained) {
    if constexpr (is_score) {
      if (value && is_outcome) return outcome_rating(double(*value));
      constexpr double largest_exact = 0x1p53;
      constexpr int exact_digits = 16, mean_digits = 6;
      if (value && std::abs(double(*value)) + std::abs(gained) < largest_exact)
        return score_rating<G>(is_sure ? "score " : "expect ", gained + double(*value),
                               is_sure ? exact_digits : mean_digits);
    }
    return detail::rating_of<Scale, HasOpponent<G>>(value);
  }
};

}  // namespace winline::detail::live
