#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <winline/search/detail/sharded/shared_fronts.hpp>
#include <winline/search/detail/sharded/shared_trail.hpp>
#include <winline/search/detail/sharded/team_search.hpp>

namespace winline::detail {

/// `shortest_win` by a team. The start has been counted, and is not won.
template <class G, class Processes>
class ShardedWin {
 public:
  ShardedWin(const G& game, const State<G>& start, Budget& budget, Processes& cluster)
      : game_(game),
        start_(start),
        budget_(budget),
        search_(game, start, budget, cluster),
        trail_(search_.team, budget.meter()) {}

  /// The positions of the winning moves in their lists, last move first. Empty if there is no win.
  std::vector<std::uint32_t> moves_back() {
    const auto accept = [&](std::size_t member) { number(member); };
    bool won = false;
    if constexpr (HasResources<G>) {
      SharedFronts<G, Processes> fronts(game_, start_, search_.team, budget_.meter());
      std::vector<std::vector<const Arrival<G>*>> candidates(search_.team.threads);
      won = search_.run([&] { judge_with(fronts, candidates); }, accept);
    } else {
      won = search_.run([&] { judge(); }, accept);
    }
    return trail_.moves_back_from(won ? numbered_ - 1 : 0);
  }

 private:
  /// May the state lead to a win? If it is one, that ends the tally.
  bool is_hopeful(const State<G>& state, Tally& tally) const {
    if (!game_.won(state)) return !cannot_win(game_, state);
    tally.ending = Tally::Ending::win;
    return true;
  }

  /// A function that queues an arrival of this thread.
  auto queuer(std::size_t thread) {
    return [&outlet = search_.frontier.outlet(thread), &trail = trail_.piece(thread),
            first = search_.frontier.part_of(thread).first_number](const Arrival<G>& arrival,
                                                                   Tally& tally) {
      outlet.push(arrival.state);
      trail.add(first + arrival.parent, arrival.move);
      ++tally.queued;
    };
  }

  void judge() {
    search_.team.on_active_threads([&](std::size_t thread) {
      const auto keeps = [&](const Arrival<G>& arrival, Tally& tally) {
        return is_hopeful(arrival.state, tally);
      };
      search_.each_new(thread, keeps, queuer(thread));
    });
  }

  /// Dominance takes a second trip to the owners. A win is the last candidate, and skips that.
  template <class Fronts>
  void judge_with(Fronts& fronts, std::vector<std::vector<const Arrival<G>*>>& candidates) {
    search_.team.on_active_threads([&](std::size_t thread) {
      candidates[thread].clear();
      const auto most = std::size_t(search_.tallies[search_.team.first_member + thread].moves);
      fronts.post(thread, most, [&](auto offer) {
        const auto keeps = [&](const Arrival<G>& arrival, Tally& tally) {
          if (!is_hopeful(arrival.state, tally)) return false;
          candidates[thread].push_back(&arrival);
          if (tally.ending != Tally::Ending::win) offer(arrival.state);  // that asks the game
          return false;
        };
        search_.each_new(thread, keeps, [](const Arrival<G>& /*arrival*/, Tally& /*tally*/) {});
      });
    });
    fronts.sift();
    search_.team.on_active_threads([&](std::size_t thread) {
      Tally tally = search_.tallies[search_.team.first_member + thread];
      const auto queue = queuer(thread);
      fronts.each_passed(
          thread, [&](std::size_t position) { queue(*candidates[thread][position], tally); });
      if (tally.ending == Tally::Ending::win) queue(*candidates[thread].back(), tally);
      search_.tallies[search_.team.first_member + thread] = tally;
    });
  }

  void number(std::size_t member) {
    const Tally& tally = search_.tallies[member];
    const std::int64_t room = budget_.options().max_states - budget_.stats().states;
    budget_.stats().states += std::min<std::int64_t>(tally.fresh, room);
    if (tally.fresh > room) throw Stopped{Limit::states};
    if (search_.team.is_local(member))
      trail_.commit(member - search_.team.first_member, numbered_, std::uint64_t(tally.queued));
    numbered_ += std::uint64_t(tally.queued);
  }

  const G& game_;
  const State<G>& start_;
  Budget& budget_;
  TeamSearch<G, Processes> search_;
  SharedTrail<Processes> trail_;
  std::uint64_t numbered_ = 1;
};

}  // namespace winline::detail
