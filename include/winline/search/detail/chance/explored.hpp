#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <winline/detail/keys/unpack.hpp>
#include <winline/search/detail/memo/memo.hpp>
#include <winline/search/detail/questions/expectimax.hpp>

namespace winline::detail {

// The part of a game that a search with a bound has seen. All numbers here are costs, so a gain
// counts as its negative.

/// Stands for an infinite cost, and its negative for no bound. Sums of a few stay finite.
inline constexpr double boundless_cost = 1e290;

/// What the game's bound says, allowing for its rounding.
template <Payoff Pays, class G>
double least_cost_by_rules(const G& game, const State<G>& state) {
  double least = 0;
  if constexpr (Pays == Payoff::cost) {
    least = double(game.min_expected_cost(state));
  } else {
    least = -double(game.max_expected_gain(state));
  }
  constexpr double none = Pays == Payoff::cost ? 0 : -boundless_cost;
  if (finiteness_of(least) == Finiteness::not_a_number || least < none) return none;
  if (least < boundless_cost) return least - bound_slack * std::abs(least);
  // Endless losses differ in their pace, so only the search can compare them.
  return Pays == Payoff::cost ? boundless_cost : none;
}

/// Of two moves whose costs are within this share, the one that is known counts as the better.
inline constexpr double tie_share = 1e-11;

/// Even a tiny share of no bound is none.
inline bool is_a_bound(double least) { return std::abs(least) < std::sqrt(boundless_cost); }

/// The states that LAO* has seen, with a lower bound on what each may cost.
template <class G, class Ask>
class Explored {
 public:
  static constexpr Payoff pays = Ask::payoff;
  static constexpr double sign = pays == Payoff::cost ? 1 : -1;

  /// Otherwise a state is rebuilt from its key.
  static constexpr bool keeps_states = HasKey<G> || DeclaresRange<G> || !Unpackable<State<G>>;

  struct Node {
    [[no_unique_address]] IfNeeded<keeps_states, State<G>> state;
    Turn turn = Turn::player;
    bool is_known = false;  ///< it is a leaf, or the memo has solved it
    bool is_final = false;  ///< best play from here ends in known states, by no loop
    bool is_expanded : 1 = false;
    bool is_on_path : 1 = false;
    Id visit = 0;
    Id first_edge = 0, edge_count = 0;
    double least = 0;  ///< proven of its cost
  };

  /// With `to` as `no_id`, it stands for all the player's moves that have no edge yet, and costs
  /// the least that they may.
  struct Edge {
    Id to;
    Id weight;
  };

  Explored(Memo<G, Ask>& memo, Budget& budget)
      : memo_(memo),
        budget_(budget),
        ids_(memo.meter),
        nodes_(memo.meter),
        edges_(memo.meter),
        weights_(memo.meter),
        listed_(memo.meter) {}

  Id size() const { return ids_.size(); }
  /// How many nodes are known or expanded.
  Id closed_count() const { return closed_; }
  Node& operator[](Id id) const { return nodes_[id]; }
  State<G> state(Id id) const {
    if constexpr (keeps_states) {
      return nodes_[id].state;
    } else {
      const char* bytes = detail::bytes_of(ids_.key(id));
      return detail::unpack<State<G>>(bytes);
    }
  }
  std::span<Edge> edges(Id id) const {
    return {edges_.begin() + nodes_[id].first_edge, nodes_[id].edge_count};
  }
  /// Most games have few different ones, so an edge keeps only its number.
  EdgeWeight<double> weight(const Edge& edge) const {
    return std::bit_cast<EdgeWeight<double>>(weights_.key(edge.weight));
  }

  double least_by(const Edge& edge) const {
    return weight(edge).reward + (edge.to != no_id ? nodes_[edge.to].least : 0);
  }

  std::optional<Expectation<double>> known_worth(const State<G>& state) const {
    const Found found = memo_.table.size() > 0 ? memo_.find(state) : Found{};
    return is_solved(found) ? memo_.table.value(found) : memo_.question.leaf(state);
  }

  Id node_for(const State<G>& state, const Hashed<Identity<G>>& address) {
    if (const Id id = ids_.find(address.key, address.hash()); id != no_id) return id;
    if (size() == no_id / 2) throw OutOfIds{};
    budget_.count_state();
    const std::optional<Expectation<double>> worth = known_worth(state);
    const bool is_known = worth.has_value();
    nodes_.push(decltype(Node::state)(state), is_known ? Turn::player : turn_of(memo_.game, state),
                is_known, is_known);
    closed_ += is_known ? 1 : 0;
    nodes_.back().least =
        is_known ? least_of(*worth) : detail::least_cost_by_rules<pays>(memo_.game, state);
    return ids_.add(address.key, address.hash());
  }

  /// Gives a node its edges, or more of them. Where the player has many moves, most are never
  /// looked at, so only the most promising get an edge (Yoshizumi, Miura and Ishida 2000, "A* with
  /// partial expansion for large branching factor problems").
  void expand(Id id) {
    constexpr std::size_t first_width = 16, growth = 8;
    const std::size_t width = std::max<std::size_t>(first_width, growth * nodes_[id].edge_count);
    list(id);
    order_.resize(listed_.size());
    for (std::size_t i = 0; i < order_.size(); ++i) order_[i] = {0, i};
    const bool is_partial = nodes_[id].turn == Turn::player && listed_.size() > width;
    if (is_partial) sort_by_promise(width + 1);
    const std::size_t count = is_partial ? width : listed_.size();
    if (edges_.size() + count >= no_id) throw OutOfIds{};
    addresses_.clear();
    for (std::size_t i = 0; i < count; ++i) {
      addresses_.push_back(memo_.table.address_of(listed_[order_[i].second].state));
      ids_.prefetch_bucket(addresses_.back().hash());
    }
    const auto first = Id(edges_.size());
    for (std::size_t i = 0; i < count; ++i) {
      const auto& [state, weight] = listed_[order_[i].second];
      edges_.push(node_for(state, addresses_[i]), number_of(weight));
    }
    if (is_partial) edges_.push(no_id, number_of({1, rounded_down(order_[width].first)}));
    closed_ += nodes_[id].is_expanded ? 0 : 1;
    nodes_[id].is_expanded = true;
    nodes_[id].first_edge = first;
    nodes_[id].edge_count = Id(edges_.size()) - first;
    if (nodes_[id].turn == Turn::player) put_best_first(id);
    if constexpr (pays == Payoff::gain) {
      for (const Edge& edge : edges(id)) {
        has_endless_gain |= edge.to != no_id && nodes_[edge.to].is_known &&
                            nodes_[edge.to].least <= -boundless_cost;
      }
    }
  }

  /// Of moves that tie, one that is final is best, and next the one that was best before. Returns
  /// the least that any may cost.
  double put_best_first(Id id) {
    const std::span<Edge> edges = this->edges(id);
    double least = pays == Payoff::cost || !edges.empty() ? DBL_MAX : 0;
    double best = DBL_MAX;
    for (Edge& edge : edges) {
      const double cost = least_by(edge);
      least = std::min<double>(least, cost);
      const bool is_final = edge.to != no_id && nodes_[edge.to].is_final;
      const double rank = is_final ? cost - tie_share / 2 * std::abs(cost) - DBL_MIN : cost;
      if (rank >= best) continue;
      best = rank;
      std::swap(edge, edges[0]);
    }
    return least;
  }

  /// A step of value iteration keeps the bounds true, as long as it rounds down.
  void back_up(Id id) {
    Node& node = nodes_[id];
    const std::span<Edge> edges = this->edges(id);
    const auto is_final = [&](const Edge& edge) {
      return edge.to != no_id && nodes_[edge.to].is_final;
    };
    double least = -DBL_MAX;
    if (node.turn == Turn::player || edges.empty()) {
      least = put_best_first(id);
      node.is_final = edges.empty() || is_final(edges[0]);
    } else if (node.turn == Turn::opponent) {
      for (const Edge& edge : edges) least = std::max<double>(least, least_by(edge));
    } else {
      least = least_mean(edges);
    }
    if (node.turn != Turn::player) node.is_final = std::ranges::all_of(edges, is_final);
    least = least < boundless_cost ? rounded_down(least) : boundless_cost;
    constexpr double least_rise = 1e-9;
    has_risen = has_risen || least > node.least + least_rise * std::abs(least);
    node.least = std::max<double>(node.least, least);
    node.is_final = node.is_final || (pays == Payoff::cost && node.least >= boundless_cost);
  }

  /// Begins a traversal, in which `is_first_visit` is true once for each node.
  void begin_visits() { ++visit_; }
  bool is_first_visit(Id id) { return std::exchange(nodes_[id].visit, visit_) != visit_; }

  static double least_of(const Expectation<double>& worth) {
    if (is_endless(worth)) return pays == Payoff::cost ? boundless_cost : -boundless_cost;
    return pays == Payoff::cost ? worth.lower : -worth.upper;
  }

  /// Below a result that has been rounded once.
  static double rounded_down(double cost) { return cost - DBL_EPSILON * std::abs(cost); }

  bool has_risen = false;  ///< some bound has, by more than rounding
  bool has_endless_gain = false;

 private:
  struct Listed {
    State<G> state;
    EdgeWeight<double> weight;
  };

  double least_mean(std::span<Edge> edges) const {
    double sum = 0, size = 0, total = 0;
    for (const Edge& edge : edges) {
      if (nodes_[edge.to].least >= boundless_cost) return boundless_cost;
      if (nodes_[edge.to].least <= -boundless_cost) return -boundless_cost;
      const double odds = weight(edge).odds;
      const double part = rounded(odds * least_by(edge));
      sum += part;
      size += std::abs(part);
      total += odds;
    }
    // Each term and each of the two sums is rounded at most once for each edge, and a few times
    // more.
    return (sum - double(edges.size() + 3) * DBL_EPSILON * size) / total;
  }

  void list(Id id) {
    budget_.count_expansion();
    listed_.clear();
    const State<G> state = this->state(id);
    double total = 0;
    budget_.list_moves(
        memo_.game, state, [&](const Move<G>& move, const State<G>& next, const auto&... odds) {
          const EdgeWeight<double> weight = memo_.question.weigh(state, move, next, odds...);
          total += weight.odds;
          listed_.push(next, EdgeWeight<double>{weight.odds, sign * weight.reward});
        });
    if (HasOdds<G> && nodes_[id].turn == Turn::chance) detail::check_total_odds(total);
  }

  void sort_by_promise(std::size_t count) {
    for (auto& [least, place] : order_) {
      const auto& [state, weight] = listed_[place];
      least =
          weight.reward +
          (is_over(memo_.game, state) ? 0 : detail::least_cost_by_rules<pays>(memo_.game, state));
    }
    std::partial_sort(order_.begin(), order_.begin() + std::ptrdiff_t(count), order_.end());
  }

  Id number_of(const EdgeWeight<double>& weight) {
    const auto key = std::bit_cast<std::array<std::uint64_t, 2>>(weight);
    const std::uint64_t hash = hash_of(key);
    const Id id = weights_.find(key, hash);
    return id != no_id ? id : weights_.add(key, hash);
  }

  Memo<G, Ask>& memo_;
  Budget& budget_;
  Store<Identity<G>> ids_;
  Array<Node> nodes_;
  Array<Edge> edges_;
  StackStore<std::array<std::uint64_t, 2>> weights_;
  Id closed_ = 0;
  Id visit_ = 0;
  Array<Listed> listed_;
  std::vector<std::pair<double, std::size_t>> order_;
  std::vector<Hashed<Identity<G>>> addresses_;
};

}  // namespace winline::detail
