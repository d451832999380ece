#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include <winline/io/detail/saved/sample.hpp>
#include <winline/search/distance_table.hpp>

namespace winline::detail {

/// Writes 0 for no win, and else 1 more than the distance.
inline void write_distance(Encoder& out, std::int64_t distance) {
  out.natural(distance == infinity ? 0 : std::uint64_t(distance) + 1);
}

inline std::int64_t read_distance(Decoder& in) {
  const std::uint64_t code = in.natural_up_to(std::uint64_t{infinity});
  return code == 0 ? infinity : std::int64_t(code - 1);
}

inline constexpr std::array saved_limits{Limit::none, Limit::states, Limit::memory, Limit::time,
                                         Limit::stop};

inline void write_limit(Encoder& out, Limit limit) {
  out.natural(std::uint64_t(std::ranges::find(saved_limits, limit) - saved_limits.begin()));
}

inline Limit read_limit(Decoder& in) {
  return saved_limits[std::size_t(in.natural_up_to(saved_limits.size() - 1))];
}

template <class G>
struct Saved<DistanceTable<G>> {
  using Table = DistanceTable<G>;
  using Game = G;
  static constexpr Walk walk = Walk::forwards;

  static std::string question() { return "distance_table"; }
  static std::int64_t size_of(const Table& table) { return table.stats.states; }
  static auto successor_ranks(const Table& table, const State<G>& from) {
    return [&](const State<G>& next) {
      const auto& core = *table.core_;
      if (core.distances.find(identity_of(core.game, next)) < 0) return SuccessorRank::unknown;
      return table.min_cost(next) < table.min_cost(from) ? SuccessorRank::best
                                                         : SuccessorRank::known;
    };
  }

  static void write(Encoder& out, const Table& table) {
    const auto& core = *table.core_;
    write_limit(out, table.limit);
    out.flag(table.verdict == Verdict::win);
    write_distance(out, core.elsewhere);
    write_distance(out, core.ceiling);
    std::uint64_t count = 0;
    core.distances.for_each(
        [&](const Identity<G>& /*key*/, std::int64_t /*distance*/) { ++count; });
    out.natural(count);
    KeyRun<G> keys(core.game);
    core.distances.for_each([&](const Identity<G>& key, std::int64_t distance) {
      keys.write(out, key);
      write_distance(out, distance);
    });
  }

  template <class Same>
  static Table read(Decoder& in, const G& game, const auto& /*roots*/, const Options& options) {
    const Limit limit = read_limit(in);
    const bool has_win = in.flag();
    Table table;
    table.build(game, options, [&](auto& core, Budget& budget) {
      core.elsewhere = read_distance(in);
      core.ceiling = read_distance(in);
      read_distances(in, game, core.distances, budget);
      return has_win;
    });
    if (table.limit != Limit::none) throw Stopped{table.limit};
    table.limit = limit;
    if (limit != Limit::none) table.verdict = Verdict::unknown;
    return table;
  }

 private:
  static void read_distances(Decoder& in, const G& game, Distances<Identity<G>>& distances,
                             Budget& budget) {
    const Id count = read_count(in, budget);
    distances.reserve(count);
    struct Entry {
      Identity<G> key;
      std::int64_t distance;
    };
    KeyRun<G> keys(game);
    const auto read = [&] { return Entry{keys.read(in, budget.meter()), read_distance(in)}; };
    const auto prefetch = [&](const Entry& entry) { distances.prefetch_for(entry.key); };
    read_entries(count, budget, read, prefetch,
                 [&](const Entry& entry) { distances.set(entry.key, entry.distance); });
  }
};

}  // namespace winline::detail
