#pragma once

// Searches that spread over the ranks of an MPI communicator. Link `winline::mpi`.
//
// Every rank makes the same call, with the same game and start, and gets the same result.

#include <concepts>
#include <cstdint>

#include <mpi.h>

#include <winline/mpi/detail/joint_search.hpp>
#include <winline/mpi/error.hpp>
#include <winline/search/detail/sharded/sharded_census.hpp>
#include <winline/search/detail/sharded/sharded_win.hpp>
#include <winline/search/explore.hpp>
#include <winline/search/shortest_win.hpp>

namespace winline::mpi {

/// `winline::shortest_win`, with its verdict, counts and line.
template <detail::Puzzle G>
  requires(detail::require_sendable<typename G::State>())
ShortestResult<G> shortest_win(MPI_Comm communicator, const G& game, const typename G::State& start,
                               const Options& options = {}) {
  using namespace detail;
  CostResult<G> result;
  JointSearch joint(communicator, options);
  joint.run(game, start, result, [&] {
    detail::find_first_win(game, start, joint.budget(), result, [&] {
      return ShardedWin<G, Ranks>(game, start, joint.budget(), joint.ranks()).moves_back();
    });
  });
  if (!result.finished()) {  // another rank may have failed to play the line
    result.line.clear();
    result.cost = infinity;
  }
  return detail::conclude_shortest(result, result.stats.depth);
}

/// `winline::explore`, with its counts. Each state is visited on one of the ranks, and each rank
/// visits nearest first.
template <Game G, std::invocable<const typename G::State&, std::int64_t> Visit = detail::NoVisitor>
  requires(detail::require_sendable<typename G::State>())
Census<G> explore(MPI_Comm communicator, const G& game, const typename G::State& start,
                  const Options& options = {}, Visit&& visit = {}) {
  using namespace detail;
  Census<G> census;
  JointSearch joint(communicator, options);
  CensusTaker<G, Visit> taker{game, joint.budget(), census, visit};
  joint.run(game, start, census, [&] {
    joint.budget().count_state();
    joint.ranks().rank() == 0 ? taker.meet(start) : taker.count(1, is_won(game, start) ? 1 : 0);
    ShardedCensus<G, Ranks> search(game, start, joint.budget(), joint.ranks());
    search.run(taker, !std::same_as<Visit, NoVisitor>);
  });
  joint.ranks().broadcast_list(0, census.by_depth);
  joint.ranks().broadcast(0, census.wins);
  conclude(census, census.wins > 0);
  return census;
}

}  // namespace winline::mpi
