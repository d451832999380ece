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
    Id stake;
  };

  Explored(Memo<G, Ask>& memo, Budget& budget)
      : memo_(memo),
        budget_(budget),
        ids_(memo.meter),
        nodes_(memo.meter),
        edges_(memo.meter),
        stakes_(memo.meter),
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
  EdgeWeight<double> stake(const Edge& edge) const {
    return std::bit_cast<EdgeWeight<double>>(stakes_.key(edge.stake));
  }

  double least_by(const Edge& edge) const {
    return stake(edge).reward + (edge.to != no_id ? nodes_[edge.to].least : 0);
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
      const auto& [state, stake] = listed_[order_[i].second];
      edges_.push(node_for(state, addresses_[i]), number_of(stake));
    }
    if (is_partial) edges_.push(no_id, number_of({1, rounded_down(order_[width].first)}));
    closed_ += nodes_[id].is_expanded ? 0 : 1;
    nodes_[id].is_expanded = true;
    nodes_[id].first_edge = first;
    nodes_[id].edge_count = Id(edges_.size()) - first;
  }

  static double least_of(const Expectation<double>& worth) {
    if (is_endless(worth)) return pays == Payoff::cost ? boundless_cost : -boundless_cost;
    return pays == Payoff::cost ? worth.lower : -worth.upper;
  }

  /// Below a result that has been rounded once.
  static double rounded_down(double cost) { return cost - DBL_EPSILON * std::abs(cost); }

 private:
  struct Listed {
    State<G> state;
    EdgeWeight<double> stake;
  };

  void list(Id id) {
    budget_.count_expansion();
    listed_.clear();
    const State<G> state = this->state(id);
    double total = 0;
    budget_.list_moves(
        memo_.game, state, [&](const Move<G>& move, const State<G>& next, const auto&... odds) {
          const EdgeWeight<double> stake = memo_.question.weigh(state, move, next, odds...);
          total += stake.odds;
          listed_.push(next, EdgeWeight<double>{stake.odds, sign * stake.reward});
        });
    if (HasOdds<G> && nodes_[id].turn == Turn::chance) detail::check_total_odds(total);
  }

  void sort_by_promise(std::size_t count) {
    for (auto& [least, place] : order_) {
      const auto& [state, stake] = listed_[place];
      least =
          stake.reward +
          (is_over(memo_.game, state) ? 0 : detail::least_cost_by_rules<pays>(memo_.game, state));
    }
    std::partial_sort(order_.begin(), order_.begin() + std::ptrdiff_t(count), order_.end());
  }

  Id number_of(const EdgeWeight<double>& stake) {
    const auto key = std::bit_cast<std::array<std::uint64_t, 2>>(stake);
    const std::uint64_t hash = hash_of(key);
    const Id id = stakes_.find(key, hash);
    return id != no_id ? id : stakes_.add(key, hash);
  }

  Memo<G, Ask>& memo_;
  Budget& budget_;
  Store<Identity<G>> ids_;
  Array<Node> nodes_;
  Array<Edge> edges_;
  StackStore<std::array<std::uint64_t, 2>> stakes_;
  Id closed_ = 0;
  Array<Listed> listed_;
  std::vector<std::pair<double, std::size_t>> order_;
  std::vector<Hashed<Identity<G>>> addresses_;
};

/// Of two moves whose costs are within this share, the one that is known counts as the better.
inline constexpr double tie_share = 1e-11;

/// What has been explored, as a game of its own. Play that leaves it ends, at the least that it may
/// still cost. So no value is above the true one, and where best play never leaves, it is the true
/// one.
template <class G, class Ask>
struct Relaxed {
  using Seen = Explored<G, Ask>;
  using State = Id;
  using Move = const typename Seen::Edge*;
  /// Marks a node at which play leaves. So does `no_id`.
  static constexpr Id outside = Id{1} << 31;

  const Seen* seen;
  /// The player leaves by any move but his first that may cost this share more than the best.
  double margin;

  void moves(Id id, auto&& play) const {
    const Turn turn = (*seen)[id].turn;
    for (const auto& edge : seen->edges(id)) {
      const double least = (*seen)[id].least;
      const bool is_followed = turn != Turn::player || &edge == seen->edges(id).data() ||
                               margin >= 1 ||
                               seen->least_by(edge) < least + margin * std::abs(least);
      const bool stays = edge.to != no_id && ((*seen)[edge.to].is_known ||
                                              (is_followed && (*seen)[edge.to].is_expanded));
      const Id to = stays ? edge.to : edge.to | outside;
      turn == Turn::chance ? play(&edge, to, seen->stake(edge).odds) : play(&edge, to);
    }
  }
  bool chance_turn(Id id) const { return (*seen)[id].turn == Turn::chance; }
  bool opponent_turn(Id id) const { return (*seen)[id].turn == Turn::opponent; }
  double cost(Id /*from*/, Move edge, Id /*to*/) const { return seen->stake(*edge).reward; }
  double gain(Id /*from*/, Move edge, Id /*to*/) const { return -seen->stake(*edge).reward; }
};

/// How totals that never end compare, and who must leave a fair loop, depends on all the moves. A
/// relaxed game does not have those.
struct MayNeverSettle {};

template <class G, class Ask>
class RelaxedQuestion : public Expectimax<Relaxed<G, Ask>, double, Ask::payoff> {
  using Game = Relaxed<G, Ask>;

 public:
  RelaxedQuestion(const Game& game, Meter& meter)
      : RelaxedQuestion::Expectimax(game, meter), seen_(*game.seen) {}

  std::optional<Expectation<double>> leaf(Id id) const {
    if (id < Game::outside)
      return seen_[id].is_known ? seen_.known_worth(seen_.state(id)) : std::nullopt;
    const double least = id == no_id ? 0 : seen_[id - Game::outside].least;
    // Moves are chosen by their means, so this one loses a tie, and yet the bounds allow for it.
    const double mean = least + tie_share * std::abs(least);
    if constexpr (Ask::payoff == Payoff::gain) return Expectation<double>{-mean, -mean, -least};
    if (least >= boundless_cost) return Expectation<double>{0, 0, 0, may_rise};
    return Expectation<double>{mean, least, mean, may_win};
  }

  void resolve(Component<EdgeWeight<double>, Expectation<double>>& component,
               Budget& budget) const {
    if constexpr (Ask::payoff == Payoff::gain) {
      const auto is_exit = [&](Id node) { return node >= component.members; };
      const Array<Route> ends =
          Policy<double>(component, budget).routes(is_exit, both_sides, any_edge);
      bool rises = false, falls = false;
      for (Id node = 0; node < component.members; ++node) {
        for (const auto& [to, stake] : component.graph.edges(node)) {
          if (ends[node].exists() || ends[to].exists()) continue;
          rises = rises || stake.reward > 0;
          falls = falls || stake.reward < 0;
        }
      }
      if (rises && falls) throw MayNeverSettle{};
    }
    RelaxedQuestion::Expectimax::resolve(component, budget);
    if (Ask::payoff == Payoff::gain &&
        std::any_of(component.values.begin(), component.values.end(), is_endless<double>))
      throw MayNeverSettle{};
  }

 private:
  const typename Game::Seen& seen_;
};

}  // namespace winline::detail
