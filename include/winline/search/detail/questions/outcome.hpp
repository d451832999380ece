#pragma once

#include <cstdint>
#include <optional>

#include <winline/game.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/ending.hpp>

namespace winline::detail {

template <class G>
class OutcomeQuestion {
 public:
  using Weight = Nothing;
  struct Value {
    Outcome outcome = Outcome::draw;
    Id distance = 0;
  };
  struct Tally {
    bool for_player = true;
    Value best{};
    Id choice = no_id;
  };
  using Answer = Ending;

  OutcomeQuestion(const G& game, Meter& /*meter*/) : game_(&game) {}

  static Ending answer(Value value) { return {value.outcome, value.distance}; }
  std::optional<Value> leaf(const State<G>& state) const {
    if (is_won(*game_, state)) return Value{Outcome::win};
    if (is_lost(*game_, state)) return Value{Outcome::loss};
    return std::nullopt;
  }
  static Tally begin(const State<G>& /*state*/, Turn turn) { return {turn == Turn::player}; }

  static bool add(Tally& tally, Nothing /*weight*/, Value next, Id id) {
    const Value value{next.outcome, next.outcome == Outcome::draw ? 0 : next.distance + 1};
    const std::int64_t advantage = appeal(value) - appeal(tally.best);
    if (tally.choice == no_id || (tally.for_player ? advantage > 0 : advantage < 0)) {
      tally = {tally.for_player, value, id};
    }
    return false;
  }
  static Value finish(const Tally& tally, const State<G>& /*state*/) { return tally.best; }

  static void resolve(Component<Weight, Value>& component, Budget& budget) {
    auto& [graph, members, values, choices] = component;
    for (const Outcome outcome : {Outcome::win, Outcome::loss}) {
      const Turn loser = outcome == Outcome::win ? Turn::opponent : Turn::player;
      const auto distance = [&](Id node) {
        const Value value = component.values[node];
        return value.outcome == outcome ? value.distance : infinity;
      };
      const Array<Route> routes =
          attract(graph, budget, distance, [&](Turn turn) { return turn == loser; }, any_edge);
      for (Id node = 0; node < members; ++node) {
        if (!routes[node].exists()) continue;
        values[node] = {outcome, Id(routes[node].distance)};
        choices[node] = routes[node].next;
      }
    }
    for (Id node = 0; node < members; ++node) {
      for (const auto& edge : graph.edges(node)) {
        if (choices[node] != no_id) break;
        if (values[edge.to].outcome == Outcome::draw) choices[node] = edge.to;
      }
    }
  }

 private:
  /// To the player: quick wins, slow wins, draws, slow losses, quick losses.
  static std::int64_t appeal(Value value) {
    const std::int64_t speed = std::int64_t{no_id} + 1 - value.distance;
    return value.outcome == Outcome::draw ? 0 : value.outcome == Outcome::win ? speed : -speed;
  }

  const G* game_;
};

}  // namespace winline::detail
