#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/result.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// A solver that works as a part of another search, and on its budget. Time and a stop request end
/// both searches. Running out of states or memory ends only this one.
template <class Solver>
class InnerSolver {
  using Rules = typename Solver::Game;

 public:
  explicit InnerSolver(Meter& meter) : meter_(meter) {}

  bool is_empty() const { return !kept_; }
  bool knows(const State<Rules>& state) const { return kept_ && kept_->value(state); }
  /// The last one that finished.
  const Solver& kept() const { return *kept_; }

  /// Starts afresh, and stores at most so many states. If that fails, it leaves nothing behind.
  auto solve(Rules rules, const State<Rules>& start, std::int64_t states, Budget& budget) {
    Solver fresh(std::move(rules));
    auto result = run(fresh, start, states, 0, budget);
    if (!result.finished()) return result;
    forget();
    meter_.charge(std::uint64_t(result.stats.memory));
    bytes_ = result.stats.memory;
    kept_.emplace(std::move(fresh));
    budget.reach_depth(result.stats.depth);
    return result;
  }

  /// For a start that it knows.
  auto recall(const State<Rules>& start, Budget& budget) {
    return run(*kept_, start, infinity, bytes_, budget);
  }

  void forget() {
    kept_.reset();
    meter_.refund(std::uint64_t(std::exchange(bytes_, 0)));
  }

 private:
  auto run(Solver& solver, const State<Rules>& start, std::int64_t states, std::int64_t bytes_held,
           auto& budget) {
    constexpr std::int64_t enough_to_poll = 1 << 20;
    budget.tick(enough_to_poll);
    Stats& stats = budget.stats();
    const std::int64_t expanded = stats.expanded;
    auto limits = budget.options();
    limits.max_states = states;
    limits.max_memory = meter_.room() + bytes_held;
    limits.max_time -= std::chrono::duration<double>(stats.seconds);
    if (limits.progress) {
      limits.progress = [&](const Stats& inner) {
        stats.expanded = expanded + inner.expanded;
        budget.tick(enough_to_poll);
      };
    }
    auto result = solver.solve(start, limits);
    stats.expanded = expanded + result.stats.expanded;
    stats.threads = std::max<std::int64_t>(stats.threads, result.stats.threads);
    note_peak(std::uint64_t(result.stats.memory - bytes_held));
    if (result.limit == Limit::time || result.limit == Limit::stop) throw Stopped{result.limit};
    return result;
  }

  void note_peak(std::uint64_t bytes) {
    if (!meter_.affords(bytes)) return;
    meter_.charge(bytes);
    meter_.refund(bytes);
  }

  Meter& meter_;
  std::optional<Solver> kept_;
  std::int64_t bytes_ = 0;  ///< charged to the meter
};

}  // namespace winline::detail
