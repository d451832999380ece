#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/fixed_array.hpp>
#include <winline/search/detail/paths/goal_distances.hpp>
#include <winline/search/detail/sharded/team.hpp>

namespace winline::detail {

/// `GoalSearch` on several threads. Each owns a part of the states, with their distances and their
/// queue. In a round they expand some of the nearest ones, and then accept each other's arrivals.
template <class G>
class SharedGoalSearch {
 public:
  SharedGoalSearch(const G& game, Distances<Identity<G>>& distances, Budget& budget)
      : game_(game),
        distances_(distances),
        budget_(budget),
        team_(alone_, threads_of(budget.options()), budget),
        owners_(team_.threads, [&](std::size_t thread) {
          distances.divide(team_.threads);
          return Owner(game, distances.part(thread), budget, team_.threads);
        }) {}

  void run(std::int64_t& settled) {
    for (const State<G>& goal : detail::goals_of(game_))
      post(owners_[0], {0, goal}, identity_of(game_, goal));
    for (;;) {
      accept_all();
      settled = infinity;
      for (const Owner& owner : owners_)
        settled = std::min<std::int64_t>(settled, owner.search.heap.peek());
      if (settled == infinity) return;
      expand_all(settled);
    }
  }

 private:
  using Open = typename GoalSearch<G>::Open;
  using Arrival = typename GoalSearch<G>::Arrival;
  static constexpr std::size_t least_to_share = 512, moves_a_round = 16384;

  struct alignas(cache_line) Message {
    Array<Arrival> arrivals;
  };

  struct alignas(cache_line) Owner {
    Owner(const G& game, Distances<Identity<G>>& part, Budget& budget, std::size_t threads)
        : search(game, part, budget), sent(threads, [&](std::size_t /*owner*/) {
            return Message{Array<Arrival>(budget.meter())};
          }) {}

    GoalSearch<G> search;
    FixedArray<Message> sent;  ///< by owner
    // These are of one round.
    std::size_t posted = 0;
    std::int64_t farthest = 0, expanded = 0, entered = 0;
  };

  void post(Owner& from, Open open, Identity<G> key) const {
    ++from.posted;
    from.farthest = std::max<std::int64_t>(from.farthest, open.priority);
    Message& message = from.sent[distances_.owner_of(key, team_.threads)];
    message.arrivals.push(std::move(open), std::move(key));
  }

  void expand_all(std::int64_t distance) {
    std::size_t waiting = 0;
    for (Owner& owner : owners_)
      waiting += owner.search.heap.peek() == distance ? owner.search.heap.front().size() : 0;
    team_.active = 4 * waiting >= least_to_share ? team_.threads : 1;
    team_.on_all_threads([&](std::size_t thread) { expand(owners_[thread], distance); });
    for (const Owner& owner : owners_) {
      budget_.stats().expanded += owner.expanded;
      budget_.tick(owner.expanded);
    }
  }

  void expand(Owner& owner, std::int64_t distance) const {
    if (owner.posted > 0) {
      for (Message& message : owner.sent) reclaim(message.arrivals);
    }
    owner.posted = 0;
    owner.farthest = owner.expanded = 0;
    if (owner.search.heap.peek() != distance) return;
    const auto gather = [&](Open open, Identity<G> key) {
      post(owner, std::move(open), std::move(key));
    };
    for (auto& front = owner.search.heap.front(); !front.empty() && owner.posted < moves_a_round;
         front.pop()) {
      if (owner.search.expand(front.back(), gather) && ++owner.expanded % 64 == 0)
        budget_.check_interruptions();
    }
  }

  /// Near `max_states`, one thread does it, and counts each state.
  void accept_all() {
    std::size_t posted = 0;
    bool can_share = true;
    for (const Owner& owner : owners_) {
      posted += owner.posted;
      can_share = can_share && distances_.shares(owner.farthest);
    }
    const std::int64_t room = budget_.options().max_states - budget_.stats().states;
    const bool together = can_share && posted >= least_to_share && std::int64_t(posted) <= room;
    team_.active = together ? team_.threads : 1;
    team_.on_all_threads([&](std::size_t thread) { accept(thread, together); });
    for (Owner& owner : owners_) budget_.stats().states += std::exchange(owner.entered, 0);
  }

  void accept(std::size_t thread, bool together) {
    constexpr std::size_t lead = 16;
    Owner& owner = owners_[thread];
    const Distances<Identity<G>>& part = distances_.part(thread);
    for (const Owner& sender : owners_) {
      const Array<Arrival>& arrivals = sender.sent[thread].arrivals;
      for (std::size_t i = 0, count = arrivals.size(); i < count; ++i) {
        if (i + 2 * lead < count) part.prefetch_for(arrivals[i + 2 * lead].key);
        if (i + lead < count) part.prefetch_again_for(arrivals[i + lead].key);
        owner.search.accept(arrivals[i], [&] {
          together ? static_cast<void>(++owner.entered) : budget_.count_state();
        });
      }
    }
  }

  const G& game_;
  Distances<Identity<G>>& distances_;
  Budget& budget_;
  OneProcess alone_;
  Team<OneProcess> team_;
  FixedArray<Owner> owners_;
};

}  // namespace winline::detail
