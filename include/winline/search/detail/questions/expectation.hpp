#pragma once

#include <concepts>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

#include <winline/game.hpp>
#include <winline/search/detail/memo/memo.hpp>
#include <winline/search/detail/questions/chance.hpp>

namespace winline::detail {

/// Numbers to take means of: floating-point, rational or modular, but not plain integers.
template <class Number>
concept Field = std::copyable<Number> && !std::integral<Number> &&
                requires(Number a) { a = (Number(1) + a * a) / a; };

template <class Number>
concept Ordered = requires(const Number& a) { a < a; };

template <class Number>
concept Exact = std::equality_comparable<Number> && (std::numeric_limits<Number>::is_exact ||
                                                     !std::numeric_limits<Number>::is_specialized);

/// Expectimax in the user's numbers, for games without cycles. It adds up gains if `OfGains`, and
/// otherwise pays 1 for a win.
template <class G, class Number, bool OfGains>
class Expectation {
 public:
  struct Weight {
    Number odds = Number(1);
    Number gain = Number(0);
  };
  struct Value {
    Number mean = Number(0);
    bool can_win = false;
    Id next = no_id;
  };
  struct Tally {
    Turn turn{};
    bool empty = true;
    Number total_odds = Number(0);
    Value value{};
  };
  using Answer = Number;

  Expectation(const G& game, Meter& /*meter*/) : game_(&game) {}

  static Number answer(const Value& value) { return value.mean; }

  Weight weigh(const State<G>& from, const Move<G>& move, const State<G>& to) const {
    Weight weight{detail::odds_of<Number>(*game_, from, move, to)};
    if constexpr (OfGains) weight.gain = detail::as_number<Number>(game_->gain(from, move, to));
    return weight;
  }

  Number price(const State<G>& from, const Move<G>& move, const State<G>& to) const
    requires OfGains && Ordered<Number>
  {
    const Number gain = weigh(from, move, to).gain;
    return turn_of(*game_, from) == Turn::opponent ? gain : Number(-1) * gain;
  }

  std::optional<Value> leaf(const State<G>& state) const {
    if (is_won(*game_, state)) return Value{Number(OfGains ? 0 : 1), true};
    if (OfGains ? is_lost(*game_, state) : cannot_win(*game_, state)) return Value{};
    return std::nullopt;
  }

  static Tally begin(const State<G>& /*state*/, Turn turn) { return {turn}; }

  static bool add(Tally& tally, const Weight& weight, const Value& next, Id id) {
    Value& value = tally.value;
    const Number worth = weight.gain + next.mean;
    if (tally.turn == Turn::chance) {
      value.mean = value.mean + weight.odds * worth;
      tally.total_odds = tally.total_odds + weight.odds;
      if (tally.empty || (next.can_win && !value.can_win)) value.next = id;
      value.can_win = value.can_win || next.can_win;
    } else if (!OfGains && !tally.empty && next.can_win != value.can_win) {
      // Some chance beats none, even where it has rounded to 0.
      if (next.can_win == (tally.turn == Turn::player)) value = {worth, next.can_win, id};
    } else if (tally.empty || prefers(tally.turn, worth, value.mean)) {
      value = {worth, next.can_win, id};
    }
    tally.empty = false;
    return false;
  }

  static Value finish(const Tally& tally, const State<G>& /*state*/) {
    Value value = tally.value;
    if (tally.turn != Turn::chance || tally.empty) return value;
    if constexpr (!HasOdds<G>) {
      value.mean = value.mean / tally.total_odds;
    } else if constexpr (std::floating_point<Number>) {
      check_odds(0, static_cast<double>(tally.total_odds));
    } else if constexpr (Exact<Number>) {
      if (tally.total_odds != Number(1))
        throw RulesError("the odds() of a state's outcomes must sum to 1");
    }
    return value;
  }

  static void resolve(Component<Weight, Value>& /*component*/, Budget& /*budget*/) {
    throw RulesError(
        "play can return to an earlier state, but expected_gain, and win_chance in another type "
        "than double, need a game without cycles");
  }

 private:
  static bool prefers([[maybe_unused]] Turn turn, [[maybe_unused]] const Number& a,
                      [[maybe_unused]] const Number& b) {
    if constexpr (Ordered<Number>) {
      return turn == Turn::player ? b < a : a < b;
    } else {
      throw RulesError("a player has a choice of moves, but the number type has no < to choose by");
    }
  }

  const G* game_;
};

}  // namespace winline::detail
