#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <winline/detail/tables/saved.hpp>
#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/paths/route_map.hpp>
#include <winline/search/detail/values/scale_names.hpp>

namespace winline {

namespace detail {
struct AtlasBuilder;
}

/// Every reachable state with its distance to a certain win. The verdict and line are the start's.
/// After a limit it knows no states.
template <Game G>
class Atlas : public Result<G> {
  static_assert(detail::require_copyable<G>());

 public:
  using Game = G;
  using Scale = DistanceScale;
  using State = typename G::State;

  /// Nearest to the start first.
  void states() const&& = delete;  // keep the atlas in a variable, or the span would dangle
  std::span<const State> states() const& {
    if (!core_) return {};
    return {core_->state_graph.states.begin(), core_->state_graph.states.end()};
  }

  /// The fewest moves that win: `infinity` if none do, and nothing for a state that was not
  /// reached.
  std::optional<std::int64_t> value(const State& state) const {
    const detail::Route* route = route_from(state);
    return route != nullptr ? std::optional(route->distance) : std::nullopt;
  }

  /// A hint: the first move of a shortest win.
  std::optional<Step<State, typename G::Move>> best_move(const State& state) const {
    const detail::Route* route = route_from(state);
    if (route == nullptr || route->next == detail::no_id) return std::nullopt;
    return core_->first_step_into(state, *route);
  }

  /// The states from which there is no win.
  std::vector<State> dead_ends() const {
    std::vector<State> found;
    for (detail::Id id = 0; id < states().size(); ++id) {
      if (!core_->routes[id].exists()) found.push_back(states()[id]);
    }
    return found;
  }

  /// The state whose shortest win is longest, if any state has a win.
  std::optional<State> hardest() const {
    const detail::Id id = core_ ? core_->hardest() : detail::no_id;
    if (id == detail::no_id) return std::nullopt;
    return states()[id];
  }

 private:
  friend struct detail::Saved<Atlas>;
  friend struct detail::AtlasBuilder;
  friend struct detail::TableAccess;

  const detail::Route* route_from(const State& state) const {
    return core_ ? core_->route_from(state) : nullptr;
  }

  std::shared_ptr<const detail::RouteMap<G>> core_;
};

struct detail::AtlasBuilder {
  /// Makes `atlas` the reader of a finished map.
  template <class G>
  static void fill(Atlas<G>& atlas, const std::shared_ptr<RouteMap<G>>& map,
                   const State<G>& start) {
    atlas.line = map->line_from(start);
    atlas.core_ = map;
    detail::conclude(atlas, map->routes[0].exists());
  }

  template <class G>
  static const RouteMap<G>& map_of(const Atlas<G>& atlas) {
    return *atlas.core_;
  }
};

/// Explores as `explore` does, but keeps every state, and works backwards from the wins.
template <detail::Winnable G>
Atlas<G> explore_distances(const G& game, const typename G::State& start,
                           const Options& options = {}) {
  const auto map = std::make_shared<detail::RouteMap<G>>(game);
  detail::Budget budget(options, map->meter);
  Atlas<G> atlas;
  budget.run(atlas, [&] {
    map->state_graph.add_start(game, start, budget);
    const auto always = [](detail::Id /*id*/, const typename G::State& /*state*/) { return true; };
    map->routes = detail::quickest_routes(map->game, map->state_graph, budget, always);
    detail::AtlasBuilder::fill(atlas, map, start);
  });
  return atlas;
}

}  // namespace winline
