#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/paths/beam.hpp>
#include <winline/search/detail/paths/deepening.hpp>
#include <winline/search/detail/paths/guided.hpp>
#include <winline/search/detail/run/law_checks.hpp>

namespace winline::detail {

// The stages of `anytime_win`.

/// False if the work ran out of memory.
template <class Work>
bool fits_in_memory(Work work) {
  try {
    work();
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

/// Each stage starts from the cost and bound that those before it have reached.
template <class G, class Report>
void improve(const G& game, const State<G>& start, Budget& budget, CostResult<G>& result,
             Report report) {
  if (detail::fits_in_memory([&] { Guided<G>(game, budget).search(start, result); })) {
    if (result.cost == infinity) return;
    report();
  }
  for (std::size_t width = 1; result.bound < result.cost; width *= 2) {
    const auto pass = [&] {
      const std::int64_t bound = Beam<G>(game, budget, width, result).search(start, report);
      result.bound = std::max<std::int64_t>(result.bound, bound);
    };
    if (detail::fits_in_memory(pass)) continue;
    const std::int64_t before = result.cost;
    deepen(game, Deepening<G>(game, budget), start, budget, result);
    if (result.cost < before) report();
    return;
  }
}

}  // namespace winline::detail

namespace winline {

namespace detail {

struct NoReport {
  void operator()(const auto& /*result*/) const {}
};

}  // namespace detail

/// `cheapest_win` for when time may run out first. It calls `on_better(result)` with each cheaper
/// win that it finds, and a limit leaves the last of them, with a proven `bound`. It starts as
/// `guided_win`, goes on with ever wider beams, and as `deepening_win` once those fill the memory.
template <detail::Puzzle G, std::invocable<const CostResult<G>&> OnBetter = detail::NoReport>
CostResult<G> anytime_win(const G& game, const typename G::State& start,
                          const Options& options = {}, OnBetter&& on_better = {}) {
  using namespace detail;
  CostResult<G> result;
  Meter meter;
  Budget budget(options, meter);
  detail::check_equality(game, start, budget);
  const auto report = [&] {
    budget.run(result, [] {});  // brings the statistics up to date
    on_better(std::as_const(result));
  };
  budget.run(result, [&] {
    if (!game.won(start)) {
      result.bound = min_cost_of(game, start);
      return improve(game, start, budget, result, report);
    }
    budget.count_state();
    result.cost = 0;
    report();
  });
  detail::check_cheap_win(game, start, result.line);
  conclude(result, result.cost != infinity);
  if (result.limit == Limit::none) result.bound = result.cost;
  return result;
}

}  // namespace winline
