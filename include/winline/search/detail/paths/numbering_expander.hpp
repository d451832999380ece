#pragma once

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
