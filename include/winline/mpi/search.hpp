#pragma once

// Searches that spread over the ranks of an MPI communicator. Link `winline::mpi`.
//
// Every rank makes the same call, with the same game and start, and gets the same result.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <stdexcept>
#include <string>

#include <mpi.h>

#include <winline/game.hpp>
#include <winline/mpi/detail/ranks.hpp>
#include <winline/mpi/error.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/sharded/sharded_census.hpp>
#include <winline/search/detail/sharded/sharded_win.hpp>
#include <winline/search/explore.hpp>
#include <winline/search/shortest_win.hpp>

namespace winline::detail {

/// One search on all ranks, which ends in the same way on each.
class JointSearch {
 public:
  JointSearch(MPI_Comm communicator, const Options& options)
      : ranks_(communicator, meter_), options_(agreed(options)), budget_(options_, meter_) {}

  /// `Budget::run`, with the limit or exception of the first rank that has one.
  template <class G, class Work>
  void run(const G& game, const State<G>& start, SearchStatus& result, Work work) {
    int failed = Ranks::nobody;
    std::exception_ptr error;
    std::string message = "winline: a rank threw something that is no std::exception";
    try {
      budget_.attempt(result, [&] {
        check_start(identity_of(game, start));
        work();
      });
    } catch (const FailedElsewhere& elsewhere) {
      failed = elsewhere.rank;
    } catch (const std::exception& thrown) {
      error = std::current_exception();
      message = thrown.what();
    } catch (...) {
      error = std::current_exception();
    }
    if (failed == Ranks::nobody) failed = ranks_.first_failed(error || !result.finished());
    if (failed != Ranks::nobody) {
      ranks_.broadcast(failed, result.limit);
      if (result.limit == Limit::none) {
        ranks_.broadcast_list(failed, message);
        if (std::size_t(failed) == ranks_.rank()) std::rethrow_exception(error);
        throw mpi::RankError(failed, message);
      }
    }
    share_stats(result);
    // One rank's limit is everyone's, so either all of them throw or none does.
    if (ranks_.reduce(std::int64_t(budget_.has_limits()), MPI_MAX) == 0) budget_.insist_on(result);
  }

  Ranks& ranks() { return ranks_; }
  Budget& budget() { return budget_; }

 private:
  /// These shape the rounds, so all ranks go by the least.
  Options agreed(Options options) const {
    for (std::int64_t* option : {&options.max_states, &options.max_memory, &options.threads})
      *option = ranks_.reduce(*option, MPI_MIN);
    return options;
  }

  template <class Key>
  void check_start(const Key& own) {
    ranks_.trade([&](std::size_t /*rank*/, Outbox& out) { out.put(own); },
                 [&](std::size_t /*rank*/, Inbox& in) {
                   Key theirs{};
                   in.get(theirs);
                   if (theirs != own)
                     throw std::invalid_argument("winline: all ranks must have the same start");
                 });
  }

  /// After a limit, one rank may have counted a round that another has not.
  void share_stats(SearchStatus& result) {
    budget_.attempt(result, [] {});
    const std::int64_t memory = ranks_.reduce(result.stats.memory, MPI_MAX);
    ranks_.broadcast(0, result.stats);
    result.stats.memory = memory;
  }

  Meter meter_;
  Ranks ranks_;
  Options options_;
  Budget budget_;
};

}  // namespace winline::detail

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
