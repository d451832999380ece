#pragma once

// The one contract for "a value for each state". Pages, exports and graphs take whatever keeps it.

#include <concepts>
#include <optional>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/values/scales.hpp>

namespace winline::detail {

/// Says which rules it has solved, and what its values mean.
template <class Table>
concept DeclaresValues = requires {
  typename Table::Game;
  typename Table::Scale;
};

/// A table or solver with a value for each state. One that is also a `Result` is unfinished if its
/// `limit` says so.
template <class Table>
concept Valued =
    DeclaresValues<Table> && requires(Table& table, const State<typename Table::Game>& state) {
      // Exact, and seen from the player's side. Nothing for a state that it does not know.
      { table.value(state) } -> std::same_as<std::optional<typename Table::Scale::Value>>;
      // For whoever is to move, if it has one. Where the value promises a win, these lead to it.
      { table.best_move(state) } -> std::same_as<std::optional<StepOf<typename Table::Game>>>;
    };

/// A solver, which can also find a value that it lacks.
template <class Table, class State>
concept Solves = requires(Table& table, const State& state, const Options& options) {
  table.solve(state, options);
};

}  // namespace winline::detail
