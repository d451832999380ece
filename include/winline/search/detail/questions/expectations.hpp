#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <new>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/chance/bounded_search.hpp>
#include <winline/search/detail/chance/expectation.hpp>
#include <winline/search/detail/chance/lengths.hpp>
#include <winline/search/detail/memo/lines.hpp>
#include <winline/search/detail/memo/memo.hpp>
#include <winline/search/detail/memo/solver.hpp>
#include <winline/search/detail/questions/expectimax.hpp>
#include <winline/search/detail/run/law_checks.hpp>
#include <winline/search/extent.hpp>

namespace winline::detail {

/// Narrows the bounds on a chance after a limit. A depth-first search may have spent all on one
/// unlikely line, so this looks breadth-first at the states near the start, for a fraction of that
/// work. Each sweep over them keeps all their bounds true.
template <class G, class Ask>
void narrow_from_start(Memo<G, Ask>& memo, const State<G>& start, Expectation<double>& worth,
                       Budget& budget) {
  constexpr std::int64_t share = 128, sweeps = 12;
  if (budget.is_stopped()) return;
  const std::int64_t most = budget.stats().expanded / share;
  struct Node {
    State<G> state;
    Expectation<double> worth{0, 0, 1, may_win};
  };
  try {
    StackStore<Identity<G>> ids(memo.meter);
    Array<Node> nodes(memo.meter);
    Graph<typename Ask::Weight> graph(memo.meter);
    const auto node_for = [&](const State<G>& state) {
      const Identity<G> key = identity_of(memo.game, state);
      if (const Id id = ids.find(key, hash_of(key)); id != no_id) return id;
      if (std::int64_t{ids.size()} > share * most)
        throw std::bad_alloc();  // the moves may never end
      nodes.push(state);
      return ids.add(key, hash_of(key));
    };
    for (node_for(start); graph.size() < nodes.size() && std::ssize(nodes) < most;) {
      const Id node = graph.add_node(Turn::player);
      const State<G> state = nodes[node].state;  // a copy, as the array may move
      const Found found = memo.find(state);
      const auto known = is_solved(found) ? memo.table.value(found) : memo.question.leaf(state);
      if (known) nodes[node].worth = *known;
      const auto play = [&](const Move<G>& move, const State<G>& next, const auto&... odds) {
        graph.add_edge(node_for(next), memo.question.weigh(state, move, next, odds...));
      };
      if (!known) detail::each_move(memo.game, state, play);
    }
    for (std::int64_t sweep = 0; sweep < sweeps; ++sweep) {
      for (Id node = graph.size(); node-- > 0;) {
        if (graph.edges(node).empty()) continue;
        typename Ask::Tally tally = memo.question.begin(nodes[node].state);
        for (const auto& [to, weight] : graph.edges(node)) Ask::add(tally, weight, nodes[to].worth);
        nodes[node].worth = Ask::finish(tally, nodes[node].state);
      }
    }
    worth.lower = std::max<double>(worth.lower, nodes[0].worth.lower);
    worth.upper = std::min<double>(worth.upper, nodes[0].worth.upper);
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the bounds so far are true
  }
}

/// What the results and solvers with chance can tell about any state that is solved.
template <class G, class Number, Payoff Pays>
class Expectations : public Answers<G, Expectimax<G, Number, Pays>> {
 public:
  Expectations() = default;

  /// For each count of moves from 0 to `moves`, the chance that best play from `state` is over by
  /// then. Empty if the state is not solved.
  std::vector<Number> chance_over_by(const State<G>& state, std::int64_t moves) const {
    if (moves < 0) throw std::invalid_argument("winline: a number of moves cannot be negative");
    if (!this->has_memo() || !this->memo().value_of(state)) return {};
    const auto best_move = [&](const State<G>& from) { return this->best_move(from); };
    return detail::ends_by_move<Number>(this->memo().game, state, moves, best_move);
  }

 protected:
  Expectations(G game, double tolerance) : Expectations::Answers(std::move(game)) {
    if (!(tolerance >= 0)) throw std::invalid_argument("winline: a tolerance cannot be negative");
    this->memo().question.tolerance = tolerance;
  }

  /// Solves `start` and passes its worth to `take`, which tells whether that is a win.
  template <class Result, class Take>
  Result ask(const State<G>& start, const Options& options, Take take) {
    Result result;
    auto& memo = this->memo();
    Budget budget(options, memo.meter);
    budget.run(result, [&] { memo.search(start, budget); });
    bool has_line = false;
    budget.run(result, [&] {
      std::vector<Identity<G>> path;
      std::optional<Expectation<Number>> worth =
          result.limit == Limit::none ? memo.value_of(start) : std::nullopt;
      if constexpr (has_options && Pays == Payoff::chance && Bounded<Number>) {
        const auto anything = [](const State<G>& /*state*/) {
          return Expectation<double>{0, 0, 1, may_win};
        };
        if (!worth) {
          worth = detail::estimate(memo, start, anything, budget, path);
          detail::narrow_from_start(memo, start, *worth, budget);
        }
      }
      if constexpr (IsBounded<Expectimax<G, Number, Pays>>) {
        if (!worth) (Pays == Payoff::cost ? result.lower : result.upper) = memo.question.proved;
      }
      has_line = worth && take(result, *worth);
      if (has_line) result.line = detail::line_from(memo, start, budget, std::move(path));
      if constexpr (Mirrors<Expectimax<G, Number, Pays>>) {
        const auto best_move = [&](const State<G>& from) { return this->best_move(from); };
        if (has_line) detail::go_on_to_win<G>(memo, start, result.line, budget, best_move);
      }
      if constexpr (Bounded<Number>) {
        if (result.finished() && worth) check_bounds(start, result.line, *worth);
      }
    });
    if constexpr (Pays != Payoff::gain) conclude(result, has_line);
    static_cast<Expectations&>(result) = *this;
    return result;
  }

 private:
  void check_bounds(const State<G>& start, const Line<G>& line,
                    const Expectation<double>& worth) const {
    auto& memo = this->memo();
    // Each state on a long line widens the bounds by its rounding, far more than it does the error.
    constexpr double rounding_a_state = 1e-12, most_rounding = 1e-6;
    const double tolerance =
        std::max<double>(memo.question.tolerance, default_tolerance) +
        std::min<double>(rounding_a_state * double(memo.table.size()), most_rounding);
    if (!is_within(worth, tolerance, 1)) {
      if constexpr (Pays != Payoff::gain) throw Stopped{Limit::precision};
      if constexpr (Pays == Payoff::gain) {
        if (!is_within(worth, tolerance, finest_gain(start, line))) throw Stopped{Limit::precision};
      }
    }
    if constexpr (IsBounded<Expectimax<G, Number, Pays>>) {
      const State<G>* from = &start;
      for (const StepOf<G>& step : line) {
        const Expectation<double> own = memo.value_of(*from).value();
        if (!is_endless(own) && detail::least_cost_by_rules<Pays>(memo.game, *from) >
                                    (Pays == Payoff::cost ? own.upper : -own.lower))
          refute(Pays == Payoff::cost ? "min_expected_cost" : "max_expected_gain",
                 "best play does better");
        from = &step.state;
      }
    }
  }

  /// Where gains cancel, the least of those beside the line says how finely the total is meant. If
  /// there is none, the largest value does.
  double finest_gain(const State<G>& start, const Line<G>& line) const {
    auto& memo = this->memo();
    double finest = DBL_MAX;
    double largest = 0;
    const State<G>* from = &start;
    for (const StepOf<G>& step : line) {
      for (const auto& [move, next] : detail::options_in(memo.game, *from)) {
        const double gain = std::abs(memo.question.weigh(*from, move, next).reward);
        if (gain > 0) finest = std::min<double>(finest, gain);
        largest = std::max<double>(
            largest, std::abs(memo.value_of(next).value_or(Expectation<double>{}).mean));
      }
      from = &step.state;
    }
    return finest < DBL_MAX ? finest : largest;
  }
};

template <class Number>
Extent extent_of(const Expectation<Number>& worth) {
  if (lacks_value(worth.prospects)) return Extent::no_value;
  if (!is_endless(worth)) return Extent::finite;
  return (worth.prospects & may_rise) != 0 ? Extent::infinite : Extent::minus_infinite;
}

/// Writes a worth out as a number and its bounds.
template <class Number>
void spell_out(const Expectation<Number>& worth, Number& number, Number& lower, Number& upper) {
  const std::optional<Number> answer = detail::number_for(worth);
  if (!answer) throw ExtentError(detail::extent_of(worth));
  number = lower = upper = *answer;
  if constexpr (Bounded<Number>) {
    if (!is_endless(worth)) {
      lower = worth.lower;
      upper = worth.upper;
      number = within_bounds(worth);
    } else if (lacks_value(worth.prospects)) {
      lower = -(upper = real_infinity());
    }
  }
}

}  // namespace winline::detail
