#pragma once

#include <cstddef>
#include <cstdint>

#include <winline/search/detail/hidden/reading.hpp>
#include <winline/tools/rules_report.hpp>

namespace winline::detail {

/// Reads the game as `equilibrium` does, with iterative deepening, so that the lines of a fault are
/// short. If a limit comes first, it reads once more without a depth limit, to find a cycle.
template <class G>
void check_views(const G& game, const State<G>& start, const Options& options,
                 RulesReport<G>& report) {
  using namespace hidden;
  static_assert(require_view<G>());
  Meter meter;
  Budget budget(options, meter);
  enum class End { of_game, at_horizon, at_limit };
  const auto read_to = [&](std::size_t horizon) {
    Views<G> views(meter);
    OpenStages open(meter);
    Reading<G> reading(game, views, open, budget);
    reading.horizon = horizon;
    budget.stats().states = 0;
    SearchStatus result;
    budget.run(result, [&] {
      reading.run(
          start, [] { return StageValue{}; }, [](const auto&... /*view*/) { return nullptr; });
    });
    if (!result.finished()) return End::at_limit;
    return reading.has_met_horizon ? End::at_horizon : End::of_game;
  };
  try {
    End end = End::at_horizon;
    for (std::size_t horizon = 1; end == End::at_horizon; horizon += horizon / 4 + 1)
      end = read_to(horizon);
    if (end == End::at_limit && read_to(SIZE_MAX) == End::at_limit) report.complete = false;
  } catch (const ViewError<G>& error) {
    report.violations.push_back({Law::view, error.problem, error.line, error.other});
  } catch (const RulesError&) {
    report.complete = false;  // another law is broken, and has a check of its own
  }
}

}  // namespace winline::detail
