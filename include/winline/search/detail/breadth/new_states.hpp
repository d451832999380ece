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

/// Defined by <winline/search/threads.hpp>, since it doubles the time to compile a search.
///
/// Each search asks, where it is called, whether it is defined. The answer is a template argument,
/// `Threads`, so that files with and without that header can share a program.
template <class G>
class ShardedExpander;

/// `breadth_first` from `start`.
template <bool Threads, class G, class Judge>
bool judge_new_states(const G& game, const State<G>& start, Budget& budget, Judge judge) {
  const auto search_with = [&](auto&& expander) {
    expander.seed(start);
    return detail::breadth_first(expander, Array<State<G>>(budget.meter(), 1, start), budget,
                                 judge);
  };
#ifdef WINLINE_SUBMISSION
  Store<Identity<G>> store(budget.meter());
  Nothing no_watcher;
  return search_with(NumberingExpander<G>(game, budget, store, no_watcher));
#else
  if (budget.options().threads == 1) return search_with(SerialExpander<G>(game, budget));
  if constexpr (Threads) return search_with(ShardedExpander<G>(game, budget));
  throw std::invalid_argument("winline: to use threads, include <winline/search/threads.hpp>");
#endif
}

}  // namespace winline::detail
