#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <utility>
#include <vector>

#include <winline/search/detail/questions/expectations.hpp>
#include <winline/search/detail/values/table_access.hpp>

namespace winline::detail {

template <class G, Payoff Pays>
std::integral_constant<Payoff, Pays> payoff_in(const Expectations<G, double, Pays>& solved);

/// A result or a solver of the searches with chance, in doubles.
template <class Solved>
concept SolvedByChance = requires(const Solved& solved) { detail::payoff_in(solved); };

template <SolvedByChance Solved>
inline constexpr Payoff payoff_of =
    decltype(detail::payoff_in(std::declval<const Solved&>()))::value;

/// Propagates probability from the start through the Markov chain in which both sides make the best
/// moves of `Solved`.
template <SolvedByChance Solved>
class PlayFlow {
 public:
  using G = typename Solved::Game;

  struct Node {
    State<G> state;
    Id choice = no_id;  ///< the node that a side moves to
    double visits = 0;  ///< on average, in one game
  };

  /// With `adds_up`, it keeps the chance of each total of costs or gains apart.
  PlayFlow(const Solved& solved, const State<G>& start, bool adds_up, Budget& budget)
      : nodes(budget.meter()),
        solved_(solved),
        budget_(budget),
        ids_(budget.meter()),
        graph_(budget.meter()) {
    if (!solved.value(start))
      throw std::invalid_argument("winline: that start is not solved: call solve(start) first");
    for (node_for(start); graph_.size() < nodes.size();) add_edges(graph_.size());
    sweep(adds_up);
  }

  const G& game() const { return *TableAccess::game_of(solved_); }

  Array<Node> nodes;
  std::map<double, double> ends;  ///< the chance of each total
  double left_over = 0;           ///< the chance that has not come to an end

 private:
  static constexpr Payoff pays = payoff_of<Solved>;

  Id node_for(const State<G>& state) {
    const Identity<G> key = identity_of(game(), state);
    if (const Id id = ids_.find(key); id != no_id) return id;
    budget_.count_state();
    nodes.push(state);
    return ids_.add(key, hash_of(key));
  }

  void add_edges(Id id) {
    const State<G> state = nodes[id].state;  // a copy, as the array may move
    const auto& question = TableAccess::memo_of(solved_).question;
    graph_.add_node(turn_of(game(), state));
    if (question.leaf(state)) return;
    if (graph_.turn(id) != Turn::chance) {
      const auto step = solved_.best_move(state);
      if (!step) return;
      const Id next = node_for(step->state);
      nodes[id].choice = next;
      return graph_.add_edge(next, question.weigh(state, step->move, step->state));
    }
    double total = 0;
    budget_.list_moves(
        game(), state, [&](const Move<G>& move, const State<G>& next, const auto&... odds) {
          const EdgeWeight<double> stake = question.weigh(state, move, next, odds...);
          total += stake.odds;
          graph_.add_edge(node_for(next), stake);
        });
    for (auto& edge : graph_.edges(id)) edge.weight.odds /= total;
  }

  /// Each node comes before those that it leads to, as far as loops allow.
  std::vector<Id> reverse_postorder() const {
    std::vector<Id> order(nodes.size());
    std::vector<bool> is_seen(nodes.size());
    std::vector<std::pair<Id, std::size_t>> path{{0, 0}};
    is_seen[0] = true;
    for (std::size_t left = order.size(); !path.empty();) {
      auto& [id, next] = path.back();
      if (next == graph_.edges(id).size()) {
        order[--left] = id;
        path.pop_back();
      } else if (const Id to = graph_.edges(id)[next++].to; !is_seen[to]) {
        is_seen[to] = true;
        path.emplace_back(to, 0);
      }
    }
    return order;
  }

  /// One sweep is exact without loops. Each further one moves the chance that went round a loop.
  void sweep(bool adds_up) {
    constexpr double negligible = 1e-12;
    constexpr std::int64_t most_sweeps = 100'000, least_work = 5'000'000, work_a_node = 200;
    const std::vector<Id> order = reverse_postorder();
    std::vector<std::map<double, double>> waiting(nodes.size());  // the chance of each total so far
    waiting[0][0] = 1;
    std::int64_t work_left = least_work + work_a_node * std::ssize(nodes);
    double under_way = 1;
    for (std::int64_t sweeps = 0; under_way > negligible && sweeps < most_sweeps && work_left > 0;
         ++sweeps) {
      for (const Id id : order) {
        budget_.tick();
        work_left -= 1 + std::ssize(waiting[id]);
        for (const auto& [total, chance] : std::exchange(waiting[id], {})) {
          nodes[id].visits += chance;
          if (graph_.edges(id).empty()) end_in(nodes[id].state, total, chance);
          for (const auto& [to, stake] : graph_.edges(id))
            waiting[to][adds_up ? total + stake.reward : 0] += chance * stake.odds;
        }
      }
      under_way = 0;
      for (const auto& totals : waiting) {
        for (const auto& [total, chance] : totals) under_way += chance;
      }
    }
    left_over += under_way;
  }

  void end_in(const State<G>& state, double total, double chance) {
    const bool wins = is_won(game(), state);
    if (pays == Payoff::cost && !wins) {
      left_over += chance;
    } else {
      ends[pays == Payoff::chance && wins ? 1 : total] += chance;
    }
  }

  const Solved& solved_;
  Budget& budget_;
  Store<Identity<G>> ids_;
  Graph<EdgeWeight<double>> graph_;
};

}  // namespace winline::detail
