#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/memo/memo.hpp>
#include <winline/search/detail/paths/best_first.hpp>
#include <winline/search/detail/questions/count.hpp>

namespace winline::detail {

/// The game without dominance, which would hide wins that are just as cheap.
template <class G>
struct Measured {
  using State = typename G::State;
  using Move = typename G::Move;
  G game;
  bool by_moves;

  void moves(const State& state, auto&& play) const { game.moves(state, play); }
  bool won(const State& state) const { return game.won(state); }
  bool lost(const State& state) const { return cannot_win(game, state); }
  Identity<G> key(const State& state) const { return identity_of(game, state); }
  std::int64_t cost(const State& from, const Move& move, const State& to) const {
    return by_moves ? 1 : cost_of(game, from, move, to);
  }
  std::int64_t min_cost(const State& state) const {
    return by_moves ? 0 : min_cost_of(game, state);
  }
};

/// The game cut down to the moves that reach a state at its least cost, once `costs` has found all
/// the wins of least cost. Its wins are just those.
template <class G>
struct OptimalPlay {
  using State = typename G::State;
  using Move = typename G::Move;
  const G* game;
  const BestFirst<G>* costs;

  void moves(const State& state, auto&& play) const {
    const std::int64_t spent = costs->cost_to(state);
    const auto play_if_cheapest = [&](const Move& move, const State& next) {
      const std::int64_t total = saturated_plus(spent, cost_of(*game, state, move, next));
      if (total <= costs->best_cost() && total == costs->cost_to(next)) play(move, next);
    };
    game->moves(state, play_if_cheapest);
  }
  bool won(const State& state) const { return game->won(state); }
  bool lost(const State& state) const {
    const std::int64_t least = saturated_plus(costs->cost_to(state), min_cost_of(*game, state));
    return least > costs->best_cost() || cannot_win(*game, state);
  }
  Identity<G> key(const State& state) const { return identity_of(*game, state); }
};

/// Knows the least cost of a win, and in how many ways each state leads on to a win of that cost.
template <class G, class Number>
struct OptimalWins {
  OptimalWins(G rules, Options limits)
      : game(std::move(rules)),
        options(std::move(limits)),
        optimal(OptimalPlay<G>{&game, &costs}),
        memo(optimal),
        budget(options, memo.meter),
        costs(game, budget, true) {}

  /// Fills in the verdict, the cost and the ways.
  template <class AnyResult>
  void survey(const State<G>& start, AnyResult& result, std::int64_t& cost) {
    budget.run(result, [&] {
      costs.search(start);
      if (!costs.has_win()) return;
      const std::int64_t states = budget.stats().states;
      memo.search(start, budget);  // it counts again, and meets no new state
      budget.stats().states = states;
      static_cast<Ways<Number>&>(result) = memo.value_of(start).value().ways();
      cost = costs.best_cost();
    });
    conclude(result, costs.has_win());
    result.bound =
        result.finished() ? cost : std::min<std::int64_t>(costs.bound(), costs.best_cost());
  }

  G game;
  Options options;
  OptimalPlay<G> optimal;
  Memo<OptimalPlay<G>, CountQuestion<OptimalPlay<G>, Number>> memo;
  Budget budget;
  BestFirst<G> costs;
};

/// Goes through the optimal wins that repeat no state, in move order, by depth-first search.
template <class G, class Number>
class WinCursor {
 public:
  WinCursor(const OptimalWins<G, Number>& wins, const State<G>& start) : wins_(&wins) {
    levels_.push_back({{}, 0, wins.memo.find(start).id});
    marks_[levels_.back().id] = on_line;
    if (!enter(start)) advance(0);
  }

  bool is_done() const { return levels_.empty(); }
  const Line<G>& line() const { return line_; }

  void advance() { advance(levels_.size()); }

 private:
  /// A win has been found from each of the first `proven` levels.
  void advance(std::size_t proven) {
    // Only a loop of cost 0 leads into a dead end. It stays one until the line backs out of a state
    // from which it has won, since the way on may have been through there.
    while (!levels_.empty()) {
      Level& level = levels_.back();
      if (level.next < level.options.size()) {
        const StepOf<G> step = level.options[level.next++];
        const Id id = wins_->memo.find(step.state).id;
        if (std::uint64_t& mark = marks_[id]; mark < era_) {
          mark = on_line;
          line_.push_back(step);
          levels_.push_back({{}, 0, id});
          if (enter(step.state)) return;
        }
        continue;
      }
      marks_[level.id] = era_;
      if (levels_.size() <= proven) {
        proven = levels_.size() - 1;
        ++era_;
      }
      levels_.pop_back();
      if (!line_.empty()) line_.pop_back();
    }
  }

  static constexpr std::uint64_t on_line = UINT64_MAX;

  struct Level {
    Line<G> options;
    std::size_t next;
    Id id;
  };

  /// True if the state is won.
  bool enter(const State<G>& state) {
    if (wins_->game.won(state)) return true;
    const auto& memo = wins_->memo;
    wins_->optimal.moves(state, [&](const Move<G>& move, const State<G>& next) {
      if (memo.table.value(memo.find(next)).any()) levels_.back().options.push_back({move, next});
    });
    return false;
  }

  const OptimalWins<G, Number>* wins_;
  std::vector<Level> levels_;
  Line<G> line_;
  std::map<Id, std::uint64_t> marks_;  ///< the era in which each state was last left
  std::uint64_t era_ = 1;
};

}  // namespace winline::detail
