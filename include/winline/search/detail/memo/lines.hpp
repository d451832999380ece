#pragma once

// Turns the memo's choices into moves.

#include <cstddef>
#include <new>
#include <vector>

#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/memo/memo.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// The move from `state` to the stored state `next`; of several, the best for the mover.
template <class G, class Ask>
StepOf<G> step_to(const Memo<G, Ask>& memo, const State<G>& state, Id next) {
  const auto leads_on = [&](const State<G>& to) { return memo.table.find_state(to) == next; };
  return detail::retrace(memo.game, state, leads_on, [&](const Move<G>& move, const State<G>& to) {
    if constexpr (Prices<Ask, G>) {
      return memo.question.price(state, move, to);
    } else {
      return 0;
    }
  });
}

/// How many choices follow from `start` until they end or a state comes up a second time. This is
/// Brent's method, which needs no memory, as that may have run out.
template <class Table>
std::size_t steps_from(const Table& table, Id start) {
  std::size_t steps = 0;
  std::size_t period = 0;
  for (Id mark = start, id = start; period == 0 || id != mark; ++steps, ++period) {
    if (period > steps / 2) {
      mark = id;
      period = 0;
    }
    id = table.choice(id);
    if (id >= forgotten) return steps;
  }
  Id ahead = start;
  for (steps = 0; steps < period; ++steps) ahead = table.choice(ahead);
  for (Id id = start; id != ahead; id = table.choice(id), ++steps) ahead = table.choice(ahead);
  return steps;
}

/// Best play from `start`: along the `path` of an estimate, if there is one, and then by the memo.
template <class G, class Ask>
Line<G> line_from(Memo<G, Ask>& memo, const State<G>& start, const Budget& budget,
                  std::vector<Id> path = {}) {
  Line<G> line;
  const auto go_to = [&](Id id, std::size_t steps_left) {
    budget.check_line(line.size() + steps_left);
    line.push_back(detail::step_to(memo, detail::end_of(start, line), id));
  };
  for (; !path.empty(); path.pop_back()) go_to(path.back(), path.size());
  Id id = memo.solved_id(detail::end_of(start, line));
  while (id != no_id) {
    for (std::size_t steps = steps_from(memo.table, id); steps > 0; --steps)
      go_to(id = memo.table.choice(id), steps);
    if constexpr (Forgets<Ask, G>) {
      if (memo.table.choice(id) == forgotten) {
        const Id choice = memo.choice_in(detail::end_of(start, line));
        if (choice == no_id) throw std::bad_alloc();  // nothing else keeps it from being recalled
        go_to(choice, 1);
        id = memo.solved_id(line.back().state);
        continue;
      }
    }
    break;
  }
  return line;
}

}  // namespace winline::detail
