#pragma once

// Gives a solver many starts in one call.

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/threaded.hpp>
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
concept HasMemo = requires(Solver& solver, const State<RulesOf<Solver>>& start) {
  solver.solve(start);
  TableAccess::memo_of(solver);
};

template <class Solver>
using ValueOf = typename decltype(std::declval<Solver&>().value(
    std::declval<const State<RulesOf<Solver>>&>()))::value_type;

}  // namespace detail

/// Solves each of `starts`, which is any range of states, as `solver.solve` would. But it builds no
/// lines, and the limits hold for the call as a whole.
template <detail::HasMemo Solver, detail::StatesOf<detail::State<detail::RulesOf<Solver>>> Starts =
                                      std::initializer_list<detail::State<detail::RulesOf<Solver>>>>
Solutions<detail::ValueOf<Solver>> solve_all(Solver& solver, Starts&& starts,
                                             const Options& options = {}) {
  auto& memo = detail::TableAccess::memo_of(solver);
  detail::Budget budget(options, memo.meter);
  budget.stats().states = memo.table.size();
  Solutions<detail::ValueOf<Solver>> solutions;
  budget.run(solutions, [&] {
    for (const detail::State<detail::RulesOf<Solver>>& start : starts) {
      memo.search(start, budget);
      solutions.values.push_back(solver.value(start));
    }
  });
  return solutions;
}

/// The same for a `MinimaxSolver`, whose values are the scores.
template <class G,
          detail::StatesOf<detail::State<G>> Starts = std::initializer_list<detail::State<G>>>
Solutions<std::int64_t> solve_all(MinimaxSolver<G>& solver, Starts&& starts,
                                  const Options& options = {}) {
  detail::Budget budget = detail::TableAccess::begin(solver, options);
  Solutions<std::int64_t> solutions;
  budget.run(solutions, [&] {
    for (const detail::State<G>& start : starts) {
      const auto result = detail::TableAccess::evaluate(solver, start, budget);
      if (!result.finished()) throw detail::Stopped{result.limit};
      solutions.values.emplace_back(result.score);
    }
  });
  return solutions;
}

/// And for a `ProofSolver`.
template <class G,
          detail::StatesOf<detail::State<G>> Starts = std::initializer_list<detail::State<G>>>
Solutions<Verdict> solve_all(ProofSolver<G>& solver, Starts&& starts, const Options& options = {}) {
  detail::Budget budget(options, detail::TableAccess::meter_of(solver));
  Solutions<Verdict> solutions;
  budget.run(solutions, [&] {
    for (const detail::State<G>& start : starts) {
      detail::TableAccess::prove(solver, start, budget);
      solutions.values.push_back(solver.value(start));
    }
  });
  return solutions;
}

}  // namespace winline
