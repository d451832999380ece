#pragma once

#include <cstdint>
#include <stdexcept>
#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/replay.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/paths/route_map.hpp>
#include <winline/search/detail/paths/search_tree.hpp>
#include <winline/search/detail/run/law_checks.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// The cheapest win through the states of a winning line, and `nearby` more that are nearest to it.
template <class G>
Line<G> cheapest_near(const G& game, const State<G>& start, const Line<G>& line,
                      std::int64_t nearby, Budget& budget) {
  StateGraph<G> state_graph(budget.meter());
  budget.stats().states = 0;
  state_graph.add_start(game, start, budget);
  for (const StepOf<G>& step : line) state_graph.add_start(game, step.state, budget);
  const Id on_line = state_graph.store.size();
  const auto is_near = [&](Id id) {
    return id < on_line || state_graph.store.size() - on_line < nearby;
  };
  const Array<Route> routes = detail::cheapest_routes(game, state_graph, budget, is_near);
  Line<G> cheaper;
  for (Id id = routes[0].next; id != no_id; id = routes[id].next) {
    budget.check_line(cheaper.size());
    const auto is_next = [&](const State<G>& to) { return state_graph.find(game, to) == id; };
    cheaper.push_back(detail::cheapest_step(game, detail::end_of(start, cheaper), is_next));
  }
  return routes[0].exists() ? cheaper : line;
}

/// Replaces the result's line by better ones near it, for as long as there are any.
template <class G>
void take_shortcuts(const G& game, const State<G>& start, std::int64_t nearby, Budget& budget,
                    CostResult<G>& result) {
  for (;;) {
    Line<G> cheaper = detail::cheapest_near(game, start, result.line, nearby, budget);
    const std::int64_t cost = detail::cost_of_line(game, start, cheaper);
    if (std::pair(cost, cheaper.size()) >= std::pair(result.cost, result.line.size())) return;
    result.line = std::move(cheaper);
    result.cost = cost;
  }
}

}  // namespace winline::detail

namespace winline {

/// Makes a win cheaper by shortcuts through the `nearby` states nearest to it, until it finds
/// no more. That proves nothing: `bound` is the start's `min_cost`. A limit leaves the best line so
/// far, which is never worse than the one given.
template <detail::Puzzle G>
CostResult<G> shorten_win(const G& game, const typename G::State& start, Line<G> line,
                          const Options& options = {}, std::int64_t nearby = 100'000) {
  using namespace detail;
  const Replay played = replay(game, start, line);
  if (!played.won) throw std::invalid_argument("winline: shorten_win needs a line that wins");
  CostResult<G> result;
  result.line = std::move(line);
  result.cost = played.cost;
  result.bound = game.won(start) ? 0 : min_cost_of(game, start);
  Meter meter;
  Budget budget(options, meter);
  detail::check_equality(game, start, budget);
  budget.run(result, [&] { detail::take_shortcuts(game, start, nearby, budget, result); });
  detail::check_cheap_win(game, start, result.line);
  conclude(result, true);
  return result;
}

}  // namespace winline
