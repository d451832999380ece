#pragma once

// Brings what a user passes as `solved` under the contract. Each source below is `Valued`.

#include <concepts>
#include <cstdint>
#include <optional>
#include <type_traits>

#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/values/contract.hpp>

namespace winline {

template <detail::Scored G>
class MinimaxSolver;

namespace detail {

/// Reads a table, and has a solver solve what it lacks.
template <class G, class Table, class S = typename Table::Scale>
struct LookUps {
  using Game = G;
  using Scale = S;
  Table& table;
  const Options& options;

  std::optional<typename Scale::Value> value(const State<G>& state) const {
    if constexpr (Solves<Table, State<G>>) {
      if (!table.value(state)) or_throw(table.solve(state, options));
    }
    return table.value(state);
  }
  /// A game that extends the table's may have moves of another type.
  std::optional<StepOf<G>> best_move([[maybe_unused]] const State<G>& state) const {
    if constexpr (std::convertible_to<decltype(table.best_move(state)), std::optional<StepOf<G>>>)
      return table.best_move(state);
    return std::nullopt;
  }
};

/// Asks an engine about each state, since its table may forget.
template <class G, class Engine>
struct Evaluations {
  using Game = G;
  using Scale = ScoreScale;
  Engine& engine;
  const Options& options;

  std::optional<std::int64_t> value(const State<G>& state) const {
    return or_throw(asked().evaluate(state, options)).score;
  }
  std::optional<StepOf<G>> best_move(const State<G>& state) const {
    const auto result = or_throw(asked().solve(state, options));
    if (result.line.empty()) return std::nullopt;
    return result.line.front();
  }

  /// All that a `MinimaxSolver` changes lies behind a pointer, so a const one can be asked too.
  auto& asked() const {
    if constexpr (DeclaresValues<Engine>) {
      return const_cast<std::remove_const_t<Engine>&>(engine);
    } else {
      return engine;
    }
  }
};

/// A user's own table, which declares nothing, and has `distance` or `min_cost` for `value`.
template <class G, class Table, class S>
struct OwnDistances {
  using Game = G;
  using Scale = S;
  Table& table;
  const Options& options;

  std::optional<std::int64_t> value(const State<G>& state) const {
    if constexpr (std::same_as<Scale, DistanceScale>) {
      return table.distance(state);
    } else {
      return table.min_cost(state);
    }
  }
  std::optional<StepOf<G>> best_move([[maybe_unused]] const State<G>& state) const {
    if constexpr (requires { table.best_move(state); }) return table.best_move(state);
    return std::nullopt;
  }
};

template <class Table, class G, class Value>
concept TellsOwn = requires(Table& table, const State<G>& state) {
  { table.value(state) } -> std::same_as<std::optional<Value>>;
  table.best_move(state);
};

/// A type of the user's own has no way to name a scale, so its members must tell.
template <class G, class Table>
auto own_source() {
  if constexpr (requires(Table& table, const State<G>& state) { table.distance(state); }) {
    return std::type_identity<OwnDistances<G, Table, DistanceScale>>{};
  } else if constexpr (requires(Table& table, const State<G>& state) { table.min_cost(state); }) {
    return std::type_identity<OwnDistances<G, Table, CostScale>>{};
  } else if constexpr (TellsOwn<Table, G, Verdict>) {
    return std::type_identity<LookUps<G, Table, VerdictScale>>{};
  } else if constexpr (TellsOwn<Table, G, Ending>) {
    return std::type_identity<LookUps<G, Table, OutcomeScale>>{};
  } else if constexpr (TellsOwn<Table, G, std::int64_t>) {
    return std::type_identity<LookUps<G, Table, ScoreScale>>{};
  } else if constexpr (requires(Table& table, const State<G>& state) { table.evaluate(state); }) {
    return std::type_identity<Evaluations<G, Table>>{};
  } else {
    return std::type_identity<void>{};
  }
}

template <class G>
void is_minimax_solver(const MinimaxSolver<G>& solver);

template <class G, class Table>
auto source_for() {
  if constexpr (requires(Table& table) { detail::is_minimax_solver(table); }) {
    return std::type_identity<Evaluations<G, Table>>{};
  } else if constexpr (Valued<Table>) {
    return std::type_identity<LookUps<G, Table>>{};
  } else {
    return detail::own_source<G, Table>();
  }
}

template <class G, class Solved>
using SourceFor = typename decltype(source_for<G, std::remove_reference_t<Solved>>())::type;

}  // namespace detail
}  // namespace winline
