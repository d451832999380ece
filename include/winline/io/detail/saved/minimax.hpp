#pragma once

#include <cstdint>
#include <string>

#include <winline/io/detail/saved/memo.hpp>
#include <winline/search/minimax_solver.hpp>
#include <winline/search/prove_win.hpp>

namespace winline::detail {

/// Saves an alpha-beta solver: its transposition table, the bounds that it keeps beside that table,
/// and its memo for games with cycles.
template <class Solver, class G>
struct SavedBounds {
  using Table = Solver;
  using Game = G;
  static constexpr Walk walk = Walk::forwards;

  static std::int64_t size_of(const Table& table) {
    return core(table)->engine.table.size() + core(table)->engine.memo.table.size();
  }
  static auto successor_ranks(const Table& table, const State<G>& /*from*/) {
    return [&](const State<G>& next) {
      auto& engine = core(table)->engine;
      const Identity<G> key = identity_of(core(table)->game, next);
      const Interval bounds = engine.table.find(key, hash_of(key)).bounds;
      if (bounds.is_exact()) return SuccessorRank::best;
      if (is_finite(bounds.low) || is_finite(bounds.high)) return SuccessorRank::known;
      return engine.memo.find(next).word != WordRange::absent ? SuccessorRank::known
                                                              : SuccessorRank::unknown;
    };
  }

  static void write(Encoder& out, const Table& table) {
    const auto& engine = core(table)->engine;
    // A later entry for a key adds to an earlier one.
    const auto for_each = [&](auto use) {
      engine.table.for_each(use);
      Saved<Solver>::for_each_kept(table, [&](const Identity<G>& key, Interval bounds) {
        const Interval held = engine.table.find(key, hash_of(key)).bounds;
        if (bounds.low > held.low || bounds.high < held.high) use(key, TableEntry{bounds});
      });
    };
    std::uint64_t count = 0;
    for_each([&](const Identity<G>& /*key*/, const TableEntry& /*entry*/) { ++count; });
    out.natural(count);
    KeyRun<G> keys(core(table)->game);
    for_each([&](const Identity<G>& key, const TableEntry& entry) {
      const auto [low, high] = entry.bounds;
      keys.write(out, key);
      out.natural((low != -infinity ? has_low : 0) | (high != infinity ? has_high : 0));
      if (low != -infinity) out.integer(low);
      if (high != infinity) out.integer(high);
      out.natural(entry.best_move > 0 ? entry.best_move - 1U : 0U);
      out.natural(entry.work);
    });
    detail::write_memo(out, engine.memo);
  }

  template <class Same>
  static Table read(Decoder& in, const G& game, const auto& /*roots*/, const Options& options) {
    Table table(game);
    auto& engine = core(table)->engine;
    Budget budget(options, engine.memo.meter);
    const Id count = read_count(in, budget);
    engine.table.renew(budget.table_bytes());
    if (count > 0) engine.table.reserve(count);

    struct Entry {
      Hashed<Identity<G>> address;
      TableEntry known;
    };
    KeyRun<G> keys(game);
    const auto read = [&] {
      return Entry{Hashed<Identity<G>>(keys.read(in, budget.meter())), read_entry(in)};
    };
    const auto prefetch = [&](const Entry& entry) {
      engine.table.prefetch_for(entry.address.hash());
    };
    read_entries(count, budget, read, prefetch, [&](Entry& entry) {
      const Identity<G>& key = entry.address.key;
      entry.known.bounds.narrow(engine.table.find(key, entry.address.hash()).bounds);
      engine.table.store(key, entry.address.hash(), entry.known);
    });
    detail::read_memo(in, engine.memo, budget);
    return table;
  }

 private:
  static constexpr unsigned has_low = 1;
  static constexpr unsigned has_high = 2;

  static auto* core(const Table& table) { return Saved<Solver>::core_of(table); }

  static TableEntry read_entry(Decoder& in) {
    TableEntry entry;
    const std::uint64_t present = in.natural_up_to(has_low | has_high);
    if ((present & has_low) != 0) entry.bounds.low = read_score(in);
    if ((present & has_high) != 0) entry.bounds.high = read_score(in);
    // These two only make a search faster.
    if (const auto position = std::uint16_t(in.natural()); position > 0)
      entry.note_best_move(position);
    entry.work = std::uint8_t(in.natural());
    return entry;
  }
};

template <class G>
struct Saved<MinimaxSolver<G>> : SavedBounds<MinimaxSolver<G>, G> {
  static std::string question() { return "minimax"; }
  static auto* core_of(const MinimaxSolver<G>& solver) { return solver.core_.get(); }

  static void for_each_kept(const MinimaxSolver<G>& solver, auto use) {
    const auto& answers = solver.core_->answers;
    for (Id id = 0; id < answers.size(); ++id) use(answers.key(id), {answers[id], answers[id]});
  }
};

template <class Ask>
struct SavedValue<Rationed<Ask>> : SavedValue<Ask> {};

template <class G>
struct Saved<ProofSolver<G>> : SavedBounds<ProofSolver<G>, G> {
  static std::string question() { return "prove_win"; }
  static auto* core_of(const ProofSolver<G>& solver) { return solver.core_.get(); }

  static void for_each_kept(const ProofSolver<G>& solver, auto use) {
    solver.core_->promises.for_each(
        [&](const Identity<G>& key, std::int64_t moves_left) { use(key, {-moves_left, -1}); });
    if (const auto& key = solver.core_->last_failure) use(*key, {-infinity, -infinity});
  }
};

}  // namespace winline::detail
