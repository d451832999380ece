#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include <winline/search/detail/bounded/explored.hpp>

namespace winline::detail {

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

  std::optional<Worth<double>> leaf(Id id) const {
    if (id < Game::outside)
      return seen_[id].is_known ? seen_.known_worth(seen_.state(id)) : std::nullopt;
    const double least = id == no_id ? 0 : seen_[id - Game::outside].least;
    // Moves are chosen by their means, so this one loses a tie, and yet the bounds allow for it.
    const double mean = least + tie_share * std::abs(least);
    if constexpr (Ask::payoff == Payoff::gain) return Worth<double>{-mean, -mean, -least};
    if (least >= boundless_cost) return Worth<double>{0, 0, 0, may_rise};
    return Worth<double>{mean, least, mean, may_win};
  }

  void resolve(Component<Stake<double>, Worth<double>>& component, Budget& budget) const {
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
    if (Ask::payoff == Payoff::gain && std::ranges::any_of(component.values, is_endless<double>))
      throw MayNeverSettle{};
  }

 private:
  const typename Game::Seen& seen_;
};

}  // namespace winline::detail
