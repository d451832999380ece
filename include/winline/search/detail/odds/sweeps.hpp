#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/platform/rounding.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/odds/field.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Solves the system of `Elimination` to about seven places, by Gauss-Seidel sweeps, in a chain
/// that play is sure to leave. False if that takes more than `most_sweeps`.
///
/// Beside x it sweeps the chance of having left, whose limit is 1. Once both grow in the same
/// proportion everywhere, that tells the rest of x, however rare the exits are.
template <class Number>
bool solve_by_sweeps(const Graph<Number>& chain, Array<Number>& x, Budget& budget,
                     std::uint64_t most_sweeps) {
  struct Progress {
    Number x, left, x_step, left_step;
  };
  const Id size = chain.size();
  const Number zero = Number(0);
  Array<Progress> nodes(budget.meter(), size + std::size_t{1}, {zero, zero, zero, zero});
  for (std::uint64_t sweep = 0; sweep < most_sweeps; ++sweep) {
    nodes[size].left_step = Number(sweep == 0 ? 1 : 0);
    Number least = (std::numeric_limits<Number>::max)();
    Number most = detail::negated(least);
    Number largest = zero;
    Number staying = zero;
    bool in_step = true;
    for (Id id = 0; id < size; ++id) {
      budget.tick();
      Number total = zero;
      Number x_step = sweep == 0 ? x[id] : zero;
      Number left_step = zero;
      for (const auto& [to, odds] : chain.edges(id)) {
        total = total + odds;
        x_step = x_step + rounded(odds * nodes[to].x_step);
        left_step = left_step + rounded(odds * nodes[to].left_step);
      }
      Progress& node = nodes[id];
      node = {node.x + x_step / total, node.left + left_step / total, x_step / total,
              left_step / total};
      if (zero < left_step) {
        least = std::min<Number>(least, x_step / left_step);
        most = std::max<Number>(most, x_step / left_step);
      }
      in_step = in_step && (zero < left_step || detail::is_zero(x_step));
      largest = std::max<Number>(largest, detail::magnitude(node.x));
      staying = std::max<Number>(staying, Number(1) - node.left);
    }
    const Number rest = most < least ? zero : Number(least / Number(2) + most / Number(2));
    const Number doubt = most < least ? zero : Number((most - least) * staying);
    const Number allowed =
        (largest + rounded(detail::magnitude(rest) * staying)) / Number(10'000'000);
    const bool has_left = staying < Number(4096) * std::numeric_limits<Number>::epsilon();
    if (!has_left && (!in_step || allowed < doubt)) continue;
    for (Id id = 0; id < size; ++id)
      x[id] = nodes[id].x + rounded(rest * (Number(1) - nodes[id].left));
    return true;
  }
  return false;
}

}  // namespace winline::detail
