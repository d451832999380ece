#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/rules/guesses.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/paths/search_tree.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/dominance.hpp>

namespace winline::detail {

/// One pass of beam search: breadth-first, but it keeps only the most promising states of each
/// layer. It looks for wins that cost less than the result's.
template <class G>
class Beam {
 public:
  Beam(const G& game, Budget& budget, std::size_t width, CostResult<G>& result)
      : game_(game),
        budget_(budget),
        width_(width),
        result_(result),
        kept_(budget.meter()),
        fronts_(game, budget.meter()),
        layer_(budget.meter()),
        offered_(budget.meter()),
        candidates_(budget.meter()) {}

  /// For a start that is not won. Calls `report()` whenever the result has a better line. Returns a
  /// bound: a cheaper win would have to go through a state that was left out.
  template <class Report>
  std::int64_t search(const State<G>& start, Report report) {
    offer(start, {0, no_id});
    for (std::int64_t depth = 1; choose_layer(); ++depth) {
      budget_.reach_depth(depth);
      for (const Open& open : layer_) expand(open);
      if (win_.cost >= result_.cost) continue;
      rebuild_win(start);
      report();
    }
    if (overflowed_ && least_left_out_ == infinity && result_.cost == infinity) overflow();
    return std::min<std::int64_t>(least_left_out_, result_.cost);
  }

 private:
  struct Node {
    std::int64_t cost;
    Id parent;
  };
  struct Open {
    State<G> state;
    Id id;
  };
  struct Candidate {
    State<G> state;
    Node node;
    std::int64_t left;  ///< its `min_cost`, or infinity if it cannot win
    std::int64_t guess;
  };

  std::int64_t too_dear() const { return std::min<std::int64_t>(win_.cost, result_.cost); }

  void expand(const Open& open) {
    budget_.count_visit();
    const std::int64_t spent = kept_[open.id].cost;
    budget_.list_moves(game_, open.state, [&](const Move<G>& move, const State<G>& next) {
      const Node node{saturated_plus(spent, cost_of(game_, open.state, move, next)), open.id};
      overflowed_ = overflowed_ || node.cost == infinity;
      if (node.cost >= too_dear()) return;
      if (game_.won(next)) {
        win_ = node;
      } else {
        offer(next, node);
      }
    });
  }

  void offer(const State<G>& state, const Node& node) {
    const Identity<G> key = identity_of(game_, state);
    const std::uint64_t hash = hash_of(key);
    if (const Id id = kept_.find(key, hash); id != no_id && kept_[id].cost <= node.cost) return;
    if (const Id id = offered_.find(key, hash); id != no_id) {
      if (node.cost < candidates_[id].node.cost) candidates_[id].node = node;
      return;
    }
    const std::int64_t left = cannot_win(game_, state) ? infinity : min_cost_of(game_, state);
    overflowed_ = overflowed_ || (left != infinity && saturated_plus(node.cost, left) == infinity);
    if (saturated_plus(node.cost, left) >= too_dear()) return;
    candidates_.push(state, node, left, HasGuess<G> ? guesses_of(game_, state)[0] : left);
    offered_.add(key, hash);
  }

  /// False if no candidate is left.
  bool choose_layer() {
    Array<std::pair<std::int64_t, Id>> ranking(budget_.meter());
    for (Id id = 0; id < candidates_.size(); ++id)
      ranking.push(saturated_plus(candidates_[id].node.cost, candidates_[id].guess), id);
    std::sort(ranking.begin(), ranking.end());
    layer_.clear();
    for (const auto& [rank, id] : ranking) {
      budget_.tick();
      const Candidate& candidate = candidates_[id];
      const std::int64_t estimate = candidate.node.cost + candidate.left;
      if (estimate >= too_dear() || fronts_.dominate(candidate.state, candidate.node.cost))
        continue;
      if (layer_.size() < width_) {
        keep(candidate, offered_.key(id));
      } else {
        least_left_out_ = std::min<std::int64_t>(least_left_out_, estimate);
      }
    }
    candidates_.clear();
    offered_ = Store<Identity<G>>(budget_.meter());
    return !layer_.empty();
  }

  void keep(const Candidate& candidate, const Identity<G>& key) {
    Id id = kept_.find(key);
    if (id == no_id) id = kept_.add(key, hash_of(key));
    kept_[id] = candidate.node;
    fronts_.add(candidate.state, candidate.node.cost);
    layer_.push(candidate.state, id);
    budget_.stats().states = std::max<std::int64_t>(budget_.stats().states, kept_.size());
  }

  void rebuild_win(const State<G>& start) {
    Line<G> line = line_along_parents(game_, start, kept_, win_.parent, budget_);
    const auto wins = [&](const State<G>& to) { return game_.won(to); };
    line.push_back(detail::cheapest_step(game_, detail::end_of(start, line), wins));
    result_.cost = cost_of_line(game_, start, line);
    result_.line = std::move(line);
  }

  const G& game_;
  Budget& budget_;
  std::size_t width_;
  CostResult<G>& result_;
  Store<Identity<G>, Node> kept_;
  Fronts<G> fronts_;
  Array<Open> layer_;
  Store<Identity<G>> offered_;  ///< numbers the candidates for the next layer
  Array<Candidate> candidates_;
  Node win_{infinity, no_id};
  std::int64_t least_left_out_ = infinity;
  bool overflowed_ = false;
};

}  // namespace winline::detail
