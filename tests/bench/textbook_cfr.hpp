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
        node.odds = in_proportion(node.regrets);
      }
    }
  }

  std::vector<double> average(const State& state) const {
    return in_proportion(nodes_[game_.opponent_turn(state)].at(key_of(state)).total);
  }

 private:
  struct Node {
    std::vector<double> regrets, odds, total;
  };

  static std::vector<double> in_proportion(std::vector<double> weights) {
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight = sum > 0 ? weight / sum : 1 / double(weights.size());
    return weights;
  }

  std::uint64_t key_of(const State& state) const {
    return winline::detail::pack(game_.view(state).value);
  }

  std::size_t count_moves(const State& state) const {
    std::size_t count = 0;
    game_.moves(state, [&](auto /*move*/, const State& /*next*/) { ++count; });
    return count;
  }

  /// The player's expected gain. `own` and `others` are the odds that `side`, and that chance and
  /// the other side, play to this state.
  double walk(const State& state, std::size_t side, double own,
              double others) {  // NOLINT(*-recursion)
    using namespace winline::detail;
    if (is_over(game_, state)) return is_won(game_, state) ? 1 : -1;
    constexpr std::size_t most_moves = 20;
    std::array<double, most_moves> values;  // NOLINT(*-member-init)
    const std::size_t count = count_moves(state);
    if (count == 0) return 0;

    Node* node = nullptr;
    const std::size_t mover = game_.opponent_turn(state);
    if (!game_.chance_turn(state)) {
      node = &nodes_[mover][key_of(state)];
      if (node->odds.empty()) {
        node->regrets = node->total = std::vector<double>(count);
        node->odds = in_proportion(node->regrets);
      }
    }
    const bool learns = node != nullptr && mover == side;
    double value = 0;
    std::size_t i = 0;
    game_.moves(state, [&](auto move, const State& next) {  // NOLINT(*-recursion)
      const double odds = node != nullptr ? node->odds[i] : 1 / double(count);
      values[i] = double(gain_of(game_, state, move, next)) +
                  walk(next, side, learns ? own * odds : own, learns ? others : others * odds);
      value += odds * values[i++];
    });
    for (i = 0; learns && i < count; ++i) {
      node->regrets[i] += (side == 0 ? others : -others) * (values[i] - value);
      node->total[i] += iterations_ * own * node->odds[i];
    }
    return value;
  }

  G game_;
  std::array<std::unordered_map<std::uint64_t, Node>, 2> nodes_;
  double iterations_ = 0;
};

}  // namespace bench
