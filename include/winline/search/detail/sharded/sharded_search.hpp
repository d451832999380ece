#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <winline/detail/memory/fixed_array.hpp>
#include <winline/search/detail/paths/new_states.hpp>
#include <winline/search/detail/sharded/duplicate_filter.hpp>
#include <winline/search/detail/sharded/frontier.hpp>
#include <winline/search/detail/sharded/team.hpp>

namespace winline::detail {

/// Breadth-first search by a team, which meets the states in the very order of one thread.
///
/// Each member owns a shard of the visited states. In a round, each expands a part of the layer and
/// posts the keys to their owners, who say which are new. What becomes of those is up to the
/// question, which leaves a tally for each member. Only the tallies are dealt with serially.
template <class G, Cluster Processes>
class ShardedSearch {
 public:
  [[gnu::cold]] ShardedSearch(const G& game, const State<G>& start, Budget& budget,
                              Processes& cluster)
      : team(cluster, IsThreadSafe<G> ? threads_of(budget.options()) : 1, budget),
        frontier(team, budget.meter(), start),
        tallies(team.members),
        game_(game),
        budget_(budget),
        last_key_(declared_last_key(game)),
        shards_(team.members),
        filter_(team, budget.meter()),
        workers_(team.threads, [&](std::size_t /*thread*/) {
          return Worker{Batch<G>(budget.meter()),
                        Visited<G>(budget.meter(), shards_.last_of(last_identity(game)))};
        }) {
    Identity<G> key = identity_of(game, start);
    const std::size_t owner = shards_.take(key);
    std::uint32_t position = 0;
    if (team.is_local(owner))
      workers_[owner - team.first_member].visited.insert(&key, 1, &position);
  }

  /// Calls `judge()` in each round once the new states are known, and then `accept(member)` for the
  /// members in order. It ends early at a tally with a win, and then returns true.
  template <class Judge, class Accept>
  bool run(Judge judge, Accept accept) {
    while (frontier.turn_over(block())) {
      ++budget_.stats().depth;
      while (const std::uint64_t count = frontier.begin_round(block())) {
        team.active = count * branching_ < least_to_share * team.cluster.size() ? 1 : team.threads;
        for (RoundCounts& tally : tallies) tally = {};
        expand();
        sift();
        judge();
        share_tallies(count);
        for (std::size_t member = 0; member < team.members; ++member) {
          accept(member);
          if (tallies[member].ending == RoundCounts::Ending::win) return true;
          if (tallies[member].ending == RoundCounts::Ending::fault) raise_fault(member);
        }
        frontier.end_round(tallies);
        budget_.tick(std::int64_t(count));
      }
    }
    --budget_.stats().depth;  // the last layer had no new successor
    return false;
  }

  /// Asks `keeps(arrival, tally)` about each of the thread's new states, until the tally has an
  /// ending, and calls `use(arrival, tally)` for those that it keeps.
  template <class Keeps, class Use>
  void each_new(std::size_t thread, Keeps keeps, Use use) {
    Batch<G>& batch = workers_[thread].batch;
    // A copy, as its neighbours are in use.
    RoundCounts tally = tallies[team.first_member + thread];
    const Arrival<G>* const arrivals = batch.arrivals.begin();
    filter_.each_passed_group(thread, [&](std::span<std::uint32_t> positions) {
      try {
        if (tally.fresh > 0) budget_.check_interruptions();
        for (const std::uint32_t position : positions) {
          ++tally.fresh;
          if (keeps(arrivals[position], tally)) use(arrivals[position], tally);
          if (tally.ending != RoundCounts::Ending::none) break;
        }
      } catch (...) {
        batch.fail_at(batch.arrivals.size());
        tally.ending = RoundCounts::Ending::fault;
      }
      return tally.ending == RoundCounts::Ending::none;
    });
    if (tally.ending == RoundCounts::Ending::none && batch.has_fault())
      tally.ending = RoundCounts::Ending::fault;
    tallies[team.first_member + thread] = tally;
  }

  Team<Processes> team;
  SharedFrontier<State<G>, Processes> frontier;
  std::vector<RoundCounts> tallies;

 private:
  static constexpr std::size_t least_to_share = 768;

  struct alignas(cache_line) Worker {
    Batch<G> batch;
    Visited<G> visited;
  };

  /// What a thread lists in a round should fit its cache, and be small beside `max_memory`.
  std::uint64_t moves_a_part() const {
    const auto bytes = std::min<std::uint64_t>(
        1 << 20, std::uint64_t(budget_.options().max_memory) / 16 / team.threads);
    return std::max<std::uint64_t>(bytes / (sizeof(Arrival<G>) + sizeof(Identity<G>) + 4), 512);
  }

  /// Rounds are sized by their moves, so that wide branching does not multiply their memory.
  std::uint64_t block() const { return team.threads * (moves_a_part() / branching_ + 1); }

  void expand() {
    team.on_active_threads([&](std::size_t thread) {
      list(thread);
      post(thread);
    });
  }

  void list(std::size_t thread) {
    Batch<G>& batch = workers_[thread].batch;
    const auto part = frontier.part_of(thread);
    const auto proceed = [&, count = part.count](std::size_t parents, std::size_t /*seen*/) {
      if (parents % 64 == 63) budget_.check_interruptions();
      return parents < count;
    };
    batch.list(game_, part.states, budget_, proceed, every_state);
    tallies[team.first_member + thread].moves = std::int64_t(batch.arrivals.size());
  }

  void post(std::size_t thread) {
    Batch<G>& batch = workers_[thread].batch;
    filter_.post(thread, batch.arrivals.size(), [&, shards = shards_](auto send) {
      batch.each_state([&](const State<G>& state) {
        Identity<G> key = key_of(state);
        const std::size_t owner = shards.take(key);
        send(owner, std::move(key));
      });
    });
  }

  /// `identity_of`, without a call of `key_count`.
  Identity<G> key_of(const State<G>& state) const {
    if constexpr (HasKeyCount<G>) {
      return detail::identity_within(game_, state, last_key_);
    } else {
      return identity_of(game_, state);
    }
  }

  void sift() {
    // Shards that doubled in different rounds would wait for each other. So all go by their share
    // of the total, with a margin that lets none reach its own limit first.
    const std::uint64_t share = std::uint64_t(budget_.stats().states) / team.members;
    const std::uint64_t expected =
        share + share / 64 + std::min<std::uint64_t>(share, moves_a_part());
    filter_.sift(
        [&](std::size_t thread) { workers_[thread].visited.reserve(expected); },
        [&](std::size_t thread, const Identity<G>* keys, std::size_t count, std::uint32_t* fresh) {
          return count == 0 ? 0 : workers_[thread].visited.insert(keys, count, fresh);
        });
  }

  void share_tallies(std::uint64_t expanded) {
    team.trade_with_others(
        [&](std::size_t /*rank*/, auto& out) {
          for (std::size_t i = 0; i < team.threads; ++i) out.put(tallies[team.first_member + i]);
        },
        [&](std::size_t rank, auto& in) {
          for (std::size_t i = 0; i < team.threads; ++i) in.get(tallies[rank * team.threads + i]);
        });
    std::uint64_t moves = 0;
    for (const RoundCounts& tally : tallies) moves += std::uint64_t(tally.moves);
    branching_ = moves / expanded + 1;
    budget_.stats().expanded += std::int64_t(expanded);
  }

  /// Other ranks hear of it in the trade.
  void raise_fault(std::size_t member) {
    if (team.is_local(member)) workers_[member - team.first_member].batch.raise_fault();
    team.cluster.trade([](std::size_t, auto&) {}, [](std::size_t, auto&) {});
  }

  const G& game_;
  Budget& budget_;
  std::uint64_t last_key_;
  Shards shards_;
  DuplicateFilter<Identity<G>, Processes> filter_;
  FixedArray<Worker> workers_;
  std::uint64_t branching_ = 1;  ///< moves a state, in the last round
};

}  // namespace winline::detail
