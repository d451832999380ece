#pragma once

#include <cstdint>

#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/paths/breadth_first.hpp>
#include <winline/search/detail/paths/search_tree.hpp>
#include <winline/search/detail/run/count.hpp>
#include <winline/search/detail/run/law_checks.hpp>
#include <winline/search/ways.hpp>

namespace winline::detail {

/// Watches a breadth-first search, and adds up the ways into each state of the next layer.
template <class G, class Number>
class ShortestCounter {
 public:
  ShortestCounter(const G& game, Budget& budget)
      : game_(game), budget_(budget), store_(budget.meter()) {}

  void search(const State<G>& start) {
    NumberingExpander<G, Node, ShortestCounter> expander(game_, budget_, store_, *this);
    budget_.count_state();
    expander.seed(start);
    arrive(start, 0, Count<Number>::one());
    detail::breadth_first(expander, Array<State<G>>(budget_.meter(), 1, start), budget_, queue_all);
  }

  bool enter(Id id, const State<G>& state) {
    if (id == next_layer_) next_layer_ = store_.size();
    return first_win_ >= next_layer_ && !cannot_win(game_, state);
  }

  void follow(Id from, const StepOf<G>& step, Id to) {
    if (to < next_layer_) return;
    if (!store_[to].ways.any()) store_[to].parent = from;
    arrive(step.state, to, store_[from].ways);
  }

  const Count<Number>& wins() const { return wins_; }
  Line<G> line(const State<G>& start) const {
    return line_along_parents(game_, start, store_, wins_.any() ? first_win_ : 0, budget_);
  }

 private:
  struct Node {
    Count<Number> ways;
    Id parent = no_id;
  };

  void arrive(const State<G>& state, Id id, const Count<Number>& ways) {
    store_[id].ways.add(ways);
    if (!game_.won(state)) return;
    if (!wins_.any()) first_win_ = id;
    wins_.add(ways);
  }

  const G& game_;
  Budget& budget_;
  Store<Identity<G>, Node> store_;
  Id next_layer_ = 0;  ///< the number of its first state
  Count<Number> wins_;
  Id first_win_ = no_id;
};

}  // namespace winline::detail

namespace winline {

/// In how many ways can I win in the fewest moves? A count of 1 says that the solution is unique.
template <detail::Countable Number = std::int64_t, detail::Puzzle G>
CountResult<G, Number> count_shortest_wins(const G& game, const typename G::State& start,
                                           const Options& options = {}) {
  CountResult<G, Number> result;
  detail::Meter meter;
  detail::Budget budget(options, meter);
  detail::check_equality(game, start, budget);
  detail::ShortestCounter<G, Number> counter(game, budget);
  budget.run(result, [&] { counter.search(start); });
  budget.run(result, [&] {
    static_cast<Ways<Number>&>(result) = counter.wins().ways();
    result.line = counter.line(start);
  });
  detail::conclude(result, counter.wins().any());
  return result;
}

}  // namespace winline
