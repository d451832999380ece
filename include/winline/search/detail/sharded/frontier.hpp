#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/memory/fixed_array.hpp>
#include <winline/search/detail/sharded/team.hpp>

namespace winline::detail {

/// States that one thread writes.
template <class State>
struct alignas(cache_line) Chunk {
  Array<State> states;
};

template <class State>
FixedArray<Chunk<State>> chunks_for(std::size_t threads, Meter& meter) {
  return {threads, [&](std::size_t /*thread*/) { return Chunk<State>{Array<State>(meter)}; }};
}

/// A sequence of states that several threads write at once. Each has a chunk of its own, and the
/// sequence is a list of runs within the chunks.
template <class State>
class Layer {
  struct Run {
    std::size_t end;  ///< in the sequence
    std::size_t chunk;
    std::size_t end_in_pile;
  };

 public:
  Layer(Meter& meter, std::size_t threads)
      : chunks_(chunks_for<State>(threads, meter)), runs_(meter) {}

  std::size_t size() const { return runs_.empty() ? 0 : runs_.back().end; }
  Array<State>& chunk(std::size_t thread) { return chunks_[thread].states; }

  /// The last `count` states of the thread's chunk come next.
  void commit(std::size_t thread, std::size_t count) {
    if (count > 0) runs_.push(size() + count, thread, chunk(thread).size());
  }

  void swap(Layer& other) noexcept {
    chunks_.swap(other.chunks_);
    runs_.swap(other.runs_);
  }

  void clear() {
    runs_.clear();
    for (Chunk<State>& each : chunks_) each.states.clear();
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
        end_ = layer_->chunks_[run_->chunk].states.begin() + run_->end_in_pile;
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
  FixedArray<Chunk<State>> chunks_;
  Array<Run> runs_;
};

/// What a member has made of its part of a round.
struct RoundCounts {
  enum class Ending : std::int64_t { none, win, fault };

  std::int64_t moves = 0;
  std::int64_t fresh = 0;  ///< new states
  std::int64_t queued = 0;
  std::int64_t wins = 0;
  Ending ending = Ending::none;  ///< after its last new state
};

/// The current layer of a breadth-first search and the next, spread over a team.
///
/// A layer is dealt to the ranks in blocks, like cards, and a round takes a block from each. So a
/// round is a range of the layer, and the members' parts of it are in the members' order.
template <class State, Cluster Processes>
class SharedFrontier {
 public:
  /// A thread's part of a round.
  struct Part {
    typename Layer<State>::Reader states;
    std::size_t count;
    std::uint64_t first_number;  ///< states are numbered as they are queued, from the start's 0
  };

  SharedFrontier(Team<Processes>& team, Meter& meter, const State& start)
      : team_(team),
        start_(start),
        layer_(meter, team.threads),
        next_(meter, team.threads),
        exports_(chunks_for<State>(team.threads, meter)) {
    if (team.cluster.rank() != 0) return;
    next_.chunk(0).push(start);
    next_.commit(0, 1);
  }

  /// Goes on to the next layer, unless that is empty. A rank should take `block` states a round.
  bool turn_over(std::uint64_t block) {
    layer_.swap(next_);
    next_.clear();
    first_number_ += size_;
    size_ = std::exchange(next_size_, 0);
    block_ = std::exchange(next_block_, block);
    first_ = end_ = 0;
    return size_ > 0;
  }

  /// Returns how many states the next round has, which is 0 at the end of the layer.
  std::uint64_t begin_round(std::uint64_t block) {
    first_ = end_;
    // The blocks were cut a layer ago. A round is less than all of them if they prove far too
    // large.
    const std::uint64_t most =
        ranks() == 1 ? block
                     : std::min<std::uint64_t>(4 * block * ranks(), cycle() - first_ % cycle());
    end_ = first_ + std::min<std::uint64_t>(most, size_ - first_);
    return end_ - first_;
  }

  Part part_of(std::size_t thread) const {
    std::uint64_t first = first_;
    std::uint64_t end = end_;
    std::uint64_t elsewhere = 0;  // how many of the states before these are on other ranks
    if (ranks() > 1) {
      const std::uint64_t cycles = first_ / cycle();
      const std::uint64_t block_first = cycles * cycle() + team_.cluster.rank() * block_;
      first = std::clamp(first, block_first, block_first + block_);
      end = std::clamp(end, block_first, block_first + block_);
      elsewhere = block_first - cycles * block_;
    }
    const auto cut = [&](std::size_t at) { return first + (end - first) * at / team_.active; };
    return {{layer_, std::size_t(cut(thread) - elsewhere)},
            std::size_t(cut(thread + 1) - cut(thread)),
            first_number_ + cut(thread)};
  }

  /// Where a thread appends the states that it queues.
  Array<State>& outlet(std::size_t thread) {
    return ranks() == 1 ? next_.chunk(thread) : exports_[thread].states;
  }

  /// Moves what the members have queued to the next layer.
  void end_round(const std::vector<RoundCounts>& tallies) {
    std::uint64_t first_own = 0;
    for (std::size_t member = 0; member < team_.members; ++member) {
      if (member == team_.first_member) first_own = next_size_;
      next_size_ += std::uint64_t(tallies[member].queued);
      if (ranks() == 1) next_.commit(member, std::size_t(tallies[member].queued));
    }
    if (ranks() > 1) deal(first_own);
  }

 private:
  std::uint64_t ranks() const { return team_.cluster.size(); }
  std::uint64_t cycle() const { return ranks() * block_; }

  /// The first of this rank's exports has the place `first` in the next layer.
  void deal(std::uint64_t first) {
    const std::size_t before = next_.chunk(0).size();
    team_.cluster.trade(
        [&](std::size_t rank, auto& out) {
          std::uint64_t place = first;
          for (const Chunk<State>& exports : exports_) {
            for (std::span<const State> left = exports.states; !left.empty();) {
              const auto count = std::size_t(
                  std::min<std::uint64_t>(left.size(), next_block_ - place % next_block_));
              if (place / next_block_ % ranks() == rank) out.put_each(left.first(count));
              left = left.subspan(count);
              place += count;
            }
          }
        },
        [&](std::size_t /*rank*/, auto& in) { in.append_rest(next_.chunk(0), start_); });
    next_.commit(0, next_.chunk(0).size() - before);
    for (Chunk<State>& exports : exports_) exports.states.clear();
  }

  Team<Processes>& team_;
  const State& start_;
  Layer<State> layer_, next_;  ///< this rank's blocks
  FixedArray<Chunk<State>> exports_;
  std::uint64_t first_number_ = 0;
  std::uint64_t size_ = 0, next_size_ = 1;
  std::uint64_t block_ = 1, next_block_ = 1;
  std::uint64_t first_ = 0, end_ = 0;  ///< the round, as places in the layer
};

}  // namespace winline::detail
