#pragma once

#include <optional>
#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/memo/memo.hpp>
#include <winline/search/detail/memo/solver.hpp>
#include <winline/search/detail/run/dominance.hpp>

namespace winline {
namespace detail {

template <class G>
class WinQuestion {
 public:
  using Weight = Nothing;
  struct Value {
    bool win = false;
    Id next = no_id;
  };
  struct Tally {
    bool chooses = true;  ///< the player needs one winning move; others must have only such moves
    Value value;
  };
  using Answer = Verdict;
  static constexpr bool ends_at_first = Solitaire<G>;

  WinQuestion(const G& game, Meter& meter) : game_(&game), losers_(game, meter) {}

  static Verdict answer(Value value) { return value.win ? Verdict::win : Verdict::no_win; }
  static Nothing weigh(const State<G>& /*from*/, const Move<G>& /*move*/, const State<G>& /*to*/) {
    return {};
  }

  std::optional<Value> leaf(const State<G>& state) const {
    if (is_won(*game_, state)) return Value{.win = true};
    if (cannot_win(*game_, state) || losers_.dominate(state, 0)) return Value{};
    return std::nullopt;
  }

  static Tally begin(const State<G>& /*state*/, Turn turn) { return {turn == Turn::player, {}}; }

  static bool add(Tally& tally, Nothing /*weight*/, Value next, Id id) {
    if (next.win == tally.chooses) {
      tally.value = {next.win, next.win ? id : no_id};
      return true;
    }
    if (next.win && !tally.value.win) tally.value = {true, id};
    return false;
  }

  Value finish(const Tally& tally, const State<G>& state) {
    if (!tally.value.win) losers_.add(state, 0);
    return tally.value;
  }

  static void resolve(Component<Weight, Value>& component, Budget& budget) {
    const auto wins = [&](Id node) { return goal_if(component.values[node].win); };
    if constexpr (!ends_at_first) {  // else a win would have ended the search
      const Array<Route> routes = attract(component.graph, budget, wins, adversaries, any_edge);
      for (Id node = 0; node < component.members; ++node) {
        component.values[node] = {routes[node].exists(), component.id_of(routes[node].next)};
      }
    }
  }

 private:
  const G* game_;
  Fronts<G> losers_;
};

template <class G>
Result<G> ask_win(Memo<G, WinQuestion<G>>& memo, const State<G>& start, const Options& options) {
  Result<G> result;
  Budget budget(options, memo.meter());
  memo.search(start, budget, result);
  if (result.limit != Limit::none) return result;
  budget.run(result, [&] { result.line = memo.line_from(start); });
  conclude(result, memo.find(start)->win);
  return result;
}

}  // namespace detail

/// Can I win, whatever the opponent and chance do? Memoized depth-first search, which returns the
/// first win in move order. Endless play is no win.
template <detail::Winnable G>
Result<G> find_win(const G& game, const typename G::State& start, const Options& options = {}) {
  detail::Memo<G, detail::WinQuestion<G>> memo(game);
  return detail::ask_win(memo, start, options);
}

/// `find_win` for many starts. `value(state)` is a `Verdict`, and `best_move(state)` gives the
/// winning move after every outcome and reply.
template <detail::Winnable G>
class WinSolver : public detail::Solver<G, detail::WinQuestion<G>> {
 public:
  explicit WinSolver(G game) : WinSolver::Solver(std::move(game)) {}

  Result<G> solve(const typename G::State& start, const Options& options = {}) {
    return detail::ask_win(this->memo(), start, options);
  }
};

}  // namespace winline
