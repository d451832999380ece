#pragma once

// A game tree from a file, as rules.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <winline/search/view_error.hpp>

#include "tokens.hpp"

namespace efg {

struct Tree {
  struct InfoSet {
    int player;  ///< 0 for chance
    int number;
    std::vector<std::string> actions{};
    std::vector<double> odds{};
  };
  struct Node {
    std::int64_t line;  ///< of the file
    std::size_t set = 0;
    double payoff = 0;  ///< for the first player, on coming here
    std::vector<std::size_t> children{};
  };

  /// The start comes before the file's first node, since that too may have a payoff.
  std::vector<InfoSet> sets{{0, 0, {"start"}, {1}}};
  std::vector<Node> nodes{{1}};
  static constexpr std::size_t start = 0;

  using State = std::size_t;  ///< a node
  using Move = int;           ///< an action's position

  void moves(State node, auto&& play) const {
    Move move = 0;
    for (const State child : nodes[node].children) play(move++, child);
  }
  bool chance_turn(State node) const { return set_of(node).player == 0; }
  bool opponent_turn(State node) const { return set_of(node).player == 2; }
  double odds(State from, Move move, State /*to*/) const {
    return set_of(from).odds[std::size_t(move)];
  }
  double gain(State /*from*/, Move /*move*/, State to) const { return nodes[to].payoff; }
  auto view(State node) const { return set_of(node).number; }

  std::string move_name(State from, Move move) const {
    const std::string& name = set_of(from).actions[std::size_t(move)];
    return name.empty() ? fmt::format("action {}", move + 1) : name;
  }

  const InfoSet& set_of(State node) const { return sets[nodes[node].set]; }
};

/// A tree has no cycle, and a set has one list of actions, so this is the only law left to break.
[[noreturn]] inline void refuse_forgetting(const Tree& tree,
                                           const winline::ViewError<Tree>& error) {
  const Tree::State node = error.line.back().state;
  refuse(
      tree.nodes[node].line,
      fmt::format("player {} forgets, so the game lacks perfect recall: information set {} is also "
                  "at line {}, where that player has seen or done something else",
                  tree.set_of(node).player, tree.set_of(node).number,
                  tree.nodes[error.other.back().state].line));
}

}  // namespace efg
