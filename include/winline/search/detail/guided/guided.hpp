#pragma once

#include <cstdint>
#include <tuple>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/rules/guesses.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/guided/agenda.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/dominance.hpp>
#include <winline/search/detail/run/parents.hpp>

namespace winline::detail {

/// Best-first search for any win. It expands each state once, in the order of an `Agenda`.
template <class G>
class Guided {
 public:
  Guided(const G& game, Budget& budget)
      : game_(game),
        budget_(budget),
        store_(budget.meter()),
        open_(budget.meter()),
        agenda_(budget.meter()),
        fronts_(game, budget.meter()),
        arrivals_(budget.meter()) {}

  /// Gives the result a line and its cost, if there is a win.
  void search(const State<G>& start, CostResult<G>& result) {
    gather(start, {0, no_id, 0});
    while (!admit_arrivals()) {
      const Id next = agenda_.take();
      if (next == no_id) return overflowed_ ? overflow() : void();
      expand(open_[next]);
    }
    result.line = line_along_parents(game_, start, store_, store_.size() - 1, budget_);
    result.cost = cost_of_line(game_, start, result.line);
  }

 private:
  struct Node {
    std::int64_t cost;
    Id parent;
    Id depth;
  };
  struct Open {
    State<G> state;
    Id id;
  };
  struct Arrival {
    State<G> state;
    Identity<G> key;
    std::uint64_t hash;
    Node node;
  };

  void expand(const Open& open) {
    if (fronts_.dominate(open.state, 0)) return;
    fronts_.add(open.state, 0);
    const Node node = store_[open.id];
    budget_.count_expansion();
    budget_.reach_depth(node.depth + 1);
    budget_.list_moves(game_, open.state, [&](const Move<G>& move, const State<G>& next) {
      const std::int64_t step = cost_of(game_, open.state, move, next);
      gather(next, {saturated_plus(node.cost, step), open.id, node.depth + 1});
    });
  }

  void gather(const State<G>& state, const Node& node) {
    if (node.cost == infinity) {
      overflowed_ = overflowed_ || game_.won(state) || !cannot_win(game_, state);
      return;
    }
    Identity<G> key = identity_of(game_, state);
    const std::uint64_t hash = hash_of(key);
    store_.prefetch_bucket(hash);
    arrivals_.push(state, std::move(key), hash, node);
  }

  /// True if one of them wins, which is then the last in the store.
  bool admit_arrivals() {
    for (const auto& [state, key, hash, node] : arrivals_) {
      if (const Id id = store_.find(key, hash); id != no_id) {
        if (node.cost < store_[id].cost) store_[id] = node;  // shortens lines, and costs nothing
        continue;
      }
      budget_.count_state();
      const Id id = store_.add(key, hash, node);
      if (game_.won(state)) return true;
      if (cannot_win(game_, state)) continue;
      const Guesses<G> guesses = guesses_of(game_, state);
      if (!HasGuess<G> && guesses[0] == infinity) continue;  // that is a bound, so it proves this
      open_.push(state, id);
      agenda_.add(key, guesses, node.cost);
    }
    arrivals_.clear();
    return false;
  }

  const G& game_;
  Budget& budget_;
  Store<Identity<G>, Node> store_;
  Array<Open> open_;  ///< by the agenda's numbers
  Agenda<Identity<G>, std::tuple_size_v<Guesses<G>>> agenda_;
  Fronts<G> fronts_;
  Array<Arrival> arrivals_;
  bool overflowed_ = false;
};

}  // namespace winline::detail
