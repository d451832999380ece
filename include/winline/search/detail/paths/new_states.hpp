#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <new>
#include <type_traits>

#include <winline/detail/edition.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/key_set.hpp>
#include <winline/detail/tables/stack_store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/paths/breadth_first.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

// What the expanders that work in batches share.

/// The largest identity, as far as the game declares it.
template <class G>
std::uint64_t last_identity(const G& game) {
  return HasResources<G> ? UINT64_MAX : declared_last_key(game);
}

template <class G>
using Visited = KeySet<Identity<G>>;

template <class G>
struct Arrival {
  State<G> state;
  std::uint32_t parent;  ///< counted from the first state of the batch
  std::uint32_t move;    ///< counted among the parent's moves
};

inline constexpr auto every_state = [](const auto& /*state*/) { return true; };

/// The successors of a run of states.
///
/// A batch looks ahead, and a win may come before whatever goes wrong there. So it ends where an
/// exception is thrown, and holds that back until its arrivals have been judged.
template <class G>
class Batch {
 public:
  explicit Batch(Meter& meter) : arrivals(meter) {}

  /// Goes through `states` for as long as `proceed(states done, moves seen)`, and takes the
  /// successors that it should `keep`. Returns how many states it did.
  template <class States, class Proceed, class Keep>
  [[gnu::flatten]] std::size_t list(const G& game, States states, const Budget& budget,
                                    Proceed proceed, Keep keep) {
    arrivals.clear();
    std::uint32_t parent = 0;
    arrivals.append([&](auto add) {
      try {
        for (std::size_t seen = 0; proceed(parent, seen); ++parent) {
          std::uint32_t move = 0;
          budget.list_moves(game, states[parent], [&](const Move<G>&, const State<G>& next) {
            if (keep(next)) add(next, parent, move);
            ++move;
          });
          seen += move;
        }
      } catch (...) {
        fault_ = std::current_exception();
      }
    });
    while (fault_ && !arrivals.empty() && arrivals.back().parent == parent) arrivals.pop();
    return parent;
  }

  /// Calls `use(state)` for each arrival.
  template <class Use>
  void each_state(Use use) {
    const Arrival<G>* arrival = arrivals.begin();
    try {
      for (const Arrival<G>* const end = arrivals.end(); arrival != end; ++arrival)
        use(arrival->state);
    } catch (const std::bad_alloc&) {
      throw;
    } catch (...) {
      fail_at(std::size_t(arrival - arrivals.begin()));
    }
  }

  /// Holds back the current exception, and drops the arrivals from `position` on.
  void fail_at(std::size_t position) {
    fault_ = std::current_exception();
    arrivals.truncate(position);
  }

  bool has_fault() const { return bool(fault_); }
  void raise_fault() const {
    if (fault_) std::rethrow_exception(fault_);
  }

  Array<Arrival<G>> arrivals;

 private:
  std::exception_ptr fault_;
};

// For the searches that look only at new states.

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
