#pragma once

// Gives a solver many starts in one call.

#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/values/table_access.hpp>

namespace winline {

/// What `solve_all` returns.
template <class Value>
struct Solutions : SearchStatus {
  /// What the solver's `value` gives for each start, in their order. After a limit it ends before
  /// the start that was cut short.
  std::vector<std::optional<Value>> values;
};

namespace detail {

template <class Solver>
concept ReusableSolver = requires(Solver& solver, const State<RulesOf<Solver>>& start) {
  solver.solve(start);
  TableAccess::budget_for(solver, Options{});
};

template <class Solver>
using ValueOf = typename decltype(std::declval<Solver&>().value(
    std::declval<const State<RulesOf<Solver>>&>()))::value_type;

}  // namespace detail

/// Solves each of `starts`, which is any range of states, as `solver.solve` would. But it builds no
/// lines, and the limits hold for the call as a whole.
template <detail::ReusableSolver Solver,
          detail::StatesOf<detail::State<detail::RulesOf<Solver>>> Starts =
              std::initializer_list<detail::State<detail::RulesOf<Solver>>>>
Solutions<detail::ValueOf<Solver>> solve_all(Solver& solver, Starts&& starts,
                                             const Options& options = {}) {
  detail::Budget budget = detail::TableAccess::budget_for(solver, options);
  Solutions<detail::ValueOf<Solver>> solutions;
  budget.run(solutions, [&] {
    for (const detail::State<detail::RulesOf<Solver>>& start : starts) {
      detail::TableAccess::find_value(solver, start, budget);
      solutions.values.push_back(solver.value(start));
    }
  });
  return solutions;
}

}  // namespace winline
