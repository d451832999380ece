#pragma once

// Brings what a user passes as `solved` under the contract. Each source below is `Valued`.

#include <concepts>
#include <cstdint>
#include <optional>
#include <type_traits>

#include <winline/game.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/values/scales.hpp>

namespace winline::detail {

// The one contract for "a value for each state". Pages, exports and graphs take whatever keeps it.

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

namespace winline {

template <detail::Scored G>
class MinimaxSolver;

namespace detail {

/// Reads a table, and has a solver solve what it lacks.
template <class G, class Table>
struct LookUps {
  using Game = G;
  using Scale = typename Table::Scale;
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
  auto& asked() const { return const_cast<std::remove_const_t<Engine>&>(engine); }
};

template <class G>
void is_minimax_solver(const MinimaxSolver<G>& solver);

template <class Table>
concept IsMinimaxSolver = requires(Table& table) { detail::is_minimax_solver(table); };

template <class G, class Table>
using SourceFor =
    std::conditional_t<IsMinimaxSolver<Table>, Evaluations<G, Table>, LookUps<G, Table>>;

}  // namespace detail
}  // namespace winline

// Whether values that were found for one game can be those of another. A game is often solved with
// a pruning and shown with a picture, so the two types need not be the same.

namespace winline::detail {

template <class G>
using PlayPointer = void (*)(const Move<G>&, const State<G>&);

/// Both have this member from one base.
template <class A, class B>
concept ShareABase =
    requires { requires& A::won == &B::won; } || requires { requires& A::gain == &B::gain; } ||
    requires { requires& A::template moves<PlayPointer<A>> == &B::template moves<PlayPointer<A>>; };

template <class Outer, class Inner>
concept Wraps =
    requires(Inner& inner) { Outer{inner}; } || requires(Inner& inner) { Outer{&inner}; };

template <class A, class B>
concept ShareRules = std::is_base_of_v<A, B> || std::is_base_of_v<B, A> || ShareABase<A, B> ||
                     Wraps<A, B> || Wraps<B, A>;

/// Unlike an `int` or a `std::array`, a type that the user has declared says whose state it is.
template <class T>
concept IsOwnType = std::is_enum_v<T> || kind_of<T> == Kind::record || kind_of<T> == Kind::listed ||
                    kind_of<T> == Kind::other;

template <class A, class B>
concept CompatibleGames =
    ShareRules<A, B> || (std::same_as<State<A>, State<B>> && IsOwnType<State<A>>);

template <class Solved, class G>
constexpr bool require_values() {
  using Table = std::remove_reference_t<Solved>;
  if constexpr (HasView<G>) {
    static_assert(!HasView<G>,
                  "winline: a value for each state would give away what the game's view() hides: "
                  "use live_page, or pass what equilibrium returns to strategy_table, or to "
                  "write_csv(to, result) or write_json(to, result)");
  } else if constexpr (Valued<Table>) {
    static_assert(CompatibleGames<G, typename Table::Game>,
                  "winline: these values are those of another game: solve the game that you pass, "
                  "or derive one of the two from the other");
  } else if constexpr (requires(Table& result) { result.finished(); }) {
    static_assert(
        Valued<Table>,
        "winline: this needs a value for each state, which a result with just one line lacks: pass "
        "what explore_distances, level_report, distance_table, who_wins, win_chance, expected_cost "
        "or expected_gain returns, or a solver such as ScoreSolver, WinSolver or MinimaxSolver");
  } else {
    static_assert(Valued<Table>,
                  "winline: this needs a value for each state: give your own table `using Game = "
                  "YourGame;`, `using Scale = winline::DistanceScale;` or another scale, "
                  "`std::optional<Scale::Value> value(State) const` and "
                  "`std::optional<winline::Step<State, Move>> best_move(State) const`");
  }
  return true;
}

/// A table or solver that has a value for each state of G.
template <class Solved, class G>
concept HasValues = require_values<Solved, G>();

}  // namespace winline::detail
