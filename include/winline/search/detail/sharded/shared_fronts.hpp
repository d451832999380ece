#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include <winline/detail/memory/fixed_array.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/run/dominance.hpp>
#include <winline/search/detail/sharded/shards.hpp>
#include <winline/search/detail/sharded/sieve.hpp>

namespace winline::detail {

/// Dominance for a team: a state passes unless one that came before it dominates it. All states
/// with one key have the same owner, who keeps their front.
template <HasResources G, Cluster Processes>
class SharedFronts {
 public:
  SharedFronts(const G& game, const State<G>& start, Team<Processes>& team, Meter& meter)
      : game_(game),
        shards_(team.members),
        sieve_(team, meter),
        owners_(team.threads,
                [&](std::size_t /*thread*/) { return Owner{Fronts<Claims>(claims_, meter)}; }) {
    const Claim claim = claim_of(start);
    const std::size_t owner = shards_.owner_of(claim.key);
    if (team.is_local(owner)) owners_[owner - team.first_member].fronts.add(claim, 0);
  }

  /// Calls `fill(offer)`, which calls `offer(state)` for each of at most `most` states.
  template <class Fill>
  void post(std::size_t thread, std::size_t most, Fill fill) {
    sieve_.post(thread, most, [&](auto send) {
      fill([&](const State<G>& state) {
        Claim claim = claim_of(state);
        const std::size_t owner = shards_.owner_of(claim.key);
        send(owner, std::move(claim));
      });
    });
  }

  void sift() {
    sieve_.sift(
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
    sieve_.each_passed_group(thread, [&](std::span<std::uint32_t> positions) {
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
  Sieve<Claim, Processes> sieve_;
  FixedArray<Owner> owners_;
};

}  // namespace winline::detail
