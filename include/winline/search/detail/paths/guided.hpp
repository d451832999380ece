#pragma once

#include <tuple>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/rules/guesses.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/paths/open_list.hpp>
#include <winline/search/detail/paths/search_tree.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/dominance.hpp>

namespace winline::detail {

/// Best-first search for any win. It expands each state once, in the order of an `OpenList`.
template <class G>
class Guided {
 public:
  Guided(const G& game, Budget& budget)
      : game_(game),
        budget_(budget),
        tree_(budget.meter()),
        open_(budget.meter()),
        open_list_(budget.meter()),
        fronts_(game, budget.meter()) {}

  /// Gives the result a line and its cost, if there is a win.
  void search(const State<G>& start, CostResult<G>& result) {
    gather(start, {});
    while (!admit_arrivals()) {
      const Id next = open_list_.take();
      if (next == no_id) return overflowed_ ? overflow() : void();
      expand(open_[next]);
    }
    result.line = line_along_parents(game_, start, tree_.store, tree_.store.size() - 1, budget_);
    result.cost = cost_of_line(game_, start, result.line);
  }

 private:
  struct Open {
    State<G> state;
    Id id;
  };

  void expand(const Open& open) {
    if (fronts_.dominate(open.state, 0)) return;
    fronts_.add(open.state, 0);
    tree_.expand(game_, open.state, open.id, budget_,
                 [&](const State<G>& next, const TreeNode& to) { gather(next, to); });
  }

  void gather(const State<G>& state, const TreeNode& node) {
    if (node.cost == infinity) {
      overflowed_ = overflowed_ || game_.won(state) || !cannot_win(game_, state);
      return;
    }
    tree_.gather(game_, state, node);
    tree_.store.prefetch_bucket(tree_.arrivals.back().hash);
  }

  /// True if one of them wins, which is then the last in the store.
  bool admit_arrivals() {
    auto& store = tree_.store;
    for (const auto& [state, key, hash, node] : tree_.arrivals) {
      if (const Id id = store.find(key, hash); id != no_id) {
        if (node.cost < store[id].cost) store[id] = node;  // shortens lines, for free
        continue;
      }
      budget_.count_state();
      const Id id = store.add(key, hash, node);
      if (game_.won(state)) return true;
      if (cannot_win(game_, state)) continue;
      const Guesses<G> guesses = guesses_of(game_, state);
      if (!HasGuess<G> && guesses[0] == infinity) continue;  // that is a bound, so it proves this
      open_.push(state, id);
      open_list_.add(key, guesses, node.cost);
    }
    tree_.arrivals.clear();
    return false;
  }

  const G& game_;
  Budget& budget_;
  SearchTree<G> tree_;
  Array<Open> open_;  ///< by the open list's numbers
  OpenList<Identity<G>, std::tuple_size_v<Guesses<G>>> open_list_;
  Fronts<G> fronts_;
  bool overflowed_ = false;
};

}  // namespace winline::detail
