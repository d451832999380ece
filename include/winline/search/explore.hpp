#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/paths/new_states.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/law_checks.hpp>
#include <winline/search/detail/run/threaded.hpp>

namespace winline {

/// The verdict tells whether any state is won. The line is empty.
template <Game G>
struct Census : Result<G> {
  std::vector<std::int64_t> by_depth;  ///< how many states are 0, 1, 2, ... moves from the start
  std::int64_t wins = 0;               ///< how many are won

  friend void winline_print(const Census& census, auto& out) {
    out << ", states by depth " << census.by_depth;
  }
};

namespace detail {
struct NoVisitor {
  template <class State>
  void operator()(const State& /*state*/, std::int64_t /*depth*/) const {}
};

/// Keeps a census, for a search whose depth is in the budget's statistics.
template <class G, class Visit>
struct CensusTaker {
  void count(std::int64_t states, std::int64_t wins) {
    if (census.by_depth.size() == std::size_t(budget.stats().depth)) {
      budget.meter().charge(2 * sizeof(std::int64_t));  // with a vector's slack
      census.by_depth.push_back(0);
    }
    census.by_depth.back() += states;
    census.wins += wins;
  }

  void meet(const State<G>& state) {
    count(1, is_won(game, state) ? 1 : 0);
    visit(state, std::int64_t{budget.stats().depth});
  }

  const G& game;
  Budget& budget;
  Census<G>& census;
  Visit& visit;
};
}  // namespace detail

/// What is out there? Follows every move, also from won and lost states, and calls
/// `visit(state, depth)` once for each state, nearest first, always on the calling thread.
template <Game G, std::invocable<const typename G::State&, std::int64_t> Visit = detail::NoVisitor>
Census<G> explore(const G& game, const typename G::State& start, const Options& options = {},
                  Visit&& visit = {}) {
  using namespace detail;
  Census<G> census;
  Meter meter;
  Budget budget(options, meter);
  detail::check_equality(game, start, budget);
  CensusTaker<G, Visit> taker{game, budget, census, visit};
  budget.run(census, [&] {
    budget.count_state();
    taker.meet(start);
    if constexpr (UsesThreads<G>) {
      const OneProcess alone;
      if (options.threads > 1) {
        ShardedCensus<G, const OneProcess> search(game, start, budget, alone);
        return search.run(taker, !std::same_as<Visit, NoVisitor>);
      }
    }
    judge_new_states(game, start, budget, [&](const State<G>& state, auto... /*origin*/) {
      taker.meet(state);
      return Admission::queue;
    });
  });
  conclude(census, census.wins > 0);
  return census;
}

}  // namespace winline
