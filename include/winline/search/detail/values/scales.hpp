#pragma once

// The arithmetic of each kind of value: how a move adds to one, and when two are as good as each
// other. io/detail/page/ratings.hpp puts them into words.

#include <concepts>
#include <cstdint>
#include <limits>

#include <winline/detail/platform/floating_point.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/chance/field.hpp>
#include <winline/search/detail/values/scale_names.hpp>
#include <winline/search/ending.hpp>
#include <winline/search/ways.hpp>

namespace winline {
namespace detail {

/// What a scale has unless it says otherwise. One whose moves have a price adds `stake(game, from,
/// move, to)`.
template <class V>
struct PlainScale {
  using Value = V;
  /// Whether its search takes a `hopeless` state for a `no_win()`, and looks no further.
  static constexpr bool heeds_hopeless = false;
  /// Whether best moves may go round in circles where the solver names none. If so,
  /// `advances(value, game, from, move, to)` tells those that cannot.
  static constexpr bool may_stall = false;
  /// Whether rounded payoffs may cancel, so that a value's size says nothing of its error.
  static constexpr bool may_cancel = false;

  /// A move's value, from that of the state after it.
  static Value through(const Value& after, const auto&... /*game, from, move, to*/) {
    return after;
  }
  /// Whether a move of value `move` is among the best in a state of value `state`.
  static bool keeps(const Value& move, const Value& state) { return move == state; }
  /// Whether no move is worth pointing out to the player.
  static bool is_futile(const Value& /*value*/) { return false; }
};

/// Within the solvers' default tolerance, or the type's precision. Numbers larger than `unit` are
/// compared by their ratio.
template <class Number>
bool are_level([[maybe_unused]] const Number& a, [[maybe_unused]] const Number& b,
               [[maybe_unused]] double unit) {
  if constexpr (std::floating_point<Number>) {
    const Finiteness kind = detail::finiteness_of(a);
    if (kind != detail::finiteness_of(b) || kind == Finiteness::not_a_number) return false;
    if (kind != Finiteness::finite) return true;
    const Number size = a > Number(unit) ? a : -a > Number(unit) ? -a : Number(unit);
    const Number slack = Number(1e-9) + 4 * std::numeric_limits<Number>::epsilon();
    return (a > b ? a - b : b - a) <= slack * size;
  } else if constexpr (Ordered<Number>) {
    return !(a < b) && !(b < a);
  } else {
    return true;  // without an order nobody has a choice
  }
}

}  // namespace detail

struct DistanceScale : detail::PlainScale<std::int64_t> {
  static Value through(Value after, const auto&... /*game, from, move, to*/) {
    return detail::plus(1, after);
  }
  static bool is_futile(Value moves) { return moves == infinity; }
};

struct CostScale : detail::PlainScale<std::int64_t> {
  static constexpr bool heeds_hopeless = true;
  static constexpr bool may_stall = true;

  static Value no_win() { return infinity; }
  static Value stake(const auto&... play) { return detail::cost_of(play...); }
  static Value through(Value after, const auto&... play) {
    return after == infinity ? infinity : detail::finite_sum(after, stake(play...));
  }
  static bool is_futile(Value cost) { return cost == infinity; }
  static bool advances(Value /*cost*/, const auto& game, const auto& from, const auto& move,
                       const auto& to) {
    return stake(game, from, move, to) > 0 || detail::is_won(game, to);
  }
};

struct VerdictScale : detail::PlainScale<Verdict> {
  static constexpr bool heeds_hopeless = true;

  static Value no_win() { return Verdict::no_win; }
  static bool is_futile(Value verdict) { return verdict != Verdict::win; }
};

struct OutcomeScale : detail::PlainScale<Ending> {
  static Value through(Value after, const auto&... /*game, from, move, to*/) {
    return {after.outcome, after.outcome == Outcome::draw ? 0 : after.distance + 1};
  }
  static bool keeps(Value move, Value state) {
    return move.outcome == state.outcome && move.distance == state.distance;
  }
};

struct ScoreScale : detail::PlainScale<std::int64_t> {
  static constexpr bool may_stall = true;

  static Value stake(const auto&... play) { return detail::gain_of(play...); }
  static Value through(Value after, const auto&... play) {
    return detail::plus(stake(play...), after);
  }
  static bool advances(Value score, const auto&... play) {
    return detail::is_finite(score) || (score > 0 ? stake(play...) > 0 : stake(play...) < 0);
  }
};

/// For whoever is to move, who wins by leaving 0.
struct NimberScale : detail::PlainScale<std::int64_t> {
  static bool keeps(Value move, Value /*state*/) { return move == 0; }
};

/// Every move after which there is still a way to win is as good as any other.
template <class Number>
struct WaysScale : detail::PlainScale<Ways<Number>> {
  static constexpr bool heeds_hopeless = true;

  static Ways<Number> no_win() { return {}; }
  static bool is_none([[maybe_unused]] const Ways<Number>& ways) {
    if constexpr (std::equality_comparable<Number>)
      return ways.amount == Amount::finite && ways.count == Number(0);
    return false;
  }
  static bool keeps(const Ways<Number>& move, const Ways<Number>& /*state*/) {
    return !is_none(move);
  }
  static bool is_futile(const Ways<Number>& ways) {
    return ways.amount == Amount::infinite || is_none(ways);
  }
};

template <class Number>
struct ChanceScale : detail::PlainScale<Number> {
  static constexpr bool heeds_hopeless = true;

  static Number no_win() { return Number(0); }
  static bool keeps(const Number& move, const Number& state) {
    return detail::are_level(move, state, 0);
  }
  static bool is_futile(const Number& chance) {
    return detail::Ordered<Number> && keeps(chance, no_win());
  }
};

template <class Number>
struct ExpectedCostScale : detail::PlainScale<Number> {
  static constexpr bool heeds_hopeless = std::floating_point<Number>;

  static Number no_win() { return Number(detail::real_infinity()); }
  static Number stake(const auto&... play) { return Number(detail::any_cost_of(play...)); }
  static Number through(const Number& after, const auto&... play) { return stake(play...) + after; }
  static bool keeps(const Number& move, const Number& state) {
    return detail::are_level(move, state, 0);
  }
  static bool is_futile([[maybe_unused]] const Number& cost) {
    if constexpr (heeds_hopeless)
      return detail::finiteness_of(cost) == detail::Finiteness::infinite;
    return false;
  }
};

template <class Number>
struct ExpectedGainScale : detail::PlainScale<Number> {
  static constexpr bool may_cancel = std::floating_point<Number>;

  static Number stake(const auto& game, const auto&... step) {
    return detail::as_number<Number>(game.gain(step...));
  }
  static Number through(const Number& after, const auto&... play) { return stake(play...) + after; }
  static bool keeps(const Number& move, const Number& state) {
    return detail::are_level(move, state, 0);
  }
};

}  // namespace winline
