#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/memory/fixed_array.hpp>
#include <winline/detail/tables/trail.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/run/dominance.hpp>
#include <winline/search/detail/sharded/duplicate_filter.hpp>
#include <winline/search/detail/sharded/sharded_search.hpp>
#include <winline/search/detail/sharded/team.hpp>

namespace winline::detail {

/// A trail whose records stay with the member that made them.
template <Cluster Processes>
class SharedTrail {
 public:
  SharedTrail(Team<Processes>& team, Meter& meter)
      : team_(team),
        pieces_(team.threads, [&](std::size_t /*thread*/) { return Piece{ByteTrail(meter)}; }),
        runs_(meter) {}

  ByteTrail& piece(std::size_t thread) { return pieces_[thread].trail; }

  /// The thread's last `count` records are of the states from number `first` on.
  void commit(std::size_t thread, std::uint64_t first, std::uint64_t count) {
    if (count == 0) return;
    if (!runs_.empty()) {
      // Short runs are joined, or a narrow search would need more room for them than for records.
      const Run last = runs_.back();
      if (last.thread == thread && last.end == first && first - last.first < 64) {
        runs_.back() = {last.first, first + count, thread, piece(thread).mark()};
        return;
      }
    }
    runs_.push(first, first + count, thread, piece(thread).mark());
  }

  /// The moves from the start to state `last`, last move first.
  std::vector<std::uint32_t> moves_back_from(std::uint64_t last) {
    std::vector<std::uint32_t> moves;
    while (last != 0) {
      std::optional<ByteTrail::Link> link = find(last);
      team_.trade_with_others([&, own = link](std::size_t /*rank*/, auto& out) { out.put(own); },
                              [&](std::size_t /*rank*/, auto& in) {
                                std::optional<ByteTrail::Link> theirs;
                                in.get(theirs);
                                if (theirs) link = theirs;
                              });
      const auto [parent, move] = link.value_or(ByteTrail::Link{});
      moves.push_back(move);
      last = parent;
    }
    return moves;
  }

 private:
  struct alignas(cache_line) Piece {
    ByteTrail trail;
  };
  struct Run {
    std::uint64_t first, end;
    std::size_t thread;
    ByteTrail::Mark mark;
  };

  /// Empty if another rank has the record.
  std::optional<ByteTrail::Link> find(std::uint64_t state) {
    const Run* run = std::partition_point(runs_.begin(), runs_.end(),
                                          [&](const Run& each) { return each.end <= state; });
    if (run == runs_.end() || state < run->first) return std::nullopt;
    ByteTrail::Mark mark = run->mark;
    for (std::uint64_t later = run->end - 1; later > state; --later)
      piece(run->thread).step_back(mark);
    return piece(run->thread).step_back(mark);
  }

  Team<Processes>& team_;
  FixedArray<Piece> pieces_;
  Array<Run> runs_;
};

/// Dominance for a team: a state passes unless one that came before it dominates it. All states
/// with one key have the same owner, who keeps their front.
template <HasResources G, Cluster Processes>
class SharedFronts {
 public:
  SharedFronts(const G& game, const State<G>& start, Team<Processes>& team, Meter& meter)
      : game_(game),
        shards_(team.members),
        filter_(team, meter),
        owners_(team.threads,
                [&](std::size_t /*thread*/) { return Owner{Fronts<Claims>(claims_, meter)}; }) {
    const Claim claim = claim_of(start);
    const std::size_t owner = shards_.owner_of(claim.key);
    if (team.is_local(owner)) owners_[owner - team.first_member].fronts.add(claim, 0);
  }

  /// Calls `fill(offer)`, which calls `offer(state)` for each of at most `most` states.
  template <class Fill>
  void post(std::size_t thread, std::size_t most, Fill fill) {
    filter_.post(thread, most, [&](auto send) {
      fill([&](const State<G>& state) {
        Claim claim = claim_of(state);
        const std::size_t owner = shards_.owner_of(claim.key);
        send(owner, std::move(claim));
      });
    });
  }

  void sift() {
    filter_.sift(
        [](std::size_t /*thread*/) {},
        [&](std::size_t thread, const Claim* claims, std::size_t count, std::uint32_t* passed) {
          Fronts<Claims>& fronts = owners_[thread].fronts;
          std::size_t kept = 0;
          for (std::uint32_t i = 0; i < count; ++i) {
            if (fronts.dominate(claims[i], 0)) continue;
            fronts.add(claims[i], 0);
            passed[kept++] = i;
          }
          return kept;
        });
  }

  template <class Use>
  void each_passed(std::size_t thread, Use use) {
    filter_.each_passed_group(thread, [&](std::span<std::uint32_t> positions) {
      for (const std::uint32_t position : positions) use(position);
      return true;
    });
  }

 private:
  /// All that dominance needs of a state.
  struct Claim {
    Packed<KeyOrState<G>> key;
    std::remove_cvref_t<decltype(std::declval<const G&>().resources(
        std::declval<const State<G>&>()))>
        resources;
  };
  struct Claims {
    using State = Claim;
    using Move = Nothing;
    static const auto& key(const Claim& claim) { return claim.key; }
    static const auto& resources(const Claim& claim) { return claim.resources; }
  };
  struct alignas(cache_line) Owner {
    Fronts<Claims> fronts;
  };

  Claim claim_of(const State<G>& state) const {
    return {detail::pack(game_.key(state)), game_.resources(state)};
  }

  const G& game_;
  Claims claims_;
  Shards shards_;
  DuplicateFilter<Claim, Processes> filter_;
  FixedArray<Owner> owners_;
};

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
  bool is_hopeful(const State<G>& state, RoundCounts& tally) const {
    if (!game_.won(state)) return !cannot_win(game_, state);
    tally.ending = RoundCounts::Ending::win;
    return true;
  }

  /// A function that queues an arrival of this thread.
  auto queuer(std::size_t thread) {
    return [&outlet = search_.frontier.outlet(thread), &trail = trail_.piece(thread),
            first = search_.frontier.part_of(thread).first_number](const Arrival<G>& arrival,
                                                                   RoundCounts& tally) {
      outlet.push(arrival.state);
      trail.add(first + arrival.parent, arrival.move);
      ++tally.queued;
    };
  }

  void judge() {
    search_.team.on_active_threads([&](std::size_t thread) {
      const auto keeps = [&](const Arrival<G>& arrival, RoundCounts& tally) {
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
        const auto keeps = [&](const Arrival<G>& arrival, RoundCounts& tally) {
          if (!is_hopeful(arrival.state, tally)) return false;
          candidates[thread].push_back(&arrival);
          if (tally.ending != RoundCounts::Ending::win) offer(arrival.state);  // that asks the game
          return false;
        };
        search_.each_new(thread, keeps,
                         [](const Arrival<G>& /*arrival*/, RoundCounts& /*tally*/) {});
      });
    });
    fronts.sift();
    search_.team.on_active_threads([&](std::size_t thread) {
      RoundCounts tally = search_.tallies[search_.team.first_member + thread];
      const auto queue = queuer(thread);
      fronts.each_passed(
          thread, [&](std::size_t position) { queue(*candidates[thread][position], tally); });
      if (tally.ending == RoundCounts::Ending::win) queue(*candidates[thread].back(), tally);
      search_.tallies[search_.team.first_member + thread] = tally;
    });
  }

  void number(std::size_t member) {
    const RoundCounts& tally = search_.tallies[member];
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
  ShardedSearch<G, Processes> search_;
  SharedTrail<Processes> trail_;
  std::uint64_t numbered_ = 1;
};

}  // namespace winline::detail
