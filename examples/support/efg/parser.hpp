#pragma once

// Makes a tree from a file of Gambit's. After the header, an .efg file has a line for each node,
// each before its children, and an .nfg file has a table.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "table.hpp"
#include "tokens.hpp"
#include "tree.hpp"

namespace efg {

/// Throws `winline::InputError` unless the text is a game for two with a constant sum.
class Parser {
 public:
  explicit Parser(std::string_view text) : tokens_(text) {}

  Tree parse() && {
    const bool is_table = tokens_.take("NFG");
    if (!is_table && !tokens_.take("EFG")) tokens_.reject("the first word", "EFG or NFG");
    read_header(is_table ? "1" : "2");
    is_table ? add_table(Table(tokens_)) : read_nodes();
    return std::move(tree_);
  }

 private:
  /// A node that may have more children, and the sum of both players' payoffs up to it.
  struct Open {
    std::size_t node;
    Number sum;
  };

  void read_nodes() {
    tokens_.skip_text();  // the comment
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
  }

  /// The second player moves without seeing the first one's move.
  void add_table(const Table& table) {
    const auto add_node = [&](std::size_t parent, const Tree::Node& node) {
      tree_.nodes[parent].children.push_back(tree_.nodes.size());
      tree_.nodes.push_back(node);
      return tree_.nodes.size() - 1;
    };
    for (const Table::Cell& cell : table.cells)
      check_sum(cell.payoffs[0] + cell.payoffs[1], cell.line);
    const auto& [rows, columns] = table.strategies;
    tree_.sets.push_back({1, 1, rows});
    tree_.sets.push_back({2, 1, columns});
    const std::size_t first = add_node(Tree::start, {table.at(0, 0).line, 1});
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::size_t second = add_node(first, {table.at(row, 0).line, 2});
      for (std::size_t column = 0; column < columns.size(); ++column) {
        const auto& [line, payoffs] = table.at(row, column);
        add_node(second, {line, 0, payoffs[0].rounded});
      }
    }
  }

  void read_header(std::string_view version) {
    tokens_.expect(version, "the version");
    if (!tokens_.take("D")) tokens_.expect("R", "the third word");
    if (!tokens_.at("{")) tokens_.text("the title");
    const std::int64_t line = tokens_.line();
    tokens_.expect("{", "what opens the players");
    std::size_t players = 0;
    for (; !tokens_.take("}"); ++players) tokens_.text("a player's name");
    if (players != 2)
      refuse(line, fmt::format("the game must have two players, but has {}", players));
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
    if (!tokens_.skip_text() && !tokens_.at("{") && !is_new) return known->second;
    const Tree::InfoSet set = read_actions({player, number});
    if (is_new) tree_.sets.push_back(set);
    const Tree::InfoSet& first = tree_.sets[known->second];
    if (set.actions != first.actions || set.odds != first.odds)
      refuse(line, fmt::format("information set {} had other actions before", number));
    return known->second;
  }

  Tree::InfoSet read_actions(Tree::InfoSet set) {
    const std::int64_t line = tokens_.line();
    tokens_.expect("{", fmt::format("what opens the actions of information set {}", set.number));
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
    const auto known = outcomes_.find(number);
    if (!tokens_.skip_text() && !tokens_.at("{") && known != outcomes_.end()) return known->second;
    tokens_.expect("{", fmt::format("what opens the payoffs of outcome {}", number));
    const Payoffs payoffs = read_payoffs(tokens_);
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
