#pragma once

// The stages of `anytime_win`.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>

#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/depth/deepening.hpp>
#include <winline/search/detail/guided/beam.hpp>
#include <winline/search/detail/guided/guided.hpp>

namespace winline::detail {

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
