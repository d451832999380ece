#pragma once

// Measures a puzzle that is written out as a graph, with the start as node 0.

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/platform/rounding.hpp>
#include <winline/options.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/count.hpp>
#include <winline/search/win_chance.hpp>
#include <winline/tools/level_figures.hpp>

namespace winline::detail {

enum class Fate : std::uint8_t { open, won, lost };

class LevelGraph {
 public:
  /// Fills `routes` with the way from each node to a win.
  LevelGraph(const Graph<Nothing>& graph, const Array<Fate>& fates, Budget& budget,
             Array<Route>& routes)
      : graph_(graph), fates_(fates), budget_(budget), routes_(routes) {
    routes = routes_to([&](Id node) { return fates[node] == Fate::won; });
  }

  /// Fills in the figures that do not depend on the choice of a solution.
  void measure(LevelFigures& figures) const {
    figures.length = routes_[0].distance;
    figures.first_moves = std::ssize(moves_from(0));
    count_states(figures);
    if (!routes_[0].exists()) return;
    count_solutions(figures);
    figures.random_chance = random_chance();
  }

  /// Counts the choice that the solution makes at a node.
  void weigh_choice(Id node, LevelFigures& figures) const {
    const auto wins = [&](const auto& edge) { return routes_[edge.to].exists(); };
    const auto is_quickest = [&](const auto& edge) { return is_best(node, edge.to); };
    if (std::ranges::count_if(moves_from(node), wins) == 1) ++figures.forced;
    if (std::ranges::count_if(moves_from(node), is_quickest) == 1) ++figures.only_best;
  }

  bool is_best(Id from, Id to) const { return routes_[to].distance == routes_[from].distance - 1; }

  /// The first of the nodes that are farthest from a win, or `no_id`.
  Id hardest() const {
    Id found = no_id;
    for (Id node = 0; node < graph_.size(); ++node) {
      if (!routes_[node].exists()) continue;
      if (found == no_id || routes_[node].distance > routes_[found].distance) found = node;
    }
    return found;
  }

 private:
  /// Chance makes every move. Play that can reach no dead end wins sooner or later, so it ends.
  struct RandomPlay {
    using State = Id;
    using Move = Id;
    const LevelGraph* level;
    const Array<Route>* to_dead_ends;

    void moves(Id node, auto&& play) const {
      for (const auto& edge : level->moves_from(node)) play(edge.to, edge.to);
    }
    static bool chance_turn(Id /*node*/) { return true; }
    bool won(Id node) const { return !(*to_dead_ends)[node].exists(); }
    bool lost(Id node) const { return !level->routes_[node].exists(); }
  };

  /// The graph also has the moves that the rules list after play has ended.
  std::span<const Graph<Nothing>::Edge> moves_from(Id node) const {
    if (fates_[node] != Fate::open) return {};
    return graph_.edges(node);
  }

  Array<Route> routes_to(const std::function<bool(Id)>& is_goal) const {
    return attract(
        graph_, budget_, [&](Id node) { return goal_if(is_goal(node)); }, nobody,
        [&](Id from, const auto& /*edge*/) { return fates_[from] == Fate::open; });
  }

  /// Calls `visit(node)` for each node that the moves which `follows(from, to)` reach, nearest first.
  void spread(const std::function<bool(Id, Id)>& follows,
              const std::function<void(Id)>& visit) const {
    Array<bool> seen(budget_.meter(), graph_.size(), false);
    Array<Id> queue(budget_.meter(), 1, 0);
    seen[0] = true;
    for (std::size_t at = 0; at < queue.size(); ++at) {
      budget_.tick();
      const Id node = queue[at];
      visit(node);
      for (const auto& edge : moves_from(node)) {
        if (follows(node, edge.to) && !std::exchange(seen[edge.to], true)) queue.push(edge.to);
      }
    }
  }

  void count_states(LevelFigures& figures) const {
    spread([](Id /*from*/, Id /*to*/) { return true; },
           [&](Id node) {
             ++figures.states;
             if (!routes_[node].exists()) ++figures.dead_ends;
           });
  }

  /// Best moves lead from one layer to the next, so a node has all its arrivals when it is visited.
  void count_solutions(LevelFigures& figures) const {
    struct Arrivals {
      Count<std::int64_t> ways;
      double chance = 0;

      void add(const Arrivals& other, double odds) {
        ways.add(other.ways);
        chance += rounded(other.chance * odds);
      }
    };
    Array<Arrivals> arrivals(budget_.meter(), graph_.size(), Arrivals{});
    arrivals[0] = {Count<std::int64_t>::one(), 1};
    Arrivals wins;
    spread([&](Id from, Id to) { return is_best(from, to); },
           [&](Id node) {
             if (fates_[node] == Fate::won) wins.add(arrivals[node], 1);
             for (const auto& edge : moves_from(node)) {
               if (!is_best(node, edge.to)) continue;
               arrivals[edge.to].add(arrivals[node], 1 / double(moves_from(node).size()));
             }
           });
    figures.solutions = wins.ways.ways();
    figures.random_best_chance = wins.chance;
  }

  double random_chance() const {
    const Array<Route> to_dead_ends = routes_to([&](Id node) { return !routes_[node].exists(); });
    Options rest = budget_.options();
    rest.max_memory = budget_.meter().room();
    rest.max_time -= std::min<std::chrono::duration<double>>(
        rest.max_time, std::chrono::duration<double>(budget_.stats().seconds));
    const auto odds = winline::win_chance(RandomPlay{this, &to_dead_ends}, 0, rest);
    if (odds.limit != Limit::none) throw Stopped{odds.limit};
    return odds.chance;
  }

  const Graph<Nothing>& graph_;
  const Array<Fate>& fates_;
  Budget& budget_;
  Array<Route>& routes_;
};

}  // namespace winline::detail
