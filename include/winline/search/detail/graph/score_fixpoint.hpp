#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/search/detail/graph/attractor.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// Moves a component's scores until they agree with its moves, in time that does not depend on the
/// size of the gains.
///
/// While they rise, the player may stop for 0 in a state where he `can_rest`. Every other state is
/// known to score below 0, so the opponent must avoid a loop through it that gains nothing. A tiny
/// bonus for each move from there makes him.
class ScoreFixpoint {
 public:
  ScoreFixpoint(const Graph<std::int64_t>& graph, const Array<std::int64_t>& exits,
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
  using Edge = Graph<std::int64_t>::Edge;

  /// Scores start `unfounded`, far below every real one, from where only a gaining loop lifts them.
  static constexpr int bottom = 0, unfounded = 1, real = 2, top = 3;

  struct Score {
    int level;
    std::int64_t total = 0;
    std::int64_t bonuses = 0;

    bool is_infinite() const { return level == bottom || level == top; }
    auto operator<=>(const Score&) const = default;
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

  void settle(bool rising) {
    rising_ = rising;
    std::fill(last_step_.begin(), last_step_.end(), nullptr);
    for (Id sweep = 1, moved = 1; moved > 0; ++sweep) {
      moved = 0;
      for (Id i = 0; i < members_; ++i) moved += step(sweep % 2 == 1 ? i : members_ - 1 - i);
      if (moved > 0 && sweep % 4 == 0) leap();
    }
  }

  Id step(Id node) {
    budget_.tick();
    const Edge* best = nullptr;
    Score score{};
    for (const Edge& edge : graph_.edges(node)) {
      const Score offered = worth(node, edge);
      if (best != nullptr && (is_player(node) ? offered <= score : offered >= score)) continue;
      best = &edge;
      score = offered;
    }
    if (rising_ ? score <= scores_[node] : score >= scores_[node]) return 0;
    scores_[node] = score;
    last_step_[node] = best;
    return 1;
  }

  /// Goes at once to where the steps would lead if the side that they favour kept to its last
  /// ones. Every cycle of those favours it, so the other side looks for the shortest way out, by
  /// Dijkstra's search on how far each score would move. Without a way out, a score is infinite.
  void leap() {
    const auto is_fixed = [&](Id node) {
      return node >= members_ || last_step_[node] == nullptr || scores_[node].is_infinite();
    };
    const auto counts = [&](Id from, const Edge& edge) {
      return !is_fixed(from) && (is_player(from) != rising_ || last_step_[from] == &edge);
    };
    struct Offer {
      Score shift, score;
      Id node;
    };
    const auto further = [&](const Offer& a, const Offer& b) {
      return rising_ ? a.shift > b.shift : a.shift < b.shift;
    };
    Array<Offer> heap(budget_.meter());
    Array<bool> open(budget_.meter(), members_, true);
    const auto offer = [&](Id from, const Edge& edge) {
      const Score old = scores_[from];
      const Score score = worth(from, edge);
      if (!open[from] || score.is_infinite()) return;
      heap.push(Score{score.level - old.level, saturated_plus(-old.total, score.total),
                      score.bonuses - old.bonuses},
                score, from);
      std::push_heap(heap.begin(), heap.end(), further);
    };
    for (Id from = 0; from < members_; ++from) {
      for (const Edge& edge : graph_.edges(from)) {
        if (counts(from, edge) && (is_fixed(edge.to) || rests_after(edge))) offer(from, edge);
      }
    }
    const auto link = [](Id from, const Edge& edge) { return std::pair(from, &edge); };
    const Predecessors<std::pair<Id, const Edge*>> predecessors(graph_, budget_, counts, link);
    while (!heap.empty()) {
      budget_.tick();
      std::pop_heap(heap.begin(), heap.end(), further);
      const Offer best = heap.back();
      heap.pop();
      if (!std::exchange(open[best.node], false)) continue;
      scores_[best.node] = best.score;
      for (const auto& [from, edge] : predecessors.of(best.node)) offer(from, *edge);
    }
    for (Id node = 0; node < members_; ++node) {
      if (open[node] && !is_fixed(node)) scores_[node] = {rising_ ? top : bottom};
    }
  }

  const Graph<std::int64_t>& graph_;
  Id members_;
  const Array<bool>& can_rest_;
  Budget& budget_;
  bool rising_ = true;
  Array<Score> scores_;
  Array<const Edge*> last_step_;  ///< the move that last changed each score
};

}  // namespace winline::detail
