#pragma once

// Seeded games with hidden information, in which nobody forgets.

#include <cstddef>
#include <cstdint>
#include <map>
#include <random>
#include <utility>
#include <vector>

#include <winline/game.hpp>

namespace hidden_games {

struct Recipe {
  int stages = 1;  ///< each is a tree, whose ends may lead to later ones
  int depth = 3;
  int width = 3;
  bool is_full = false;  ///< every line in a stage has that many moves
  std::vector<double> gains{-3, -1, 0, 0, 1, 2, 5};
  std::vector<double> weights{1, 1, 2, 3};  ///< of chance's outcomes
};

/// A stage may also be played in a mirror, which lists all moves backwards.
struct Game {
  enum Mover { player, opponent, chance };
  struct Edge {
    int to;
    double gain, weight;
    bool flips;
  };
  struct Node {
    Mover mover = chance;
    int view = 0;
    int ending = 0;
    bool opens = false;
    std::vector<Edge> edges{};
  };
  std::vector<Node> nodes;
  int first = 0;
  bool has_stages = true;  ///< or else it is one tree, in which both sides remember the whole way
  bool has_mirrors = false;
  bool shows_mirror = false;

  struct State {
    int node;
    bool mirrored = false;
    std::uint64_t way = 0;
  };
  using Move = int;

  Game(std::uint32_t seed, const Recipe& recipe) : random_(seed) {
    for (int stage = 0; stage < recipe.stages; ++stage) {
      first = grow(recipe, recipe.depth, {fresh(), fresh()});
      nodes.back().opens = true;
      openings_.push_back(first);
    }
  }

  void moves(const State& s, auto&& play) const {
    for (Move move = 0; move < int(at(s).edges.size()); ++move) {
      const Edge& edge = edge_of(s, move);
      State next{edge.to, s.mirrored, s.way};
      if (at(next).opens && has_mirrors) next.mirrored = edge.flips;
      if (at(next).opens && !has_stages)
        next.way = s.way << 16 | std::uint64_t(s.node * 8 + move + 1);
      play(move, next);
    }
  }
  bool won(const State& s) const { return at(s).ending > 0; }
  bool lost(const State& s) const { return at(s).ending < 0; }
  bool chance_turn(const State& s) const { return at(s).mover == chance; }
  bool opponent_turn(const State& s) const { return at(s).mover == opponent; }
  double odds(const State& from, Move move, const State& /*to*/) const {
    double total = 0;
    for (const Edge& edge : at(from).edges) total += edge.weight;
    return edge_of(from, move).weight / total;
  }
  static auto key(const State& s) { return std::pair(s.node, s.way); }
  auto view(const State& s) const {
    return std::tuple(at(s).view, s.way, s.mirrored && shows_mirror);
  }
  bool common_knowledge(const State& s) const { return has_stages && at(s).opens; }

  const Node& at(const State& s) const { return nodes[std::size_t(s.node)]; }
  const Edge& edge_of(const State& s, Move move) const {
    return at(s).edges[s.mirrored ? at(s).edges.size() - 1 - std::size_t(move) : std::size_t(move)];
  }

 private:
  int below(std::size_t count) { return int(random_() % count); }
  int fresh() { return ++last_; }
  /// What a side knows once it has also seen `event`.
  int learn(int known, int event) {
    const auto [place, is_new] = learnt_.try_emplace({known, event}, last_ + 1);
    return is_new ? fresh() : place->second;
  }

  // NOLINTNEXTLINE(misc-no-recursion)
  int grow(const Recipe& recipe, int depth, std::pair<int, int> known) {
    Node node;
    if (depth < recipe.depth && (depth == 0 || (!recipe.is_full && below(6) == 0))) {
      if (!openings_.empty() && below(2) == 0)
        return openings_[std::size_t(below(openings_.size()))];
      node.ending = below(3) - 1;
    } else {
      node.mover = below(4) == 0 ? chance : below(5) == 0 ? Mover(below(2)) : Mover(depth % 2);
      int& own = node.mover == opponent ? known.second : known.first;
      int count = below(8) == 0 ? 1 : 2 + below(std::size_t(recipe.width - 1));
      if (node.mover != chance) {
        node.view = own;
        count = widths_.try_emplace(own, count).first->second;
      }
      const auto sees = [&](Mover side) { return node.mover == side || below(3) == 0; };
      const bool player_sees = sees(player);
      const bool opponent_sees = sees(opponent);
      for (int move = 0; move < count; ++move) {
        const int event = 3 * move + node.mover;
        const int to = grow(recipe, depth - 1,
                            {player_sees ? learn(known.first, event) : known.first,
                             opponent_sees ? learn(known.second, event) : known.second});
        const double gain = recipe.gains[std::size_t(below(recipe.gains.size()))];
        const double weight = recipe.weights[std::size_t(below(recipe.weights.size()))];
        node.edges.push_back({to, gain, move == 0 && weight == 0 ? 1 : weight, below(2) == 0});
      }
    }
    nodes.push_back(node);
    return int(nodes.size()) - 1;
  }

  std::mt19937 random_;
  int last_ = 0;
  std::map<std::pair<int, int>, int> learnt_;
  std::map<int, int> widths_;
  std::vector<int> openings_;
};

struct WithGains : Game {
  using Game::Game;
  double gain(const State& from, Move move, const State& /*to*/) const {
    return edge_of(from, move).gain;
  }
};

}  // namespace hidden_games
