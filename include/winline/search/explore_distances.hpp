#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <winline/detail/tables/saved.hpp>
#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/breadth/chart.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline {

/// Every reachable state with its distance to a certain win. The verdict and line are the start's.
/// After a limit it knows no states.
template <Game G>
class Atlas : public Result<G> {
  static_assert(detail::require_copyable<G>());

 public:
  using State = typename G::State;

  /// Nearest to the start first.
  void states() const&& = delete;  // keep the atlas in a variable, or the span would dangle
  std::span<const State> states() const& {
    if (!core_) return {};
    return {core_->chart.states.begin(), core_->chart.states.end()};
  }

  /// The fewest moves that win: `infinity` if none do, and nothing for a state that was not
  /// reached.
  std::optional<std::int64_t> distance(const State& state) const {
    const detail::Route* route = route_from(state);
    return route != nullptr ? std::optional(route->distance) : std::nullopt;
  }

  /// A hint: the first move of a shortest win.
  std::optional<Step<State, typename G::Move>> best_move(const State& state) const {
    const detail::Route* route = route_from(state);
    if (route == nullptr || route->next == detail::no_id) return std::nullopt;
    return step_along(*route, state);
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
    std::optional<State> found;
    std::int64_t longest = -1;
    for (detail::Id id = 0; id < states().size(); ++id) {
      const detail::Route& route = core_->routes[id];
      if (!route.exists() || route.distance <= longest) continue;
      longest = route.distance;
      found = states()[id];
    }
    return found;
  }

 private:
  friend struct detail::Saved<Atlas>;
  template <detail::Winnable Rules>
  friend Atlas<Rules> explore_distances(const Rules& game, const typename Rules::State& start,
                                        const Options& options);

  struct Core {
    explicit Core(G rules) : game(std::move(rules)), chart(meter), routes(meter) {}
    G game;
    detail::Meter meter;
    detail::Chart<G> chart;
    detail::Array<detail::Route> routes;
  };

  void survey(const G& game, const State& start, const Options& options) {
    using namespace detail;
    const auto core = std::make_shared<Core>(game);
    Budget budget(options, core->meter);
    budget.run(*this, [&] {
      const Array<State>& states = core->chart.states;
      core->chart.add_start(game, start, budget);
      core->chart.draw(
          game, budget, [](Id /*id*/, const State& /*state*/) { return true; },
          [](Id /*from*/, const StepOf<G>& /*step*/, Id /*to*/) {});
      core->routes = attract(
          core->chart.graph, budget, [&](Id id) { return goal_if(game.won(states[id])); },
          adversaries, [&](Id from, const auto& /*edge*/) { return !is_lost(game, states[from]); });
      core_ = core;
      trace_line(start);
    });
    conclude(*this, core_ && core->routes[0].exists());
  }

  void trace_line(const State& start) {
    const auto& routes = core_->routes;
    for (detail::Route route = routes[0]; route.next != detail::no_id; route = routes[route.next]) {
      this->line.push_back(step_along(route, detail::end_of(start, this->line)));
    }
  }

  const detail::Route* route_from(const State& state) const {
    const detail::Id id = core_ ? core_->chart.find(core_->game, state) : detail::no_id;
    return id != detail::no_id ? &core_->routes[id] : nullptr;
  }

  Step<State, typename G::Move> step_along(const detail::Route& route, const State& state) const {
    return detail::retrace(
        core_->game, state,
        [&](const State& to) { return core_->chart.find(core_->game, to) == route.next; },
        [](const auto&... /*step*/) { return 0; });
  }

  std::shared_ptr<const Core> core_;
};

template <detail::Winnable G>
Atlas<G> explore_distances(const G& game, const typename G::State& start, const Options& options) {
  Atlas<G> atlas;
  atlas.survey(game, start, options);
  return atlas;
}

/// Explores as `explore` does, but keeps every state and move, and works backwards from the wins.
template <detail::Winnable G>
Atlas<G> explore_distances(const G& game, const typename G::State& start) {
  return explore_distances(game, start, Options{});
}

}  // namespace winline
