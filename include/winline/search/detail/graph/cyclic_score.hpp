#pragma once

#include <algorithm>
#include <compare>
#include <concepts>
#include <cstdint>
#include <utility>

#include <winline/detail/callback.hpp>
#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/heap.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Moves a component's scores until they agree with its moves, in time that does not depend on the
/// size of the gains.
///
/// The scores of a game of total payoff solve `score(s) = best of gain + score(next)`, and value
/// iteration finds them (Brihaye, Geeraerts, Haddad and Monmege, "Pseudopolynomial iterative
/// algorithm to solve total-payoff games and min-cost reachability games", 2017). Those are the
/// `step`s here, which move all scores one way. Alone they would go round a loop once for each
/// point that it gains. So now and then a `leap` evaluates the moves that they have taken, as in
/// strategy improvement (Bjorklund and Vorobyov, "A combinatorial strongly subexponential strategy
/// improvement algorithm for mean payoff games", 2007). Neither passes the nearest solution.
///
/// A loop that gains nothing lets the equations have many solutions, and two devices pick the right
/// one while the scores rise. The player may rest, for 0, in a state where he `can_rest`. Every
/// other state is known to score below 0, so the opponent must avoid such a loop through it, and a
/// tiny bonus for each move from there makes him.
template <std::same_as<std::int64_t> Gain>
class ScoreFixpoint {
 public:
  ScoreFixpoint(const Graph<Gain>& graph, const Array<std::int64_t>& exits,
                const Array<bool>& can_rest, Budget& budget)
      : graph_(graph),
        members_(Id(can_rest.size())),
        can_rest_(can_rest),
        budget_(budget),
        scores_(budget.meter(), members_, Score{unfounded}),
        last_step_(budget.meter(), members_, nullptr) {
    for (Id exit = members_; exit < graph.size(); ++exit) {
      scores_.push(is_finite(exits[exit]) ? Score{real, exits[exit]}
                                          : Score{exits[exit] > 0 ? top : bottom});
    }
  }

  void rise() { settle(true); }

  /// After `rise`: a move that holds against any reply, for the opponent and for an infinite score.
  ///
  /// The opponent's best move makes the scores a potential, which no move raises. A cycle then
  /// loses, or gains nothing and has no bonus, and so no state whose score is below 0. The player's
  /// last step to an infinite score leads to an earlier one, or closes only cycles that gain.
  Id choice(Id node) const {
    const Edge* const edge =
        is_player(node) && scores_[node].level == top ? last_step_[node] : best_edge(node).first;
    return edge->to;
  }

  /// Without rests or bonuses.
  void fall() {
    for (Score& score : scores_)
      score = score.level == unfounded ? Score{bottom} : Score{score.level, score.total};
    settle(false);
  }

  std::int64_t score(Id node) const {
    return scores_[node].level == real  ? scores_[node].total
           : scores_[node].level == top ? infinity
                                        : -infinity;
  }

 private:
  using Edge = typename Graph<Gain>::Edge;

  // The levels of a score.
  static constexpr int bottom = 0;     ///< minus infinity
  static constexpr int unfounded = 1;  ///< at the start: it rests on no exit and no rest yet
  static constexpr int real = 2;
  static constexpr int top = 3;  ///< infinity, to which a gaining loop lifts any of the others

  /// A leap costs about as much as this many sweeps.
  static constexpr Id sweeps_a_leap = 4;

  /// Each part outweighs those after it.
  struct Score {
    int level = bottom;
    std::int64_t total = 0;
    std::int64_t bonuses = 0;

    bool is_infinite() const { return level == bottom || level == top; }
    auto operator<=>(const Score&) const = default;
  };

  /// A score that a state would get by one of its moves, and how far that is from the one it has.
  struct Offer {
    Score shift, score;
    Id node = 0;

    bool operator>(const Offer& other) const { return shift > other.shift; }
  };

  bool is_player(Id node) const { return graph_.turn(node) == Turn::player; }

  /// A total that keeps coming back is reached by a move that loses nothing.
  bool rests_after(const Edge& edge) const {
    return rising_ && edge.to < members_ && edge.weight >= 0 && can_rest_[edge.to] &&
           scores_[edge.to] <= Score{real};
  }

  Score worth(Id from, const Edge& edge) const {
    const Score next = rests_after(edge) ? Score{real} : scores_[edge.to];
    if (next.is_infinite()) return next;
    const std::int64_t total = next.level == real ? plus(edge.weight, next.total)
                                                  : saturated_plus(edge.weight, next.total);
    return {next.level, total, next.bonuses + (rising_ && !can_rest_[from] ? 1 : 0)};
  }

  /// Sweeps to and fro, so that news travels fast in both directions.
  void settle(bool rising) {
    rising_ = rising;
    std::fill(last_step_.begin(), last_step_.end(), nullptr);
    for (Id sweep = 1, moved = 1; moved > 0; ++sweep) {
      moved = 0;
      for (Id i = 0; i < members_; ++i) moved += step(sweep % 2 == 1 ? i : members_ - 1 - i);
      if (moved > 0 && sweep % sweeps_a_leap == 0) leap();
    }
  }

  std::pair<const Edge*, Score> best_edge(Id node) const {
    const Edge* best = nullptr;
    Score score{};
    for (const Edge& edge : graph_.edges(node)) {
      const Score offered = worth(node, edge);
      if (best != nullptr && (is_player(node) ? offered <= score : offered >= score)) continue;
      best = &edge;
      score = offered;
    }
    return {best, score};
  }

  /// Moves a score to that of the best move. Returns 1 if that changes it.
  Id step(Id node) {
    budget_.tick();
    const auto [best, score] = best_edge(node);
    if (rising_ ? score <= scores_[node] : score >= scores_[node]) return 0;
    scores_[node] = score;
    last_step_[node] = best;
    return 1;
  }

  /// Does a leap leave this score as it is?
  bool is_fixed(Id node) const {
    return node >= members_ || last_step_[node] == nullptr || scores_[node].is_infinite();
  }

  Score shift(const Score& from, const Score& to) const {
    const Score& low = rising_ ? from : to;
    const Score& high = rising_ ? to : from;
    return {high.level - low.level, saturated_plus(-low.total, high.total),
            high.bonuses - low.bonuses};
  }

  /// Goes at once to where the steps would lead if the side that they favour kept to its last ones.
  /// Every cycle of those favours it, so the other side looks for the way out that moves its score
  /// least. No such shift is negative, so Dijkstra's search finds them. Without a way out, a score
  /// is infinite.
  void leap() {
    const auto is_in_play = [&](Id from, const Edge& edge) {
      return !is_fixed(from) && (is_player(from) != rising_ || last_step_[from] == &edge);
    };
    Heap<Offer> offers(budget_.meter());
    Array<bool> open(budget_.meter(), members_, true);
    const auto offer = [&](Id from, const Edge& edge) {
      const Score score = worth(from, edge);
      if (open[from] && !score.is_infinite())
        offers.push({shift(scores_[from], score), score, from});
    };
    for (Id from = 0; from < members_; ++from) {
      for (const Edge& edge : graph_.edges(from)) {
        if (is_in_play(from, edge) && (is_fixed(edge.to) || rests_after(edge))) offer(from, edge);
      }
    }

    const auto link = [](Id from, const Edge& edge) { return std::pair(from, &edge); };
    const Predecessors<std::pair<Id, const Edge*>> predecessors(graph_, budget_, is_in_play, link);
    while (!offers.empty()) {
      budget_.tick();
      const Offer least = offers.pop();
      if (!std::exchange(open[least.node], false)) continue;
      scores_[least.node] = least.score;
      for (const auto& [from, edge] : predecessors.of(least.node)) offer(from, *edge);
    }

    for (Id node = 0; node < members_; ++node) {
      if (open[node] && !is_fixed(node)) scores_[node] = {rising_ ? top : bottom};
    }
  }

  const Graph<Gain>& graph_;
  Id members_;
  const Array<bool>& can_rest_;
  Budget& budget_;
  bool rising_ = true;
  Array<Score> scores_;
  Array<const Edge*> last_step_;  ///< the move that last changed each score
};

/// Best scores in a component, where endless play scores the highest total that it keeps reaching.
///
/// Once it is known which scores are 0 or more, they are the least that agree with the moves, as
/// `ScoreFixpoint` finds them. So this first takes all to be so, and then strikes out those that
/// the scores refute, until none is left to refute.
template <std::same_as<std::int64_t> Gain = std::int64_t>
class CyclicScore {
 public:
  CyclicScore(Component<Gain, Gain>& component, Budget& budget)
      : graph_(component.graph),
        members_(component.members),
        scores_(component.values),
        choices_(component.choices),
        budget_(budget) {}

  void solve() {
    Array<bool> can_rest(budget_.meter(), members_, true);
    for (bool refuted = true; std::exchange(refuted, false);) {
      ScoreFixpoint fixpoint(graph_, scores_, can_rest, budget_);
      fixpoint.rise();
      for (Id node = 0; node < members_; ++node) choices_[node] = fixpoint.choice(node);
      fixpoint.fall();  // this refutes all the rests on a losing loop at once
      for (Id node = 0; node < members_; ++node) {
        scores_[node] = fixpoint.score(node);
        if (scores_[node] < 0) refuted |= std::exchange(can_rest[node], false);
      }
    }
    choose_for_player();
  }

 private:
  using Edge = typename Graph<Gain>::Edge;

  /// Along moves that keep a finite score, the total so far is the score less what is still to
  /// come. So the player must end play, or keep coming to where nothing is left to gain.
  void choose_for_player() {
    const auto keeps_score = [&](Id from, const Edge& edge) {
      return is_finite(scores_[from]) && plus(edge.weight, scores_[edge.to]) == scores_[from];
    };
    const auto routes_to = [&](Callback<bool, Id> is_goal) {
      return detail::attract(graph_, budget_, is_goal, adversaries, keeps_score);
    };
    const Array<Route> out = routes_to([&](Id node) { return node >= members_; });
    const Array<Route> round =
        routes_to([&](Id node) { return out[node].exists() || scores_[node] <= 0; });
    for (Id node = 0; node < members_; ++node) {
      if (!the_player(graph_.turn(node)) || !is_finite(scores_[node])) continue;
      choices_[node] = (out[node].exists() ? out : round)[node].next;
      for (const Edge& edge : graph_.edges(node)) {
        if (choices_[node] == no_id && keeps_score(node, edge)) choices_[node] = edge.to;
      }
    }
  }

  const Graph<Gain>& graph_;
  Id members_;
  Array<std::int64_t>& scores_;
  Array<Id>& choices_;
  Budget& budget_;
};

}  // namespace winline::detail
