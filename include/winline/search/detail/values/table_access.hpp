#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <winline/detail/tables/saved.hpp>
#include <winline/game.hpp>
#include <winline/options.hpp>

namespace winline {

template <Game G>
class DistanceTable;

namespace detail {

template <class G, class Ask>
class Answers;

struct TableAccess {
  /// A table's own copy of the rules. It is null if the table was never filled.
  template <class Table>
  static auto game_of(const Table& table) -> decltype(&std::as_const(table.core_->game)) {
    return table.core_ ? &table.core_->game : nullptr;
  }
  template <class Report>
  static auto game_of(const Report& report) -> decltype(game_of(report.atlas())) {
    return game_of(report.atlas());
  }

  /// How far a value may be from the truth.
  template <class G, class Ask>
  static double tolerance_of(const Answers<G, Ask>& table) {
    return table.has_memo() ? table.memo().question.tolerance : 0;
  }

  template <class G, class Ask>
  static auto& memo_of(const Answers<G, Ask>& solver) {
    return solver.memo();
  }

  /// Calls `use(key)` for each key that the table has an entry for.
  template <class G, class Ask, class Use>
  static void each_key(const Answers<G, Ask>& table, Use use) {
    if (!table.has_memo()) return;
    const auto& lasting = lasting_part(table.memo().table);
    for (Id id = 0; id < lasting.id_count(); ++id) {
      if (is_solved(lasting.at(id))) use(lasting.key(id));
    }
  }
  template <class G, class Use>
  static void each_key(const DistanceTable<G>& table, Use use) {
    if (!table.core_) return;
    table.core_->distances.for_each([&](const auto& key, std::int64_t /*distance*/) { use(key); });
  }

  /// The two steps of `solve_all`.
  template <class Solver>
  static auto budget_for(Solver& solver, const Options& options)
      -> decltype(solver.budget_for(options)) {
    return solver.budget_for(options);
  }
  static void find_value(auto& solver, const auto& start, auto& budget) {
    solver.find_value(start, budget);
  }
};

/// The rules that a table's keys are made by.
template <class Table>
using RulesOf = std::remove_cvref_t<decltype(*TableAccess::game_of(std::declval<const Table&>()))>;

/// Any range of states that is not itself a state.
template <class Range, class State>
concept StatesOf = !std::convertible_to<Range, State> && requires(Range& range) {
  { *std::begin(range) } -> std::convertible_to<State>;
  std::end(range);
};

}  // namespace detail
}  // namespace winline
