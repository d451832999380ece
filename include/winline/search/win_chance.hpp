#pragma once

#include <algorithm>
#include <concepts>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/graph/cyclic_chance.hpp>
#include <winline/search/detail/memo/solver.hpp>
#include <winline/search/detail/questions/chance.hpp>
#include <winline/search/detail/questions/expectation.hpp>

namespace winline {
namespace detail {

template <class G>
class ChanceQuestion {
 public:
  using Weight = double;
  using Value = Chance;
  struct Tally {
    Turn turn{};
    bool empty = true;
    Chance best{};
    MeanChance outcomes{};
    double largest_share = 0;
  };
  using Answer = double;

  ChanceQuestion(const G& game, Meter& /*meter*/) : game_(&game) {}

  void set_tolerance(double tolerance) { tolerance_ = tolerance; }
  static double answer(const Chance& value) { return value.likely; }

  /// For an unsolved state: only a component that was stopped half-way knows better than 0 to 1.
  Chance guess(Id id) const {
    return id != no_id && id == unfinished_ ? Chance{0, so_far_.lower, so_far_.upper}
                                            : Chance{0, 0, 1};
  }

  double weigh(const State<G>& from, const Move<G>& move, const State<G>& to) const {
    const auto odds = detail::odds_of<double>(*game_, from, move, to);
    if (!(odds >= 0)) check_odds(odds, odds);
    return odds;
  }
  std::optional<Chance> leaf(const State<G>& state) const {
    if (is_won(*game_, state)) return Chance{1, 1, 1};
    return cannot_win(*game_, state) ? std::optional(Chance{}) : std::nullopt;
  }
  static Tally begin(const State<G>& /*state*/, Turn turn) { return {turn}; }

  static bool add(Tally& tally, double odds, const Chance& next, Id id) {
    Chance& best = tally.best;
    if (std::exchange(tally.empty, false)) best = {next.likely, next.lower, next.upper, id};
    if (tally.turn == Turn::chance) {
      tally.outcomes.add(odds, next);
      // The line shows the outcome that brings the most wins.
      const double share = odds > 0 && next.upper > 0 ? std::fma(odds, next.lower, DBL_MIN) : 0;
      if (share > tally.largest_share) best.next = id;
      tally.largest_share = std::max<double>(tally.largest_share, share);
      return false;
    }
    if (tally.turn == Turn::player) {
      if (next.lower > best.lower || (next.upper > 0 && best.upper == 0)) best.next = id;
      best = {std::max<double>(best.likely, next.likely), std::max<double>(best.lower, next.lower),
              std::max<double>(best.upper, next.upper), best.next};
    } else {
      if (next.upper < best.upper) best.next = id;
      best = {std::min<double>(best.likely, next.likely), std::min<double>(best.lower, next.lower),
              std::min<double>(best.upper, next.upper), best.next};
    }
    return false;
  }

  static Chance finish(const Tally& tally, const State<G>& /*state*/) {
    if (tally.turn != Turn::chance || tally.empty) return tally.best;
    if constexpr (HasOdds<G>) tally.outcomes.check();
    Chance mean = tally.outcomes.mean();
    mean.next = tally.best.next;
    return mean;
  }

  void resolve(Component<double, Chance>& component, Budget& budget) {
    for (Id node = 0; HasOdds<G> && node < component.members; ++node) {
      if (component.graph.turn(node) != Turn::chance) continue;
      MeanChance outcomes;
      for (const auto& edge : component.graph.edges(node)) outcomes.add(edge.weight, {});
      outcomes.check();
    }
    // Errors add up along a chain of components, and these allowances sum to half the tolerance.
    ++components_;
    const double allowance = tolerance_ / (2 * components_ * (components_ + 1));
    const Id first_met = component.members - 1;
    CyclicChance(component, budget).solve(allowance, [&] {
      unfinished_ = component.ids[first_met];
      so_far_ = component.values[first_met];
    });
  }

 private:
  const G* game_;
  double tolerance_ = 0;
  double components_ = 0;
  Id unfinished_ = no_id;
  Chance so_far_;
};

template <class G, class Number>
using ChanceIn = std::conditional_t<std::same_as<Number, double>, ChanceQuestion<G>,
                                    Expectation<G, Number, false>>;

inline constexpr double default_tolerance = 1e-9;

}  // namespace detail

/// The verdict is `win` if there is any chance, and the line is one way that best play wins.
/// `value(state)` and `best_move(state)` answer for any state reached.
template <Game G, class Number = double>
struct ChanceResult : Result<G>, detail::Answers<G, detail::ChanceIn<G, Number>> {
  Number chance = Number(0);
  Number lower = Number(0);  ///< proven, also after a limit
  Number upper = Number(1);  ///< likewise
};

/// `win_chance` for many starts.
template <detail::Winnable G, detail::Field Number = double>
class ChanceSolver : public detail::Solver<G, detail::ChanceIn<G, Number>> {
 public:
  explicit ChanceSolver(G game, double tolerance = detail::default_tolerance)
      : ChanceSolver::Solver(std::move(game)) {
    if (!(tolerance >= 0)) throw std::invalid_argument("winline: a tolerance cannot be negative");
    if constexpr (std::same_as<Number, double>) this->memo().question().set_tolerance(tolerance);
  }

  ChanceResult<G, Number> solve(const typename G::State& start, const Options& options = {}) {
    ChanceResult<G, Number> result;
    auto& memo = this->memo();
    detail::Budget budget(options, memo.meter());
    memo.search(start, budget, result);
    bool can_win = false;
    budget.run(result, [&] {
      if constexpr (std::same_as<Number, double>) {
        const detail::Chance value =
            memo.estimate(start, [&](const typename G::State& /*state*/, detail::Id id) {
              return memo.question().guess(id);
            });
        result.lower = value.lower;
        result.upper = value.upper;
        result.chance = std::clamp(value.likely, value.lower, value.upper);
        can_win = result.limit == Limit::none ? value.upper > 0 : value.lower > 0;
      } else if (const auto* value = memo.find(start)) {
        result.chance = result.lower = result.upper = value->mean;
        can_win = value->can_win;
      }
      if (can_win) result.line = memo.line_from(start);
    });
    detail::conclude(result, can_win);
    return this->sharing_answers(std::move(result));
  }
};

/// What are my best odds, against the opponent's best? Expectimax. Where play can cycle, it proves
/// bounds that are within `tolerance` of each other; endless play is no win. Another `Number` than
/// double, such as a fraction, needs a game without cycles.
template <detail::Field Number = double, detail::Winnable G>
ChanceResult<G, Number> win_chance(const G& game, const typename G::State& start,
                                   const Options& options = {},
                                   double tolerance = detail::default_tolerance) {
  return ChanceSolver<G, Number>(game, tolerance).solve(start, options);
}

}  // namespace winline
