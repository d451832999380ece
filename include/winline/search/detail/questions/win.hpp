#pragma once

#include <optional>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/memo/lines.hpp>
#include <winline/search/detail/run/dominance.hpp>
#include <winline/search/detail/run/law_checks.hpp>

namespace winline::detail {

template <class G>
class WinQuestion {
 public:
  using Weight = Nothing;
  using Value = bool;
  struct Tally {
    bool chooses = true;  ///< the player needs one winning move; others must have only such moves
    bool empty = true;
    bool win = false;

    bool is_decided() const { return !empty && win == chooses; }
  };
  using Answer = Verdict;
  static constexpr bool chooses = true, ends_at_first = Solitaire<G>;

  WinQuestion(const G& game, Meter& meter) : game_(&game), losers_(game, meter) {}

  static Verdict answer(bool win) { return win ? Verdict::win : Verdict::no_win; }

  std::optional<bool> leaf(const State<G>& state) const {
    if (is_won(*game_, state)) return true;
    if (cannot_win(*game_, state) || losers_.dominate(state, 0)) return false;
    return std::nullopt;
  }

  Tally begin(const State<G>& state) const { return {turn_of(*game_, state) == Turn::player}; }

  static bool add(Tally& tally, Nothing /*weight*/, bool win) {
    if (tally.is_decided()) return false;
    const bool is_best = tally.empty || win == tally.chooses;
    tally = {tally.chooses, false, win};
    return is_best;
  }
  static bool add_self_loop(Tally& tally, Nothing weight) { return add(tally, weight, false); }
  static bool has_best_move(bool win) { return win; }

  bool finish(const Tally& tally, const State<G>& state) {
    if (!tally.win) losers_.add(state, 0);
    return tally.win;
  }

  /// For one player, a win in a component would have ended the search.
  static void resolve(Component<Weight, Value>& component, Budget& budget)
    requires(!Solitaire<G>)
  {
    const auto wins = [&](Id node) { return bool(component.values[node]); };
    const Array<Route> routes = attract(component.graph, budget, wins, adversaries, any_edge);
    for (Id node = 0; node < component.members; ++node) {
      component.values[node] = routes[node].exists();
      component.choices[node] = routes[node].next;
    }
  }

 private:
  const G* game_;
  Fronts<G> losers_;
};

template <class G>
Result<G> ask_win(Memo<G, WinQuestion<G>>& memo, const State<G>& start, const Options& options) {
  Result<G> result;
  Budget budget(options, memo.meter);
  budget.run(result, [&] {
    memo.search(start, budget);
    result.line = detail::line_from(memo, start, budget);
    detail::check_win(memo.game, result.line);
    conclude(result, memo.value_of(start).value_or(false));
  });
  return result;
}

}  // namespace winline::detail
