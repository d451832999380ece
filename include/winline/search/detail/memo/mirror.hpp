#pragma once

// In a game whose sides are alike, the memo solves only one of a state and its twin, which has the
// sides swapped.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <winline/search/detail/memo/table.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

template <class G, class Table>
Found find_twin(const G& game, const Table& table, const State<G>& state) {
  return table.find(table.address_of(game.sides_swapped(state)));
}

/// The state's value, if its twin's tells it.
template <class G, class Ask, class Table>
std::optional<typename Ask::Value> value_by_twin(const G& game, const Ask& question,
                                                 const Table& table, const State<G>& state) {
  const Found twin = detail::find_twin(game, table, state);
  return is_solved(twin) ? question.mirrored(table.value(twin)) : std::nullopt;
}

/// The value of a leaf, or one that the twin tells clearly.
template <class G, class Ask, class Table>
std::optional<typename Ask::Value> value_without_search([[maybe_unused]] const G& game,
                                                        const Ask& question,
                                                        [[maybe_unused]] const Table& table,
                                                        const State<G>& state) {
  std::optional<typename Ask::Value> value = question.leaf(state);
  if constexpr (Mirrors<Ask>) {
    if (!value) value = detail::value_by_twin(game, question, table, state);
    if (value && !question.is_clear(*value)) value.reset();
  }
  return value;
}

/// If the twin has a choice, a side does what the other does there.
template <class G, class Memo>
std::optional<StepOf<G>> move_by_twin(Memo& memo, const State<G>& state) {
  const Found twin = detail::find_twin(memo.game, memo.table, state);
  if (!is_solved(twin) || memo.table.choice(twin.id) == no_id ||
      turn_of(memo.game, state) == Turn::chance || !memo.question.mirrored(memo.table.value(twin)))
    return std::nullopt;
  for (const StepOf<G>& step : detail::options_in(memo.game, state)) {
    if (detail::find_twin(memo.game, memo.table, step.state).id == memo.table.choice(twin.id))
      return step;
  }
  throw RulesError("a state lacks a move of the one that sides_swapped() gives for it");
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
  std::sort(order.begin(), order.end());
  decltype(steps) lucky;
  for (const auto& [share, i] : order) lucky.push_back(steps[i]);
  return lucky;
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
        std::reverse(steps.begin(), steps.end());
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
