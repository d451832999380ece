#pragma once

// Saves the tables of distances to a win: `DistanceTable`, `Atlas` and `LevelReport`.

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <winline/detail/tables/word_table.hpp>
#include <winline/io/detail/saved/entries.hpp>
#include <winline/io/detail/saved/sample.hpp>
#include <winline/search/distance_table.hpp>
#include <winline/search/explore_distances.hpp>

namespace winline {
template <Game G>
class LevelReport;
}

namespace winline::detail {

/// Writes 0 for no win, and else 1 more than the distance.
inline void write_distance(Encoder& out, std::int64_t distance) {
  out.natural(distance == infinity ? 0 : std::uint64_t(distance) + 1);
}

inline std::int64_t read_distance(Decoder& in) {
  const std::uint64_t code = in.natural_up_to(std::uint64_t{infinity});
  return code == 0 ? infinity : std::int64_t(code - 1);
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

/// An atlas hands out states, but a file holds only keys. So each entry also names the one from
/// which it was first reached, and a state that cannot be made of its key is played again.
template <class G>
struct Saved<Atlas<G>> {
  using Table = Atlas<G>;
  using Game = G;
  static constexpr Walk walk = Walk::forwards;

  static std::string question() { return "explore_distances"; }
  static std::int64_t size_of(const Table& table) { return table.core_->state_graph.store.size(); }
  static auto successor_ranks(const Table& table, const State<G>& from) {
    return [&](const State<G>& next) {
      const Id id = table.core_->state_graph.find(table.core_->game, next);
      if (id == no_id) return SuccessorRank::unknown;
      const Route* route = table.route_from(from);
      return route != nullptr && route->next == id ? SuccessorRank::best : SuccessorRank::known;
    };
  }

  static void check_start(const Table& table, const State<G>& start) {
    if (table.core_->state_graph.find(table.core_->game, start) != 0)
      throw std::invalid_argument("winline: save an atlas with the start that it was made from");
  }

  static void write(Encoder& out, const Table& table) {
    const auto& [game, meter, state_graph, routes] = *table.core_;
    out.natural(state_graph.store.size());
    KeyRun<G> keys(game);
    for (Id id = 0; id < state_graph.store.size(); ++id) {
      keys.write(out, state_graph.store.key(id));
      if (id > 0)
        out.integer(std::int64_t{state_graph.parents[id]} -
                    (id > 1 ? state_graph.parents[id - 1] : 0));
      write_distance(out, routes[id].distance);
      write_link(out, id, routes[id].next);
    }
  }

  template <class Same>
  static Table read(Decoder& in, const G& game, const std::vector<State<G>>& roots,
                    const Options& options) {
    const State<G>& start = roots[0];
    Table table;
    const auto core = std::make_shared<RouteMap<G>>(game);
    Budget budget(options, core->meter);
    budget.run(table, [&] {
      read_routes(in, game, core->state_graph, core->routes, budget);
      if (core->state_graph.find(game, start) != 0) refuse_states(in);
      make_states(in, game, start, core->state_graph, budget);
      try {
        AtlasBuilder::fill(table, core, start);
      } catch (const RulesError&) {
        refuse_states(in);
      }
    });
    if (table.limit != Limit::none) throw Stopped{table.limit};
    return table;
  }

 private:
  [[noreturn]] static void refuse_states(const Decoder& in) {
    in.refuse_game("the rules do not lead to its states");
  }

  static void read_routes(Decoder& in, const G& game, StateGraph<G>& state_graph,
                          Array<Route>& routes, Budget& budget) {
    const Id count = read_count(in, budget);
    in.require(count > 0, "its atlas has no start");
    state_graph.store.reserve(count);
    state_graph.parents.reserve(count);
    routes.reserve(count);
    KeyRun<G> keys(game);
    std::uint64_t parent = 0;
    const auto read = [&] {
      const auto id = Id(routes.size());
      Hashed<Identity<G>> address(keys.read(in, budget.meter()));

      if (id > 0) parent += std::uint64_t(in.integer());
      in.require(id == 0 || parent < id, "a state comes before its parent");
      state_graph.parents.push(id == 0 ? no_id : Id(parent));
      const std::int64_t distance = read_distance(in);
      routes.push(distance, read_link(in, id, count, false));
      return address;
    };
    const auto prefetch = [&](const auto& address) {
      state_graph.store.prefetch_bucket(address.hash());
    };
    read_entries(count, budget, read, prefetch, [&](const Hashed<Identity<G>>& address) {
      in.require(state_graph.store.find(address.key, address.hash()) == no_id,
                 "it holds a state twice");
      state_graph.store.add(address.key, address.hash());
    });
    for (Route route = routes[0]; route.next != no_id; route = routes[route.next])
      in.require(routes[route.next].distance < route.distance, "its best line does not end");
  }

  static void make_states([[maybe_unused]] const Decoder& in, [[maybe_unused]] const G& game,
                          const State<G>& start, StateGraph<G>& state_graph, Budget& budget) {
    Array<State<G>>& states = state_graph.states;
    const Id count = state_graph.store.size();
    states.reserve(count);
    states.push(start);
    for (Id id = 1; id < count; id = Id(states.size())) {
      budget.tick();
      if constexpr (!HasKey<G> && DeclaresRange<G>) {
        states.push(State<G>(state_graph.store.key(id)));
      } else if constexpr (!HasKey<G> && Unpackable<State<G>>) {
        const char* at = bytes_of(state_graph.store.key(id));
        states.push(unpack<State<G>>(at));
      } else {
        // The states of one parent follow each other in the order of its moves.
        const Id parent = state_graph.parents[id];
        budget.list_moves(game, states[parent], [&](const Move<G>& /*move*/, const State<G>& next) {
          const auto wanted = Id(states.size());
          if (wanted < count && state_graph.parents[wanted] == parent &&
              identity_of(game, next) == state_graph.store.key(wanted))
            states.push(next);
        });
        if (states.size() == id) refuse_states(in);
      }
    }
  }
};

/// A report is saved as its atlas.
template <class G>
struct Saved<LevelReport<G>> : Saved<Atlas<G>> {
  template <class Same>
  static Same read(const auto&... /*arguments*/) {
    static_assert(sizeof(Same) == 0, "winline: a level report is loaded as its Atlas");
  }
};

}  // namespace winline::detail
