#pragma once

// For the searches that look only at new states.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <winline/detail/edition.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/stack_store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/paths/batch.hpp>
#include <winline/search/detail/paths/breadth_first.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Finds the new successors of a layer on the calling thread. It gathers them in batches, so that
/// the set can wait for many cache misses at once.
template <class G>
class SerialExpander {
 public:
  SerialExpander(const G& game, Budget& budget)
      : game_(&game),
        budget_(&budget),
        visited_(budget.meter(), last_identity(game)),
        batch_(budget.meter()),
        keys_(budget.meter()),
        fresh_(budget.meter()) {}

  void seed(const State<G>& state) {
    const Identity<G> key = identity_of(*game_, state);
    if constexpr (starts_tiny) {
      visited_.insert(key);
    } else {
      visited_.insert(&key, 1, fresh_.make_room(1));
    }
  }

  template <class Admit>
  bool expand(const Array<State<G>>& layer, Admit admit) {
    for (std::size_t first = 0, end = 0; first < layer.size(); first = end) {
      const std::size_t most = std::min<std::size_t>(layer.size() - first, batch_size);
      const auto proceed = [&](std::size_t parents, std::size_t seen) {
        if (parents == most || seen >= batch_size) return false;
        budget_->count_expansion();
        return true;
      };
      const auto pass_on = [&](const Arrival<G>& arrival) {
        return admit(arrival.state, first + arrival.parent, arrival.move);
      };
      if (is_tiny()) {
        const auto is_new = [&](const State<G>& state) { return insert_tiny(state); };
        end += batch_.list(*game_, &layer[first], *budget_, proceed, is_new);
        for (const Arrival<G>& arrival : batch_.arrivals) {
          if (!pass_on(arrival)) return false;
        }
      } else {
        end += batch_.list(*game_, &layer[first], *budget_, proceed, every_state);
        const std::size_t count = sift();
        for (std::size_t i = 0; i < count; ++i) {
          if (!pass_on(batch_.arrivals[fresh_[i]])) return false;
        }
      }
      batch_.raise_fault();
    }
    return true;
  }

 private:
  static constexpr bool starts_tiny = std::is_same_v<Identity<G>, std::uint64_t>;
  static constexpr std::size_t batch_size = sizeof(State<G>) <= 16 ? 512 : 192;

  bool is_tiny() const {
    if constexpr (starts_tiny) return visited_.is_tiny();
    return false;
  }

  bool insert_tiny([[maybe_unused]] const State<G>& state) {
    if constexpr (starts_tiny) return visited_.insert(identity_of(*game_, state));
    return false;
  }

  std::size_t sift() {
    keys_.clear();
    keys_.append([&](auto add) {
      batch_.each_state([&](const State<G>& state) { add(identity_of(*game_, state)); });
    });
    return visited_.insert(keys_.begin(), keys_.size(), fresh_.make_room(keys_.size()));
  }

  const G* game_;
  Budget* budget_;
  Visited<G> visited_;
  Batch<G> batch_;
  Array<Identity<G>> keys_;
  Array<std::uint32_t> fresh_;  ///< the positions of the new arrivals
};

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
