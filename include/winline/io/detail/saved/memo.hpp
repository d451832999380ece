#pragma once

// The solvers that keep a memo, and the results that share one.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include <winline/detail/tables/saved.hpp>
#include <winline/io/detail/saved/entries.hpp>
#include <winline/io/detail/saved/numbers.hpp>
#include <winline/io/detail/saved/sample.hpp>
#include <winline/search/detail/memo/entries.hpp>
#include <winline/search/detail/memo/solver.hpp>
#include <winline/search/detail/questions/count.hpp>
#include <winline/search/detail/questions/expectimax.hpp>
#include <winline/search/detail/questions/nimber.hpp>
#include <winline/search/detail/questions/outcome.hpp>
#include <winline/search/detail/questions/score.hpp>
#include <winline/search/detail/questions/win.hpp>

namespace winline::detail {

// The name of each question in a file, and how its values are written.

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
  static void write(Encoder& out, bool win) { out.flag(win); }
  static bool read(Decoder& in, const Meter& /*meter*/) { return in.flag(); }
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
                "saved files depend on these values");

  static std::string question() {
    const std::string search = Pays == Payoff::chance ? "win_chance"
                               : Pays == Payoff::gain ? "expected_gain"
                                                      : "expected_cost";
    if (Expectimax<G, Number, Pays>::mirrors) return search + " in double with sides alike";
    return search + " in " + Numbers::name() + (HasPassing<G> ? " with passing states" : "");
  }

  static void write(Encoder& out, const Expectation<Number>& value) {
    out.natural(value.prospects);
    Numbers::write(out, value.mean);
    if (is_endless(value)) return Numbers::write(out, value.drift());
    if constexpr (Bounded<Number>) {
      Numbers::write(out, value.lower);
      Numbers::write(out, value.upper);
    }
  }

  static Expectation<Number> read(Decoder& in, const Meter& meter) {
    Expectation<Number> value;
    value.prospects = std::uint8_t(in.natural_up_to(may_win | endless | is_decisive));
    value.mean = Numbers::read(in, meter);
    if (is_endless(value)) {
      value.drift() = Numbers::read(in, meter);
    } else if constexpr (Bounded<Number>) {
      value.lower = Numbers::read(in, meter);
      value.upper = Numbers::read(in, meter);
      in.require(!(value.upper < value.lower), "a lower bound is above its upper bound");
    }
    return value;
  }
};

template <class Ask>
concept HasTolerance = requires(Ask& question) { question.tolerance; };

template <class G, class Ask>
void write_memo(Encoder& out, const Memo<G, Ask>& memo) {
  if constexpr (HasTolerance<Ask>) SavedNumber<double>::write(out, memo.question.tolerance);
  Meter meter;
  const MemoListing<G, Ask> entries(memo.table, meter);
  out.natural(entries.lasting);
  out.natural(entries.passing);
  KeyRun<G> keys(memo.game);
  Id place = 0;
  entries.for_each([&](const Identity<G>& key, const auto& value, [[maybe_unused]] Id choice) {
    keys.write(out, key);
    SavedValue<Ask>::write(out, value);
    if constexpr (Chooses<Ask>) write_link(out, place++, choice);
  });
}

template <class G, class Ask>
void read_memo(Decoder& in, Memo<G, Ask>& memo, Budget& budget) {
  if constexpr (HasTolerance<Ask>) {
    memo.question.tolerance = SavedNumber<double>::read(in, memo.meter);
    in.require(memo.question.tolerance >= 0, "its tolerance is negative");
  }
  const Id lasting = read_count(in, budget);
  const Id passing = read_count(in, budget);
  in.require(passing == 0 || (Forgets<Ask, G>), "it has passing states");
  MemoFilling<G, Ask> entries(memo, lasting);

  struct Entry {
    Hashed<Identity<G>> address;
    typename Ask::Value value;
    Id choice = no_id;
  };
  KeyRun<G> keys(memo.game);
  Id place = 0;
  const auto read = [&] {
    Entry entry{Hashed<Identity<G>>(keys.read(in, memo.meter)),
                SavedValue<Ask>::read(in, memo.meter)};

    if constexpr (Chooses<Ask>)
      entry.choice = read_link(in, place, lasting + passing, Forgets<Ask, G> && place < lasting);
    ++place;
    return entry;
  };
  const auto prefetch = [&](const Entry& entry) { memo.table.prefetch_bucket(entry.address); };
  read_entries(lasting + passing, budget, read, prefetch, [&](Entry& entry) {
    in.require(entries.add(entry.address, std::move(entry.value), entry.choice),
               "it holds a state twice");
  });
  entries.finish();
}

template <class G, class Ask>
struct Saved<Answers<G, Ask>> {
  using Table = Answers<G, Ask>;
  using Game = G;
  static constexpr Walk walk = ListsSuccessors<Ask> ? Walk::into_parts : Walk::forwards;

  static std::string question() { return SavedValue<Ask>::question(); }
  static std::int64_t size_of(const Table& table) { return table.memo().table.size(); }
  static auto successor_ranks(const Table& table, [[maybe_unused]] const State<G>& from) {
    Memo<G, Ask>& memo = table.memo();
    std::optional<Identity<G>> best;
    if constexpr (Chooses<Ask> && !Forgets<Ask, G>) {  // saving must not search
      if (const auto step = detail::best_step(memo, from))
        best = identity_of(memo.game, step->state);
    }
    return [&memo, best](const State<G>& next) {
      const Found found = memo.find(next);
      if constexpr (Forgets<Ask, G>) {
        if (memo.game.passing(next)) return SuccessorRank::known;
      } else if constexpr (requires { memo.table.value(found).any(); }) {
        if (is_solved(found) && memo.table.value(found).any()) return SuccessorRank::best;
      }
      if (found.word == WordRange::absent) return SuccessorRank::unknown;
      return best == identity_of(memo.game, next) ? SuccessorRank::best : SuccessorRank::known;
    };
  }

  static void write(Encoder& out, const Table& table) { detail::write_memo(out, table.memo()); }

  template <class Solver>
  static Solver read(Decoder& in, const G& game, const auto& /*roots*/, const Options& options) {
    static_assert(
        std::is_base_of_v<MoveOnly, Solver>,
        "winline: a result is loaded as its solver, such as ChanceSolver or OutcomeSolver");
    Solver solver(game);
    Memo<G, Ask>& memo = static_cast<Table&>(solver).memo();
    Budget budget(options, memo.meter);
    detail::read_memo(in, memo, budget);
    return solver;
  }
};

template <class G, class Ask>
Answers<G, Ask> answers_in(const Answers<G, Ask>& table);

template <class Table>
  requires requires(const Table& table) { detail::answers_in(table); }
struct SavedAs<Table> : std::type_identity<decltype(detail::answers_in(std::declval<Table>()))> {};

}  // namespace winline::detail
