#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>

#include <winline/detail/tables/store.hpp>
#include <winline/search/cheapest_win.hpp>
#include <winline/search/detail/run/retrace.hpp>
#include <winline/search/detail/values/scales.hpp>
#include <winline/search/guided_win.hpp>

namespace winline::detail::live {

/// A solver for puzzles that remembers only the wins that it has found: the cheapest ones, or
/// those that a guess leads to.
template <class G, bool Cheapest>
class RouteFinder {
 public:
  using Game = G;
  using Scale = std::conditional_t<HasCost<G>, CostScale, DistanceScale>;

  explicit RouteFinder(const G& game) : game_(game) {}

  CostResult<G> solve(const State<G>& start, const Options& options) {
    CostResult<G> result = search(start, options);
    if (result.verdict == Verdict::no_win) note(start, {});
    if (result.verdict != Verdict::win) return result;
    Way way{0, 0};
    for (std::size_t step = result.line.size(); step > 0; --step) {
      const auto& [move, to] = result.line[step - 1];
      way = through(note(to, way), step > 1 ? result.line[step - 2].state : start, move, to);
    }
    note(start, way);
    return result;
  }

  std::optional<std::int64_t> value(const State<G>& state) const {
    const Id id = ways_.find(identity_of(game_, state));
    return id == no_id ? std::nullopt : std::optional(ways_[id].cost);
  }

  /// It leads to a state whose `Way` is less, so these moves never go round in circles.
  std::optional<StepOf<G>> best_move(const State<G>& state) const {
    std::optional<StepOf<G>> best;
    Way least;
    for (const StepOf<G>& step : detail::options_in(game_, state)) {
      const Id id = ways_.find(identity_of(game_, step.state));
      if (id == no_id || ways_[id].cost == infinity) continue;
      if (const Way way = through(ways_[id], state, step.move, step.state); way < least) {
        least = way;
        best.emplace(step);
      }
    }
    return best;
  }

 private:
  /// A way to win. Ways compare by their cost, and then by their number of moves.
  struct Way {
    std::int64_t cost = infinity, moves = infinity;
    auto operator<=>(const Way&) const = default;
  };

  CostResult<G> search(const State<G>& start, const Options& options) const {
    if constexpr (Cheapest) {
      return winline::cheapest_win(game_, start, options);
    } else {
      return winline::guided_win(game_, start, options);
    }
  }

  Way through(Way after, const auto&... play) const {
    return {finite_sum(after.cost, cost_of(game_, play...)), after.moves + 1};
  }

  /// Returns the better of this way and the known one.
  Way note(const State<G>& state, Way way) {
    const Identity<G> key = identity_of(game_, state);
    const Id id = ways_.find(key);
    if (id == no_id) return ways_[ways_.add(key, hash_of(key), way)];
    return ways_[id] = way < ways_[id] ? way : ways_[id];
  }

  const G& game_;
  Meter meter_;
  Store<Identity<G>, Way> ways_{meter_};
};

}  // namespace winline::detail::live
