#pragma once

// What a component's graph alone settles, and a first policy that does not stall.

#include <cfloat>
#include <concepts>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/platform/floating_point.hpp>
#include <winline/search/detail/chance/policy.hpp>

namespace winline::detail {

/// Whether play has come to a good end at a node: one with a chance of a win, or a finite sum.
template <Payoff Pays, class Number>
bool is_good_end(const Policy<Number>& policy, Id node) {
  if (!policy.settled[node]) return false;
  return Pays == Payoff::chance ? (policy.worths[node].prospects & may_win) != 0
                                : !is_endless(policy.worths[node]);
}

/// Where the player can reach a good exit with probability 1, and how. He must keep away from the
/// states that have no route, and that may leave more without one. There `next` is the opponent's
/// way to keep it so.
template <class Number>
Array<Route> sure_routes(const Policy<Number>& policy, typename Policy<Number>::Nodes is_good) {
  using Edge = typename Policy<Number>::Edge;
  Array<Route> routes(policy.budget.meter(), policy.graph.size(), Route{0});
  for (Id exit = policy.members; exit < policy.graph.size(); ++exit)
    routes[exit].distance = goal_if(is_good(exit));
  for (bool shrunk = true; std::exchange(shrunk, false);) {
    const Array<Route> risks =
        policy.routes([&](Id node) { return !routes[node].exists(); }, the_player, any_edge);
    const auto is_safe = [&](Id node) { return !risks[node].exists(); };
    Array<Route> fewer = policy.routes(
        [&](Id node) { return node >= policy.members && is_safe(node); }, the_opponent,
        [&](Id from, const Edge& edge) { return is_safe(from) && is_safe(edge.to); });
    for (Id node = 0; node < policy.members; ++node) {
      if (fewer[node].exists()) continue;
      shrunk |= is_safe(node);
      fewer[node].next = routes[node].exists() ? risks[node].next : routes[node].next;
      for (const Edge& edge : policy.graph.edges(node)) {
        if (fewer[node].next == no_id && !fewer[edge.to].exists()) fewer[node].next = edge.to;
      }
    }
    routes.swap(fewer);
  }
  return routes;
}

/// Settles the states of chance 0 or infinite cost, and sends the others towards a good end.
template <Payoff Pays, class Number>
[[gnu::noinline]] void head_for_good_ends(Policy<Number>& policy) {
  const auto is_good = [&](Id node) { return detail::is_good_end<Pays>(policy, node); };
  const auto resists = [](Turn turn) { return Pays == Payoff::chance && turn == Turn::opponent; };
  const Array<Route> routes = Pays == Payoff::cost ? detail::sure_routes(policy, is_good)
                                                   : policy.routes(is_good, resists, any_edge);
  for (Id node = 0; node < policy.members; ++node) {
    if (policy.settled[node]) continue;
    if (policy.picks[node] != no_id) policy.pick_edge_to(node, routes[node].next);
    if (Pays == Payoff::gain) continue;
    policy.worths[node].prospects = may_win;
    if (routes[node].exists()) continue;
    policy.worths[node] = detail::exactly<Number>(0, Pays == Payoff::cost ? may_rise : 0);
    policy.settled[node] = true;
  }
}

/// Whether the opponent can keep play from ending, against the player's picks.
template <class Number>
bool can_be_stalled(const Policy<Number>& policy) {
  return !all_exist(policy.routes([&](Id node) { return policy.settled[node]; }, the_opponent,
                                  [&](Id from, const typename Policy<Number>::Edge& edge) {
                                    return the_opponent(policy.graph.turn(from)) ||
                                           policy.plays(from, edge);
                                  }));
}

/// Settles the states with a chance of 1, as such a win can take longer than any precision would
/// follow. True if there are any.
template <std::same_as<double> Number>
bool settle_sure_wins(Policy<Number>& policy) {
  const Array<Route> routes =
      sure_routes(policy, [&](Id exit) { return policy.worths[exit].lower == 1; });
  const Array<Route> risks =
      policy.routes([&](Id node) { return !routes[node].exists(); }, nobody,
                    [&](Id from, const typename Policy<Number>::Edge& edge) {
                      return the_opponent(policy.graph.turn(from)) || policy.plays(from, edge);
                    });
  bool any = false;
  for (Id node = 0; node < policy.members; ++node) {
    if (!routes[node].exists()) continue;
    if (risks[node].exists() && the_player(policy.graph.turn(node)))
      policy.pick_edge_to(node, routes[node].next);
    if (the_opponent(policy.graph.turn(node))) policy.picks[node] = 0;  // all his moves lose
    policy.worths[node] = exactly<double>(1, may_win);
    policy.settled[node] = any = true;
  }
  return any;
}

/// A few sweeps of rising chances find most of the best moves, for far less than an elimination.
/// Of equal moves they favour the quicker. The move that last raised a chance does not stall.
template <std::same_as<double> Number>
void guess_by_sweeps(Policy<Number>& policy) {
  constexpr Id least_sweeps = 7;
  constexpr Id cheap_steps = 4096;  // which a small component may spend on more sweeps
  constexpr double least_rise = 1e-10;
  constexpr double discount = 1 - 16 * DBL_EPSILON;  // so that rounding never raises a chance

  const Id members = policy.members;
  Array<double> chances(policy.budget.meter(), policy.graph.size(), 0);
  for (Id exit = members; exit < policy.graph.size(); ++exit)
    chances[exit] = policy.worths[exit].lower;
  const Id sweeps = cheap_steps / members > least_sweeps ? cheap_steps / members : least_sweeps;
  bool rising = true;
  for (Id sweep = 0; sweep < sweeps && std::exchange(rising, false); ++sweep) {
    for (Id i = 0; i < members; ++i) {
      const Id node = sweep % 2 == 0 ? i : members - 1 - i;
      const auto edges = policy.graph.edges(node);
      double chance = 0;
      Id best = 0;
      if (policy.picks[node] == no_id) {
        double total = 0;
        for (const auto& [to, weight] : edges) {
          chance += rounded(weight.odds * chances[to]);
          total += weight.odds;
        }
        chance *= discount / total;
      } else {
        const int aim = aim_of(policy.graph.turn(node), Payoff::chance);
        for (Id j = 1; j < edges.size(); ++j) {
          if (aim * chances[edges[j].to] > aim * chances[edges[best].to]) best = j;
        }
        chance = chances[edges[best].to];
      }
      if (policy.settled[node] || chance <= chances[node]) continue;
      rising |= chance - chances[node] > least_rise;
      chances[node] = chance;
      if (policy.picks[node] != no_id) policy.picks[node] = best;
    }
    policy.budget.tick(members);
  }
}

}  // namespace winline::detail
