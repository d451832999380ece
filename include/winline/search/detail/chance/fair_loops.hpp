#pragma once

// What the graph alone tells about loops whose total never settles.

#include <cstdint>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/chance/policy.hpp>

namespace winline::detail {

/// Whether the two sides together can keep play among the `candidates` for ever, on `open` edges,
/// with gains that never stop. If those edges are exactly as good as the best, that is a fair loop.
template <class Given>
bool has_endless_gains(const Policy<Given>& policy, typename Policy<Given>::Nodes candidates,
                       typename Policy<Given>::Edges open) {
  using Edge = typename Policy<Given>::Edge;
  Array<bool> inside(policy.budget.meter(), policy.graph.size(), false);
  for (Id node = 0; node < policy.members; ++node) inside[node] = candidates(node);
  const auto stays = [&](Id from, const Edge& edge) {
    return inside[from] && inside[edge.to] && open(from, edge);
  };
  const auto gains = [&](Id node) {
    bool any = false;
    for (const Edge& edge : policy.graph.edges(node))
      any = any || (edge.weight.sign() != 0 && stays(node, edge));
    return any;
  };
  for (;;) {
    const Array<Route> leaving =
        policy.routes([&](Id node) { return !inside[node]; }, both_sides, open);
    if (all_exist(leaving)) return false;
    for (Id node = 0; node < policy.members; ++node) inside[node] = !leaving[node].exists();
    const Array<Route> to_gains = policy.routes(gains, nobody, stays);
    bool shrunk = false;
    for (Id node = 0; node < policy.members; ++node) {
      if (!inside[node] || to_gains[node].exists()) continue;
      inside[node] = false;
      shrunk = true;
    }
    if (!shrunk) return true;
  }
}

/// Finds whose duty it is to make the total settle, and picks moves that do so.
///
/// Rank 1 holds the states from which the player can bring play to an end or to rest, whatever the
/// opponent does. Rank 2 holds those from which the opponent can do that or reach rank 1, and so on
/// in turn. So every loop can be left by the side of its lowest rank, and that side must leave it.
template <class Given>
class ExitRanks {
 public:
  enum Role : std::uint8_t {
    valued,     ///< its value is not in question
    unvalued,   ///< it has no value, whatever the two sides do
    driftless,  ///< it has no drift, so its total must settle
    drifting,   ///< it has a drift, and so a value if it can avoid the loops that drift otherwise
  };

  using Edge = typename Policy<Given>::Edge;

  /// Only the `open` edges keep the drifts.
  ExitRanks(Policy<Given>& policy, typename Policy<Given>::Edges open)
      : roles(policy.budget.meter(), policy.graph.size(), valued),
        ranks(policy.budget.meter(), policy.graph.size(), 0),
        policy_(policy),
        open_(open) {}

  /// Ranks the nodes that are `driftless` or `drifting`, from rank `first` on. Those that get no
  /// rank become `unvalued`.
  void assign(Id first) {
    for (bool all_ranked = false; !std::exchange(all_ranked, true);) {
      mark_forced_as_unvalued();
      rank_in_turn(first);
      for (Id node = 0; node < policy_.members; ++node) {
        if (!is_waiting(node)) continue;
        roles[node] = unvalued;
        all_ranked = false;
      }
    }
  }

  Array<Role> roles;
  Array<Id> ranks;  ///< odd for the player, even for the opponent, and else 0

 private:
  bool is_waiting(Id node) const { return roles[node] >= driftless && ranks[node] == 0; }

  bool is_usable(Id from, const Edge& edge) const {
    return is_waiting(from) && roles[edge.to] != unvalued && open_(from, edge);
  }

  /// A node that cannot keep away from an unvalued one is unvalued too.
  void mark_forced_as_unvalued() {
    for (Id& rank : ranks) rank = 0;
    const auto must_lack_value = [&](Id node) {
      bool doomed = roles[node] == unvalued;
      if (!is_waiting(node) || policy_.picks[node] != no_id) return doomed;
      for (const Edge& edge : policy_.graph.edges(node)) doomed = doomed || !open_(node, edge);
      return doomed;
    };
    const Array<Route> routes = policy_.routes(
        must_lack_value, both_sides,
        [&](Id from, const Edge& edge) { return is_waiting(from) && open_(from, edge); });
    for (Id node = 0; node < policy_.members; ++node) {
      if (routes[node].exists()) roles[node] = unvalued;
    }
  }

  void rank_in_turn(Id first) {
    for (Id rank = first, fruitless = 0;; ++rank) {
      const Turn side = rank % 2 == 1 ? Turn::player : Turn::opponent;
      bool grew = rank_attractor(side, rank);
      for (; rest([&](Turn turn) { return turn == side; }, rank); grew = true)
        rank_attractor(side, rank);
      fruitless = grew ? 0 : fruitless + 1;
      if (fruitless < 2) continue;
      if (!rest(both_sides, rank)) return;
      fruitless = 0;
    }
  }

  /// Ranks the nodes from which `side` has a sure chance of reaching one that is not waiting.
  bool rank_attractor(Turn side, Id rank) {
    const Array<Route> routes =
        policy_.routes([&](Id node) { return roles[node] == valued || ranks[node] != 0; },
                       [&](Turn turn) { return turn != side && turn != Turn::chance; },
                       [&](Id from, const Edge& edge) { return is_usable(from, edge); });
    bool grew = false;
    for (Id node = 0; node < policy_.members; ++node) {
      if (routes[node].next == no_id) continue;
      if (policy_.picks[node] != no_id) policy_.pick_edge_to(node, routes[node].next);
      ranks[node] = rank;
      grew = true;
    }
    return grew;
  }

  /// Ranks the nodes where the `resters` can rest, unless the other side moves on to a ranked one.
  bool rest(typename Policy<Given>::Movers resters, Id rank) {
    const auto stays = [&](Id from, const Edge& edge) {
      return is_usable(from, edge) && is_waiting(edge.to);
    };
    const Array<Route> escapes = policy_.escapes_from_rest(
        resters, [&](Id node) { return roles[node] == driftless && is_waiting(node); }, stays);
    const auto rests = [&](Id from, const Edge& edge) {
      return stays(from, edge) && edge.weight.sign() == 0 && !escapes[edge.to].exists();
    };
    policy_.switch_moves(
        [&](Id node) { return !escapes[node].exists(); },
        [&](Id node, const Edge& a, const Edge& b) { return rests(node, a) && !rests(node, b); });
    for (Id node = 0; node < policy_.members; ++node) {
      if (!escapes[node].exists()) ranks[node] = rank;
    }
    return !all_exist(escapes);
  }

  Policy<Given>& policy_;
  typename Policy<Given>::Edges open_;
};

}  // namespace winline::detail
