#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include <winline/search/detail/breadth/batch.hpp>
#include <winline/search/detail/run/crew.hpp>

namespace winline::detail {

/// Finds the new successors of a layer on several threads, in the very order of one thread.
///
/// The set of visited states is cut into shards by hash. In each round every thread expands a slice
/// of the layer and sorts the keys into one parcel a shard. Then each shard's owner inserts its
/// parcels in slice order, so that the same arrival counts as the first as on one thread.
template <class G>
class ShardedExpander {
 public:
  ShardedExpander(const G& game, Budget& budget)
      : game_(&game),
        budget_(&budget),
        threads_(std::size_t(std::min<std::int64_t>(budget.options().threads, most_threads))),
        // With more shards than threads, an odd number of threads still shares the work evenly.
        shard_bits_(std::countr_zero(std::has_single_bit(threads_) ? threads_
                                                                   : 4 * std::bit_ceil(threads_))),
        crew_(threads_) {
    const std::size_t count = std::size_t{1} << shard_bits_;
    for (std::size_t i = 0; i < count; ++i) {
      shards_.push_back({Visited<G>(budget.meter(), last_identity(game) >> shard_bits_)});
    }
    for (std::size_t i = 0; i < threads_; ++i) slices_.emplace_back(budget.meter(), count);
  }

  void seed(const State<G>& state) {
    slices_[0].arrivals.clear();
    slices_[0].arrivals.push(state, 0U, 0U);
    address(slices_[0]);
    slices_[0].raise_fault();
    for (std::size_t shard = 0; shard < shards_.size(); ++shard) insert(shard, 1);
  }

  template <class Admit>
  bool expand(const Array<State<G>>& layer, Admit admit) {
    for (std::size_t first = 0; first < layer.size();) {
      // Rounds are sized by their moves, so that wide branching does not multiply their memory.
      const std::size_t count =
          std::min<std::size_t>(layer.size() - first, threads_ * (moves_a_slice / branching_ + 1));
      const std::size_t members = count * branching_ < least_to_share ? 1 : threads_;
      sift(layer.begin() + first, count, members);
      budget_->stats().expanded += std::int64_t(count);
      budget_->tick(std::int64_t(count));
      for (std::size_t member = 0; member < members; ++member) {
        for (const Arrival<G>& arrival : slices_[member].arrivals) {
          if (!admit(arrival.state, first + slices_[member].first + arrival.parent, arrival.move))
            return false;
        }
        slices_[member].raise_fault();
      }
      first += count;
    }
    return true;
  }

 private:
  static constexpr std::int64_t most_threads = 64;
  static constexpr std::size_t moves_a_slice = 24576;
  static constexpr std::size_t least_to_share = 768;

  struct alignas(cache_line) Shard {
    Visited<G> visited;
  };

  struct alignas(cache_line) Parcel {
    explicit Parcel(Meter& meter) : keys(meter), positions(meter), fresh(meter) {}
    Array<Identity<G>> keys;
    Array<std::uint32_t> positions;  ///< of the keys among the slice's arrivals
    Array<std::uint32_t> fresh;      ///< the owner's reply
    std::size_t fresh_count = 0;
  };

  struct alignas(cache_line) Slice : Batch<G> {
    Slice(Meter& meter, std::size_t shards) : Batch<G>(meter), is_fresh(meter) {
      for (std::size_t i = 0; i < shards; ++i) parcels.emplace_back(meter);
    }
    std::size_t first = 0;
    Array<std::uint64_t> is_fresh;  ///< one bit an arrival
    std::vector<Parcel> parcels;
  };

  /// Leaves in the slices the arrivals from `states` that are new.
  void sift(const State<G>* states, std::size_t count, std::size_t members) {
    const auto together = [&](auto job) { members == 1 ? job(0) : crew_.run(job); };
    together([&](std::size_t member) {
      Slice& slice = slices_[member];
      slice.first = count * member / members;
      const std::size_t share = count * (member + 1) / members - slice.first;
      const auto proceed = [&](std::size_t parents, std::size_t /*seen*/) {
        if (parents % 64 == 63) budget_->check_interruptions();
        return parents < share;
      };
      slice.list(*game_, states + slice.first, *budget_, proceed, every_state);
      address(slice);
    });
    std::size_t moves = 0;
    for (std::size_t member = 0; member < members; ++member)
      moves += slices_[member].arrivals.size();
    branching_ = moves / count + 1;
    together([&](std::size_t member) {
      for (std::size_t shard = member; shard < shards_.size(); shard += members) {
        insert(shard, members);
      }
    });
    together([&](std::size_t member) { keep_fresh(slices_[member]); });
  }

  void address(Slice& slice) const {
    for (Parcel& parcel : slice.parcels) {
      // Another core has read these lines. One sweep wins them back faster than single writes.
      if constexpr (std::is_trivially_copyable_v<Identity<G>>)
        std::fill(parcel.keys.begin(), parcel.keys.end(), Identity<G>{});
      parcel.keys.clear();
      parcel.positions.clear();
    }
    const int bits = shard_bits_;
    const std::uint64_t mask = shards_.size() - 1;
    Parcel* const parcels = slice.parcels.data();
    std::uint32_t position = 0;
    slice.each_key(*game_, [&](Identity<G> key) {
      std::uint64_t shard = 0;
      if constexpr (std::is_same_v<Identity<G>, std::uint64_t>) {
        // The shard stands for the key's low bits, so that each shard's keys are narrower.
        shard = key ^ hash_step(key >> bits) >> 40;
        key >>= bits;
      } else {
        shard = hash_of(key) >> 16;
      }
      parcels[shard & mask].keys.push(std::move(key));
      parcels[shard & mask].positions.push(position++);
    });
  }

  void insert(std::size_t shard, std::size_t members) {
    for (std::size_t member = 0; member < members; ++member) {
      Parcel& parcel = slices_[member].parcels[shard];
      parcel.fresh_count = shards_[shard].visited.insert(parcel.keys.begin(), parcel.keys.size(),
                                                         parcel.fresh.room_for(parcel.keys.size()));
    }
  }

  static void keep_fresh(Slice& slice) {
    slice.is_fresh.clear();
    slice.is_fresh.extend(slice.arrivals.size() / 64 + 1, 0);
    for (const Parcel& parcel : slice.parcels) {
      for (std::size_t i = 0, count = parcel.fresh_count; i < count; ++i) {
        const std::uint32_t position = parcel.positions[parcel.fresh[i]];
        slice.is_fresh[position / 64] |= std::uint64_t{1} << position % 64;
      }
    }
    std::size_t kept = 0;
    for (std::size_t word = 0; word < slice.is_fresh.size(); ++word) {
      for (std::uint64_t bits = slice.is_fresh[word]; bits != 0; bits &= bits - 1) {
        slice.arrivals[kept++] = slice.arrivals[word * 64 + std::size_t(std::countr_zero(bits))];
      }
    }
    slice.arrivals.truncate(kept);
  }

  const G* game_;
  Budget* budget_;
  std::size_t threads_;
  int shard_bits_;
  std::size_t branching_ = 1;  ///< moves a state, in the last round
  std::vector<Shard> shards_;
  std::vector<Slice> slices_;
  Crew crew_;
};

}  // namespace winline::detail
