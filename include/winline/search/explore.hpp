#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/breadth/new_states.hpp>
#include <winline/search/detail/run/budget.hpp>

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
}  // namespace detail

/// What is out there? Follows every move, also from won and lost states, and calls
/// `visit(state, depth)` once for each state, nearest first, always on the calling thread.
template <Game G, std::invocable<const typename G::State&, std::int64_t> Visit = detail::NoVisitor,
          bool Threads = (requires { sizeof(detail::ShardedExpander<G>); })>
Census<G> explore(const G& game, const typename G::State& start, const Options& options = {},
                  Visit&& visit = {}) {
  using namespace detail;
  Census<G> census;
  Meter meter;
  Budget budget(options, meter);
  const auto count = [&](const State<G>& state, std::uint64_t /*parent*/, std::uint32_t /*move*/) {
    const std::int64_t depth = budget.stats().depth;
    if (census.by_depth.size() == std::size_t(depth)) {
      meter.charge(2 * sizeof(std::int64_t));  // with a vector's slack
      census.by_depth.push_back(0);
    }
    ++census.by_depth.back();
    census.wins += is_won(game, state) ? 1 : 0;
    visit(state, depth);
    return Admission::queue;
  };
  budget.run(census, [&] {
    budget.count_state();
    count(start, 0, 0);
    judge_new_states<Threads>(game, start, budget, count);
  });
  conclude(census, census.wins > 0);
  return census;
}

}  // namespace winline
