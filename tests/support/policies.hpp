#pragma once

// The naive twin for chance on loops: every policy against every other, each by Gauss-Jordan
// elimination in exact fractions.

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <vector>

#include "graphs.hpp"

namespace naive {

enum class Sum { wins, gains, costs };

template <class Number>
struct Expected {
  Number drift = Number(0);  ///< the mean gain a move; for costs, 1 if a win is not sure
  Number total = Number(0);
  bool rises = false, falls = false, swings = false;

  bool has_value() const { return !swings && !(rises && falls); }
  bool is_finite() const { return !swings && !rises && !falls; }
};

/// Each node's edge, or -1 for all of them in proportion to their weights.
using Picks = std::vector<int>;

/// What each node is worth under one pair of policies.
template <class Number>
class Chain {
 public:
  using Row = std::vector<Number>;

  Chain(const graphs::Graph& graph, const Picks& picks, Sum sum, const std::vector<Row>& odds)
      : expected(graph.size()),
        size_(int(graph.size())),
        odds_(size_, Row(size_, zero_)),
        step_(size_, zero_),
        stir_(size_, zero_),
        reaches_(size_, std::vector<bool>(size_)) {
    for (int from = 0; from < size_; ++from) {
      const graphs::Node& node = graph[from];
      reaches_[from][from] = true;
      if (node.over() || node.edges.empty()) odds_[from][from] = Number(1);
      for (int i = 0; !node.over() && i < std::ssize(node.edges); ++i) {
        if (picks[from] >= 0 && picks[from] != i) continue;
        const graphs::Edge& edge = node.edges[i];
        const Number chance = picks[from] < 0 ? odds[from][i] : Number(1);
        const int reward = sum == Sum::gains ? edge.gain : sum == Sum::costs ? edge.cost : 0;
        odds_[from][edge.to] = odds_[from][edge.to] + chance;
        step_[from] = step_[from] + chance * Number(reward);
        stir_[from] = stir_[from] + chance * Number(std::abs(reward));
        reaches_[from][edge.to] = true;
      }
    }
    for (int via = 0; via < size_; ++via) {
      for (std::vector<bool>& row : reaches_) {
        for (int to = 0; row[via] && to < size_; ++to) row[to] = row[to] || reaches_[via][to];
      }
    }
    std::vector<bool> closed(size_, true);
    for (int node = 0; node < size_; ++node) {
      for (int to = 0; to < size_; ++to)
        closed[node] = closed[node] && (!reaches_[node][to] || reaches_[to][node]);
      if (closed[node]) judge_loop(node, sum, graph[node].won);
    }
    solve_the_rest(closed, sum);
  }

  std::vector<Expected<Number>> expected;
  bool is_nearly_fair = false;  ///< a mean is so near to 0 that doubles count it as 0

 private:
  static Number minus(const Number& a, const Number& b) { return a + Number(-1) * b; }
  bool is_zero(const Number& a) const { return !(a < zero_) && !(zero_ < a); }
  Number size_of(const Number& a) const { return a < zero_ ? minus(zero_, a) : a; }

  void check_fairness(const Number& mean, const Number& size) {
    if constexpr (!std::is_trivially_copyable_v<Number>)  // short fractions cannot come so near
      is_nearly_fair |= !is_zero(mean) && size_of(mean) * Number(1e11) < size;
  }

  /// Solves x = b + odds * x for the `unknown` nodes, for each b, where x is b for the others.
  std::vector<Row> solve(const std::vector<bool>& unknown, std::vector<Row> sides) const {
    std::vector<Row> odds = odds_;
    for (int gone = 0; gone < size_; ++gone) {
      if (!unknown[gone]) continue;
      const Number leaving = minus(Number(1), std::exchange(odds[gone][gone], zero_));
      for (Number& chance : odds[gone]) chance = is_zero(chance) ? chance : chance / leaving;
      for (Row& side : sides) side[gone] = side[gone] / leaving;
      for (int from = 0; from < size_; ++from) {
        if (!unknown[from] || is_zero(odds[from][gone])) continue;
        const Number share = std::exchange(odds[from][gone], zero_);
        for (Row& side : sides) side[from] = side[from] + share * side[gone];
        for (int to = 0; to < size_; ++to) {
          if (!is_zero(odds[gone][to])) odds[from][to] = odds[from][to] + share * odds[gone][to];
        }
      }
    }
    for (int from = 0; from < size_; ++from) {
      for (int to = 0; unknown[from] && to < size_; ++to) {
        if (is_zero(odds[from][to])) continue;
        for (Row& side : sides) side[from] = side[from] + odds[from][to] * side[to];
      }
    }
    return sides;
  }

  /// For a node that play always comes back to.
  void judge_loop(int node, Sum sum, bool won) {
    Expected<Number>& own = expected[node];
    if (sum == Sum::wins) own.total = Number(won ? 1 : 0);
    if (sum == Sum::costs) own.rises = !won;
    if (sum != Sum::gains) return;
    const auto first = std::ranges::find(reaches_[node], true) - reaches_[node].begin();
    if (first < node) return void(own = expected[first]);
    std::vector<bool> others = reaches_[node];
    others[node] = false;
    std::vector<Row> sides{step_, stir_, Row(size_, Number(1))};
    Row round{step_[node], stir_[node], Number(1)};
    for (Row& side : sides) side[node] = zero_;
    sides = solve(others, sides);
    for (int to = 0; to < size_; ++to) {
      for (int i = 0; others[to] && i < 3; ++i)
        round[i] = round[i] + odds_[node][to] * sides[i][to];
    }
    own.drift = round[0] / round[2];
    own.rises = zero_ < own.drift;
    own.falls = own.drift < zero_;
    own.swings = is_zero(own.drift) && !is_zero(round[1]);
    check_fairness(round[0], round[1]);
  }

  void solve_the_rest(const std::vector<bool>& closed, Sum sum) {
    std::vector<Row> sides(sum == Sum::gains ? 3 : 1, Row(size_, zero_));
    std::vector<bool> open(size_);
    for (int node = 0; node < size_; ++node) {
      open[node] = !closed[node];
      sides[0][node] = closed[node] ? expected[node].total : step_[node];
      if (sum != Sum::gains) continue;
      sides[1][node] = expected[node].drift;
      sides[2][node] = size_of(expected[node].drift);
    }
    sides = solve(open, sides);
    for (int node = 0; node < size_; ++node) {
      Expected<Number>& own = expected[node];
      for (int to = 0; to < size_; ++to) {
        if (!closed[to] || !reaches_[node][to]) continue;
        own.rises |= expected[to].rises;
        own.falls |= expected[to].falls;
        own.swings |= expected[to].swings;
      }
      own.total = own.is_finite() ? sides[0][node] : zero_;
      own.drift = sum == Sum::gains ? sides[1][node] : Number(own.rises ? 1 : 0);
      if (sum == Sum::gains) check_fairness(own.drift, sides[2][node]);
    }
  }

  Number zero_ = Number(0);
  int size_;
  std::vector<Row> odds_;
  Row step_, stir_;
  std::vector<std::vector<bool>> reaches_;
};

template <class Number>
class Policies {
 public:
  using Worth = Expected<Number>;

  /// `weight(edge)` is an outcome's odds, in any scale.
  Policies(const graphs::Graph& graph, Sum sum, auto weight)
      : aim_(sum == Sum::costs ? -1 : 1),
        players_(all_picks(graph, graphs::Mover::player)),
        opponents_(all_picks(graph, graphs::Mover::opponent)) {
    std::vector<std::vector<Number>> odds(graph.size());
    for (std::size_t node = 0; node < graph.size(); ++node) {
      Number total(0);
      for (const graphs::Edge& edge : graph[node].edges) total = total + weight(edge);
      for (const graphs::Edge& edge : graph[node].edges) odds[node].push_back(weight(edge) / total);
    }
    for (const Picks& mine : players_) {
      for (Picks both : opponents_) {
        for (std::size_t i = 0; i < both.size(); ++i) both[i] = std::max(both[i], mine[i]);
        Chain<Number> chain(graph, both, sum, odds);
        is_nearly_fair |= chain.is_nearly_fair;
        table_.push_back(std::move(chain.expected));
      }
    }
  }

  /// Whether the value needs no rule on whose duty it is to leave a loop without one.
  bool is_plain(int node) const {
    return players_.size() == 1 || opponents_.size() == 1 ||
           std::ranges::all_of(table_, [&](const auto& all) { return all[node].has_value(); });
  }

  /// If that is not plain, only the drift counts.
  Worth value(int node) const {
    std::optional<Worth> best;
    for (std::size_t mine = 0; mine < players_.size(); ++mine)
      keep_better(best, reply_to(mine, node), aim_);
    return *best;
  }

  /// Whether a mean that doubles cannot tell from the best would decide if the total has a value.
  bool hangs_on_a_near_tie(int node) const {
    const Worth best = value(node);
    return std::ranges::any_of(table_, [&](const std::vector<Worth>& all) {
      const double gap = std::abs(double(all[node].drift + Number(-1) * best.drift));
      return all[node].has_value() != best.has_value() && gap > 0 &&
             gap < 1e-12 * std::abs(double(best.drift));
    });
  }

  /// What the player's picks earn against the best reply. They may leave some nodes out.
  Worth earned_by(const Picks& picks, int node) const {
    const auto agrees = [](int pick, int given) { return given < 0 || pick == given; };
    std::size_t mine = 0;
    while (!std::ranges::equal(players_[mine], picks, agrees)) ++mine;
    return reply_to(mine, node);
  }

  /// The best total that a side can make sure of by a policy that leaves every fair loop.
  std::optional<Worth> assured_for(graphs::Mover side, int node) const {
    const bool for_player = side == graphs::Mover::player;
    const int aim = for_player ? 1 : -1;
    std::optional<Worth> best;
    for (std::size_t own = 0; own < (for_player ? players_ : opponents_).size(); ++own) {
      std::optional<Worth> worst;
      bool leaves = true;
      for (std::size_t other = 0; other < (for_player ? opponents_ : players_).size(); ++other) {
        const Worth& worth = for_player ? at(own, other, node) : at(other, own, node);
        leaves = leaves && worth.has_value();
        keep_better(worst, worth, -aim);
      }
      if (leaves && worst->is_finite()) keep_better(best, *worst, aim);
    }
    return best;
  }

  /// Whether he has a policy that makes every total finite, against any reply.
  bool player_can_always_leave() const {
    bool any = false;
    for (std::size_t first = 0; first < table_.size(); first += opponents_.size()) {
      bool leaves = true;
      for (std::size_t pair = first; pair < first + opponents_.size(); ++pair)
        leaves = leaves && std::ranges::all_of(table_[pair], &Worth::is_finite);
      any = any || leaves;
    }
    return any;
  }

  bool is_nearly_fair = false;

 private:
  static std::vector<Picks> all_picks(const graphs::Graph& graph, graphs::Mover mover) {
    std::vector<Picks> all{Picks(graph.size(), -1)};
    for (std::size_t node = 0; node < graph.size(); ++node) {
      if (graph[node].mover != mover || graph[node].over() || graph[node].edges.empty()) continue;
      for (Picks picks : std::exchange(all, {})) {
        for (picks[node] = 0; picks[node] < std::ssize(graph[node].edges); ++picks[node])
          all.push_back(picks);
      }
    }
    return all;
  }

  static void keep_better(std::optional<Worth>& best, const Worth& option, int aim) {
    const auto beats = [&](const Number& a, const Number& b) { return aim > 0 ? b < a : a < b; };
    if (best && !beats(option.drift, best->drift)) {
      if (beats(best->drift, option.drift)) return;
      if (option.has_value() == best->has_value() ? !beats(option.total, best->total)
                                                  : best->has_value())
        return;
    }
    best = option;
  }

  const Worth& at(std::size_t mine, std::size_t theirs, int node) const {
    return table_[mine * opponents_.size() + theirs][node];
  }

  Worth reply_to(std::size_t mine, int node) const {
    std::optional<Worth> best;
    for (std::size_t theirs = 0; theirs < opponents_.size(); ++theirs)
      keep_better(best, at(mine, theirs, node), -aim_);
    return *best;
  }

  int aim_;
  std::vector<Picks> players_, opponents_;
  std::vector<std::vector<Worth>> table_;
};

}  // namespace naive
