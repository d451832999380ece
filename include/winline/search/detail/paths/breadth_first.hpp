#pragma once

// The breadth-first loop. An expander decides how states are stored, and on which threads.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// `expand` calls `admit(state, parent, move)` for each unseen
/// successor of a layer, in the order of parents and then of moves, until that returns false, and
/// tells whether it got through the layer.
template <class Expands, class State>
concept Expander = requires(Expands& expander, const Array<State>& layer,
                            bool (*admit)(const State&, std::size_t, std::uint32_t)) {
  { expander.expand(layer, admit) } -> std::same_as<bool>;
};

enum class Admission { queue, drop, stop };

inline constexpr auto queue_all = [](const auto&... /*arrival*/) { return Admission::queue; };

/// Breadth-first search, a layer at a time. Queued states are numbered in order, from the first
/// layer's 0.
template <class State>
struct Frontier {
  Frontier(Array<State> starts, Meter& meter) : layer(std::move(starts)), next(meter) {}

  /// Offers every state that the layer leads to and the expander has not seen to
  /// `judge(state, parent's number, move)`. Its depth is in the budget's statistics. False if
  /// `judge` stopped it.
  template <Expander<State> Expands, class Judge>
  bool advance(Expands& expander, Budget& budget, Judge& judge) {
    ++budget.stats().depth;
    next.clear();
    const auto admit = [&](const State& state, std::size_t parent, std::uint32_t move) {
      budget.count_state();
      const Admission admission = judge(state, first + parent, move);
      if (admission == Admission::queue) next.push(state);
      return admission != Admission::stop;
    };
    if (!expander.expand(layer, admit)) return false;
    first += layer.size();
    layer.swap(next);
    return true;
  }

  Array<State> layer, next;
  std::uint64_t first = 0;
};

/// Advances until no state is left, or else `judge` stops it, which gives false.
template <class Expands, class State, class Judge>
bool breadth_first(Expands& expander, Array<State> starts, Budget& budget, Judge judge) {
  for (Frontier<State> frontier(std::move(starts), budget.meter()); !frontier.layer.empty();) {
    if (!frontier.advance(expander, budget, judge)) return false;
  }
  --budget.stats().depth;  // the last layer had no new successor
  return true;
}

/// Sees every move of a search that queues all states, so that a state's number in the queue is
/// its number in the store. `enter` may refuse to have a state's moves listed.
template <class Watch, class G>
concept Watcher = requires(Watch& watcher, Id id, const State<G>& state, const StepOf<G>& step) {
  { watcher.enter(id, state) } -> std::same_as<bool>;
  watcher.follow(id, step, id);
};

/// Finds the new successors of a layer, one state at a time, and numbers them in a store.
template <class G, class Node = Nothing, class Watch = Nothing>
class NumberingExpander {
 public:
  NumberingExpander(const G& game, Budget& budget, Store<Identity<G>, Node>& store, Watch& watcher)
      : game_(game), budget_(budget), store_(store), watcher_(watcher), steps_(budget.meter()) {}

  void seed(const State<G>& state) {
    const Identity<G> key = identity_of(game_, state);
    store_.add(key, hash_of(key));
  }

  template <class Admit>
  bool expand(const Array<State<G>>& layer, Admit admit) {
    for (std::size_t parent = 0; parent < layer.size(); ++parent) {
      if constexpr (Watcher<Watch, G>) {
        if (!watcher_.enter(entered_++, layer[parent])) continue;
      }
      budget_.count_expansion();
      steps_.clear();
      budget_.list_moves(game_, layer[parent], [&](const Move<G>& move, const State<G>& next) {
        Identity<G> key = identity_of(game_, next);
        const std::uint64_t hash = hash_of(key);
        store_.prefetch_bucket(hash);
        steps_.push(StepOf<G>{move, next}, std::move(key), hash);
      });
      for (std::uint32_t move = 0; move < steps_.size(); ++move) {
        const auto& [step, key, hash] = steps_[move];
        Id id = store_.find(key, hash);
        if (id == no_id) {
          if (!admit(step.state, parent, move)) return false;
          id = store_.add(key, hash);
        }
        if constexpr (Watcher<Watch, G>) watcher_.follow(entered_ - 1, step, id);
      }
    }
    return true;
  }

 private:
  struct Keyed {
    StepOf<G> step;
    Identity<G> key;
    std::uint64_t hash;
  };

  const G& game_;
  Budget& budget_;
  Store<Identity<G>, Node>& store_;
  Watch& watcher_;
  Array<Keyed> steps_;
  Id entered_ = 0;
};

}  // namespace winline::detail
