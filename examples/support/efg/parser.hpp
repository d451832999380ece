#pragma once

// Reads Gambit's .efg format: a header, and then a line for each node, each before its children.

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "tokens.hpp"
#include "tree.hpp"

namespace efg {

/// Throws `winline::InputError` unless the text is a game for two with a constant sum.
class Parser {
 public:
  explicit Parser(std::string_view text) : tokens_(text) {}

  Tree parse() && {
    read_header();
    std::vector<Open> path{{Tree::start, {}}};
    while (!path.empty()) {
      const Open parent = path.back();
      if (tree_.nodes[parent.node].children.size() == tree_.set_of(parent.node).actions.size()) {
        path.pop_back();
        continue;
      }
      const std::size_t node = tree_.nodes.size();
      const std::int64_t line = tokens_.line();
      const std::optional<std::size_t> set = read_mover();
      const Payoffs payoffs = read_outcome();
      tree_.nodes[parent.node].children.push_back(node);
      tree_.nodes.push_back({line, set.value_or(0), payoffs[0].rounded});
      const Number sum = parent.sum + payoffs[0] + payoffs[1];
      set ? path.push_back({node, sum}) : check_sum(sum, line);
    }
    if (!tokens_.at_end()) tokens_.reject("what follows the last node", "the end of the input");
    return std::move(tree_);
  }

 private:
  using Payoffs = std::array<Number, 2>;
  /// A node that may have more children, and the sum of both players' payoffs up to it.
  struct Open {
    std::size_t node;
    Number sum;
  };

  void read_header() {
    tokens_.expect("EFG", "the first word");
    tokens_.expect("2", "the version");
    if (!tokens_.take("D")) tokens_.expect("R", "the third word");
    tokens_.text("the title");
    const std::int64_t line = tokens_.line();
    tokens_.expect("{", "what opens the players");
    std::size_t players = 0;
    for (; !tokens_.take("}"); ++players) tokens_.text("a player's name");
    if (players != 2)
      refuse(line, fmt::format("the game must have two players, but has {}", players));
    if (tokens_.at_text()) tokens_.text("the comment");
  }

  /// A node up to its outcome. Returns its information set, unless it is an end.
  std::optional<std::size_t> read_mover() {
    const bool is_chance = tokens_.take("c");
    const bool is_end = !is_chance && tokens_.take("t");
    if (!is_chance && !is_end && !tokens_.take("p")) tokens_.reject("a node's kind", "c, p or t");
    tokens_.text("a node's name");
    if (is_end) return std::nullopt;
    const std::int64_t line = tokens_.line();
    const int player = is_chance ? 0 : tokens_.whole("the player", 1, 2);
    const int number = tokens_.whole("the information set", 0);
    const auto [known, is_new] = sets_.try_emplace({player, number}, tree_.sets.size());
    if (!is_new && !tokens_.at_text()) return known->second;
    const Tree::InfoSet set = read_actions({player, number});
    if (is_new) tree_.sets.push_back(set);
    const Tree::InfoSet& first = tree_.sets[known->second];
    if (set.actions != first.actions || set.odds != first.odds)
      refuse(line, fmt::format("information set {} had other actions before", number));
    return known->second;
  }

  Tree::InfoSet read_actions(Tree::InfoSet set) {
    const std::int64_t line = tokens_.line();
    tokens_.text("the name of a new information set");
    tokens_.expect("{", "what opens the actions");
    double total = 0;
    do {
      set.actions.push_back(tokens_.text("an action's name"));
      if (set.player != 0) continue;
      set.odds.push_back(tokens_.number("a probability").rounded);
      if (set.odds.back() < 0) refuse(line, "a probability must not be negative");
      total += set.odds.back();
    } while (!tokens_.take("}"));
    // Older files round each to six places, as in three times 0.333333.
    if (set.player == 0 && std::abs(total - 1) > 1e-6 * double(set.odds.size()))
      refuse(line, fmt::format("the probabilities must sum to 1, but sum to {:.9g}", total));
    for (double& odds : set.odds) odds /= total;
    return set;
  }

  Payoffs read_outcome() {
    const std::int64_t line = tokens_.line();
    const int number = tokens_.whole("the outcome", 0);
    if (const auto known = outcomes_.find(number); known != outcomes_.end() && !tokens_.at_text())
      return known->second;
    tokens_.text("the name of a new outcome");
    tokens_.expect("{", "what opens the payoffs");
    const Payoffs payoffs{tokens_.number("the first payoff"), tokens_.number("the second payoff")};
    tokens_.expect("}", "what follows two payoffs");
    if (outcomes_.try_emplace(number, payoffs).first->second != payoffs) {
      refuse(line, number == 0 ? "outcome 0 must have no payoffs"
                               : fmt::format("outcome {} had other payoffs before", number));
    }
    return payoffs;
  }

  void check_sum(const Number& sum, std::int64_t line) {
    if (!first_end_) first_end_ = {sum, line};
    if (sum == first_end_->first) return;
    const std::string here = fmt::format("{:.15g}", sum.rounded);
    const std::string there = fmt::format("{:.15g}", first_end_->first.rounded);
    refuse(line,
           fmt::format(
               "the game is not constant-sum: the payoffs sum to {} here, and to {} at line {}",
               here, here == there ? "very nearly that" : there, first_end_->second));
  }

  Tokens tokens_;
  Tree tree_;
  std::map<std::pair<int, int>, std::size_t> sets_;  ///< by player and number
  std::map<int, Payoffs> outcomes_{{0, {}}};
  std::optional<std::pair<Number, std::int64_t>> first_end_;  ///< its sum and its line
};

}  // namespace efg
