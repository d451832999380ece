#pragma once

// The memoized depth-first engine: the walk itself. It keeps values in a `MemoTable`, and leaves
// cycles to a `WaitingRoom`.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <winline/detail/memory/array.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/memo/question.hpp>
#include <winline/search/detail/memo/table.hpp>
#include <winline/search/detail/memo/waiting_room.hpp>
#include <winline/search/detail/run/budget.hpp>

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

  explicit Memo(const G& rules)
      : game(rules),
        question(rules, meter),
        table(rules, meter),
        successors_(meter),
        frames_(meter),
        waiting_(meter) {}

  /// Solves `start`, unless the budget throws.
  void search(const State<G>& start, Budget& budget, [[maybe_unused]] bool recalling = false) {
    abandon();
    if constexpr (Table::forgets) recalling_ = recalling;
    budget.stats().states = states_;
    budget.tick();
    successors_.push(start, table.address_of(start), Weight{});
    if (!locate(successors_[0], budget)) return;
#ifndef WINLINE_SUBMISSION
    if constexpr (sizeof(State<G>) <= 16) return walk_without_calls(budget);
#endif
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

  /// After a search that was stopped: the value of its start if every unsolved state off the
  /// current path were worth `guess(state)`. Leaves in `path` the choices that this calls for, last
  /// first.
  template <class Guess>
  Value estimate(const State<G>& start, Guess guess, std::vector<Id>& path) {
    const Id start_id = table.find_state(start);
    if (start_id != no_id && table.is_solved(start_id)) return table.value(start_id);
    Value value = guess(start);
#ifndef WINLINE_NO_OPTIONS
    Id deeper = no_id;
    std::size_t end = listed_;
    for (std::size_t depth = frames_.size(); depth-- > 0;) {
      const Frame& frame = frames_[depth];
      auto tally = frame.tally;
      // A guess decides nothing, since the line must hold against every move that is left.
      for (std::size_t i = frame.first; i < end && !frame.decided; ++i) {
        const Successor& next = successors_[i];
        if (i < frame.next && !next.awaited) continue;
        const Id id = table.find_state(next.state);
        const bool solved = id != no_id && table.is_solved(id);
        if (solved || (id != no_id && id == deeper)) {
          question.add(tally, next.weight, solved ? table.value(id) : value, id);
        } else {
          question.add(tally, next.weight, guess(next.state), no_id);
        }
      }
      if constexpr (Chooses<Ask>) {
        if (tally.choice != deeper || deeper == no_id) path.clear();
        if (tally.choice != no_id) path.push_back(tally.choice);
      }
      value = question.finish(tally, successors_[frame.self].state);
      deeper = successors_[frame.self].id;
      end = frame.first;
    }
#endif
    return value;
  }

  const G& game;
  Meter meter;
  Ask question;
  Table table;

 private:
  using Weight = typename Ask::Weight;
  using Tally = typename Ask::Tally;

  struct Successor {
    State<G> state;
    typename Table::Address address;
    [[no_unique_address]] Weight weight;
    Id id = no_id;
    bool awaited = false;  ///< it was open when its turn came
  };

  struct Frame {
    Frame(Tally empty, Id own, Id first_successor, Id own_rank)
        : tally(std::move(empty)),
          self(own),
          first(first_successor),
          next(first),
          rank(own_rank),
          oldest(rank) {}

    Tally tally;
    Id self, first, next;  ///< positions among the successors
    Id rank;
    Id oldest;     ///< the lowest rank that it reaches
    Id taken = 0;  ///< how many successors went into the tally as they were listed
    Id passing_before = 0;
    bool waits = false;    ///< for an open successor
    bool decided = false;  ///< whatever the remaining or open successors are worth
  };

  /// Forgets what an earlier search left open, so that it is searched again when it is met.
  void abandon() {
    for (const Frame& frame : frames_) {
      const Id id = successors_[frame.self].id;
      if (!table.is_solved(id)) table.set_rank(id, no_id);
    }
    for (const Id id : waiting_.ids) {
      if (!table.is_solved(id)) table.set_rank(id, no_id);
    }
    frames_.clear();
    successors_.clear();
    waiting_.ids.clear();
    waiting_.graph.truncate(0);
    listed_ = 1;
    open_ = 0;
    if constexpr (Table::forgets) {
      states_ -= table.forget_all_but(passing_at_start_);
      passing_at_start_ = table.passing_count();
    }
  }

  /// Gives the successor its number. True if it is neither solved nor open, and must be entered.
  bool locate(Successor& next, Budget& budget) {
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
    if (value) table.solve(id, *std::move(value), no_id);
    return !value;
  }

#ifndef WINLINE_SUBMISSION
  /// With a small state most steps are a few instructions, and calls between them would dominate.
  /// With a large one, this would only slow the compiler down.
  [[gnu::flatten, gnu::noinline]] void walk_without_calls(Budget& budget) { walk(budget); }
#endif

  void walk(Budget& budget) {
    for (Id next = 0;; next = frames_.back().next) {
      enter(next, budget);
      while (!frames_.empty() && !advance(budget)) leave(budget);
      if (frames_.empty()) return;
    }
  }

  template <class Follow>
  void each_successor(const State<G>& state, [[maybe_unused]] Tally& tally, Budget& budget,
                      Follow follow) {
    if constexpr (ListsSuccessors<Ask>) {
      question.list(state, tally, budget, follow);
    } else {
      budget.list_moves(game, state, [&](const Move<G>& move, const State<G>& next) {
        if constexpr (Weighs<Ask, G>) {
          follow(next, question.weigh(state, move, next));
        } else {
          follow(next, Weight{});
        }
      });
    }
  }

  void enter(Id self, Budget& budget) {
    budget.count_expansion();
    const State<G> state = successors_[self].state;  // a copy, as the array may move
    const Id first = listed_;
    Frame frame(question.begin(state, turn_of(game, state)), self, first, open_);
    if constexpr (Table::forgets) frame.passing_before = table.passing_count();
    [[maybe_unused]] bool taking = true;
    each_successor(state, frame.tally, budget, [&](const State<G>& next, Weight weight) {
      typename Table::Address address = table.address_of(next);
#ifndef WINLINE_SUBMISSION
      if constexpr (Table::can_be_dense || Table::forgets) {
        taking = taking && take_at_once(frame, next, address, weight);
        if (taking) return;
      }
      table.prefetch_bucket(next, address);
#endif
      successors_.push(next, std::move(address), std::move(weight));
    });
    if (successors_.size() >= no_id) throw OutOfIds{};
    const auto end = Id(successors_.size());
    budget.reach_depth(end > first || frame.taken > 0 ? std::int64_t(frames_.size() + 1) : 0);
    if (end == first) return settle(frame, successors_[self].id, state);
#ifndef WINLINE_SUBMISSION
    for (Id i = first; i < end; ++i)
      table.prefetch_entry(successors_[i].state, successors_[i].address);
#endif
    frames_.push(std::move(frame));
    listed_ = end;
    table.set_rank(successors_[self].id, open_++);
  }

#ifndef WINLINE_SUBMISSION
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
#endif

  /// Works on the deepest frame until it is done or, as it tells, has a successor to enter.
  bool advance(Budget& budget) {
    Frame& frame = frames_.back();
    for (const Id end = listed_; frame.next < end && !frame.decided; ++frame.next) {
      Successor& next = successors_[frame.next];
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
    const Frame& frame = frames_.back();
    const Successor& self = successors_[frame.self];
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
    const bool all_over = EndsAtFirst<Ask> && frame.decided;
    successors_.truncate(listed_ = frame.first);
    frames_.pop();
    if (oldest < rank) {
      frames_.back().oldest = std::min<Id>(frames_.back().oldest, oldest);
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
    const Successor& self = successors_[frame.self];
    waiting_.ids.push(self.id);
    if constexpr (Table::forgets) table.pin();
    if constexpr (ResolvesCycles<Ask>) {
      waiting_.graph.add_node(turn_of(game, self.state));
#ifndef WINLINE_SUBMISSION
      if (frame.taken > 0) add_taken_edges(frame, budget);
#endif
      for (const Successor* next = &successors_[frame.first]; next != successors_.end(); ++next) {
        if (next->id != no_id) waiting_.graph.add_edge(next->id, next->weight);
      }
    }
  }

  void add_taken_edges(const Frame& frame, Budget& budget) {
    Tally unused = frame.tally;
    Id seen = 0;
    each_successor(successors_[frame.self].state, unused, budget,
                   [&](const State<G>& next, const Weight& weight) {
                     if (seen++ < frame.taken)
                       waiting_.graph.add_edge(table.find_state(next), weight);
                   });
  }

  template <class NewId>
  void renumber(NewId new_id) {
    for (Successor& next : successors_) next.id = new_id(next.id);
    for (Id& id : waiting_.ids) id = new_id(id);
    for (Id node = 0; node < waiting_.graph.size(); ++node) {
      for (auto& edge : waiting_.graph.edges(node)) edge.to = new_id(edge.to);
    }
    if constexpr (Chooses<Ask>) {
      for (Frame& frame : frames_) frame.tally.choice = new_id(frame.tally.choice);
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

  Array<Successor> successors_;
  Array<Frame> frames_;
  WaitingRoom<Ask> waiting_;
  Id listed_ = 0;  ///< the end of the deepest frame's successors
  std::int64_t states_ = 0;
  Id open_ = 0;  ///< the next rank
  Id last_choice_ = no_id;
  Id passing_at_start_ = 0;
  bool recalling_ = false;
};

}  // namespace winline::detail
