#pragma once

// Solves a component with chance: settles what the graph alone tells, finds the best policy in the
// way that suits the type of number, and turns that into moves.

#include <concepts>
#include <utility>

#include <winline/search/detail/chance/gain_game.hpp>
#include <winline/search/detail/chance/in_doubles.hpp>
#include <winline/search/detail/chance/opening.hpp>

namespace winline::detail {

template <class Number>
using Loops = Component<EdgeWeight<Number>, Expectation<Number>>;

/// For exact types, and those of a user's that round.
template <Payoff Pays, class Number>
void find_best_policy(Policy<Number>& policy, double /*tolerance*/) {
  Iteration<Number, Pays> iteration(policy);
  iteration.values.read_settled();
  iteration.values.factor();
  iteration.run();
  iteration.record();
  iteration.prefer_first_moves();
}

template <Payoff Pays>
void find_best_policy(Policy<double>& policy, double tolerance) {
  InDoubles<Pays>(policy, tolerance).solve();
}

template <class Number>
Loops<double> in_doubles(const Policy<Number>& policy) {
  Loops<double> twin(policy.budget.meter());
  twin.members = policy.members;
  for (Id node = 0; node < policy.graph.size(); ++node) {
    twin.graph.add_node(policy.graph.turn(node));
    for (const auto& [to, weight] : policy.graph.edges(node))
      twin.graph.add_edge(to, {double(weight.odds), double(weight.reward)});
    const Expectation<Number> worth =
        node < policy.members ? Expectation<Number>{} : policy.worths[node];
    const auto mean = double(worth.mean);
    twin.values.push(mean, is_endless(worth) ? double(worth.drift()) : mean, mean, worth.prospects);
  }
  return twin;
}

/// Only doubles have what it takes to see a small lead on a long loop. So the other floating-point
/// types take their moves from there, and a shorter type its values too.
template <Payoff Pays, std::floating_point Number>
void find_best_policy(Policy<Number>& policy, double tolerance) {
  constexpr bool is_shorter = sizeof(Number) < sizeof(double);
  const bool follows =
      is_shorter || policy.has_choice(Turn::player) || policy.has_choice(Turn::opponent);
  Loops<double> twin = detail::in_doubles(policy);
  if (follows) {
    Policy<double> leader(twin, policy.budget);
    detail::head_for_good_ends<Pays>(leader);
    InDoubles<Pays>(leader, tolerance).solve();
    policy.picks.swap(leader.picks);
  }
  if constexpr (!is_shorter) {
    Iteration<Number, Pays> iteration(policy);
    iteration.values.read_settled();
    iteration.values.factor();
    iteration.evaluate();
    iteration.record();
  }
  for (Id node = 0; follows && node < policy.members; ++node) {
    const Expectation<double>& led = twin.values[node];
    if (!is_shorter && !is_endless(led) && !is_endless(policy.worths[node])) continue;
    policy.worths[node] = {Number(led.mean), Number(detail::drift_of(led)), led.prospects};
  }
}

/// Where best play goes from each member. Chance is shown on its shortest way to a good end.
template <Payoff Pays, class Number>
void choose_moves(Policy<Number>& policy, Array<Id>& choices) {
  const auto can_win = [&](Id node) { return (policy.worths[node].prospects & may_win) != 0; };
  for (Id node = 0; node < policy.members; ++node) {
    policy.settled[node] = Pays == Payoff::chance
                               ? !can_win(node)
                               : Pays == Payoff::cost && is_endless(policy.worths[node]);
  }
  const Array<Route> routes =
      policy.routes_to([&](Id node) { return detail::is_good_end<Pays>(policy, node); });
  for (Id node = 0; node < policy.members; ++node) {
    choices[node] = routes[node].next;
    for (const auto& [to, weight] : policy.played(node)) {
      if (choices[node] == no_id) choices[node] = to;
    }
    if (Pays == Payoff::cost && policy.settled[node] && the_opponent(policy.graph.turn(node)))
      choices[node] = policy.graph.edges(node)[policy.picks[node]].to;
    // Where the player has no chance, the opponent must still keep it so.
    if (Pays != Payoff::chance || !policy.settled[node] || policy.picks[node] == no_id) continue;
    for (const auto& edge : policy.graph.edges(node)) {
      if (choices[node] == no_id && !can_win(edge.to)) choices[node] = edge.to;
    }
  }
}

template <class Number>
EdgeWeight<Number> opposite(EdgeWeight<Number> weight) {
  weight.reward = detail::negated(weight.reward);
  if constexpr (!Rounds<Number>) weight.known_sign = -weight.known_sign;
  return weight;
}

template <class Number>
Expectation<Number> opposite(Expectation<Number> worth) {
  worth.mean = detail::negated(worth.mean);
  if (is_endless(worth)) {
    worth.drift() = detail::negated(worth.drift());
  } else if constexpr (Bounded<Number>) {
    worth.lower = -std::exchange(worth.upper, -worth.lower);
  }
  const int trend = worth.prospects & (may_rise | may_fall);
  if (trend == may_rise || trend == may_fall) worth.prospects ^= may_rise | may_fall;
  return worth;
}

/// Whether two worths may be the same, for all that rounding has done.
template <class Number>
bool are_alike(const Expectation<Number>& a, const Expectation<Number>& b) {
  if (is_endless(a) || is_endless(b)) return (a.prospects & endless) == (b.prospects & endless);
  if constexpr (Bounded<Number>) {
    return a.lower <= b.upper && b.lower <= a.upper;
  } else {
    Number noise = Number(0);
    if constexpr (Rounds<Number>) noise = fair_share<Number>() * detail::magnitude(a.mean);
    return !(noise < detail::magnitude(Number(a.mean + detail::negated(b.mean))));
  }
}

/// The same game with the sides swapped.
template <class Number>
Loops<Number> with_sides_swapped(const Policy<Number>& policy) {
  Loops<Number> twin(policy.budget.meter());
  twin.members = policy.members;
  for (Id node = 0; node < policy.graph.size(); ++node) {
    const Turn turn = policy.graph.turn(node);
    twin.graph.add_node(turn == Turn::chance ? turn
                        : the_player(turn)   ? Turn::opponent
                                             : Turn::player);
    for (const auto& [to, weight] : policy.graph.edges(node))
      twin.graph.add_edge(to, detail::opposite(weight));
    twin.values.push(node < policy.members ? Expectation<Number>{}
                                           : detail::opposite(policy.worths[node]));
  }
  return twin;
}

/// The player's moves hold against any reply, but the opponent's are only his best reply to those.
/// If other moves could keep play in the component, he takes his from the game with the sides
/// swapped. That has the same values, but for the rule of who must leave a fair loop.
template <class Number>
void secure_opponent(Policy<Number>& policy, double tolerance) {
  using Edge = typename Policy<Number>::Edge;
  if (!policy.has_choice(Turn::opponent) || !policy.has_choice(Turn::player)) return;
  const auto is_open = [&](Id from, const Edge& edge) {
    return the_player(policy.graph.turn(from)) || policy.plays(from, edge);
  };
  if (all_exist(
          policy.routes([&](Id node) { return node >= policy.members; }, the_player, is_open)))
    return;
  Loops<Number> twin = detail::with_sides_swapped(policy);
  Policy<Number> swapped(twin, policy.budget);
  detail::head_for_good_ends<Payoff::gain>(swapped);
  detail::find_best_policy<Payoff::gain>(swapped, tolerance);
  for (Id node = 0; node < policy.members; ++node) {
    if (the_opponent(policy.graph.turn(node)) &&
        detail::are_alike(policy.worths[node], detail::opposite(twin.values[node])))
      policy.picks[node] = swapped.picks[node];
  }
}

/// In doubles it proves bounds, which are within `tolerance` if it can.
template <Payoff Pays, bool IsForTwo, class Number>
void solve_loops(Loops<Number>& component, double tolerance, Budget& budget) {
  Policy<Number> policy(component, budget);
  detail::head_for_good_ends<Pays>(policy);
  detail::find_best_policy<Pays>(policy, tolerance);
  if constexpr (Pays == Payoff::gain && IsForTwo && Ordered<Number>)
    detail::secure_opponent(policy, tolerance);
  detail::choose_moves<Pays>(policy, component.choices);
}

}  // namespace winline::detail
