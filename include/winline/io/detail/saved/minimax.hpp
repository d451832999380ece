#pragma once

#include <cstdint>
#include <string>

#include <winline/io/detail/saved/memo.hpp>
#include <winline/search/minimax_solver.hpp>

namespace winline::detail {

/// Its bounds, and then the memo that it falls back on in a game with cycles.
template <class G>
struct Saved<MinimaxSolver<G>> {
  using Table = MinimaxSolver<G>;
  using Game = G;
  static constexpr Walk walk = Walk::forwards;

  static std::string question() { return "minimax"; }
  static const G* game_of(const Table& table) { return table.core_ ? &table.core_->game : nullptr; }
  static std::int64_t size_of(const Table& table) {
    return table.core_->table.size() + table.core_->memo.state_count();
  }
  static Lead lead(const Table& table, const State<G>& from, const State<G>& next) {
    const Identity<G> key = identity_of(table.core_->game, next);
    const Interval bounds = table.core_->table.find(key, hash_of(key)).bounds;
    if (bounds.low == bounds.high) return Lead::best;
    if (is_finite(bounds.low) || is_finite(bounds.high)) return Lead::known;
    return detail::lead_in(table.core_->memo, from, next);
  }

  static void write(Encoder& out, const Table& table) {
    const auto& findings = table.core_->table;
    std::uint64_t count = 0;
    findings.for_each([&](const Identity<G>& /*key*/, const Finding& /*finding*/) { ++count; });
    out.natural(count);
    KeyRun<G> keys(table.core_->game);
    findings.for_each([&](const Identity<G>& key, const Finding& finding) {
      const auto [low, high] = finding.bounds;
      keys.write(out, key);
      out.natural((low != -infinity ? has_low : 0) | (high != infinity ? has_high : 0));
      if (low != -infinity) out.integer(low);
      if (high != infinity) out.integer(high);
      out.natural(finding.best);
      out.natural(finding.work);
    });
    detail::write_memo(out, table.core_->memo);
  }

  template <class Same>
  static Table read(Decoder& in, const G& game, const auto& /*roots*/, const Options& options) {
    Table table(game);
    auto& core = *table.core_;
    Budget budget = table.begin(options);
    const Id count = read_count(in, budget);
    core.table.reserve(count);

    struct Entry {
      Hashed<Identity<G>> address;
      Finding finding;
    };
    KeyRun<G> keys(game);
    const auto read = [&] {
      return Entry{Hashed<Identity<G>>(keys.read(in, budget.meter())), read_finding(in)};
    };
    const auto prefetch = [&](const Entry& entry) {
      core.table.prefetch_for(entry.address.hash());
    };
    read_entries(count, budget, read, prefetch, [&](const Entry& entry) {
      core.table.store(entry.address.key, entry.address.hash(), entry.finding);
    });
    detail::read_memo(in, core.memo, budget);
    return table;
  }

 private:
  static constexpr unsigned has_low = 1;
  static constexpr unsigned has_high = 2;

  static Finding read_finding(Decoder& in) {
    Finding finding;
    const std::uint64_t present = in.natural_up_to(has_low | has_high);
    if ((present & has_low) != 0) finding.bounds.low = read_score(in);
    if ((present & has_high) != 0) finding.bounds.high = read_score(in);
    // These two only make a search faster.
    finding.best = std::uint16_t(in.natural());
    finding.work = std::uint8_t(in.natural());
    return finding;
  }
};

}  // namespace winline::detail
