#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <concepts>
#include <span>
#include <stdexcept>
#include <utility>

#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/odds/policy_iteration.hpp>
#include <winline/search/detail/odds/proof.hpp>

namespace winline::detail {

/// Solves a component with chance: settles what the graph alone tells, finds a policy that does not
/// stall, improves it, and in doubles proves bounds that are within `tolerance` if it can.
template <class Number, Payoff Pays>
class CyclicExpectation {
 public:
  CyclicExpectation(Component<Stake<Number>, Worth<Number>>& component, Budget& budget)
      : graph_(component.graph),
        members_(component.members),
        worths_(component.values),
        choices_(component.choices),
        budget_(budget),
        policy_(component, budget),
        iteration_(policy_) {}

  void solve([[maybe_unused]] double tolerance) {
    for (Id node = 0; node < members_; ++node) {
      if (graph_.turn(node) != Turn::chance) policy_.picks[node] = 0;
      for (Edge& edge : graph_.edges(node)) {
        if constexpr (Rounds<Number>) {
          if (detail::is_zero(edge.weight.odds)) edge = {node, {Number(0)}};
        }
      }
    }
    start();
    if constexpr (std::floating_point<Number> && !Bounded<Number>) {
      follow_doubles(tolerance);
    } else {
      policy_.factor();
      iteration_.run();
      record();
    }
    if constexpr (Bounded<Number>) prove(tolerance);
    choose_moves();
  }

 private:
  template <class, Payoff>
  friend class CyclicExpectation;
  using Edge = typename Policy<Number>::Edge;

  /// Only doubles have the extra precision that it takes to see a small lead on a long loop. So the
  /// other floating-point types take their moves from there.
  void follow_doubles(double tolerance) {
    Component<Stake<double>, Worth<double>> twin(budget_.meter());
    twin.members = members_;
    twin.choices.extend(members_, no_id);
    for (Id node = 0; node < graph_.size(); ++node) {
      twin.graph.add_node(graph_.turn(node));
      for (const auto& [to, stake] : graph_.edges(node))
        twin.graph.add_edge(to, {double(stake.odds), double(stake.reward)});
      const Worth<Number> worth = node < members_ ? Worth<Number>{} : worths_[node];
      const auto mean = double(worth.mean);
      twin.values.push(mean, is_endless(worth) ? double(worth.drift()) : mean, mean,
                       worth.prospects);
    }
    CyclicExpectation<double, Pays> solver(twin, budget_);
    const bool has_choices =
        std::ranges::any_of(policy_.picks, [](Id pick) { return pick != no_id; });
    if (has_choices || sizeof(Number) < sizeof(double)) {
      solver.solve(tolerance);
      policy_.picks.swap(solver.policy_.picks);
    }
    policy_.factor();
    iteration_.evaluate();
    record();
    for (Id node = 0; sizeof(Number) < sizeof(double) && node < members_; ++node)
      worths_[node].mean = Number(twin.values[node].mean);
  }

  bool is_hopeful_exit(Id node) const {
    if (!policy_.settled[node]) return false;
    return Pays == Payoff::chance ? (worths_[node].prospects & may_win) != 0
                                  : !is_endless(worths_[node]);
  }

  void settle(Id node, const Worth<Number>& worth) {
    worths_[node] = worth;
    policy_.settled[node] = true;
    policy_.values[node] = Precise<Number>(worth.mean);
  }

  void start() {
    const auto hopeful = [&](Id node) { return goal_if(is_hopeful_exit(node)); };
    Array<Route> routes(budget_.meter());
    if constexpr (Pays == Payoff::chance) {
      routes = attract(graph_, budget_, hopeful, the_opponent, any_edge);
    } else if constexpr (Pays == Payoff::cost) {
      routes = sure_routes([&](Id node) { return is_hopeful_exit(node); });
    } else {
      routes = attract(graph_, budget_, hopeful, nobody, any_edge);
    }
    for (Id node = 0; node < members_; ++node) {
      if (graph_.turn(node) != Turn::chance) policy_.pick_edge_to(node, routes[node].next);
      if (Pays == Payoff::gain) continue;
      worths_[node].prospects = may_win;
      if (!routes[node].exists())
        settle(node, detail::exactly<Number>(0, Pays == Payoff::cost ? may_rise : 0));
    }
    if constexpr (Pays == Payoff::chance && Bounded<Number>) warm_up();
  }

  /// Where the player can reach a good exit with probability 1, and how.
  template <class IsGood>
  Array<Route> sure_routes(IsGood is_good) const {
    Array<Route> routes(budget_.meter(), graph_.size(), Route{0});
    for (Id exit = members_; exit < graph_.size(); ++exit)
      routes[exit].distance = goal_if(is_good(exit));
    for (bool shrunk = true; std::exchange(shrunk, false);) {
      const auto fails = [&](Id node) { return goal_if(!routes[node].exists()); };
      const Array<Route> risks = attract(graph_, budget_, fails, the_player, any_edge);
      const auto is_safe = [&](Id node) { return !risks[node].exists(); };
      routes = attract(
          graph_, budget_, [&](Id node) { return goal_if(node >= members_ && is_safe(node)); },
          the_opponent,
          [&](Id from, const Edge& edge) { return is_safe(from) && is_safe(edge.to); });
      for (Id node = 0; node < members_; ++node) shrunk |= is_safe(node) && !routes[node].exists();
    }
    return routes;
  }

  /// A few sweeps of rising chances find most of the best moves, for far less than an elimination.
  /// Of equal moves they favour the quicker. The move that last raised a chance does not stall.
  void warm_up() {
    Array<double> chances(budget_.meter(), graph_.size(), 0);
    for (Id node = members_; node < graph_.size(); ++node) chances[node] = worths_[node].lower;
    const Id sweeps = std::max<Id>(4096 / members_, 7);
    for (Id sweep = 0, rising = 1; sweep < sweeps && std::exchange(rising, 0) > 0; ++sweep) {
      for (Id i = 0; i < members_; ++i) {
        const Id node = sweep % 2 == 0 ? i : members_ - 1 - i;
        const auto edges = graph_.edges(node);
        const int aim = aim_of(graph_.turn(node), Pays);
        double chance = 0;
        Id best = 0;
        if (graph_.turn(node) == Turn::chance) {
          double total = 0;
          for (const Edge& edge : edges) {
            chance += rounded(edge.weight.odds * chances[edge.to]);
            total += edge.weight.odds;
          }
          chance *= (1 - 16 * DBL_EPSILON) / total;
        } else {
          for (Id j = 1; j < edges.size(); ++j) {
            if (aim * chances[edges[j].to] > aim * chances[edges[best].to]) best = j;
          }
          chance = chances[edges[best].to];
        }
        if (policy_.settled[node] || chance <= chances[node]) continue;
        rising += chance - std::exchange(chances[node], chance) > 1e-10 ? 1U : 0U;
        if (policy_.picks[node] != no_id) policy_.picks[node] = best;
      }
      budget_.tick(members_);
    }
  }

  /// Takes the policy's values and prospects for the members' worths.
  void record() {
    for (Id node = 0; node < members_; ++node) {
      if (policy_.settled[node]) continue;
      worths_[node].mean = Number(policy_.values[node]);
      if constexpr (Pays == Payoff::gain) worths_[node].prospects = 0;
      if constexpr (Bounded<Number>) {
        if (!std::isfinite(worths_[node].mean))
          throw std::overflow_error("winline: an expectation does not fit in a double");
        worths_[node].lower = Pays == Payoff::gain ? -HUGE_VAL : 0;
        worths_[node].upper = Pays == Payoff::chance ? 1 : HUGE_VAL;
      }
    }
    iteration_.conclude();
  }

#ifdef WINLINE_NO_OPTIONS
  /// The plain twin of the function below, for a submission that reads no bounds.
  void prove(double /*tolerance*/) {
    if constexpr (Pays == Payoff::chance) settle_sure_wins();
    iteration_.refines = true;
    iteration_.margin = 0x1p-98;
    iteration_.run();
    record();
    for (Worth<double>& worth : std::span(worths_.begin(), members_)) {
      if (!is_endless(worth)) worth.lower = worth.upper = worth.mean;
    }
  }
#else
  void prove(double tolerance) {
    Proof<Pays> proof(policy_, iteration_);
    if (!proof.by_rounding_error(tolerance)) {
      if constexpr (Pays == Payoff::chance) settle_sure_wins();
      iteration_.refines = true;
      // Rounding can foil a proof at the finest precision, but then hardly at a coarser one.
      for (const double precision : {0x1p-90, 0x1p-72, 0x1p-54}) {
        iteration_.margin = precision / 256;
        iteration_.run();
        record();
        proof.by_best_replies(precision);
        if (!proof.is_within(1e-12)) proof.by_rounding_error(0);
        if (proof.is_within(std::max<double>(tolerance, 1e-12))) break;
      }
    }
    for (Id node = 0; node < members_; ++node) {
      Worth<double>& worth = worths_[node];
      if (!is_endless(worth)) worth.mean = std::clamp(worth.mean, worth.lower, worth.upper);
    }
  }
#endif

  /// A sure win can take longer than any precision would follow.
  void settle_sure_wins() {
    const Array<Route> routes = sure_routes([&](Id exit) { return worths_[exit].lower == 1; });
    const Array<Route> risks = attract(
        graph_, budget_, [&](Id node) { return goal_if(!routes[node].exists()); }, nobody,
        [&](Id from, const Edge& edge) {
          return graph_.turn(from) == Turn::opponent || policy_.plays(from, edge);
        });
    bool any = false;
    for (Id node = 0; node < members_; ++node) {
      if (!routes[node].exists()) continue;
      if (risks[node].exists() && graph_.turn(node) == Turn::player)
        policy_.pick_edge_to(node, routes[node].next);
      settle(node, exactly<double>(1, may_win));
      any = true;
    }
    if (any) policy_.factor();
  }

  /// Chance is shown on its shortest way to a good end.
  void choose_moves() {
    const auto is_possible = [](const Edge& edge) {
      return !Rounds<Number> || !detail::is_zero(edge.weight.odds);
    };
    for (Id node = 0; node < members_; ++node) {
      const bool hopeless = Pays == Payoff::chance && worths_[node].prospects == 0;
      policy_.settled[node] = hopeless || (Pays == Payoff::cost && is_endless(worths_[node]));
    }
    if constexpr (Pays != Payoff::gain) iteration_.take_first_of_equals(Turn::opponent);
    const Array<Route> routes = policy_.routes_to([&](Id node) { return is_hopeful_exit(node); });
    for (Id node = 0; node < members_; ++node) {
      const auto edges = graph_.edges(node);
      if (!policy_.settled[node]) {
        choices_[node] = routes[node].exists()
                             ? routes[node].next
                             : std::ranges::find_if(policy_.played(node), is_possible)->to;
      } else if (Pays == Payoff::chance && graph_.turn(node) != Turn::chance) {
        const auto is_lost_too = [&](const Edge& edge) {
          return !(worths_[edge.to].prospects & may_win);
        };
        choices_[node] = std::ranges::find_if(edges, is_lost_too)->to;
      }
    }
  }

  Graph<Stake<Number>>& graph_;
  Id members_;
  Array<Worth<Number>>& worths_;
  Array<Id>& choices_;
  Budget& budget_;
  Policy<Number> policy_;
  PolicyIteration<Number, Pays> iteration_;
};

}  // namespace winline::detail
