#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <winline/detail/memory/array.hpp>

namespace winline::detail {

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
  Layer(Meter& meter, std::size_t threads) : runs_(meter) {
    for (std::size_t thread = 0; thread < threads; ++thread)
      piles_.push_back({Array<State>(meter)});
  }

  std::size_t size() const { return runs_.empty() ? 0 : runs_.back().end; }
  Array<State>& pile(std::size_t thread) { return piles_[thread].states; }

  /// The last `count` states of the thread's pile come next.
  void commit(std::size_t thread, std::size_t count) {
    if (count > 0) runs_.push(size() + count, thread, pile(thread).size());
  }

  void clear() {
    runs_.clear();
    for (Pile& each : piles_) each.states.clear();
  }

  /// Gives the states from some place on. An index must not be less than the one before.
  class Reader {
   public:
    Reader(const Layer& layer, std::size_t first)
        : layer_(&layer),
          run_(std::ranges::upper_bound(layer.runs_, first, {}, &Run::end)),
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
  struct alignas(cache_line) Pile {
    Array<State> states;
  };

  std::vector<Pile> piles_;
  Array<Run> runs_;
};

}  // namespace winline::detail
