#pragma once

#include <concepts>
#include <cstdint>
#include <utility>
#include <vector>

#include <winline/detail/tables/saved.hpp>
#include <winline/game.hpp>
#include <winline/options.hpp>

namespace winline {

template <Game G>
class DistanceTable;
template <detail::Scored G>
class MinimaxSolver;
template <detail::Winnable G>
class ProofSolver;

namespace detail {

template <class G, class Ask>
class Answers;

struct TableAccess {
  /// Only for its type: the rules that a table's keys are made by.
  template <class G, class Ask>
  static G rules_of(const Answers<G, Ask>& table);
  template <class G>
  static G rules_of(const DistanceTable<G>& table);
  template <class G>
  static G rules_of(const MinimaxSolver<G>& solver);
  template <class G>
  static G rules_of(const ProofSolver<G>& solver);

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

  template <class G>
  static auto begin(MinimaxSolver<G>& solver, const Options& options) {
    return solver.begin(options);
  }
  template <class G>
  static auto evaluate(MinimaxSolver<G>& solver, const State<G>& start, auto& budget) {
    return solver.evaluate_within(start, budget);
  }

  template <class G>
  static auto& meter_of(ProofSolver<G>& solver) {
    return solver.core_->engine.memo.meter;
  }
  template <class G>
  static void prove(ProofSolver<G>& solver, const State<G>& start, auto& budget) {
    solver.keep(start, solver.core_->engine.prove(start, budget), budget);
  }
};

template <class Table>
using RulesOf = decltype(TableAccess::rules_of(std::declval<const Table&>()));

/// Any range of states that is not itself a state.
template <class Range, class State>
concept StatesOf = !std::convertible_to<Range, State> && requires(Range& range) {
  { *std::begin(range) } -> std::convertible_to<State>;
  std::end(range);
};

}  // namespace detail
}  // namespace winline
