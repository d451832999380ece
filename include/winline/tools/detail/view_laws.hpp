#pragma once

#include <cstddef>
#include <cstdint>

#include <winline/search/detail/hidden/reading.hpp>
#include <winline/tools/rules_report.hpp>

namespace winline::detail {

/// Reads the game as `equilibrium` does, to ever more moves, so that the lines of a fault are short.
/// If a limit comes first, one more reading goes deep, where a cycle may show.
template <class G>
void check_views(const G& game, const State<G>& start, const Options& options,
                 RulesReport<G>& report) {
  using namespace hidden;
  Meter meter;
  Budget budget(options, meter);
  enum class End { game, horizon, limit };
  const auto read_to = [&](std::size_t horizon) {
    Views<G> views(meter);
    OpenStages open(meter);
    Reading<G> reading(game, views, open, budget);
    reading.horizon = horizon;
    budget.stats().states = 0;
    Result<G> result;
    budget.run(result, [&] {
      reading.run(start, [] { return StageValue{}; }, [](const auto&... /*view*/) { return nullptr; });
    });
    if (result.limit != Limit::none) return End::limit;
    return reading.has_met_horizon ? End::horizon : End::game;
  };
  try {
    End end = End::horizon;
    for (std::size_t horizon = 1; end == End::horizon; horizon += horizon / 4 + 1)
      end = read_to(horizon);
    if (end == End::limit && read_to(SIZE_MAX) == End::limit) report.complete = false;
  } catch (const ViewError<G>& error) {
    report.violations.push_back({Law::view, error.problem, error.line, error.other});
  }
}

}  // namespace winline::detail
