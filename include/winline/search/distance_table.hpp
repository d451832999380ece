#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include <winline/detail/tables/distances.hpp>
#include <winline/detail/tables/saved.hpp>
#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/paths/goal_distances.hpp>
#include <winline/search/detail/paths/route_map.hpp>
#include <winline/search/detail/values/progress_move.hpp>
#include <winline/search/detail/values/scale_names.hpp>
#include <winline/undo.hpp>

namespace winline {

namespace detail {
struct TableBuilder;
}

/// The least cost of a win from each state of a small game, to serve a large one as `min_cost`.
/// Copies share the table, and any number of threads may read it. The line is empty, and the
/// verdict tells whether any state can win.
template <Game G>
class DistanceTable : public Result<G> {
  static_assert(detail::require_copyable<G>());

 public:
  using Game = G;
  using Scale = CostScale;

  /// A table that knows nothing.
  DistanceTable() = default;

  /// The state's distance, or `infinity` if it has no win. For a state that the table does not
  /// know, the best bound that it has proved, which may be 0.
  std::int64_t min_cost(const typename G::State& state) const {
    if (!core_) return 0;
    const std::int64_t known = core_->distances.find(detail::identity_of(core_->game, state));
    return std::min<std::int64_t>(known < 0 ? core_->elsewhere : known, core_->ceiling);
  }

  /// The state's distance, or `infinity` if it has no win. Nothing if the table has only a bound.
  std::optional<std::int64_t> value(const typename G::State& state) const {
    if (!core_) return std::nullopt;
    if (detail::is_won(core_->game, state)) return 0;
    const std::int64_t known = core_->distances.find(detail::identity_of(core_->game, state));
    if (known < 0 && core_->elsewhere != infinity) return std::nullopt;
    const std::int64_t distance = known < 0 ? infinity : known;
    return distance <= core_->ceiling ? std::optional(distance) : std::nullopt;
  }

  /// A hint: the first move of a cheapest win. Free moves never lead it round in circles.
  std::optional<detail::StepOf<G>> best_move(const typename G::State& state) const {
    using namespace detail;
    const std::int64_t left = value(state).value_or(infinity);
    if (left == infinity) return std::nullopt;
    const G& game = core_->game;
    const auto judge = [&](const State<G>& from, const Move<G>& move, const State<G>& to) {
      const std::int64_t after = value(to).value_or(infinity);
      const std::int64_t cost = cost_of(game, from, move, to);
      if (after == infinity || finite_sum(after, cost) != left) return MoveProgress::backward;
      return cost > 0 || is_won(game, to) ? MoveProgress::forward : MoveProgress::level;
    };
    return detail::first_progress_step(game, state, judge);
  }

 private:
  friend struct detail::TableBuilder;
  friend struct detail::Saved<DistanceTable>;
  friend struct detail::TableAccess;

  struct Core {
    explicit Core(G rules) : game(std::move(rules)), distances(meter) {}
    G game;
    detail::Meter meter;
    detail::Distances<detail::Identity<G>> distances;
    std::int64_t elsewhere = 0;  ///< stands in for an absent distance
    std::int64_t ceiling = 0;    ///< larger distances are not proved
  };

  /// From the states that can be reached from `start`.
  DistanceTable(const G& game, const typename G::State& start, const Options& options) {
    using namespace detail;
    build(game, options, [&](Core& core, Budget& budget) {
      StateGraph<G> state_graph(core.meter);
      state_graph.add_start(game, start, budget);
      const auto routes =
          cheapest_routes(game, state_graph, budget, [](Id /*id*/) { return true; });
      for (Id id = 0; id < routes.size(); ++id)
        core.distances.set(state_graph.store.key(id), routes[id].distance);
      core.ceiling = infinity;
      return routes[0].exists();
    });
  }

  /// From the states that can reach a goal.
  DistanceTable(const G& game, const Options& options) {
    build(game, options, [&](Core& core, detail::Budget& budget) {
      core.elsewhere = infinity;
      detail::measure_from_goals(game, core.distances, core.ceiling, budget);
      return !detail::goals_of(game).empty();
    });
  }

  template <class Fill>
  void build(const G& game, const Options& options, Fill fill) {
    const auto core = std::make_shared<Core>(game);
    core_ = core;
    detail::Budget budget(options, core->meter);
    bool has_win = false;
    budget.run(*this, [&] {
      if constexpr (detail::DeclaresRange<G> && !detail::HasResources<G>) {
        const std::uint64_t last = detail::declared_last_key(game);
        if (last < most_indexed && core->meter.affords(2 * last)) core->distances.index_up_to(last);
      }
      has_win = fill(*core, budget);
      core->distances.compact();
    });
    detail::conclude(*this, has_win);
  }

  /// A perfect index is likely to be used up, but a state's bits are not.
  static constexpr std::uint64_t most_indexed = std::uint64_t{1}
                                                << (detail::HasKeyCount<G> ? 32 : 24);

  std::shared_ptr<const Core> core_;
};

struct detail::TableBuilder {
  template <class G, class... Argument>
  static DistanceTable<G> build(const G& game, const Argument&... arguments) {
    return {game, arguments...};
  }
};

/// The distances of every state that can be reached from `start`. While it works it also keeps
/// every move. After a limit, all its bounds are 0.
template <detail::Puzzle G>
DistanceTable<G> distance_table(const G& game, const typename G::State& start,
                                const Options& options = {}) {
  return detail::TableBuilder::build(game, start, options);
}

/// The distances of every state, found backwards from the game's `goal`. That is much faster and
/// smaller. After a limit it still gives true bounds, and exact ones near the goal.
template <detail::Undoable G>
DistanceTable<G> distance_table_from_goal(const G& game, const Options& options = {}) {
  return detail::TableBuilder::build(game, options);
}

/// Adds bounds from tables that count different moves. Unlike `+`, it keeps `infinity`.
template <std::integral... Bound>
constexpr std::int64_t sum_of(Bound... bounds) {
  const auto add = [](std::int64_t total, std::int64_t bound) {
    if (total == infinity || bound == infinity) return infinity;
    return detail::finite_sum(total, bound);
  };
  std::int64_t total = 0;
  ((total = add(total, std::max<std::int64_t>(detail::saturated(bounds), 0))), ...);
  return total;
}

}  // namespace winline
