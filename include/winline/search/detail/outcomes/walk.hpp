#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/memory/narrow_array.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/memo/line_up.hpp>
#include <winline/search/detail/memo/table.hpp>
#include <winline/search/detail/outcomes/loop.hpp>

namespace winline::detail {

/// Fills a memo's table in the order of `Memo`'s own walk, but in a fraction of the memory.
///
/// In a game with many cycles, nearly every state is open at once. Since an outcome depends on all
/// successors, this walk can number them as soon as they are listed. It keeps those numbers, which
/// are also the edges of a component, and keeps the states only for the deepest frames.
template <class G, class Ask>
class OutcomeWalk {
  using Table = MemoTable<G, Ask>;
  using Address = typename Table::Address;

 public:
  /// `states` counts those in the table.
  OutcomeWalk(const G& game, const Ask& question, Table& table, std::int64_t& states,
              Budget& budget)
      : game_(game), question_(question), table_(table), states_(states), budget_(budget) {}
  OutcomeWalk(const OutcomeWalk&) = delete;
  OutcomeWalk& operator=(const OutcomeWalk&) = delete;

  /// What a limit has left open is searched again when it is met.
  ~OutcomeWalk() {
    for (const Frame& frame : frames_) close(frame.self.id);
    for (const Waiter& waiter : waiters_) close(waiter.id);
  }

  void run(const State<G>& start) {
    const Id id = locate(start, table_.address_of(start));
    if (table_.is_solved(id)) return;
    for (enter(start, id); !frames_.empty();) {
      if (const Id next = advance(); next != no_id) {
        enter(next_state(), next);
      } else {
        leave();
      }
    }
  }

 private:
  struct Frame {
    State<G> state;
    Waiter self{};
    Id rank = 0;
    Id next = 0;        ///< among its edges
    Id oldest = no_id;  ///< the lowest rank that it reaches
  };

  void close(Id id) {
    if (!table_.is_solved(id)) table_.set_rank(id, no_id);
  }

  /// A state that is new gets a number, and if play has ended there, its value.
  Id locate(const State<G>& state, const Address& address) {
    if (const Id known = table_.find(state, address); known != no_id) return known;
    budget_.count_state();
    const std::optional<OutcomeValue> value = question_.leaf(state);
    const Id id = table_.add(state, address);
    ++states_;
    if (value) table_.solve(id, *value, no_id);
    return id;
  }

  void enter(State<G> state, Id id) {
    budget_.count_expansion();
    if constexpr (Table::can_be_dense) {
      if (table_.may_turn_dense()) id = renumber_if_due(id);
    }
    forget_states_if_due();
    const std::size_t first = listed_.size();
    addresses_.clear();
    budget_.list_moves(game_, state, [&](const Move<G>& /*move*/, const State<G>& next) {
      addresses_.push(table_.address_of(next));
      table_.prefetch_bucket(next, addresses_.back());
      listed_.push(next);
    });
    if (addresses_.size() >= no_id) throw OutOfIds{};
    const Waiter self{edges_.size(), Id(addresses_.size()), id};
    for (Id i = 0; i < self.edge_count; ++i)
      table_.prefetch_entry(listed_[first + i], addresses_[i]);
    for (Id i = 0; i < self.edge_count; ++i) edges_.push(locate(listed_[first + i], addresses_[i]));
    frames_.push(std::move(state), self, open_);
    table_.set_rank(id, open_++);
    if (self.edge_count > 0) budget_.reach_depth(std::int64_t(frames_.size()));
  }

  /// The deepest frame's next successor that must be entered, or `no_id`.
  Id advance() {
    Frame& frame = frames_.back();
    for (; frame.next < frame.self.edge_count; ++frame.next) {
      const auto id = Id(edges_[frame.self.first_edge + frame.next]);
      if (table_.is_solved(id)) continue;
      if (table_.rank(id) == no_id) return id;
      frame.oldest = std::min<Id>(frame.oldest, table_.rank(id));
    }
    return no_id;
  }

  State<G> next_state() {
    if (frames_.size() <= first_listed_) list_again();
    const Frame& frame = frames_.back();
    return listed_[listed_.size() - frame.self.edge_count + frame.next];
  }

  /// The states of a frame go only with at least as many below it, so that listing them again at
  /// most doubles the work.
  void forget_states_if_due() {
    constexpr std::size_t window = 1024;
    if (listed_.size() <= window ||
        listed_.size() - window <= std::size_t{2} * frames_[first_listed_].self.edge_count)
      return;
    listed_.clear();
    first_listed_ = frames_.size();
  }

  [[gnu::noinline]] void list_again() {
    budget_.list_moves(game_, frames_.back().state,
                       [&](const Move<G>& /*move*/, const State<G>& next) { listed_.push(next); });
    if (listed_.size() != frames_.back().self.edge_count)
      throw RulesError("moves() must give the same moves on every call");
    first_listed_ = frames_.size() - 1;
  }

  void leave() {
    budget_.tick();
    const Frame& frame = frames_.back();
    const Waiter self = frame.self;
    const Id rank = frame.rank;
    const Id oldest = frame.oldest;
    if (oldest == no_id) {
      settle(frame);
    } else {
      turns_.push(turn_of(game_, frame.state));
      waiters_.push(self);
    }
    frames_.pop();
    if (frames_.size() >= first_listed_) listed_.truncate(listed_.size() - self.edge_count);
    if (frames_.size() <= first_listed_) prefetch_for_return();
    first_listed_ = std::min<std::size_t>(first_listed_, frames_.size());
    if (oldest < rank) {
      frames_.back().oldest = std::min<Id>(frames_.back().oldest, oldest);
      return;
    }
    if (oldest == rank) solve_loop(open_ - rank);
    edges_.truncate(self.first_edge);
    open_ = rank;
  }

  /// Far up the stack, the successors' cells have long left the cache.
  void prefetch_for_return() const {
    if (frames_.size() < 2) return;
    const Frame& frame = frames_[frames_.size() - 2];
    for (Id i = frame.next; i < frame.self.edge_count; ++i)
      table_.prefetch_cell(Id(edges_[frame.self.first_edge + i]));
  }

  void settle(const Frame& frame) {
    auto tally = question_.begin(frame.state, turn_of(game_, frame.state));
    for (Id i = 0; i < frame.self.edge_count; ++i) {
      const auto id = Id(edges_[frame.self.first_edge + i]);
      question_.add(tally, {}, table_.value(id), id);
      if constexpr (GoesByKeys<Ask, G>) {
        if (table_.value(id).code == tally.best.code && table_.key(id) < table_.key(tally.choice))
          tally.choice = id;
      }
    }
    table_.solve(frame.self.id, question_.finish(tally, frame.state), tally.choice);
  }

  /// For the last `size` waiters.
  [[gnu::noinline]] void solve_loop(Id size) {
    constexpr Id large = 1 << 16;
    if (size > large && size / 2 > frames_.size()) {  // the stack has been deep, and is not now
      Array<Frame> frames(budget_.meter());
      for (const Frame& frame : frames_) frames.push(frame);
      frames_.swap(frames);
    }
    const std::size_t first = waiters_.size() - size;
    OutcomeLoop<Table>({&waiters_[first], size}, &turns_[first], edges_, budget_).solve(table_);
    waiters_.truncate(first);
    turns_.truncate(first);
  }

  /// When the table turns into an array, each state's key becomes its number.
  [[gnu::noinline]] Id renumber_if_due(Id id) {
    edges_.fit(std::min<std::uint64_t>(detail::declared_last_key(game_), no_id));
    table_.consider_dense(budget_.meter(), [&](auto new_id) {
      for (std::size_t edge = 0; edge < edges_.size(); ++edge)
        edges_.set(edge, new_id(Id(edges_[edge])));
      for (Frame& frame : frames_) frame.self.id = new_id(frame.self.id);
      for (Waiter& waiter : waiters_) waiter.id = new_id(waiter.id);
      id = new_id(id);
    });
    return id;
  }

  const G& game_;
  const Ask& question_;
  Table& table_;
  std::int64_t& states_;
  Budget& budget_;
  Array<Frame> frames_{budget_.meter()};
  NarrowArray edges_{budget_.meter()};  ///< of the frames and the waiters
  Array<State<G>> listed_{
      budget_.meter()};  ///< the successors of the frames from `first_listed_` on
  Array<Address> addresses_{budget_.meter()};
  Array<Waiter> waiters_{budget_.meter()};
  Array<Turn> turns_{budget_.meter()};  ///< of the waiters
  std::size_t first_listed_ = 0;
  Id open_ = 0;  ///< the next rank, and so the number of frames and waiters
};

}  // namespace winline::detail
