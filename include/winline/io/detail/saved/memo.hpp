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
  const typename MemoEntries<G, Ask>::Listing entries(memo.table, meter);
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
  typename MemoEntries<G, Ask>::Filling entries(memo, lasting, passing);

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
  const auto prefetch = [&](const Entry& entry) { entries.prefetch_for(entry.address); };
  read_entries(lasting + passing, budget, read, prefetch, [&](Entry& entry) {
    in.require(entries.add(entry.address, std::move(entry.value), entry.choice),
               "it holds a state twice");
  });
  entries.finish();
}

template <class G, class Ask>
Lead lead_in(const Memo<G, Ask>& memo, [[maybe_unused]] const State<G>& from,
             const State<G>& next) {
  const auto& table = memo.table;
  const Id id = table.find_state(next);
  if (id == no_id) return table.is_passing(next) ? Lead::known : Lead::unknown;
  if constexpr (Chooses<Ask>) {
    const Id before = table.find_state(from);
    if (before != no_id && table.is_solved(before) && table.choice(before) == id) return Lead::best;
  } else if constexpr (requires { table.value(id).any(); }) {
    if (table.is_solved(id) && table.value(id).any()) return Lead::best;
  }
  return Lead::known;
}

template <class G, class Ask>
struct Saved<Answers<G, Ask>> {
  using Table = Answers<G, Ask>;
  using Game = G;
  static constexpr Walk walk = ListsSuccessors<Ask> ? Walk::into_parts : Walk::forwards;

  static std::string question() { return SavedValue<Ask>::question(); }
  static std::int64_t size_of(const Table& table) { return table.memo().state_count(); }
  static Lead lead(const Table& table, const State<G>& from, const State<G>& next) {
    return detail::lead_in(table.memo(), from, next);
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
