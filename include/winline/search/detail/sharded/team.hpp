#pragma once

// Who shares a search: the same number of threads in each process of a cluster.

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include <winline/detail/keys/hash.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/detail/memory/fixed_array.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/thread_pool.hpp>
#include <winline/search/detail/run/threaded.hpp>

namespace winline::detail {

/// Cuts the space of keys into even parts.
class Shards {
 public:
  explicit Shards(std::size_t count) : count_(count), bits_(int(std::bit_width(count)) - 1) {}

  template <class Key>
  std::size_t owner_of(const Key& key) const {
    return share_of(hash_of(key), count_);
  }

  /// The same, where the owner will keep the key. The owner of an integer stands for its low bits,
  /// so this removes them, and narrow keys stay as dense as they were.
  template <class Key>
  std::size_t take(Key& key) const {
    return owner_of(key);
  }
  std::size_t take(std::uint64_t& key) const {
    const auto low = std::size_t(key & ((std::uint64_t{1} << bits_) - 1));
    const std::size_t owner = share_of(key >>= bits_, count_) + low;
    return owner < count_ ? owner : owner - count_;
  }

  /// What `take` leaves of a declared largest key.
  std::uint64_t last_of(std::uint64_t last) const {
    return last == UINT64_MAX ? last : last >> bits_;
  }

 private:
  std::size_t count_;
  int bits_;
};

/// Processes that call `trade(write, read)` in lockstep. It calls `write(rank, out)` for each rank
/// and then `read(rank, in)` for each, in order. What one has `out.put`, the other can `in.get`.
/// If a process has failed since the last trade, it throws on all the others.
template <class Processes>
concept Cluster = requires(Processes& processes) {
  { processes.rank() } -> std::same_as<std::size_t>;
  { processes.size() } -> std::same_as<std::size_t>;
  processes.trade([](std::size_t, auto&) {}, [](std::size_t, auto&) {});
};

/// Empties an array that another core has read. Writing all of it at once takes its cache lines
/// back from that core faster than single writes would.
template <class T>
void reclaim(Array<T>& array) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    if (!array.empty()) std::memset(static_cast<void*>(array.begin()), 0, array.size() * sizeof(T));
  }
  array.clear();
}

/// Members are numbered by rank and then by thread.
template <Cluster Processes>
class Team {
 public:
  Team(Processes& processes, std::size_t thread_count, Budget& budget)
      : cluster(processes),
        threads(thread_count),
        members(processes.size() * threads),
        first_member(processes.rank() * threads),
        pool_(budget, threads) {}

  bool is_local(std::size_t member) const { return member - first_member < threads; }

  /// Runs `job(thread)` for each thread. While only one is `active`, the caller does them all.
  template <class Job>
  void on_all_threads(Job job) {
    if (active > 1) return pool_.run(job);
    for (std::size_t thread = 0; thread < threads; ++thread) job(thread);
  }

  template <class Job>
  void on_active_threads(Job job) {
    active > 1 ? pool_.run(job) : job(0);
  }

  /// A trade among different ranks.
  template <class Write, class Read>
  void trade_with_others(Write write, Read read) {
    if (cluster.size() == 1) return;
    const auto other = [&](auto& use) {
      return [&](std::size_t rank, auto& message) {
        if (rank != cluster.rank()) use(rank, message);
      };
    };
    cluster.trade(other(write), other(read));
  }

  /// Gives every rank the value that `source` has.
  template <class Value>
  void broadcast(std::size_t source, Value& value) {
    trade_with_others(
        [&](std::size_t /*rank*/, auto& out) {
          if (source == cluster.rank()) out.put(value);
        },
        [&](std::size_t rank, auto& in) {
          if (rank == source) in.get(value);
        });
  }

  Processes& cluster;
  std::size_t threads;
  std::size_t members;
  std::size_t first_member;
  std::size_t active = 1;  ///< 1 or `threads`: a small round is not worth waking them

 private:
  ThreadPool pool_;
};

}  // namespace winline::detail
