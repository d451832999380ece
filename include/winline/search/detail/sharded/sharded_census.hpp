#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include <winline/search/detail/sharded/sharded_search.hpp>

namespace winline::detail {

/// `explore` by a team. The start has been counted.
template <class G, class Processes>
class ShardedCensus {
 public:
  ShardedCensus(const G& game, const State<G>& start, Budget& budget, Processes& cluster)
      : game_(game), budget_(budget), search_(game, start, budget, cluster) {}

  /// Has the taker `count` the new states. If it `visits`, the taker instead has to `meet` each one
  /// that this rank has found, on this thread.
  template <class Taker>
  void run(Taker& taker, bool visits) {
    const auto judge = [&] {
      search_.team.on_active_threads([&](std::size_t thread) { queue_new(thread); });
    };
    search_.run(judge, [&](std::size_t member) {
      const RoundCounts tally = within_limit(member);
      if (visits && search_.team.is_local(member)) {
        for (const State<G>& state : found_by(member).first(std::size_t(tally.queued))) {
          budget_.count_state();
          taker.meet(state);
        }
      } else if (tally.queued > 0) {
        budget_.stats().states += tally.queued;
        taker.count(tally.queued, tally.wins);
      }
      if (tally.queued < search_.tallies[member].queued) throw Stopped{Limit::states};
    });
  }

 private:
  void queue_new(std::size_t thread) {
    Array<State<G>>& outlet = search_.frontier.outlet(thread);
    const auto counts_wins = [&](const Arrival<G>& arrival, RoundCounts& tally) {
      tally.wins += is_won(game_, arrival.state) ? 1 : 0;
      return true;
    };
    search_.each_new(thread, counts_wins, [&](const Arrival<G>& arrival, RoundCounts& tally) {
      outlet.push(arrival.state);
      ++tally.queued;
    });
  }

  std::span<const State<G>> found_by(std::size_t member) {
    return std::span(search_.frontier.outlet(member - search_.team.first_member))
        .last(std::size_t(search_.tallies[member].queued));
  }

  /// The member's tally, of as many states as `max_states` still allows.
  RoundCounts within_limit(std::size_t member) {
    RoundCounts tally = search_.tallies[member];
    const std::int64_t room = budget_.options().max_states - budget_.stats().states;
    if (tally.queued <= room) return tally;
    tally.queued = room;
    if (search_.team.is_local(member)) {
      tally.wins =
          std::ranges::count_if(found_by(member).first(std::size_t(room)),
                                [&](const State<G>& state) { return is_won(game_, state); });
    }
    search_.team.broadcast(member / search_.team.threads, tally);
    return tally;
  }

  const G& game_;
  Budget& budget_;
  ShardedSearch<G, Processes> search_;
};

}  // namespace winline::detail
