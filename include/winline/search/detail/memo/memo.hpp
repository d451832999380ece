#pragma once

// The memoized depth-first engine: the walk itself. It keeps values in a `MemoTable`, and leaves
// cycles to a `WaitingRoom`. Folding, forgetting and renumbering have a file each.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/game.hpp>
#include <winline/search/detail/memo/folding.hpp>
#include <winline/search/detail/memo/forgetting.hpp>
#include <winline/search/detail/memo/frames.hpp>
#include <winline/search/detail/memo/giving_up.hpp>
#include <winline/search/detail/memo/line_up.hpp>
#include <winline/search/detail/memo/mirror.hpp>
#include <winline/search/detail/memo/question.hpp>
#include <winline/search/detail/memo/renumbering.hpp>
#include <winline/search/detail/memo/table.hpp>
#include <winline/search/detail/memo/waiting_room.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/own_equality.hpp>
#include <winline/search/detail/run/threaded.hpp>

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
  static constexpr bool can_fold = is_worth_folding<State<G>> && !LinesUp<Ask, G>;

  explicit Memo(const G& rules)
      : game(rules), question(rules, meter), table(rules, meter), stack(meter), waiting(meter) {}

  /// Solves `start`, unless the budget throws.
  void search(const State<G>& start, Budget& budget, [[maybe_unused]] bool recalling = false) {
    if constexpr (!HasOwnWalk<Ask>) abandon();
    if constexpr (Table::forgets) recalling_ = recalling;
    if constexpr (!ListsSuccessors<Ask>) {
      if (states_ == 0) detail::check_equality(game, start, budget);
    }
    budget.stats().states = states_;
    budget.tick();
    if constexpr (CanShare<Ask, G> && has_threads) {
      if (!recalling) SharedMemo<G, Ask>::head_start(*this, start, budget);
    }
    if constexpr (HasOwnWalk<Ask>) {
      typename Ask::Walk(game, question, table, states_, budget).run(start);
    } else {
      stack.successors.push(start, table.address_of(start), Weight{});
      if (!locate(stack.successors[0], budget)) return;
      if constexpr (flattens) {
        walk_without_calls(budget);
      } else {
        walk(budget);
      }
    }
  }

  /// `no_id` unless the state is solved.
  Id solved_id(const State<G>& state) {
    Id id = table.find_state(state);
    if constexpr (Table::forgets) {
      if (id == no_id && table.is_passing(state) && detail::recall(*this, state))
        id = table.find_state(state);
    }
    return id != no_id && table.is_solved(id) ? id : no_id;
  }

  std::optional<Value> value_of(const State<G>& state) {
    const Id id = solved_id(state);
    if constexpr (Mirrors<Ask>) {
      if (id == no_id) return detail::value_by_twin(*this, state);
    }
    return id != no_id ? std::optional<Value>(table.value(id)) : std::nullopt;
  }

  /// The number of the state that best play goes to, or `no_id`.
  Id choice_in(const State<G>& state) {
    const Id id = solved_id(state);
    if constexpr (Table::forgets) {
      if (id != no_id && table.choice(id) == forgotten)
        return detail::recall_choice(*this, state, id);
    }
    return id != no_id ? table.choice(id) : no_id;
  }

  std::int64_t state_count() const { return states_; }
  /// Of the state that was solved last, even if the table has not kept it.
  Id last_choice() const { return last_choice_; }
  auto& folds() { return folds_; }

  const G& game;
  Meter meter;
  Ask question;
  Table table;
  MemoStack<G, Ask> stack;
  WaitingRoom<Ask> waiting;

 private:
  template <class, class>
  friend class MemoEntries;
  friend class SharedMemo<G, Ask>;

  using Weight = typename Ask::Weight;

  /// With a small state most steps are a few instructions, and calls between them would dominate.
  /// With a large one, doing without them would only slow the compiler down.
  static constexpr bool flattens = is_tuned && sizeof(State<G>) <= 16;

  /// Forgets what an earlier search left open, so that it is searched again when it is met.
  void abandon() {
    const auto close = [&](Id id) {
      if (!table.is_solved(id)) table.set_rank(id, no_id);
    };
    for (const Frame& frame : stack.frames) close(stack.self(frame).id);
    for (const Id id : waiting.ids) close(id);
    stack.frames.clear();
    stack.successors.clear();
    stack.listed = 1;
    waiting.ids.clear();
    waiting.graph.truncate(0);
    open_ = 0;
    if constexpr (can_fold) folds_.clear();
    if constexpr (Table::forgets) states_ -= table.passing().start_afresh();
  }

  /// Gives the successor its number. True if it is neither solved nor open, and must be entered.
  bool locate(Next& next, Budget& budget) {
    Id id = table.find(next.state, next.address);
    if (id != no_id && (table.is_solved(id) || table.rank(id) != no_id)) {
      next.id = id;
      return false;
    }
    if (id == no_id) {
      if constexpr (Table::can_be_dense) detail::turn_dense_if_due(*this);
      if constexpr (Table::forgets) {
        if (recalling_ && !table.is_passing(next.state)) throw Stopped{Limit::states};
      }
      budget.count_state();
      id = table.add(next.state, next.address);
      ++states_;
    }
    next.id = id;
    std::optional<Value> value = question.leaf(next.state);
    if constexpr (Mirrors<Ask>) {
      if (!value) value = detail::value_by_twin(*this, next.state);
      if (value && !question.is_clear(*value)) return true;
    }
    if (!value) return true;
    table.solve(id, *std::move(value), no_id);
    return false;
  }

  [[gnu::flatten, gnu::noinline]] void walk_without_calls(Budget& budget) { walk(budget); }

  void walk(Budget& budget) {
    for (Id next = 0;; next = stack.frames.back().next) {
      enter(next, budget);
      while (!stack.frames.empty() && !advance(budget)) {
        if constexpr (can_fold) {
          if (folds_.resume(*this, budget)) continue;
        }
        leave(budget);
      }
      if (stack.frames.empty()) return;
    }
  }

  void enter(Id self, Budget& budget) {
    budget.count_expansion();
    auto& successors = stack.successors;
    const State<G> state = successors[self].state;  // a copy, as the array may move
    const Id first = stack.listed;
    auto&& frame = stack.frames.draft(
        [&] { return Frame{question.begin(state, turn_of(game, state)), self, first, open_}; });
    if constexpr (Table::forgets) frame.passing_before = table.passing().size();
    [[maybe_unused]] bool taking = true;
    const auto follow = [&](const State<G>& next, Weight weight) {
      typename Table::Address address = table.address_of(next);
      if constexpr (Table::has_near_states && !LinesUp<Ask, G>) {
        taking = taking && take_at_once(frame, next, address, weight);
        if (taking) return;
      }
      if constexpr (Table::plans_ahead) table.prefetch_bucket(next, address);
      successors.push(next, std::move(address), std::move(weight));
      if constexpr (Foresees<Ask, G>) {
        Next& last = successors.back();
        last.outlook = {question.least_after(last.weight, next), Id(successors.size())};
      }
    };
    detail::each_successor(game, question, state, frame.tally, budget, follow);
    if (successors.size() >= no_id) throw OutOfIds{};
    const auto end = Id(successors.size());
    budget.reach_depth(end > first || frame.taken > 0 ? std::int64_t(stack.frames.size() + 1) : 0);
    if (end == first) return settle(frame, successors[self].id, state);
    if constexpr (LinesUp<Ask, G>) detail::line_up<G, Ask>(&successors[first], successors.end());
    if constexpr (Table::plans_ahead) {
      for (Id i = first; i < end; ++i)
        table.prefetch_entry(successors[i].state, successors[i].address);
    }
    stack.frames.push_draft(frame);
    stack.listed = end;
    table.set_rank(successors[self].id, open_++);
    if constexpr (can_fold) folds_.fold_if_due(stack);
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

  /// Works on the deepest frame until it is done or, as it tells, has a successor to enter.
  bool advance(Budget& budget) {
    Frame& frame = stack.frames.back();
    for (const Id end = stack.listed; frame.next < end && !frame.decided; ++frame.next) {
      Next& next = stack.successors[frame.next];
      if (next.id == no_id) {
        if constexpr (Prunes<Ask, G>) {
          if (question.skips(frame.tally, next.weight, next.state)) continue;
        }
        if constexpr (Foresees<Ask, G>) {
          if (question.rules_out(frame.tally, next.outlook.least, frame.waits)) continue;
          if (detail::is_beaten(*this)) {
            frame.is_beaten = true;
            break;
          }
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
    const Frame& frame = stack.frames.back();
    if constexpr (Foresees<Ask, G>) {
      if (frame.is_beaten) {
        open_ = frame.rank;
        return detail::give_up(*this);
      }
    }
    const Next& self = stack.self(frame);
    if (frame.decided || !frame.waits) {
      settle(frame, self.id, self.state);
      if constexpr (Table::forgets) {
        if (!table.is_passing(self.state) && !recalling_)
          budget.stats().states = states_ -= table.passing().forget_all_but(frame.passing_before);
      }
    } else {
      waiting.admit(*this, frame, budget);
    }
    const Id rank = frame.rank;
    const Id oldest = frame.oldest;
    bool all_over = false;
    if constexpr (EndsAtFirst<Ask>) all_over = frame.decided;
    stack.successors.truncate(stack.listed = frame.first);
    stack.frames.pop();
    if (oldest < rank) {
      stack.frames.back().oldest = std::min<Id>(stack.frames.back().oldest, oldest);
    } else if (!all_over) {
      if (!waiting.ids.empty()) waiting.resolve_from(rank, table, question, budget);
      open_ = rank;
    }
  }

  void settle(const Frame& frame, Id id, const State<G>& state) {
    if constexpr (Chooses<Ask>) last_choice_ = frame.tally.choice;
    table.solve(id, question.finish(frame.tally, state), last_choice_);
  }

  IfNeeded<can_fold, MemoFolds<G, Ask>> folds_{meter};
  std::int64_t states_ = 0;
  Id open_ = 0;  ///< the next rank
  Id last_choice_ = no_id;
  bool recalling_ = false;
};

}  // namespace winline::detail
