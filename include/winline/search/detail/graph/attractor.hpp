#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// For each node, a `link(from, edge)` for every edge into it that is `usable(from, edge)`.
template <class Link>
class Predecessors {
 public:
  template <class Weight, class Usable, class MakeLink>
  Predecessors(const Graph<Weight>& graph, Budget& budget, Usable usable, MakeLink link)
      : first_(budget.meter(), graph.size() + std::size_t{1}, 0), links_(budget.meter()) {
    const auto each_edge = [&](auto use) {
      for (Id from = 0; from < graph.size(); ++from) {
        budget.tick();
        for (const auto& edge : graph.edges(from)) {
          if (usable(from, edge)) use(from, edge);
        }
      }
    };
    each_edge([&](Id /*from*/, const auto& edge) { ++first_[edge.to]; });
    for (Id node = 0; node < graph.size(); ++node) first_[node + 1] += first_[node];
    links_.extend(first_.back(), {});
    each_edge([&](Id from, const auto& edge) { links_[--first_[edge.to]] = link(from, edge); });
  }

  std::span<const Link> of(Id node) const {
    return {links_.begin() + first_[node], links_.begin() + first_[node + 1]};
  }

 private:
  Array<std::size_t> first_;
  Array<Link> links_;
};

struct Route {
  std::int64_t distance = infinity;
  Id next = no_id;

  bool exists() const { return distance != infinity; }
};

inline bool all_exist(const Array<Route>& routes) {
  bool all = true;
  for (const Route& route : routes) all = all && route.exists();
  return all;
}

inline constexpr auto nobody = [](Turn /*turn*/) { return false; };
inline constexpr auto the_player = [](Turn turn) { return turn == Turn::player; };
inline constexpr auto the_opponent = [](Turn turn) { return turn == Turn::opponent; };
inline constexpr auto adversaries = [](Turn turn) { return turn != Turn::player; };
inline constexpr auto any_link = [](Id /*from*/) { return true; };
inline constexpr auto any_edge = [](Id /*from*/, const auto& /*edge*/) { return true; };

inline Id source_of(Id link) { return link; }
template <class Link>
Id source_of(const Link& link) {
  return link.from;
}

/// Retrograde analysis, over any kind of `predecessors`. The goals have their routes. Any other
/// node gets one when its count of `escapes` runs out. Only the links that are `usable(link)`
/// exist. Unless `GoalsDiffer`, all goals are at the same distance.
template <bool GoalsDiffer = false, class Links, class Usable>
[[gnu::noinline]] void spread_back(Links& predecessors, Usable usable, Array<Id>& escapes,
                                   Array<Route>& routes, Budget& budget) {
  Array<Id> queue(budget.meter());
  for (Id node = 0; node < routes.size(); ++node) {
    if (!routes[node].exists()) continue;
    queue.push(node);
    escapes[node] = 0;
  }
  const auto nearer = [&](Id a, Id b) {
    return std::pair(routes[a].distance, a) < std::pair(routes[b].distance, b);  // alike everywhere
  };
  if constexpr (GoalsDiffer) std::sort(queue.begin(), queue.end(), nearer);

  // The goals and the nodes queued after them are each in order of distance: merge the two.
  const std::size_t goals = queue.size();
  for (std::size_t old = 0, young = goals; old < goals || young < queue.size();) {
    budget.tick();
    const bool take_old =
        old < goals && (!GoalsDiffer || young == queue.size() || !nearer(queue[young], queue[old]));
    const Id to = queue[take_old ? old++ : young++];
    const auto& before = predecessors.of(to);
    if constexpr (is_tuned) {
      for (const auto& link : before) prefetch(&escapes[detail::source_of(link)]);
    }
    for (const auto& link : before) {
      const Id from = detail::source_of(link);
      // A node without escapes has its route already.
      if (escapes[from] == 0 || !usable(link)) continue;
      if (--escapes[from] > 0) continue;
      routes[from] = {routes[to].distance + 1, to};
      queue.push(from);
    }
  }
}

constexpr std::int64_t goal_if(bool is_goal) { return is_goal ? 0 : infinity; }

/// Finds from where play can be forced into a goal, and how soon.
///
/// `goal(node)` says whether a node is one, or else gives its own distance, which is `infinity` for
/// other nodes. A mover for whom `resists(turn)` holds escapes or delays as best he can; the others
/// hurry. Only the edges that are `usable(from, edge)` exist.
template <class Weight, class Goal, class Resists, class Usable>
Array<Route> attract(const Graph<Weight>& graph, Budget& budget, Goal goal, Resists resists,
                     Usable usable) {
  constexpr bool goals_differ = !std::same_as<decltype(goal(no_id)), bool>;
  Array<Route> routes(budget.meter(), graph.size(), Route{});
  for (Id node = 0; node < graph.size(); ++node)
    routes[node].distance = goals_differ ? std::int64_t(goal(node)) : goal_if(goal(node) != 0);
  if constexpr (is_tuned) {
    if (std::none_of(routes.begin(), routes.end(), [](Route route) { return route.exists(); }))
      return routes;
  }
  Array<Id> escapes(budget.meter(), graph.size(), 0);
  const Predecessors<Id> predecessors(graph, budget, usable, [&](Id from, const auto& /*edge*/) {
    escapes[from] = resists(graph.turn(from)) ? escapes[from] + 1 : 1;
    return from;
  });
  detail::spread_back<goals_differ>(predecessors, any_link, escapes, routes, budget);
  return routes;
}

}  // namespace winline::detail
