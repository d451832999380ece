#pragma once

// Each kind of value is a scale: how a move adds to a value, when two are as good as each other,
// and how one is told.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include <winline/game.hpp>
#include <winline/io/detail/datum.hpp>
#include <winline/io/detail/wording.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/odds/worth.hpp>
#include <winline/search/ending.hpp>

namespace winline::detail {

/// What a value means for the player. The page's script knows these by their order.
enum class Tone { unknown, plain, good, even, bad };

struct Rating {
  std::string text = "not solved";  ///< for people
  Tone tone = Tone::unknown;
  Datum value{};
  Datum distance{};   ///< of an outcome
  double share = -1;  ///< from 0 to 1, if the value can be shown as a bar
};

/// The names of a scale, in exports and on the page.
struct Legend {
  std::string_view measure;
  std::string_view stake;  ///< what each move adds: "cost", "gain" or nothing
  std::string_view meaning;
};

/// What a scale has unless it says otherwise.
template <class V>
struct PlainScale {
  using Value = V;
  /// Whether its search takes a `hopeless` state for a `no_win()`, and looks no further.
  static constexpr bool heeds_hopeless = false;

  static Datum stake(const auto&... /*game, from, step*/) { return {}; }
  /// A move's value, from that of the state after it.
  static Value through(const Value& after, const auto&... /*game, from, step*/) { return after; }
  static bool ties(const Value& a, const Value& b) { return a == b; }
  /// Whether no move is worth pointing out to the player.
  static bool is_futile(const Value& /*value*/) { return false; }
  /// Whether a best move is sure not to go round in circles, where the solver names none.
  static bool advances(const Value& /*value*/, const auto&... /*game, from, step*/) { return true; }
};

struct DistanceScale : PlainScale<std::int64_t> {
  static constexpr Legend legend{"distance", "", "the fewest moves to a sure win"};

  static Value through(Value after, const auto&... /*game, from, step*/) { return plus(1, after); }
  static bool is_futile(Value moves) { return moves == infinity; }
  static Rating rate(Value moves) {
    if (moves == infinity) return {"no win", Tone::bad, total_datum(moves)};
    return {moves == 0 ? "win" : fmt::format("win in {}", moves), Tone::good, total_datum(moves)};
  }
};

struct CostScale : PlainScale<std::int64_t> {
  static constexpr Legend legend{"cost", "cost", "the least cost of a win"};
  static constexpr bool heeds_hopeless = true;

  static Value no_win() { return infinity; }
  static Datum stake(const auto& game, const auto& from, const auto& step) {
    return total_datum(cost_of(game, from, step.move, step.state));
  }
  static Value through(Value after, const auto& game, const auto& from, const auto& step) {
    if (after == infinity) return infinity;
    return finite_sum(after, cost_of(game, from, step.move, step.state));
  }
  static bool is_futile(Value cost) { return cost == infinity; }
  static bool advances(Value /*cost*/, const auto& game, const auto& from, const auto& step) {
    return cost_of(game, from, step.move, step.state) > 0 || is_won(game, step.state);
  }
  static Rating rate(Value cost) {
    if (cost == infinity) return {"no win", Tone::bad, total_datum(cost)};
    return {fmt::format("win for {}", cost), Tone::good, total_datum(cost)};
  }
};

struct VerdictScale : PlainScale<Verdict> {
  static constexpr Legend legend{"verdict", "", "whether the player can be sure to win"};
  static constexpr bool heeds_hopeless = true;

  static Value no_win() { return Verdict::no_win; }
  static bool is_futile(Value verdict) { return verdict != Verdict::win; }
  static Rating rate(Value verdict) {
    if (verdict == Verdict::win) return {"win", Tone::good, text_datum("win")};
    return {"no sure win", Tone::bad, text_datum("no win")};
  }
};

struct OutcomeScale : PlainScale<Ending> {
  static constexpr Legend legend{"outcome", "",
                                 "the outcome for the player, and the moves of both until then"};

  static Value through(Value after, const auto&... /*game, from, step*/) {
    return {after.outcome, after.outcome == Outcome::draw ? 0 : after.distance + 1};
  }
  static bool ties(Value a, Value b) { return a.outcome == b.outcome && a.distance == b.distance; }
  static Rating rate(Value ending) {
    if (ending.outcome == Outcome::draw) return {"draw", Tone::even, text_datum("draw")};
    const bool wins = ending.outcome == Outcome::win;
    const std::string word = wins ? "win" : "loss";
    return {ending.distance == 0 ? word : fmt::format("{} in {}", word, ending.distance),
            wins ? Tone::good : Tone::bad, text_datum(word), total_datum(ending.distance)};
  }
};

struct ScoreScale : PlainScale<std::int64_t> {
  static constexpr Legend legend{"score", "gain", "the most that the player is sure to gain"};

  static Datum stake(const auto& game, const auto& from, const auto& step) {
    return total_datum(gain_of(game, from, step.move, step.state));
  }
  static Value through(Value after, const auto& game, const auto& from, const auto& step) {
    return plus(gain_of(game, from, step.move, step.state), after);
  }
  static bool advances(Value score, const auto& game, const auto& from, const auto& step) {
    const std::int64_t gain = gain_of(game, from, step.move, step.state);
    return is_finite(score) || (score > 0 ? gain > 0 : gain < 0);
  }
  static Rating rate(Value score) {
    if (is_finite(score)) return {fmt::format("score {}", score), Tone::plain, total_datum(score)};
    if (score > 0) return {"gains for ever", Tone::good, total_datum(score)};
    return {"loses for ever", Tone::bad, total_datum(score)};
  }
};

template <class Number, Payoff Pays>
struct ExpectationScale : PlainScale<Number> {
  static constexpr Legend legend =
      Pays == Payoff::chance ? Legend{"chance", "", "the player's chance to win"}
      : Pays == Payoff::cost ? Legend{"expected_cost", "cost", "the expected cost of a sure win"}
                             : Legend{"expected_gain", "gain", "the expected gain from here on"};
  static constexpr bool is_real = std::floating_point<Number>;
  static constexpr bool heeds_hopeless =
      Pays == Payoff::chance || (Pays == Payoff::cost && is_real);

  static Number no_win() {
    return Pays == Payoff::chance ? Number(0) : std::numeric_limits<Number>::infinity();
  }
  static Datum stake(const auto& game, const auto& from, const auto& step) {
    if constexpr (Pays == Payoff::chance) return {};
    return detail::number_datum(reward(game, from, step));
  }
  static Number through(const Number& after, const auto& game, const auto& from, const auto& step) {
    if constexpr (Pays == Payoff::chance) return after;
    return reward(game, from, step) + after;
  }

  /// Within the solvers' default tolerance, or the type's precision. Rare chances differ by ratio.
  static bool ties([[maybe_unused]] const Number& a, [[maybe_unused]] const Number& b) {
    if constexpr (is_real) {
      if (!std::isfinite(a) || !std::isfinite(b)) return a == b;
      const Number size = std::max<Number>(std::abs(a), Pays == Payoff::chance ? 0 : 1);
      const Number slack = Number(1e-9) + 4 * std::numeric_limits<Number>::epsilon();
      return std::abs(a - b) <= slack * size;
    } else if constexpr (Ordered<Number>) {
      return !(a < b) && !(b < a);
    } else {
      return true;  // without an order nobody has a choice
    }
  }
  static bool is_futile([[maybe_unused]] const Number& value) {
    if constexpr (heeds_hopeless && Ordered<Number>) return ties(value, no_win());
    return false;
  }

  static Rating rate(const Number& value) {
    Rating rating{"", is_futile(value) ? Tone::bad : Tone::plain, detail::number_datum(value)};
    rating.text = rating.value.text;
    if constexpr (is_real && Pays == Payoff::chance) {
      rating.share = double(value);
      rating.text = percent(rating.share);
      if (rating.text == "100%") rating.tone = Tone::good;
    } else if constexpr (is_real) {
      if (std::isfinite(value)) rating.text = fmt::format("expect {:.6g}", value);
      if (is_futile(value)) rating.text = "no sure win";
    }
    return rating;
  }

 private:
  static Number reward(const auto& game, const auto& from, const auto& step) {
    if constexpr (Pays == Payoff::gain) {
      return detail::as_number<Number>(game.gain(from, step.move, step.state));
    } else {
      return Number(cost_of(game, from, step.move, step.state));
    }
  }
};

}  // namespace winline::detail
