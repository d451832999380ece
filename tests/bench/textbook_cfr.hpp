#pragma once

// CFR+ as textbooks give it: a recursion over the rules, with a hash map from views. The sides take
// turns, and the average weighs each iteration by its number.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <unordered_map>
#include <vector>

#include <winline/search/equilibrium.hpp>

namespace bench {

/// For a game whose views pack into 8 bytes, and whose outcomes are equally likely.
template <class G>
class TextbookCfr {
 public:
  using State = typename G::State;

  explicit TextbookCfr(G game) : game_(game) {}

  void iterate(const State& start) {
    ++iterations_;
    for (const std::size_t side : {0U, 1U}) {
      walk(start, side, 1, 1);
      for (auto& [view, node] : nodes_[side]) {
        for (double& regret : node.regrets) regret = std::max(regret, 0.0);
        set_in_proportion(node.odds, node.regrets);
      }
    }
  }

  std::vector<double> average(const State& state) const {
    const Node& node = nodes_[game_.opponent_turn(state)].at(key_of(state));
    std::vector<double> odds(node.total.size());
    set_in_proportion(odds, node.total);
    return odds;
  }

 private:
  struct Node {
    std::vector<double> regrets, odds, total;
  };

  struct Successor {
    State state;
    double value = 0;
  };

  static void set_in_proportion(std::vector<double>& odds, const std::vector<double>& weights) {
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (std::size_t i = 0; i < odds.size(); ++i)
      odds[i] = sum > 0 ? weights[i] / sum : 1 / double(odds.size());
  }

  std::uint64_t key_of(const State& state) const {
    return winline::detail::pack(game_.view(state));
  }

  /// The player's expected gain. `own` and `others` are the odds that `side`, and that chance and
  /// the other side, play to this state.
  // NOLINTNEXTLINE(misc-no-recursion)
  double walk(const State& state, std::size_t side, double own, double others) {
    using namespace winline::detail;
    if (is_over(game_, state)) return is_won(game_, state) ? 1 : -1;
    const std::size_t first = stack_.size();
    game_.moves(state, [&](auto move, const State& next) {
      stack_.push_back({next, double(gain_of(game_, state, move, next))});
    });
    const std::size_t count = stack_.size() - first;
    if (count == 0) return 0;

    Node* node = nullptr;
    const std::size_t mover = game_.opponent_turn(state);
    if (!game_.chance_turn(state)) {
      node = &nodes_[mover][key_of(state)];
      if (node->odds.empty()) {
        node->regrets = node->odds = node->total = std::vector<double>(count);
        set_in_proportion(node->odds, node->regrets);
      }
    }
    const bool learns = node != nullptr && mover == side;
    double value = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const double odds = node != nullptr ? node->odds[i] : 1 / double(count);
      const State next = stack_[first + i].state;
      const double rest =
          walk(next, side, learns ? own * odds : own, learns ? others : others * odds);
      value += odds * (stack_[first + i].value += rest);
    }
    for (std::size_t i = 0; learns && i < count; ++i) {
      node->regrets[i] += (side == 0 ? others : -others) * (stack_[first + i].value - value);
      node->total[i] += iterations_ * own * node->odds[i];
    }
    stack_.resize(first);
    return value;
  }

  G game_;
  std::array<std::unordered_map<std::uint64_t, Node>, 2> nodes_;
  std::vector<Successor> stack_;  ///< of all states on the current line
  double iterations_ = 0;
};

}  // namespace bench
