#pragma once

// For the searches that look only at new states.

#include <cstddef>
#include <cstdint>

#include <winline/detail/edition.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/stack_store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/breadth/breadth_first.hpp>
#include <winline/search/detail/breadth/serial_expander.hpp>

namespace winline::detail {

/// The plain twin of `SerialExpander`.
template <class G>
class PlainExpander {
 public:
  PlainExpander(const G& game, Budget& budget)
      : game_(game), budget_(budget), visited_(budget.meter()), successors_(budget.meter()) {}

  /// True if the state is new.
  bool seed(const State<G>& state) {
    const Identity<G> key = identity_of(game_, state);
    return visited_.push(key, hash_of(key));
  }

  template <class Admit>
  bool expand(const Array<State<G>>& layer, Admit admit) {
    for (std::size_t parent = 0; parent < layer.size(); ++parent) {
      budget_.count_expansion();
      successors_.clear();
      budget_.list_moves(game_, layer[parent],
                         [&](const Move<G>&, const State<G>& next) { successors_.push(next); });
      for (std::uint32_t move = 0; move < successors_.size(); ++move) {
        if (seed(successors_[move]) && !admit(successors_[move], parent, move)) return false;
      }
    }
    return true;
  }

 private:
  const G& game_;
  Budget& budget_;
  StackStore<Identity<G>> visited_;
  Array<State<G>> successors_;
};

/// `breadth_first` from `start`, on one thread.
template <class G, class Judge>
bool judge_new_states(const G& game, const State<G>& start, Budget& budget, Judge judge) {
  NewStateExpander<G> expander(game, budget);
  expander.seed(start);
  return detail::breadth_first(expander, Array<State<G>>(budget.meter(), 1, start), budget, judge);
}

}  // namespace winline::detail
