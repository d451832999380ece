#pragma once

#include <concepts>
#include <utility>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/guided/anytime.hpp>
#include <winline/search/detail/run/line_checks.hpp>
#include <winline/search/detail/run/own_equality.hpp>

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
