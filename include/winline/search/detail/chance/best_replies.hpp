#pragma once

#include <cfloat>
#include <cmath>
#include <utility>

#include <winline/search/detail/chance/bounds.hpp>
#include <winline/search/detail/chance/fair_loops.hpp>
#include <winline/search/detail/chance/policy_iteration.hpp>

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
      for (const auto& [to, weight] : policy_.graph.edges(node)) {
        const double values = std::abs(values_[to].high) + std::abs(values_[node].high);
        size += rounded(weight.odds * (std::abs(weight.reward) + (to != node ? values : 0)));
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
      return has_endless_gains(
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

/// Looks for values that pass as a `Certificate`, which copes with ties and with large components.
///
/// One side replies to the other's policy in a game where each move that rounds brings it a small
/// bonus. That leaves room for the check's own rounding, and widens the bounds by the bonus times
/// the length of play. Nothing here needs to be right for the bounds to be.
template <Payoff Pays>
class BestReply {
 public:
  /// The bonus is a power of 2.
  BestReply(Values<double>& values, Turn replier, double bonus)
      : values_(values),
        policy_(values.policy),
        replier_(replier),
        side_(aim_of(replier, Pays)),
        bonus_(bonus),
        replies_(policy_.budget.meter(), policy_.members, false) {}

  /// Tightens the bounds on the replier's side, or else returns false. It changes the policy.
  bool prove() {
    const auto is_offered = [this](Id node, const Edge& edge) {
      return is_open(policy_, node) && !is_endless(policy_.worths[edge.to]) &&
             (replies_[node] || policy_.plays(node, edge));
    };
    Certificate<Pays> certificate(values_, replier_, bonus_ / cells_a_bonus, is_offered);
    for (Id node = 0; node < policy_.members; ++node)
      replies_[node] = policy_.graph.turn(node) == replier_;
    // Only with gains can the opponent stall against the player's policy.
    if (Pays == Payoff::gain || replier_ == Turn::player) hand_over_ties();
    if (!take_exits_at_best(certificate)) return false;
    find_reply(certificate);
    if (!certificate.holds()) return false;
    for (Id node = 0; node < policy_.members; ++node) tighten(policy_, node, side_, values_[node]);
    return true;
  }

 private:
  using Edge = Policy<double>::Edge;

  // As parts of the bonus: the grid, which must be much finer; the gap within which chance's
  // outcomes are all alike; and a lead that is more than noise.
  static constexpr double cells_a_bonus = 16, alike = 1.0 / 4, least_lead = 1.0 / 64;

  /// The replier could collect a bonus for ever on a loop of ties. So where chance's outcomes are
  /// all alike he gets to choose among them, which rounds nothing and is no worse for him.
  void hand_over_ties() {
    bool any = false;
    for (Id node = 0; node < policy_.members; ++node) {
      if (!is_open(policy_, node) || policy_.picks[node] != no_id) continue;
      replies_[node] = true;
      for (const Edge& edge : policy_.graph.edges(node)) {
        replies_[node] = replies_[node] &&
                         std::abs((values_.worth_of(edge) - values_[node]).high) < alike * bonus_;
      }
      any = any || replies_[node];
    }
    if (!any) return;
    const Array<Route> routes = policy_.routes_to(
        [this](Id node) { return policy_.settled[node] || values_.chain.ends_loop(node); });
    for (Id node = 0; node < policy_.members; ++node) {
      if (replies_[node] && policy_.picks[node] == no_id)
        policy_.pick_edge_to(node, routes[node].next);
    }
    values_.factor();
  }

  bool take_exits_at_best(const Certificate<Pays>& grid) {
    for (Id node = 0; node < policy_.graph.size(); ++node) {
      const Expectation<double>& worth = policy_.worths[node];
      if (!policy_.settled[node] || is_endless(worth)) continue;
      const TwoDoubles bound(side_ > 0 ? worth.upper : worth.lower);
      if (!is_real(bound.high)) return false;
      const bool fits = grid.on_grid(bound.high) == bound.high;
      values_[node] =
          fits ? bound : grid.on_grid(bound + TwoDoubles(side_ * bonus_ / cells_a_bonus));
    }
    return true;
  }

  void find_reply(const Certificate<Pays>& grid) {
    const auto bonus = [&](Id node, const Edge& edge) {
      const bool rounds =
          policy_.picks[node] == no_id || grid.on_grid(edge.weight.reward) != edge.weight.reward;
      return rounds && edge.to != node && is_open(policy_, node) ? side_ * bonus_ : 0;
    };
    const auto is_better = [&](Id node, const Edge& a, const Edge& b) {
      const TwoDoubles lead =
          values_.worth_of(a) - values_.worth_of(b) + TwoDoubles(bonus(node, a) - bonus(node, b));
      return !is_endless(policy_.worths[a.to]) && side_ * lead.high > least_lead * bonus_;
    };
    const auto may_change = [&](Id node) { return replies_[node] && is_open(policy_, node); };
    bool is_close = true;  // the values are those of the same policy in nearly the same game
    const auto evaluate = [&] {
      if (!std::exchange(is_close, false)) values_.eliminate(bonus);
      values_.refine(bonus);
    };
    detail::iterate(values_, Pays == Payoff::gain, evaluate,
                    [&] { return policy_.switch_moves(may_change, is_better); });
  }

  Values<double>& values_;
  Policy<double>& policy_;
  Turn replier_;
  int side_;
  double bonus_;
  Array<bool> replies_;
};

/// Tries both sides' replies, with a bonus of `precision` times the largest value or reward. True
/// if both give bounds. The policy and its values stay as they were.
template <Payoff Pays>
[[gnu::noinline]] bool prove_by_best_replies(Values<double>& values, double precision) {
  Policy<double>& policy = values.policy;
  double scale = DBL_MIN / precision / DBL_EPSILON;  // so that the grid does not underflow
  const auto cover = [&](double number) {
    if (!is_real(number) || std::abs(number) > scale) scale = std::abs(number);
  };
  for (Id node = 0; node < policy.graph.size() && is_real(scale); ++node) {
    if (is_endless(policy.worths[node])) continue;
    for (const auto& edge : policy.played(node)) cover(edge.weight.reward);
    cover(values[node].high);
  }
  if (!is_real(scale)) return false;
  const double bonus = std::ldexp(precision, std::ilogb(scale) + 1);
  bool proved = true;
  for (const Turn replier : {Turn::player, Turn::opponent}) {
    Array<Id> picks = copy_of(policy.picks, policy.budget);
    Array<TwoDoubles> before = copy_of(values.all, policy.budget);
    proved &= BestReply<Pays>(values, replier, bonus).prove();
    bool changed = false;
    for (Id node = 0; node < policy.members; ++node) changed |= picks[node] != policy.picks[node];
    policy.picks.swap(picks);
    values.all.swap(before);
    if (changed) values.factor();
  }
  return proved;
}

}  // namespace winline::detail
