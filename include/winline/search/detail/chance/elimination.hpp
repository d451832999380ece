#pragma once

#include <algorithm>
#include <cfloat>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include <winline/detail/callback.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/detail/platform/floating_point.hpp>
#include <winline/detail/tables/heap.hpp>
#include <winline/search/detail/chance/field.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Solves `x[i] * (sum of odds) = b[i] + sum of odds * x[to]`, over the edges of a Markov chain. It
/// has no self-loops, and the node after its last stands for everywhere outside, where x is 0.
///
/// States are eliminated in order, by the method of Grassmann, Taksar and Heyman. It adds up the
/// odds of leaving a state and never subtracts, so rare exits lose no precision.
template <class Number>
class Elimination {
 public:
  explicit Elimination(Budget& budget)
      : budget_(&budget),
        earlier_(budget.meter()),
        later_(budget.meter()),
        leaving_(budget.meter()) {}

  /// False if that takes more than `most_work` steps.
  bool factor(const Graph<Number>& chain, std::uint64_t most_work = UINT64_MAX) {
    if constexpr (std::floating_point<Number>) return factor_without_calls(chain, most_work);
    return eliminate(chain, most_work);
  }

  /// Gives its memory back.
  [[gnu::noinline]] void clear() { *this = Elimination(*budget_); }

  /// Play never leaves some sets of states. The last of each stands for it, and is a loop's end.
  bool ends_loop(Id node) const { return later_.turn(node) == Turn::player; }
  bool has_loops() const { return has_loops_; }
  static bool is_swept() { return false; }

  /// Turns b into x. A loop's end is worth `at_loop(node, what one round of the loop adds up to)`.
  [[gnu::noinline]] void solve(Array<Number>& x,
                               Callback<Number, Id, const Number&> at_loop) const {
    const Id size = later_.size();
    const auto gather = [&](Id node, const Graph<Number>& links) {
      budget_->tick();
      Number sum = x[node];
      for (const auto& [to, weight] : links.edges(node)) {
        if (to < size) sum = sum + rounded(weight * x[to]);
      }
      return sum;
    };
    for (Id node = 0; node < size; ++node) {
      const Number sum = gather(node, earlier_);
      x[node] = ends_loop(node) ? at_loop(node, sum) : Number(sum / leaving_[node]);
    }
    for (Id node = size; node-- > 0;) x[node] = gather(node, later_);
  }

  /// A bound on the relative error of x where b has one sign. Each step changes one state's odds by
  /// a rounding error, and x is a ratio of sums of products with one such factor from each state.
  /// That is up to 2 roundings a step above the line and 2 below, and the same again in `solve`.
  double error() const { return underflows_ ? 1 : 4 * DBL_EPSILON * double(work_); }

 private:
  [[gnu::flatten, gnu::noinline]] bool factor_without_calls(const Graph<Number>& chain,
                                                            std::uint64_t most_work) {
    return eliminate(chain, most_work);
  }

  bool eliminate(const Graph<Number>& chain, std::uint64_t most_work) {
    earlier_.truncate(0);
    later_.truncate(0);
    leaving_.clear();
    work_ = 0;
    has_loops_ = underflows_ = false;
    Array<Number> odds(budget_->meter(), chain.size() + std::size_t{1}, Number(0));
    Array<Id> last_row(budget_->meter(), odds.size(), no_id);
    Array<Id> nearest(budget_->meter(), chain.size(), no_id);  // of the states that each leads to
    Heap<Id> before(budget_->meter());
    Array<Id> after(budget_->meter());
    for (Id node = 0; node < chain.size() && work_ <= most_work; ++node) {
      const auto reach = [&](Id to, const Number& part) {
        if (std::exchange(last_row[to], node) == node) [[likely]] {
          odds[to] = odds[to] + part;
          return;
        }
        odds[to] = part;
        if (to > node) after.push(to);
        if (to < node) before.push(to);
      };
      const auto pass_through = [&](Id gone, const Number& share) {
        earlier_.add_edge(gone, watched(share));
        work_ += later_.edges(gone).size() + 4;
        for (const auto& [to, weight] : later_.edges(gone)) reach(to, rounded(share * weight));
      };
      const std::uint64_t work_before = work_;
      earlier_.add_node(Turn::chance);
      work_ += chain.edges(node).size() + 4;
      for (const auto& [to, weight] : chain.edges(node)) {
        // A state that leads only to later ones need not wait for its turn.
        (to < node && nearest[to] >= node) ? pass_through(to, weight) : reach(to, weight);
      }
      while (!before.empty()) {
        const Id gone = before.pop();
        pass_through(gone, Number(odds[gone]));  // a copy can stay in a register
      }
      budget_->tick(std::int64_t((work_ - work_before) / 32 + 1));
      for (const Id to : after) nearest[node] = std::min<Id>(nearest[node], to);
      Number leaving = Number(after.empty() ? 1 : 0);
      for (const Id to : after) leaving = leaving + watched(odds[to]);
      detail::check_divisor(leaving);
      if constexpr (Rounds<Number>) leaving = std::max<Number>(leaving, smallest());
      later_.add_node(after.empty() ? Turn::player : Turn::chance);
      has_loops_ = has_loops_ || after.empty();
      if (after.empty()) later_.add_edge(chain.size(), leaving);
      for (const Id to : after) later_.add_edge(to, watched(odds[to] / leaving));
      leaving_.push(leaving);
      after.clear();
    }
    return work_ <= most_work;
  }

  /// What underflows beside odds of this size is less than their rounding error.
  static constexpr double least_safe_odds = 1e-290;

  static Number smallest() { return (std::numeric_limits<Number>::min)(); }

  Number watched(const Number& odds) {
    if constexpr (Bounded<Number>) underflows_ = underflows_ || odds < least_safe_odds;
    return odds;
  }

  Budget* budget_;
  Graph<Number> earlier_;  ///< the odds of each eliminated state, when its turn came
  Graph<Number> later_;    ///< where play is next among the later states
  Array<Number> leaving_;
  std::uint64_t work_ = 0;
  bool has_loops_ = false;
  bool underflows_ = false;
};

}  // namespace winline::detail
