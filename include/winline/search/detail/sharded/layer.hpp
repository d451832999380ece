#pragma once

#include <algorithm>
#include <cstddef>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/memory/fixed_array.hpp>

namespace winline::detail {

/// States that one thread writes.
template <class State>
struct alignas(cache_line) Pile {
  Array<State> states;
};

template <class State>
FixedArray<Pile<State>> piles_for(std::size_t threads, Meter& meter) {
  return {threads, [&](std::size_t /*thread*/) { return Pile<State>{Array<State>(meter)}; }};
}

/// A sequence of states that several threads write at once. Each has a pile of its own, and the
/// sequence is a list of runs within the piles.
template <class State>
class Layer {
  struct Run {
    std::size_t end;  ///< in the sequence
    std::size_t pile;
    std::size_t end_in_pile;
  };

 public:
  Layer(Meter& meter, std::size_t threads)
      : piles_(piles_for<State>(threads, meter)), runs_(meter) {}

  std::size_t size() const { return runs_.empty() ? 0 : runs_.back().end; }
  Array<State>& pile(std::size_t thread) { return piles_[thread].states; }

  /// The last `count` states of the thread's pile come next.
  void commit(std::size_t thread, std::size_t count) {
    if (count > 0) runs_.push(size() + count, thread, pile(thread).size());
  }

  void swap(Layer& other) noexcept {
    piles_.swap(other.piles_);
    runs_.swap(other.runs_);
  }

  void clear() {
    runs_.clear();
    for (Pile<State>& each : piles_) each.states.clear();
  }

  /// Gives the states from some place on. An index must not be less than the one before.
  class Reader {
   public:
    Reader(const Layer& layer, std::size_t first)
        : layer_(&layer),
          run_(std::partition_point(layer.runs_.begin(), layer.runs_.end(),
                                    [&](const Run& run) { return run.end <= first; })),
          first_(first) {}

    const State& operator[](std::size_t index) {
      while (index >= end_index_) [[unlikely]] {
        end_ = layer_->piles_[run_->pile].states.begin() + run_->end_in_pile;
        end_index_ = run_++->end - first_;
      }
      return *(end_ - (end_index_ - index));
    }

   private:
    const Layer* layer_;
    const Run* run_;
    std::size_t first_;
    std::size_t end_index_ = 0;  ///< of the run that is being read
    const State* end_ = nullptr;
  };

 private:
  FixedArray<Pile<State>> piles_;
  Array<Run> runs_;
};

}  // namespace winline::detail
