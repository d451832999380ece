#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include <winline/detail/tables/stack_store.hpp>
#include <winline/search/detail/memo/frames.hpp>
#include <winline/search/detail/memo/line_up.hpp>
#include <winline/search/detail/memo/shared_table.hpp>

namespace winline::detail {

/// One thread's depth-first walk over a game without cycles.
///
/// All foragers begin at the start, but each goes into a state's successors in an order of its own,
/// so they seldom solve the same state (Stivala, Stuckey, Garcia de la Banda, Hermenegildo and
/// Wirth 2010, "Lock-free parallel dynamic programming"). They all add the successors up in the
/// memo's order, so a value does not depend on who finds it.
template <class G, class Ask>
class alignas(cache_line) Forager {
  using Table = MemoTable<G, Ask>;
  using Value = typename Ask::Value;
  using Next = Successor<G, Ask>;

 public:
  /// The one whose `seed` is 0 keeps to the memo's order.
  template <class Memo>
  Forager(Memo& memo, SharedTable<G, Ask>& shared, const Budget& chief, std::uint64_t seed,
          std::function<void()> watch)
      : watch_(std::move(watch)),
        budget(chief, watch_),
        game_(memo.game),
        question_(memo.question),
        table_(memo.table),
        shared_(shared),
        luck_(seed) {}

  void begin_at(const State<G>& start) {
    frames_.clear();
    successors_.clear();
    forget_from(0);
    successors_.push(start, table_.address_of(start), typename Ask::Weight{});
    frames_.push(question_.begin(start, Turn::player), no_id, Id{0}, no_id, Id{0}, Id{1});
  }

  /// Works until the round has no more room, or `has_ended`. It sets that once it has solved the
  /// start, has met what only the memo's own walk can solve, or holds over `most_own` states.
  [[gnu::flatten, gnu::noinline]] void work(std::atomic<bool>& has_ended, std::int64_t most_own) {
    while (!has_ended.load(std::memory_order_relaxed) &&
           (lease.next < lease.end || shared_.renew(lease))) {
      if (!step() || own_.size() > most_own) has_ended = true;
    }
  }

  std::size_t depth() const { return frames_.size(); }

 private:
  std::function<void()> watch_;

 public:
  Budget budget;
  Lease lease;

 private:
  /// Marks the numbers of passing states, which each forager keeps to itself.
  static constexpr Id own_bit = Id{1} << 31;

  struct Frame {
    typename Ask::Tally tally;
    Id self = 0, first = 0;  ///< positions among the successors
    Id own = 0;              ///< its number among the forager's own states
    Id next = 0;
    Id left = 0;  ///< successors to visit
    bool decided = false;
  };

  /// A state that is open, or a passing one.
  struct Own {
    [[no_unique_address]] IfNeeded<Table::forgets, Value> value{Value{}};
    bool is_solved = false;
  };

  static bool is_own(Id id) { return Table::forgets && id >= own_bit; }

  /// Publishes one state at most. False if this walk has come to its end.
  bool step() {
    Frame& frame = frames_.back();
    while (frame.left > 0) {
      const Id place = frame.next;
      --frame.left;
      frame.next = place + 1 < successors_.size() ? place + 1 : frame.first;
      Next& next = successors_[place];
      if (!table_.is_passing(next.state)) next.id = shared_.find(next.address);
      if (next.id != no_id) continue;
      const Id own = own_.find(next.address.key, next.address.hash());
      if (own == no_id) return enter(place);
      if (!own_[own].is_solved) return false;  // a cycle
      next.id = own | own_bit;
    }
    return frames_.size() > 1 && leave();
  }

  bool enter(Id self) {
    const State<G> state = successors_[self].state;  // a copy, as the array may move
    const Id own = own_.add(successors_[self].address.key, successors_[self].address.hash());
    if (const std::optional<Value> value = question_.leaf(state))
      return settle(self, own, *value, no_id);
    budget.count_expansion();
    const auto first = Id(successors_.size());
    auto&& frame = frames_.draft(
        [&] { return Frame{question_.begin(state, turn_of(game_, state)), self, first, own}; });
    const auto follow = [&](const State<G>& next, const typename Ask::Weight& weight) {
      const typename Table::Address address = table_.address_of(next);
      if constexpr (Table::forgets && !LinesUp<Ask, G>) {
        if (successors_.size() == first && take_at_once(frame, next, address, weight)) return;
      }
      table_.prefetch_bucket(next, address);
      successors_.push(next, address, weight);
    };
    detail::each_successor(game_, question_, state, frame.tally, budget, follow);
    if (successors_.size() >= no_id) throw OutOfIds{};
    frame.left = Id(successors_.size()) - first;
    if (frame.left == 0) return finish(frame);
    if constexpr (LinesUp<Ask, G>) detail::line_up<G, Ask>(&successors_[first], successors_.end());
    for (const Next* next = &successors_[first]; next != successors_.end(); ++next) {
      if (!table_.is_passing(next->state)) shared_.prefetch_entry(next->address);
    }
    luck_ = hash_step(luck_);
    frame.next = first + Id((luck_ >> 32) * frame.left >> 32);
    budget.reach_depth(std::int64_t(frames_.size()));
    frames_.push_draft(frame);
    return true;
  }

  bool take_at_once(Frame& frame, const State<G>& next, const typename Table::Address& address,
                    const typename Ask::Weight& weight) {
    if (!table_.is_passing(next)) return false;
    const Id own = own_.find(address.key, address.hash());
    if (own == no_id || !own_[own].is_solved) return false;
    add(frame, weight, own_[own].value, own | own_bit);
    return true;
  }

  void add(Frame& frame, const typename Ask::Weight& weight, const Value& value, Id id) {
    frame.decided = frame.decided || question_.add(frame.tally, weight, value, id);
  }

  Value value_of(Id id) const {
    if constexpr (Table::forgets) {
      if (is_own(id)) return own_[id - own_bit].value;
    }
    return table_.value(id);
  }

  bool leave() {
    budget.tick();
    Frame& frame = frames_.back();
    for (const Next* next = &successors_[frame.first]; next != successors_.end(); ++next)
      add(frame, next->weight, value_of(next->id), next->id);
    successors_.truncate(frame.first);
    const bool goes_on = finish(frame);
    frames_.pop();
    return goes_on;
  }

  bool finish(const Frame& frame) {
    Id choice = no_id;
    if constexpr (Chooses<Ask>) choice = frame.tally.choice;
    return settle(frame.self, frame.own,
                  question_.finish(frame.tally, successors_[frame.self].state),
                  choice != no_id && is_own(choice) ? forgotten : choice);
  }

  bool settle(Id place, Id own, const Value& value, Id choice) {
    Next& self = successors_[place];
    if constexpr (Table::forgets) {
      if (table_.is_passing(self.state)) {
        own_[own] = {value, true};
        self.id = own | own_bit;
        return true;
      }
    }
    forget_from(own);
    self.id = shared_.publish(self.address, value, choice, lease);
    return self.id != no_id;
  }

  void forget_from(Id own) {
    while (own_.size() > own) own_.pop();
  }

  const G& game_;
  const Ask& question_;
  const Table& table_;
  SharedTable<G, Ask>& shared_;
  std::uint64_t luck_;
  Array<Frame> frames_{budget.meter()};  ///< the first has only the start as its successor
  Array<Next> successors_{budget.meter()};
  StackStore<Identity<G>, Own> own_{budget.meter(), path_chains};
};

}  // namespace winline::detail
