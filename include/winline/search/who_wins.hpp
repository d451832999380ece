#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/memo/memo.hpp>
#include <winline/search/detail/memo/solver.hpp>

namespace winline {

/// Always seen from the player's side, whoever is to move.
enum class Outcome { win, loss, draw, unknown };

struct Ending {
  Outcome outcome = Outcome::unknown;
  std::int64_t distance = 0;  ///< moves of both sides to a win or loss; the loser delays it
};

namespace detail {

template <class G>
class OutcomeQuestion {
 public:
  using Weight = Nothing;
  struct Value {
    Outcome outcome = Outcome::draw;
    Id distance = 0;
    Id next = no_id;
  };
  struct Tally {
    bool for_player = true;
    Value best;
  };
  using Answer = Ending;

  OutcomeQuestion(const G& game, Meter& /*meter*/) : game_(&game) {}

  static Ending answer(Value value) { return {value.outcome, value.distance}; }
  static Nothing weigh(const State<G>& /*from*/, const Move<G>& /*move*/, const State<G>& /*to*/) {
    return {};
  }
  std::optional<Value> leaf(const State<G>& state) const {
    if (is_won(*game_, state)) return Value{Outcome::win};
    if (is_lost(*game_, state)) return Value{Outcome::loss};
    return std::nullopt;
  }
  static Tally begin(const State<G>& /*state*/, Turn turn) { return {turn == Turn::player, {}}; }

  static bool add(Tally& tally, Nothing /*weight*/, Value next, Id id) {
    const Value value{next.outcome, next.outcome == Outcome::draw ? 0 : next.distance + 1, id};
    const std::int64_t advantage = appeal(value) - appeal(tally.best);
    if (tally.best.next == no_id || (tally.for_player ? advantage > 0 : advantage < 0)) {
      tally.best = value;
    }
    return false;
  }
  static Value finish(const Tally& tally, const State<G>& /*state*/) { return tally.best; }

  static void resolve(Component<Weight, Value>& component, Budget& budget) {
    Array<Value>& values = component.values;
    for (const Outcome outcome : {Outcome::win, Outcome::loss}) {
      const Turn loser = outcome == Outcome::win ? Turn::opponent : Turn::player;
      const Array<Route> routes = attract(
          component.graph, budget,
          [&](Id node) {
            return values[node].outcome == outcome ? values[node].distance : infinity;
          },
          [&](Turn turn) { return turn == loser; }, any_edge);
      for (Id node = 0; node < component.members; ++node) {
        const Route route = routes[node];
        if (route.exists()) values[node] = {outcome, Id(route.distance), component.ids[route.next]};
      }
    }
    for (Id node = 0; node < component.members; ++node) {
      for (const auto& edge : component.graph.edges(node)) {
        if (values[node].next != no_id) break;
        if (values[edge.to].outcome == Outcome::draw) values[node].next = component.ids[edge.to];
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

template <class G>
constexpr bool require_no_chance() {
  static_assert(!HasChance<G>,
                "winline: who_wins has no meaning for a game with chance_turn(): use win_chance, "
                "or find_win for a certain win");
  return true;
}

template <class G>
concept Contest = Winnable<G> && require_no_chance<G>();

}  // namespace detail

/// `value(state)` is the `Ending` of any state reached, and `best_move(state)` its mover's best.
/// The line of an endless draw stops where a state comes up a second time.
template <Game G>
struct OutcomeResult : Result<G>, Ending, detail::Answers<G, detail::OutcomeQuestion<G>> {};

/// `who_wins` for many starts.
template <detail::Contest G>
class OutcomeSolver : public detail::Solver<G, detail::OutcomeQuestion<G>> {
 public:
  explicit OutcomeSolver(G game) : OutcomeSolver::Solver(std::move(game)) {}

  OutcomeResult<G> solve(const typename G::State& start, const Options& options = {}) {
    OutcomeResult<G> result;
    detail::Budget budget(options, this->memo().meter());
    this->memo().search(start, budget, result);
    if (const std::optional<Ending> ending = this->value(start);
        ending && result.limit == Limit::none) {
      budget.run(result, [&] {
        result.line = this->memo().line_from(start);
        static_cast<Ending&>(result) = *ending;
      });
    }
    detail::conclude(result, result.outcome == Outcome::win);
    return this->sharing_answers(std::move(result));
  }
};

/// Who wins, and how soon? Retrograde analysis. The player wins at `won` states and the opponent
/// at `lost` ones; endless play, and any other state without moves, is a draw.
template <detail::Contest G>
OutcomeResult<G> who_wins(const G& game, const typename G::State& start,
                          const Options& options = {}) {
  return OutcomeSolver<G>(game).solve(start, options);
}

}  // namespace winline
