#pragma once

// The memoized depth-first engine: the walk itself. It keeps values in a `MemoTable`, and leaves
// cycles to a `WaitingRoom`.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/memo/frames.hpp>
#include <winline/search/detail/memo/question.hpp>
#include <winline/search/detail/memo/table.hpp>
#include <winline/search/detail/memo/waiting_room.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/folds.hpp>

namespace winline::detail {

/// Answers a `Question` by depth-first search on a stack of its own.
///
/// It finds cycles by Tarjan's algorithm: open states are ranked in the order of their entry, and a
/// state that reaches none of a lower rank is the first of its component.
template <class G, class Ask>
class Memo {
  static_assert(Question<Ask, G>);

 public:
  using Value = typename Ask::Value;
  using Table = MemoTable<G, Ask>;
  using Next = Successor<G, Ask>;
  using Frame = MemoFrame<typename Ask::Tally>;

  explicit Memo(const G& rules)
      : game(rules),
        question(rules, meter),
        table(rules, meter),
        successors(meter),
        frames(meter),
        waiting_(meter) {}

  /// Solves `start`, unless the budget throws.
  void search(const State<G>& start, Budget& budget, [[maybe_unused]] bool recalling = false) {
    abandon();
    if constexpr (Table::forgets) recalling_ = recalling;
    budget.stats().states = states_;
    budget.tick();
    successors.push(start, table.address_of(start), Weight{});
    if (!locate(successors[0], budget)) return;
    if constexpr (flattens) return walk_without_calls(budget);
    walk(budget);
  }

  /// `no_id` unless the state is solved.
  Id solved_id(const State<G>& state) {
    Id id = table.find_state(state);
    if constexpr (Table::forgets) {
      if (id == no_id && table.is_passing(state) && recall(state)) id = table.find_state(state);
    }
    return id != no_id && table.is_solved(id) ? id : no_id;
  }

  std::optional<Value> value_of(const State<G>& state) {
    const Id id = solved_id(state);
    return id != no_id ? std::optional<Value>(table.value(id)) : std::nullopt;
  }

  /// The number of the state that best play goes to, or `no_id`.
  Id choice_in(const State<G>& state) {
    const Id id = solved_id(state);
    if constexpr (Table::forgets) {
      if (id != no_id && table.choice(id) == forgotten) {
        table.reopen(id);
        return recall(state) ? last_choice_ : no_id;
      }
    }
    return id != no_id ? table.choice(id) : no_id;
  }

  std::int64_t state_count() const { return states_; }

  const G& game;
  Meter meter;
  Ask question;
  Table table;
  Array<Next> successors;
  Array<Frame> frames;
  Id listed = 0;  ///< the end of the deepest frame's successors
  static constexpr bool can_fold = is_worth_folding<State<G>>;
  IfNeeded<can_fold, Folds<Next, SuccessorNote>> folds_{meter};

 private:
  template <class, class>
  friend class MemoEntries;

  using Weight = typename Ask::Weight;
  using Tally = typename Ask::Tally;

  static constexpr bool flattens = is_tuned && sizeof(State<G>) <= 16;

  /// Forgets what an earlier search left open, so that it is searched again when it is met.
  void abandon() {
    const auto close = [&](Id id) {
      if (!table.is_solved(id)) table.set_rank(id, no_id);
    };
    for (const Frame& frame : frames) close(successors[frame.self].id);
    for (const Id id : waiting_.ids) close(id);
    frames.clear();
    successors.clear();
    if constexpr (can_fold) folds_.clear();
    waiting_.ids.clear();
    waiting_.graph.truncate(0);
    listed = 1;
    open_ = 0;
    if constexpr (Table::forgets) {
      states_ -= table.forget_all_but(passing_at_start_);
      passing_at_start_ = table.passing_count();
    }
  }

  /// Gives the successor its number. True if it is neither solved nor open, and must be entered.
  bool locate(Next& next, Budget& budget) {
    Id id = table.find(next.state, next.address);
    if (id != no_id && (table.is_solved(id) || table.rank(id) != no_id)) {
      next.id = id;
      return false;
    }
    if (id == no_id) {
      if constexpr (Table::can_be_dense) {
        if (table.may_turn_dense())
          table.consider_dense(meter, [&](auto new_id) { renumber(new_id); });
      }
      if constexpr (Table::forgets) {
        if (recalling_ && !table.is_passing(next.state)) throw Stopped{Limit::states};
      }
      budget.count_state();
      id = table.add(next.state, next.address);
      ++states_;
    }
    next.id = id;
    std::optional<Value> value = question.leaf(next.state);
    if (!value) return true;
    table.solve(id, *std::move(value), no_id);
    return false;
  }

  /// With a small state most steps are a few instructions, and calls between them would dominate.
  /// With a large one, this would only slow the compiler down.
  [[gnu::flatten, gnu::noinline]] void walk_without_calls(Budget& budget) { walk(budget); }

  void walk(Budget& budget) {
    for (Id next = 0;; next = frames.back().next) {
      enter(next, budget);
      while (!frames.empty() && !advance(budget)) {
        if constexpr (can_fold) {
          if (folds_.covers(frames.size() - 1) && unfold(budget)) continue;
        }
        leave(budget);
      }
      if (frames.empty()) return;
    }
  }

  void enter(Id self, Budget& budget) {
    budget.count_expansion();
    const State<G> state = successors[self].state;  // a copy, as the array may move
    const Id first = listed;
    Frame frame(question.begin(state, turn_of(game, state)), self, first, open_);
    if constexpr (Table::forgets) frame.passing_before = table.passing_count();
    [[maybe_unused]] bool taking = true;
    const auto follow = [&](const State<G>& next, Weight weight) {
      typename Table::Address address = table.address_of(next);
      if constexpr (Table::has_near_states) {
        taking = taking && take_at_once(frame, next, address, weight);
        if (taking) return;
      }
      if constexpr (Table::plans_ahead) table.prefetch_bucket(next, address);
      successors.push(next, std::move(address), std::move(weight));
    };
    detail::each_successor(game, question, state, frame.tally, budget, follow);
    if (successors.size() >= no_id) throw OutOfIds{};
    const auto end = Id(successors.size());
    budget.reach_depth(end > first || frame.taken > 0 ? std::int64_t(frames.size() + 1) : 0);
    if (end == first) return settle(frame, successors[self].id, state);
    if constexpr (Table::plans_ahead) {
      for (Id i = first; i < end; ++i)
        table.prefetch_entry(successors[i].state, successors[i].address);
    }
    frames.push(std::move(frame));
    listed = end;
    table.set_rank(successors[self].id, open_++);
    if constexpr (can_fold) {
      folds_.fold_if_due(frames, successors);
      listed = Id(successors.size());
    }
  }

  /// Where a look-up is cheap, the solved successors before the first unsolved one need no room.
  bool take_at_once(Frame& frame, const State<G>& next, const typename Table::Address& address,
                    const Weight& weight) {
    if (frame.decided) return true;
    const Id id = table.is_near(next) ? table.find(next, address) : no_id;
    if (id == no_id || !table.is_solved(id)) return false;
    frame.decided = question.add(frame.tally, weight, table.value(id), id);
    ++frame.taken;
    return true;
  }

  /// True if the deepest frame, which is folded, needs its other successors, and now has them.
  bool unfold(Budget& budget) {
    Frame& frame = frames.back();
    if (frame.decided) {
      folds_.drop();
      return false;
    }
    folds_.unfold(frame, successors, [&] {
      detail::list_again(*this, frame, budget,
                         [&](bool taken, const State<G>& next, const Weight& weight) {
                           if (!taken) successors.push(next, table.address_of(next), weight);
                         });
    });
    listed = Id(successors.size());
    return true;
  }

  /// Works on the deepest frame until it is done or, as it tells, has a successor to enter.
  bool advance(Budget& budget) {
    Frame& frame = frames.back();
    for (const Id end = listed; frame.next < end && !frame.decided; ++frame.next) {
      Next& next = successors[frame.next];
      if (next.id == no_id) {
        if constexpr (Prunes<Ask, G>) {
          if (question.skips(frame.tally, next.weight, next.state)) continue;
        }
        if (locate(next, budget)) return true;
      }
      if (table.is_solved(next.id)) [[likely]] {
        frame.decided = question.add(frame.tally, next.weight, table.value(next.id), next.id);
      } else {
        frame.waits = next.awaited = true;
        frame.oldest = std::min<Id>(frame.oldest, table.rank(next.id));
      }
    }
    return false;
  }

  void leave(Budget& budget) {
    budget.tick();
    const Frame& frame = frames.back();
    const Next& self = successors[frame.self];
    if (frame.decided || !frame.waits) {
      settle(frame, self.id, self.state);
      if constexpr (Table::forgets) {
        if (!table.is_passing(self.state) && !recalling_) {
          states_ -= table.forget_all_but(frame.passing_before);
          budget.stats().states = states_;
        }
      }
    } else {
      wait(frame, budget);
    }
    const Id rank = frame.rank;
    const Id oldest = frame.oldest;
    bool all_over = false;
    if constexpr (EndsAtFirst<Ask>) all_over = frame.decided;
    successors.truncate(listed = frame.first);
    frames.pop();
    if (oldest < rank) {
      frames.back().oldest = std::min<Id>(frames.back().oldest, oldest);
    } else if (!all_over) {
      if (!waiting_.ids.empty()) waiting_.resolve_from(rank, table, question, budget);
      open_ = rank;
    }
  }

  void settle(const Frame& frame, Id id, const State<G>& state) {
    if constexpr (Chooses<Ask>) last_choice_ = frame.tally.choice;
    table.solve(id, question.finish(frame.tally, state), last_choice_);
  }

  [[gnu::noinline]] void wait(const Frame& frame, [[maybe_unused]] Budget& budget) {
    const Next& self = successors[frame.self];
    waiting_.ids.push(self.id);
    if constexpr (Table::forgets) table.pin();
    if constexpr (ResolvesCycles<Ask>) {
      waiting_.graph.add_node(turn_of(game, self.state));
      if constexpr (Table::has_near_states)
        if (frame.taken > 0) {
          detail::list_again(*this, frame, budget,
                             [&](bool taken, const State<G>& next, const Weight& weight) {
                               if (taken) waiting_.graph.add_edge(table.find_state(next), weight);
                             });
        }
      for (const Next* next = &successors[frame.first]; next != successors.end(); ++next) {
        if (next->id != no_id) waiting_.graph.add_edge(next->id, next->weight);
      }
    }
  }

  template <class NewId>
  void renumber(NewId new_id) {
    for (Next& next : successors) next.id = new_id(next.id);
    if constexpr (can_fold) {
      for (auto& note : folds_.notes) note.id = new_id(note.id);
    }
    for (Id& id : waiting_.ids) id = new_id(id);
    for (Id node = 0; node < waiting_.graph.size(); ++node) {
      for (auto& edge : waiting_.graph.edges(node)) edge.to = new_id(edge.to);
    }
    if constexpr (Chooses<Ask>) {
      for (Frame& frame : frames) frame.tally.choice = new_id(frame.tally.choice);
    }
  }

  /// Solves a state again and keeps its passing states, if that takes no new lasting ones.
  bool recall(const State<G>& state) {
    const Options no_limits;
    Budget budget(no_limits, meter);
    struct {
      Limit limit = Limit::none;
      Stats stats;
    } outcome;
    budget.run(outcome, [&] { search(state, budget, true); });
    return outcome.limit == Limit::none;
  }

  WaitingRoom<Ask> waiting_;
  std::int64_t states_ = 0;
  Id open_ = 0;  ///< the next rank
  Id last_choice_ = no_id;
  Id passing_at_start_ = 0;
  bool recalling_ = false;
};

}  // namespace winline::detail
