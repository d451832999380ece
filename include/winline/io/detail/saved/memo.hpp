#pragma once

// The solvers that keep a memo, and the results that share one.

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include <winline/detail/tables/saved.hpp>
#include <winline/io/detail/saved/links.hpp>
#include <winline/io/detail/saved/sample.hpp>
#include <winline/io/detail/saved/values.hpp>
#include <winline/search/detail/memo/entries.hpp>
#include <winline/search/detail/memo/solver.hpp>

namespace winline::detail {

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

/// A function that gives the `Lead` of each successor of `from`.
template <class G, class Ask>
auto leads_from(Memo<G, Ask>& memo, [[maybe_unused]] const State<G>& from) {
  std::optional<Identity<G>> best;
  if constexpr (Chooses<Ask> && !Forgets<Ask, G>) {  // saving must not search
    if (const auto step = detail::best_step(memo, from)) best = identity_of(memo.game, step->state);
  }
  return [&memo, best](const State<G>& next) {
    const Found found = memo.find(next);
    if constexpr (Forgets<Ask, G>) {
      if (memo.game.passing(next)) return Lead::known;
    } else if constexpr (requires { memo.table.value(found).any(); }) {
      if (is_solved(found) && memo.table.value(found).any()) return Lead::best;
    }
    if (found.word == WordRange::absent) return Lead::unknown;
    return best == identity_of(memo.game, next) ? Lead::best : Lead::known;
  };
}

template <class G, class Ask>
struct Saved<Answers<G, Ask>> {
  using Table = Answers<G, Ask>;
  using Game = G;
  static constexpr Walk walk = ListsSuccessors<Ask> ? Walk::into_parts : Walk::forwards;

  static std::string question() { return SavedValue<Ask>::question(); }
  static std::int64_t size_of(const Table& table) { return table.memo().table.size(); }
  static auto leads_from(const Table& table, const State<G>& from) {
    return detail::leads_from(table.memo(), from);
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
