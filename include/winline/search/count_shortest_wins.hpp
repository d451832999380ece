#pragma once

#include <cstddef>
#include <cstdint>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/questions/count.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/parents.hpp>

namespace winline {
namespace detail {

/// Breadth-first search that adds up the ways into each state of the next layer.
template <class G, class Number>
class ShortestCounter {
 public:
  ShortestCounter(const G& game, Budget& budget)
      : game_(game),
        budget_(budget),
        store_(budget.meter()),
        layer_(budget.meter()),
        next_(budget.meter()) {}

  void search(const State<G>& start) {
    arrive(start, no_id, Count<Number>::one());
    while (!next_.empty() && !wins_.any()) {
      layer_.swap(next_);
      next_.clear();
      first_of_next_ = store_.size();
      ++budget_.stats().depth;
      for (const Open& open : layer_) {
        budget_.count_expansion();
        const Count<Number> ways = store_[open.id].ways;
        const auto play = [&](const Move<G>& /*move*/, const State<G>& to) {
          arrive(to, open.id, ways);
        };
        game_.moves(open.state, play);
      }
    }
  }

  const Count<Number>& wins() const { return wins_; }
  Line<G> line(const State<G>& start) const {
    return line_along_parents(game_, start, store_, first_win_);
  }

 private:
  struct Node {
    Count<Number> ways;
    Id parent;
  };
  struct Open {
    State<G> state;
    Id id;
  };

  void arrive(const State<G>& state, Id parent, const Count<Number>& ways) {
    const Identity<G> key = identity_of(game_, state);
    Id id = store_.find(key);
    const bool won = game_.won(state);
    if (id == no_id) {
      budget_.count_state();
      id = store_.add(key, hash_of(key), {{}, parent});
      if (!won && !cannot_win(game_, state)) next_.push(state, id);
    }
    if (id >= first_of_next_) store_[id].ways.add(ways);
    if (won && !wins_.any()) first_win_ = id;
    if (won) wins_.add(ways);
  }

  const G& game_;
  Budget& budget_;
  Store<Identity<G>, Node> store_;
  Array<Open> layer_;
  Array<Open> next_;
  Id first_of_next_ = 0;
  Count<Number> wins_;
  Id first_win_ = 0;
};

}  // namespace detail

/// In how many ways can I win in the fewest moves? A count of 1 says that the solution is unique.
template <detail::Countable Number = std::int64_t, detail::Puzzle G>
CountResult<G, Number> count_shortest_wins(const G& game, const typename G::State& start,
                                           const Options& options = {}) {
  CountResult<G, Number> result;
  detail::Meter meter;
  detail::Budget budget(options, meter);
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
