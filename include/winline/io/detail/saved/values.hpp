#pragma once

// The name of each question in a file, and how its values are written.

#include <array>
#include <cstdint>
#include <string>

#include <winline/io/detail/saved/numbers.hpp>
#include <winline/search/detail/questions/count.hpp>
#include <winline/search/detail/questions/expectimax.hpp>
#include <winline/search/detail/questions/nimber.hpp>
#include <winline/search/detail/questions/outcome.hpp>
#include <winline/search/detail/questions/score.hpp>
#include <winline/search/detail/questions/win.hpp>

namespace winline::detail {

inline std::int64_t read_score(Decoder& in) {
  const std::int64_t score = in.integer();
  in.require(score >= -infinity, "a score is out of range");
  return score;
}

template <class Ask>
struct SavedValue;

template <class G>
struct SavedValue<WinQuestion<G>> {
  static std::string question() { return "find_win"; }
  static void write(Encoder& out, bool win) { out.natural(win ? 1 : 0); }
  static bool read(Decoder& in, const Meter& /*meter*/) { return in.natural_up_to(1) == 1; }
};

template <class G>
struct SavedValue<ScoreQuestion<G>> {
  static std::string question() { return "best_score"; }
  static void write(Encoder& out, std::int64_t score) { out.integer(score); }
  static std::int64_t read(Decoder& in, const Meter& /*meter*/) { return read_score(in); }
};

template <class G>
struct SavedValue<NimberQuestion<G>> {
  static std::string question() { return "grundy_value"; }
  static void write(Encoder& out, std::uint32_t nimber) { out.natural(nimber); }
  static std::uint32_t read(Decoder& in, const Meter& /*meter*/) {
    return std::uint32_t(in.natural_up_to(UINT32_MAX));
  }
};

template <class G>
struct SavedValue<OutcomeQuestion<G>> {
  using Value = typename OutcomeQuestion<G>::Value;

  static std::string question() { return "who_wins"; }
  static void write(Encoder& out, Value value) {
    const auto [outcome, distance] = EndingCode::ending(value.code);
    out.natural(outcome == Outcome::win ? 0 : outcome == Outcome::loss ? 1 : 2);
    out.natural(std::uint64_t(distance));
  }
  static Value read(Decoder& in, const Meter& /*meter*/) {
    constexpr std::array outcomes{Outcome::win, Outcome::loss, Outcome::draw};
    const Outcome outcome = outcomes[std::size_t(in.natural_up_to(2))];
    const std::uint64_t distance = in.natural_up_to(no_id - 1);
    return outcome == Outcome::draw ? Value() : Value(EndingCode::of(outcome, distance));
  }
};

template <class G, class Number>
struct SavedValue<CountQuestion<G, Number>> {
  /// A count modulo a prime may be 0 although there are ways.
  enum Code : std::uint8_t { none, some, too_many, infinite };

  static std::string question() { return "count_wins in " + SavedNumber<Number>::name(); }
  static void write(Encoder& out, const Count<Number>& count) {
    const Ways<Number> ways = count.ways();
    if (ways.amount != Amount::finite)
      return out.natural(ways.amount == Amount::too_many ? too_many : infinite);
    out.natural(count.any() ? some : none);
    if (count.any()) SavedNumber<Number>::write(out, ways.count);
  }
  static Count<Number> read(Decoder& in, const Meter& meter) {
    const std::uint64_t code = in.natural_up_to(infinite);
    if (code == none) return {};
    if (code == infinite) return Count<Number>::infinite();
    if (code == too_many) return Count<Number>::of({Amount::too_many});
    const Number count = SavedNumber<Number>::read(in, meter);
    if constexpr (kind_of<Number> == Kind::scalar) in.require(count > 0, "a count is out of range");
    return Count<Number>::of({Amount::finite, count});
  }
};

template <class G, class Number, Payoff Pays>
struct SavedValue<Expectimax<G, Number, Pays>> {
  using Numbers = SavedNumber<Number>;
  static_assert(may_win == 1 && may_rise == 2 && may_fall == 4 && may_swing == 8 &&
                    is_decisive == 16,
                "as in files");

  static std::string question() {
    const std::string search = Pays == Payoff::chance ? "win_chance"
                               : Pays == Payoff::gain ? "expected_gain"
                                                      : "expected_cost";
    if (Expectimax<G, Number, Pays>::mirrors) return search + " in double with sides alike";
    return search + " in " + Numbers::name() + (HasPassing<G> ? " with passing states" : "");
  }

  static void write(Encoder& out, const Worth<Number>& worth) {
    out.natural(worth.prospects);
    Numbers::write(out, worth.mean);
    if (is_endless(worth)) return Numbers::write(out, worth.drift());
    if constexpr (Bounded<Number>) {
      Numbers::write(out, worth.lower);
      Numbers::write(out, worth.upper);
    }
  }

  static Worth<Number> read(Decoder& in, const Meter& meter) {
    Worth<Number> worth;
    worth.prospects = std::uint8_t(in.natural_up_to(may_win | endless | is_decisive));
    worth.mean = Numbers::read(in, meter);
    if (is_endless(worth)) {
      worth.drift() = Numbers::read(in, meter);
    } else if constexpr (Bounded<Number>) {
      worth.lower = Numbers::read(in, meter);
      worth.upper = Numbers::read(in, meter);
      in.require(!(worth.upper < worth.lower), "a lower bound is above its upper bound");
    }
    return worth;
  }
};

}  // namespace winline::detail
