#pragma once

#include <algorithm>
#include <cstdint>

#include <winline/detail/callback.hpp>
#include <winline/search/detail/chance/relaxed.hpp>

namespace winline::detail {

/// Solves only the states that best play reaches, given a bound on what each may cost.
///
/// This is the depth-first form of LAO* (Hansen and Zilberstein 2001, "LAO*: a heuristic search
/// algorithm that finds solutions with loops"). Each pass follows the player's best moves so far,
/// expands the states at their edge, and backs up the bounds. When passes find nothing more, a
/// `RelaxedSolver` takes over. Unless that ends the search, the passes go on.
template <class G, class Ask>
class BoundedSearch {
 public:
  BoundedSearch(Memo<G, Ask>& memo, Budget& budget)
      : memo_(memo), budget_(budget), seen_(memo, budget), path_(memo.meter) {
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
      if (seen_.has_endless_gain) return false;
      if (RelaxedSolver<G, Ask>(memo_, seen_, budget_).solve(failures))
        return !seen_.has_endless_gain;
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

  /// True if the plain walk has solved the start in between.
  bool make_passes(const State<G>& start) {
    for (std::int64_t idle = 0; !seen_[root].is_final && idle <= idle_visits * seen_.size();) {
      visits_ = expansions_ = 0;
      seen_.has_risen = false;
      make_pass();
      if (is_a_bound(seen_[root].least)) memo_.question.proved = Seen::sign * seen_[root].least;
      if (expansions_ == 0 && !seen_.has_risen) break;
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
    seen_.begin_visits();
    for (enter(root, levels_); !path_.empty();) {
      Frame& frame = path_.back();
      const Node& node = seen_[frame.id];
      const Id end = node.turn == Turn::player ? std::min<Id>(node.edge_count, 1) : node.edge_count;
      if (frame.next < end && frame.new_levels > 0) {
        enter(seen_.edges(frame.id)[frame.next++].to, frame.new_levels);
      } else {
        seen_.back_up(frame.id);
        seen_[frame.id].is_on_path = false;
        path_.pop();
      }
    }
  }

  void enter(Id id, std::int64_t new_levels) {
    if (id == no_id || seen_[id].is_final) return;
    has_met_loop_ = has_met_loop_ || seen_[id].is_on_path;
    if (!seen_.is_first_visit(id)) return;
    seen_[id].is_on_path = true;
    budget_.tick();
    ++visits_;
    if (seen_[id].turn == Turn::player && seen_[id].is_expanded) seen_.put_best_first(id);
    if (!seen_[id].is_expanded || (seen_[id].edge_count > 0 && seen_.edges(id)[0].to == no_id)) {
      seen_.expand(id);
      ++expansions_;
      --new_levels;
    }
    for (const Edge& edge : seen_.edges(id)) prefetch(&seen_[edge.to != no_id ? edge.to : id]);
    path_.push(id, Id{0}, new_levels);
    budget_.reach_depth(std::int64_t(path_.size()));
  }

  Memo<G, Ask>& memo_;
  Budget& budget_;
  Seen seen_;
  Array<Frame> path_;
  std::int64_t levels_ = 1;
  std::int64_t visits_ = 0, expansions_ = 0;  ///< in this pass
  std::int64_t next_turn_ = 1024;             ///< of the plain walk, in nodes
  bool is_fresh_ = memo_.table.size() == 0;   ///< and so has no state that lacks moves
  bool has_met_loop_ = false;
};

}  // namespace winline::detail
