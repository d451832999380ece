#pragma once

// The exact step of LAO*.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include <winline/detail/callback.hpp>
#include <winline/search/detail/chance/explored.hpp>
#include <winline/search/detail/memo/lines.hpp>

namespace winline::detail {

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
      turn == Turn::chance ? play(&edge, to, seen->weight(edge).odds) : play(&edge, to);
    }
  }
  bool chance_turn(Id id) const { return (*seen)[id].turn == Turn::chance; }
  bool opponent_turn(Id id) const { return (*seen)[id].turn == Turn::opponent; }
  double cost(Id /*from*/, Move edge, Id /*to*/) const { return seen->weight(*edge).reward; }
  double gain(Id /*from*/, Move edge, Id /*to*/) const { return -seen->weight(*edge).reward; }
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
        for (const auto& [to, weight] : component.graph.edges(node)) {
          if (ends[node].exists() || ends[to].exists()) continue;
          rises = rises || weight.reward > 0;
          falls = falls || weight.reward < 0;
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

/// Solves the `Relaxed` game with a memo of its own. If best play stays inside, its states go into
/// the search's memo. Otherwise its values are better bounds, and more is explored.
template <class G, class Ask>
class RelaxedSolver {
 public:
  RelaxedSolver(Memo<G, Ask>& memo, Explored<G, Ask>& seen, Budget& budget)
      : memo_(memo), seen_(seen), budget_(budget), reached_(memo.meter) {}

  /// True if the search is over. `failures` counts the earlier calls that did not end it.
  bool solve(std::int64_t failures) {
    // The fewer moves, the quicker, but the likelier it is to fail.
    constexpr std::array margins{1e-4, 1e-3, 1e-2, 1e-1, 1.0};
    const bool is_settled = seen_[root].is_final && failures == 0;
    const Relaxed<G, Ask> relaxed{
        &seen_, is_settled
                    ? -1
                    : margins[std::min<std::size_t>(std::size_t(failures), margins.size() - 1)]};
    Exact exact(relaxed);
    exact.question.tolerance = memo_.question.tolerance;
    const Stats before = budget_.stats();
    exact.meter.set_limit(memo_.meter.room());
    try {
      solve_within(exact, before);
    } catch (const MayNeverSettle&) {
      return seen_.has_endless_gain = true;
    }
    if (follow_best_play(exact)) {
      for (const Id id : reached_) keep(exact, id);
      for (const Id id : reached_) keep_choice(id);
      return true;
    }
    for (Id id = 0; id < seen_.size(); ++id) {
      if (const auto known = exact.value_of(id);
          known && (pays == Payoff::cost || is_a_bound(Seen::least_of(*known))))
        seen_[id].least = std::max<double>(seen_[id].least, Seen::least_of(*known));
      seen_[id].is_final = seen_[id].is_known;
    }
    expand_beyond(failures);
    return false;
  }

 private:
  using Seen = Explored<G, Ask>;
  using Edge = typename Seen::Edge;
  using Exact = Memo<Relaxed<G, Ask>, RelaxedQuestion<G, Ask>>;
  static constexpr Payoff pays = Ask::payoff;
  static constexpr Id root = 0;

  /// Its states are counted already.
  void solve_within(Exact& exact, const Stats& before) {
    const AtExit restore([&] {
      budget_.stats().states = before.states;
      budget_.stats().expanded = before.expanded;
    });
    exact.search(root, budget_);
    // For the peak.
    memo_.meter.charge(std::uint64_t(exact.meter.peak()));
    memo_.meter.refund(std::uint64_t(exact.meter.peak()));
  }

  /// Lists the nodes that the exact best play reaches, and puts its moves first. False if it leaves
  /// the relaxed game, and then it lists only the nodes at which it does.
  bool follow_best_play(Exact& exact) {
    constexpr Id outside = Relaxed<G, Ask>::outside;
    Array<Id> exits(memo_.meter);
    seen_.begin_visits();
    reached_.clear();
    const auto reach = [&](Id from, Id to) {
      if (to >= outside) {
        // No more can be known of a state that has no sure win.
        if (to == no_id || seen_[to - outside].least < boundless_cost)
          exits.push(to == no_id ? from : to - outside);
      } else if (seen_.is_first_visit(to)) {
        reached_.push(to);
      }
    };
    reach(root, root);
    for (std::size_t done = 0; done < reached_.size();) {
      budget_.tick();
      const Id id = reached_[done++];
      if (seen_[id].is_known || is_endless(exact.value_of(id).value())) continue;
      const auto step = detail::best_step(exact, id);
      if (!step) continue;
      if (seen_[id].turn == Turn::player) {
        reach(id, step->state);
      } else {
        exact.game.moves(id, [&](auto /*edge*/, Id to, auto... /*odds*/) { reach(id, to); });
      }
      const std::span<Edge> edges = seen_.edges(id);
      std::swap(edges[0], edges[std::size_t(step->move - edges.data())]);
    }
    if (!exits.empty()) reached_.swap(exits);
    return exits.empty();
  }

  /// Expands the exits, and twice as much behind them after each failure, so that there are few.
  void expand_beyond(std::int64_t failures) {
    const std::size_t most = reached_.size() << std::min<std::int64_t>(failures, 30);
    for (std::size_t i = 0; i < reached_.size() && i < most; ++i) {
      const Id id = reached_[i];
      const auto is_rest = [](const Edge& edge) { return edge.to == no_id; };
      if (seen_[id].is_known ||
          (seen_[id].is_expanded && std::ranges::none_of(seen_.edges(id), is_rest)))
        continue;
      seen_.expand(id);
      for (const Edge& edge : seen_.edges(id)) {
        if (edge.to != no_id) reached_.push(edge.to);
      }
    }
  }

  void keep(Exact& exact, Id id) {
    const State<G> state = seen_.state(id);
    const auto address = memo_.table.address_of(state);
    Found found = memo_.table.find(state, address);
    if (is_solved(found)) return void(seen_[id].edge_count = 0);  // it keeps its choice too
    if (found.word == WordRange::absent)
      found.id = memo_.table.add(state, address, found, holds_no_ids);
    memo_.table.solve(found.id, exact.value_of(id).value());
    if constexpr (Forgets<Ask, G>) memo_.table.pin();
  }

  void keep_choice(Id id) {
    if (seen_[id].edge_count == 0 || seen_.edges(id)[0].to == no_id) return;
    const Found next = memo_.find(seen_.state(seen_.edges(id)[0].to));
    if (is_solved(next)) memo_.table.set_choice(memo_.find(seen_.state(id)).id, next.id);
  }

  Memo<G, Ask>& memo_;
  Seen& seen_;
  Budget& budget_;
  Array<Id> reached_;
};

}  // namespace winline::detail
