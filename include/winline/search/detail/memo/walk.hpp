#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <winline/search/detail/memo/cycles.hpp>
#include <winline/search/detail/memo/mirror.hpp>
#include <winline/search/detail/memo/stack.hpp>

namespace winline::detail {

/// Fills a table with the values of a `Question`, by depth-first search on a stack of its own.
///
/// Listing a state's moves adds the solved successors to its tally at once, and stacks the others.
/// Cycles are found by Tarjan's algorithm: open states are ranked in the order of their entry, and
/// one that reaches none of a lower rank is the first of its strongly connected component.
template <class G, class Ask, class Table, class Cycles>
class MemoWalk {
 public:
  using Frame = MemoFrame<G, Ask>;

  MemoWalk(const G& game, Ask& question, Table& table, Meter& meter)
      : stack(meter), game_(game), question_(question), table_(table), cycles_(meter) {}

  /// Solves `start`, unless the budget throws. The stack then stays, until `abandon` is called.
  void run(const State<G>& start, Budget& budget) {
    stack.successors.push(start, decltype(Next::address)(table_.address_of(start)), Weight{});
    if (visit(0, budget).word == WordRange::met) resume(budget);
  }

  /// Goes on where a question's ration has run out.
  void resume(Budget& budget) {
    try {
      if constexpr (is_flat) {
        walk_flat(budget);
      } else {
        walk(budget);
      }
    } catch (...) {
      cycles_.abandon(table_);
      throw;
    }
    if (stack.frames.empty())
      cycles_.abandon(table_);  // any that are left by a question that ends at its first find
  }

  void abandon() {
    cycles_.abandon(table_);
    for (const Frame& frame : stack.frames) {
      if (!is_solved(table_.at(frame.id))) table_.mark(frame.id, WordRange::met);
    }
    stack.clear();
    open_ = 0;
  }

  /// The same, and it gives its memory back.
  void clear(Meter& meter) {
    abandon();
    stack = MemoStack<G, Ask>(meter);
    cycles_ = Cycles(meter);
  }

  MemoStack<G, Ask> stack;

 private:
  using Weight = typename Ask::Weight;
  using Next = Successor<G, Ask>;

  /// With a small state most steps are a few instructions, and calls between them would dominate.
  /// With a large one, doing without them would only slow the compiler down.
  static constexpr bool is_flat = sizeof(State<G>) <= 32;

  [[gnu::flatten, gnu::noinline]] void walk_flat(Budget& budget) { walk(budget); }

  void walk(Budget& budget) {
    for (;;) {
      if constexpr (IsRationed<Ask>) {
        if (--question_.ration < 0) return;
      }
      if constexpr (IsPartOfASearch<Ask>) budget.count_visit();
      list(stack.frames.back(), budget);
      while (advance(stack.frames.back(), budget)) {
        leave(stack.frames.back(), budget);
        if (stack.frames.empty()) return;
        if (stack.frames.back().is_listed) continue;
        stack.rewind(stack.frames.back(), question_);
        break;
      }
    }
  }

  /// A state that is not yet solved or open becomes one or the other. Tells what it was before it
  /// was opened.
  Found visit(Id place, Budget& budget) {
    const Next& next = stack.successors[place];
    const auto& address = next.address_in(table_);
    Found found = table_.find(next.state, address);
    if (found.word >= WordRange::open) return found;
    if (found.word == WordRange::absent) {
      if constexpr (!IsPartOfASearch<Ask>) budget.count_state(table_.size());
      found.id = table_.add(next.state, address, found, [&]([[maybe_unused]] NewIds new_id) {
        if constexpr (Table::renumbers) {
          for (Frame& frame : stack.frames) frame.id = new_id(frame.id);
          cycles_.renumber(new_id);
        }
      });
    }
    if (auto value = detail::value_without_search(game_, question_, table_, next.state)) {
      budget.tick();
      return table_.solve(found.id, *std::move(value));
    }
    if (open_ == WordRange::solved - WordRange::open) throw OutOfIds{};
    stack.push(found.id, open_, place);
    table_.mark(found.id, WordRange::open + open_++);
    table_.enter(found.id);
    if constexpr (!IsPartOfASearch<Ask>) budget.count_expansion();
    return {found.id, WordRange::met};
  }

  void list(Frame& frame, Budget& budget) {
    const State<G> state = stack.state_of(frame);
    typename Ask::Tally tally = question_.begin(state);  // copies, which can stay in registers
    [[maybe_unused]] bool has_moves = false;
    bool has_stacked = false;
    const auto follow = [&](const State<G>& next, const Weight& weight) {
      has_moves = true;
      if (detail::is_decided(tally)) return;
      typename Table::Address address = table_.address_of(next);
      if (!table_.is_near(next)) {
        table_.prefetch_bucket(address);
      } else if constexpr (!GoesByKeys<Ask, G>) {
        if ((Commutes<Ask> || !has_stacked) &&
            take(frame, tally, weight, table_.find(next, address)))
          return;
      }
      has_stacked = true;
      stack.successors.push(next, decltype(Next::address)(std::move(address)), weight);
    };
    detail::each_successor(game_, question_, state, tally, budget, follow);
    frame.tally = std::move(tally);
    frame.is_listed = true;
    if (has_stacked) stack.end_list(frame, table_);
    if constexpr (has_options) {
      // The rank is a quick bound on the depth.
      if (frame.rank >= budget.stats().depth && has_moves)
        budget.reach_depth(std::int64_t(stack.frames.size()));
    }
  }

  /// Adds a successor to a frame's tally, if its value is known.
  bool take(const Frame& frame, typename Ask::Tally& tally, const Weight& weight, Found found) {
    [[maybe_unused]] bool is_best = false;
    if (is_solved(found)) [[likely]] {
      is_best = question_.add(tally, weight, table_.value(found));
    } else if constexpr (TakesSelfLoops<Ask>) {
      if (found.id != frame.id) return false;
      is_best = question_.add_self_loop(tally, weight);
    } else {
      return false;
    }
    // Where some successors are passed over, their values cannot be trusted to show the best move:
    // one that is solved later may owe its value to this state.
    if constexpr (Prunes<Ask, G>) {
      if (is_best) table_.set_choice(frame.id, found.id);
    } else if constexpr (KeepsChoices<Ask, G>) {
      // No branch may depend on `is_best` alone, which cannot be predicted.
      if (detail::is_decided(tally)) [[unlikely]]
        keep_choice(is_best, frame.id, found.id);
    }
    return true;
  }

  [[gnu::noinline]] void keep_choice(bool is_best, Id id, Id choice) {
    if (is_best) table_.set_choice(id, choice);
  }

  /// Goes through the frame's successors. False if it has entered one.
  bool advance(Frame& frame, Budget& budget) {
    const std::size_t end = stack.successors.size();
    if constexpr (Table::is_shared) {
      lasting_part(table_).share();
      while (frame.ahead < end) {
        if (visit(frame.ahead++, budget).word == WordRange::met) return false;
      }
    }
    for (; frame.next < end && !detail::is_decided(frame.tally); ++frame.next) {
      const Next& next = stack.successors[frame.next];
      if constexpr (Prunes<Ask, G>) {
        if (question_.skips(frame.tally, next.weight, next.state)) continue;
      }
      const Found found = visit(frame.next, budget);
      if (found.word == WordRange::met) return false;
      if (take(frame, frame.tally, next.weight, found)) continue;
      frame.waits = true;
      frame.oldest = std::min<Id>(frame.oldest, found.word - WordRange::open);
    }
    return true;
  }

  void leave(Frame& frame, Budget& budget) {
    budget.tick();
    const bool is_decided = detail::is_decided(frame.tally);
    const bool waits = !is_decided && (frame.waits || detail::needs_resolving(frame.tally));
    Found found;
    if (waits) {
      cycles_.push(game_, question_, table_, stack.state_of(frame), frame, budget);
    } else {
      found = table_.solve(frame.id, question_.finish(frame.tally, stack.state_of(frame)));
    }
    table_.leave(frame.id, waits);
    const Id rank = frame.rank, oldest = frame.oldest;
    stack.pop();
    if (oldest < rank) {
      stack.frames.back().oldest = std::min<Id>(stack.frames.back().oldest, oldest);
    } else if (!(EndsAtFirst<Ask> && is_decided)) {
      if (!cycles_.empty()) [[unlikely]] {
        // A large component has made the stack deep, and now needs the room.
        if constexpr (is_tuned) stack.shrink();
        cycles_.resolve_from(rank, table_, question_, budget);
      }
      open_ = rank;
    }
    // This spares the parent a second look-up.
    if (waits || Table::is_shared || stack.frames.empty()) return;
    if (Frame& parent = stack.frames.back(); parent.is_listed)
      take(parent, parent.tally, stack.successors[parent.next++].weight, found);
  }

  const G& game_;
  Ask& question_;
  Table& table_;
  Cycles cycles_;
  Id open_ = 0;  ///< the next rank
};

}  // namespace winline::detail
