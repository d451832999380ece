#pragma once

// Chooses the expander for the searches that look only at new states.

#include <stdexcept>

#include <winline/game.hpp>
#include <winline/search/detail/breadth/breadth_first.hpp>

#ifdef WINLINE_SUBMISSION
#include <winline/search/detail/breadth/numbering_expander.hpp>
#else
#include <winline/search/detail/breadth/serial_expander.hpp>
#endif

namespace winline::detail {

/// `breadth_first` from `start`, on one thread.
template <class G, class Judge>
bool judge_new_states(const G& game, const State<G>& start, Budget& budget, Judge judge) {
#ifdef WINLINE_SUBMISSION
  Store<Identity<G>> store(budget.meter());
  Nothing no_watcher;
  NumberingExpander<G> expander(game, budget, store, no_watcher);
#else
  if (budget.options().threads > 1)
    throw std::invalid_argument("winline: to use threads, include <winline/search/threads.hpp>");
  SerialExpander<G> expander(game, budget);
#endif
  expander.seed(start);
  return detail::breadth_first(expander, Array<State<G>>(budget.meter(), 1, start), budget, judge);
}

}  // namespace winline::detail
