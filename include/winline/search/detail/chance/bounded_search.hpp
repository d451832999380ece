#pragma once

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <utility>

#include <winline/detail/callback.hpp>
#include <winline/search/detail/chance/relaxed.hpp>
#include <winline/search/detail/memo/lines.hpp>

namespace winline::detail {

/// Solves only the states that best play reaches, given a bound on what each may cost.
///
/// This is the depth-first form of LAO* (Hansen and Zilberstein 2001, "LAO*: a heuristic search
/// algorithm that finds solutions with loops"). Each pass follows the player's best moves so far,
/// expands the states at their edge, and backs up the bounds. When passes find nothing more, a memo
/// solves the `Relaxed` game exactly. If its best play stays inside, those states are solved.
/// Otherwise its values are better bounds, and the passes go on.
template <class G, class Ask>
class BoundedSearch {
 public:
  BoundedSearch(Memo<G, Ask>& memo, Budget& budget)
      : memo_(memo), budget_(budget), seen_(memo, budget), path_(memo.meter), reached_(memo.meter) {
    memo.question.proved = pays == Payoff::cost ? 0 : real_infinity();
  }

  /// False if it leaves the start to the plain walk.
  bool solve(const State<G>& start) {
    if (seen_.known_worth(start) || memo_.question.has_dropped_bound) return false;
    if (search(start)) return true;
    drop_bound();
    return false;
  }

 private:
  /// False if the total may never settle.
  bool search(const State<G>& start) {
    seen_.node_for(start, memo_.table.address_of(start));
    for (std::int64_t failures = 0;; ++failures) {
      if (make_passes(start)) return true;
      if (has_endless_gain_) return false;
      if (solve_relaxed(failures)) return !has_endless_gain_;
    }
  }

  /// What was solved with the bound lacks moves that may now matter, so the memo starts again.
  void drop_bound() {
    memo_.question.has_dropped_bound = true;
    const auto reopen = [&](Id id) {
      if (is_solved(memo_.table.at(id))) memo_.table.mark(id, WordRange::met);
      memo_.table.set_choice(id, no_id);
    };
    for (Id id = 0; id < lasting_part(memo_.table).id_count(); ++id) reopen(id);
    if constexpr (Forgets<Ask, G>) {
      for (Id place = 0; place < memo_.table.passing_count(); ++place) reopen(place + passing_bit);
    }
  }

  using Seen = Explored<G, Ask>;
  using Node = typename Seen::Node;
  using Edge = typename Seen::Edge;
  using Exact = Memo<Relaxed<G, Ask>, RelaxedQuestion<G, Ask>>;
  static constexpr Payoff pays = Ask::payoff;
  static constexpr Id root = 0;

  /// A pass that visits this many states for each that it expands is mostly waste. The next goes
  /// through more new states in a row.
  static constexpr std::int64_t wasteful_visits = 24;
  /// Passes that expand nothing still raise the bounds on loops, for this many visits a state.
  static constexpr std::int64_t idle_visits = 32;

  struct Frame {
    Id id;
    Id next;
    std::int64_t new_levels;  ///< that may still be expanded below it
  };

  /// Even a tiny share of no bound is none.
  static bool is_a_bound(double least) { return std::abs(least) < std::sqrt(boundless_cost); }

  /// True if the plain walk has solved the start in between.
  bool make_passes(const State<G>& start) {
    for (std::int64_t idle = 0; !seen_[root].is_final && idle <= idle_visits * seen_.size();) {
      visits_ = expansions_ = 0;
      has_risen_ = false;
      make_pass();
      if (is_a_bound(seen_[root].least)) memo_.question.proved = Seen::sign * seen_[root].least;
      if (expansions_ == 0 && !has_risen_) break;
      if (is_bound_idle() && walk_for_a_turn(start)) return true;
      idle = expansions_ > 0 ? 0 : idle + visits_;
      if (expansions_ == 0) continue;
      const bool is_wasteful = visits_ > wasteful_visits * expansions_;
      levels_ = is_wasteful ? std::min<std::int64_t>(2 * levels_, no_id)
                            : std::max<std::int64_t>(levels_ / 2, 1);
    }
    return false;
  }

  /// Where nearly all that is seen gets expanded, the bound spares little. The plain walk is far
  /// quicker, unless it meets loops, or the room is limited.
  bool is_bound_idle() const {
    constexpr std::int64_t parts = 16;
    if constexpr (has_options) {
      if (budget_.options().max_states != infinity || budget_.options().max_memory != infinity)
        return false;
    }
    return !has_met_loop_ && (pays == Payoff::cost || is_fresh_) && !seen_[root].is_final &&
           seen_.size() >= next_turn_ && seen_.size() - seen_.closed_count() < seen_.size() / parts;
  }

  /// Only a turn, as the game may be endless without its bound. What it solves stays solved.
  bool walk_for_a_turn(const State<G>& start) {
    constexpr std::int64_t lead = 64;
    next_turn_ = 2 * std::int64_t{seen_.size()};
    memo_.question.ration = lead * seen_.size();
    const AtExit end_turn([&] { memo_.question.ration = infinity; });
    memo_.walk.run(start, budget_);
    memo_.walk.abandon();
    return is_solved(memo_.find(start));
  }

  void make_pass() {
    ++visit_;
    for (enter(root, levels_); !path_.empty();) {
      Frame& frame = path_.back();
      const Node& node = seen_[frame.id];
      const Id end = node.turn == Turn::player ? std::min<Id>(node.edge_count, 1) : node.edge_count;
      if (frame.next < end && frame.new_levels > 0) {
        enter(seen_.edges(frame.id)[frame.next++].to, frame.new_levels);
      } else {
        back_up(frame.id);
        seen_[frame.id].is_on_path = false;
        path_.pop();
      }
    }
  }

  void enter(Id id, std::int64_t new_levels) {
    if (id == no_id || seen_[id].is_final) return;
    has_met_loop_ = has_met_loop_ || seen_[id].is_on_path;
    if (std::exchange(seen_[id].visit, visit_) == visit_) return;
    seen_[id].is_on_path = true;
    budget_.tick();
    ++visits_;
    if (seen_[id].turn == Turn::player && seen_[id].is_expanded) put_best_first(id);
    if (!seen_[id].is_expanded || (seen_[id].edge_count > 0 && seen_.edges(id)[0].to == no_id)) {
      expand(id);
      --new_levels;
    }
    for (const Edge& edge : seen_.edges(id)) prefetch(&seen_[edge.to != no_id ? edge.to : id]);
    path_.push(id, Id{0}, new_levels);
    budget_.reach_depth(std::int64_t(path_.size()));
  }

  void expand(Id id) {
    seen_.expand(id);
    ++expansions_;
    if (seen_[id].turn == Turn::player) put_best_first(id);
    if constexpr (pays == Payoff::gain) {
      for (const Edge& edge : seen_.edges(id)) {
        has_endless_gain_ |=
            edge.to != no_id && seen_[edge.to].is_known && seen_[edge.to].least <= -boundless_cost;
      }
    }
  }

  /// Of moves that tie, one that is final is best, and next the one that was best before. Returns
  /// the least that any may cost.
  double put_best_first(Id id) {
    const std::span<Edge> edges = seen_.edges(id);
    double least = pays == Payoff::cost || !edges.empty() ? DBL_MAX : 0;
    double best = DBL_MAX;
    for (Edge& edge : edges) {
      const double cost = seen_.least_by(edge);
      least = std::min<double>(least, cost);
      const bool is_final = edge.to != no_id && seen_[edge.to].is_final;
      const double rank = is_final ? cost - tie_share / 2 * std::abs(cost) - DBL_MIN : cost;
      if (rank >= best) continue;
      best = rank;
      std::swap(edge, edges[0]);
    }
    return least;
  }

  /// A step of value iteration keeps the bounds true, as long as it rounds down.
  void back_up(Id id) {
    Node& node = seen_[id];
    const std::span<Edge> edges = seen_.edges(id);
    const auto is_final = [&](const Edge& edge) {
      return edge.to != no_id && seen_[edge.to].is_final;
    };
    double least = -DBL_MAX;
    if (node.turn == Turn::player || edges.empty()) {
      least = put_best_first(id);
      node.is_final = edges.empty() || is_final(edges[0]);
    } else if (node.turn == Turn::opponent) {
      for (const Edge& edge : edges) least = std::max<double>(least, seen_.least_by(edge));
    } else {
      least = least_mean(edges);
    }
    if (node.turn != Turn::player) node.is_final = std::ranges::all_of(edges, is_final);
    least = least < boundless_cost ? Seen::rounded_down(least) : boundless_cost;
    constexpr double least_rise = 1e-9;
    has_risen_ = has_risen_ || least > node.least + least_rise * std::abs(least);
    node.least = std::max<double>(node.least, least);
    node.is_final = node.is_final || (pays == Payoff::cost && node.least >= boundless_cost);
  }

  double least_mean(std::span<Edge> edges) const {
    double sum = 0, size = 0, total = 0;
    for (const Edge& edge : edges) {
      if (seen_[edge.to].least >= boundless_cost) return boundless_cost;
      if (seen_[edge.to].least <= -boundless_cost) return -boundless_cost;
      const double odds = seen_.stake(edge).odds;
      const double part = rounded(odds * seen_.least_by(edge));
      sum += part;
      size += std::abs(part);
      total += odds;
    }
    // Each term and each of the two sums is rounded at most once for each edge, and a few times
    // more.
    return (sum - double(edges.size() + 3) * DBL_EPSILON * size) / total;
  }

  /// True if the search is over.
  bool solve_relaxed(std::int64_t failures) {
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
      return has_endless_gain_ = true;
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

  /// Its states are counted already.
  void solve_within(Exact& exact, const Stats& before) {
    const auto restore = [&] {
      budget_.stats().states = before.states;
      budget_.stats().expanded = before.expanded;
    };
    try {
      exact.search(root, budget_);
    } catch (...) {
      restore();
      throw;
    }
    restore();
    // For the peak.
    memo_.meter.charge(std::uint64_t(exact.meter.peak()));
    memo_.meter.refund(std::uint64_t(exact.meter.peak()));
  }

  /// Lists the nodes that the exact best play reaches, and puts its moves first. False if it leaves
  /// the relaxed game, and then it lists only the nodes at which it does.
  bool follow_best_play(Exact& exact) {
    constexpr Id outside = Relaxed<G, Ask>::outside;
    Array<Id> exits(memo_.meter);
    ++visit_;
    reached_.clear();
    const auto reach = [&](Id from, Id to) {
      if (to >= outside) {
        // No more can be known of a state that has no sure win.
        if (to == no_id || seen_[to - outside].least < boundless_cost)
          exits.push(to == no_id ? from : to - outside);
      } else if (std::exchange(seen_[to].visit, visit_) != visit_) {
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
      expand(id);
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
      found.id = memo_.table.add(state, address, found, [](auto /*new_id*/) {});
    memo_.table.solve(found.id, exact.value_of(id).value());
    if constexpr (Forgets<Ask, G>) memo_.table.pin();
  }

  void keep_choice(Id id) {
    if (seen_[id].edge_count == 0 || seen_.edges(id)[0].to == no_id) return;
    const Found next = memo_.find(seen_.state(seen_.edges(id)[0].to));
    if (is_solved(next)) memo_.table.set_choice(memo_.find(seen_.state(id)).id, next.id);
  }

  Memo<G, Ask>& memo_;
  Budget& budget_;
  Seen seen_;
  Array<Frame> path_;
  Array<Id> reached_;
  Id visit_ = 0;
  std::int64_t levels_ = 1;
  std::int64_t visits_ = 0, expansions_ = 0;  ///< in this pass
  std::int64_t next_turn_ = 1024;             ///< of the plain walk, in nodes
  bool is_fresh_ = memo_.table.size() == 0;   ///< and so has no state that lacks moves
  bool has_risen_ = false;
  bool has_met_loop_ = false;
  bool has_endless_gain_ = false;
};

}  // namespace winline::detail
