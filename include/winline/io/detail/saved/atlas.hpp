#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <winline/detail/tables/hashed_words.hpp>
#include <winline/io/detail/saved/distances.hpp>
#include <winline/io/detail/saved/links.hpp>
#include <winline/io/detail/saved/sample.hpp>
#include <winline/search/explore_distances.hpp>

namespace winline {
template <Game G>
class LevelReport;
}

namespace winline::detail {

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
