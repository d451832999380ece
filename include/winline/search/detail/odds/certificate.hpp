#pragma once

#include <cfloat>
#include <cmath>
#include <cstdint>

#include <winline/search/detail/odds/bounds.hpp>
#include <winline/search/detail/odds/fair_loops.hpp>

namespace winline::detail {

/// Checks whether the values of a component are bounds, wherever they came from.
///
/// Theorem. Let one side keep to its policy and the other reply as it likes. Suppose that no move
/// of the first, no reply, and no mean of chance's outcomes brings the replier more than the values
/// say, and that he cannot rest where they say that he has less than nothing. Then the total so far
/// plus the value of the state is a supermartingale for him, and by the optional stopping theorem
/// he can expect no more than the values. See Puterman, "Markov Decision Processes" (1994),
/// sections 7.2 and 7.3. The theorem says nothing of totals that never settle.
///
/// Ties must come out as ties, so choices are checked without rounding, on a grid.
template <Payoff Pays>
class Certificate {
 public:
  using Edge = Policy<double>::Edge;

  /// The cell is a power of 2. Only the edges that are `offered` can be played.
  Certificate(Values<double>& values, Turn replier, double cell, Policy<double>::Edges offered)
      : values_(values),
        policy_(values.policy),
        replier_(replier),
        side_(aim_of(replier, Pays)),
        cell_(cell),
        offered_(offered) {}

  double on_grid(double number) const { return std::nearbyint(number / cell_) * cell_; }

  [[gnu::noinline]] TwoDoubles on_grid(TwoDoubles number) const {
    const double high = on_grid(number.high);
    return TwoDoubles::sum(high, on_grid(rounded(number.high - high) + number.low));
  }

  /// Moves the values outwards as far as the choices need. True if they are then bounds.
  bool holds() {
    return cover_choices() && fit_grid() && cover_chance() && !can_rest() && !hinges_on_fair_loop();
  }

 private:
  static constexpr int most_sweeps = 64;

  /// Two doubles hold any whole number of this many cells, and any sum of two, without rounding.
  static constexpr double most_cells = 0x1p102;

  bool cover_choices() {
    const Id members = policy_.members;
    for (Id node = 0; node < members; ++node) values_[node] = on_grid(values_[node]);
    for (int sweep = 0; sweep < most_sweeps; ++sweep) {
      bool covered = true;
      for (Id i = 0; i < members; ++i) {
        const Id node = sweep % 2 == 0 ? i : members - 1 - i;
        policy_.budget.tick();
        for (const Edge& edge : policy_.graph.edges(node)) {
          if (policy_.picks[node] == no_id || !offered_(node, edge)) continue;
          double reward = on_grid(edge.weight.reward);
          if (side_ * reward < side_ * edge.weight.reward) reward += side_ * cell_;
          const TwoDoubles worth = values_[edge.to] + TwoDoubles(reward);
          if (side_ * (worth - values_[node]).high <= 0) continue;
          values_[node] = worth;
          covered = false;
        }
      }
      if (covered) return true;
    }
    return false;
  }

  bool fit_grid() const {
    bool all = true;
    for (Id node = 0; node < policy_.graph.size(); ++node) {
      const double cells = std::abs(values_[node].high) / cell_;
      all = all && (is_endless(policy_.worths[node]) || (is_real(cells) && cells < most_cells));
    }
    return all;
  }

  /// A mean cannot be exact, so it must fall short by more than its rounding error. Each term of
  /// the sum adds one error, and forming a term adds up to 8. Below DBL_MIN, all may be lost.
  bool cover_chance() const {
    for (Id node = 0; node < policy_.members; ++node) {
      if (!is_open(policy_, node) || policy_.picks[node] != no_id) continue;
      double size = 0;
      for (const auto& [to, stake] : policy_.graph.edges(node)) {
        const double values = std::abs(values_[to].high) + std::abs(values_[node].high);
        size += rounded(stake.odds * (std::abs(stake.reward) + (to != node ? values : 0)));
      }
      const auto errors = double(policy_.graph.edges(node).size() + 8);
      const double spare =
          -side_ * values_.excess(node) - errors * (size * TwoDoubles::epsilon + DBL_MIN);
      if (!is_real(spare) || spare < 0) return false;
    }
    return true;
  }

  /// A rest is worth 0, but for a cost it is the opponent's win.
  bool can_rest() const {
    const auto would_gain = [this](Id node) {
      return is_open(policy_, node) &&
             (Pays == Payoff::cost ? replier_ == Turn::opponent : side_ * values_[node].high < 0);
    };
    const auto replies = [this](Turn turn) { return turn == replier_; };
    return !all_exist(policy_.escapes_from_rest(replies, would_gain, offered_));
  }

  /// The replier may not stay on a fair loop, unless it is the other side's duty to leave it.
  bool hinges_on_fair_loop() const {
    if constexpr (Pays == Payoff::gain) {
      if (!policy_.has_choice(replier_ == Turn::player ? Turn::opponent : Turn::player))
        return false;
      return can_stir_for_ever(
          policy_, [this](Id node) { return is_open(policy_, node); },
          [this](Id from, const Edge& edge) {
            return policy_.graph.turn(from) == Turn::chance ||
                   (offered_(from, edge) &&
                    std::abs((values_.worth_of(edge) - values_[from]).high) <= cell_);
          });
    }
    return false;
  }

  Values<double>& values_;
  const Policy<double>& policy_;
  Turn replier_;
  int side_;  ///< 1 for upper bounds, and -1 for lower ones
  double cell_;
  Policy<double>::Edges offered_;
};

}  // namespace winline::detail
