#pragma once

// In a game whose sides are alike, the memo solves only one of a state and its twin, which has the
// sides swapped. If the other is stored at all, it looks like a leaf: it has no choice.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <winline/game.hpp>
#include <winline/search/detail/memo/question.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// `no_id` unless the twin is solved.
template <class G, class Table>
Id solved_twin(const G& game, const Table& table, const State<G>& state) {
  const Id id = table.find_state(game.sides_swapped(state));
  return id != no_id && table.is_solved(id) ? id : no_id;
}

/// The state's value, if its twin's tells it.
template <class Memo, class State>
std::optional<typename Memo::Value> value_by_twin(const Memo& memo, const State& state) {
  const Id twin = detail::solved_twin(memo.game, memo.table, state);
  return twin != no_id ? memo.question.mirrored(memo.table.value(twin)) : std::nullopt;
}

/// Of chance's outcomes those that may win, the most promising first.
template <class Memo, class State>
auto lucky_steps(Memo& memo, const State& state) {
  auto steps = detail::options_in(memo.game, state);
  std::vector<std::pair<double, std::size_t>> order;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto value = memo.value_of(steps[i].state);
    const auto weight = memo.question.weigh(state, steps[i].move, steps[i].state);
    if (value && value->upper > 0) order.emplace_back(-weight.odds * value->lower, i);
  }
  std::ranges::sort(order);
  decltype(steps) lucky;
  for (const auto& [share, i] : order) lucky.push_back(steps[i]);
  return lucky;
}

/// For a state without a choice of its own. A side does what the other does in the twin.
template <class G, class Memo>
std::optional<StepOf<G>> move_by_twin(Memo& memo, const State<G>& state) {
  const Id twin = detail::solved_twin(memo.game, memo.table, state);
  if (twin == no_id || memo.table.choice(twin) == no_id || !detail::value_by_twin(memo, state))
    return std::nullopt;
  const bool is_chance = turn_of(memo.game, state) == Turn::chance;
  if (is_chance) {
    if (const Line<G> lucky = detail::lucky_steps(memo, state); !lucky.empty())
      return lucky.front();
  }
  for (const StepOf<G>& step : detail::options_in(memo.game, state)) {
    if (is_chance ||
        detail::solved_twin(memo.game, memo.table, step.state) == memo.table.choice(twin))
      return step;
  }
  throw RulesError("a state lacks a move of the one that sides_swapped() gives for it");
}

/// The twin's line shows the other side's luck. So this looks for the player's, depth-first along
/// `best_move` and the outcomes of chance, and adds it to a line that has stopped short of a win.
template <class G, class Memo, class BestMove>
void go_on_to_win(Memo& memo, const State<G>& start, Line<G>& line, Budget& budget,
                  BestMove best_move) {
  Store<Identity<G>> seen(memo.meter);
  std::vector<Line<G>> untried;  // after each new step, last first
  while (!is_won(memo.game, detail::end_of(start, line))) {
    budget.check_line(line.size());
    const State<G>& here = detail::end_of(start, line);
    Line<G>& steps = untried.emplace_back();
    if (const Identity<G> key = identity_of(memo.game, here); seen.find(key) == no_id) {
      seen.add(key, hash_of(key));
      if (turn_of(memo.game, here) == Turn::chance) {
        steps = detail::lucky_steps(memo, here);
        std::ranges::reverse(steps);
      } else if (const std::optional<StepOf<G>> step = best_move(here)) {
        steps.push_back(*step);
      }
    }
    for (; untried.back().empty(); line.pop_back()) {
      untried.pop_back();
      if (untried.empty()) return;
    }
    line.push_back(untried.back().back());
    untried.back().pop_back();
  }
}

}  // namespace winline::detail
