#pragma once

// The memoized depth-first engine. A search supplies a question:
//
//   Weight, weigh(from, move, to)   what it needs to know of a move
//   Value, leaf(state)              a state's answer; `leaf` gives it where no search is needed
//   Tally, begin(state, turn)       an answer in the making
//   add(tally, weight, value, id)   takes in one successor; true if the others cannot matter
//   finish(tally, state)            the answer
//   resolve(component, budget)      answers states that depend on each other in cycles
//
// It may also have `skips(tally, weight, next)`, to pass over a successor, and `ends_at_first`,
// which says that a true from `add` decides every state on the way back to the start.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <winline/detail/memory/array.hpp>
#include <winline/detail/tables/store.hpp>
#include <winline/game.hpp>
#include <winline/search/detail/graph/graph.hpp>
#include <winline/search/detail/run/budget.hpp>
#include <winline/search/detail/run/retrace.hpp>

namespace winline::detail {

/// Cycles are found as in Tarjan's algorithm. A state whose answer hangs on one that is still open
/// waits, with its edges, until the first state of its component is done.
template <class G, class Question>
class Memo {
 public:
  using Value = typename Question::Value;
  using Weight = typename Question::Weight;

  explicit Memo(const G& game)
      : game_(&game),
        question_(game, meter_),
        store_(meter_),
        solved_(meter_),
        successors_(meter_),
        frames_(meter_),
        waiting_(meter_),
        waiting_ids_(meter_) {}

  const G& game() const { return *game_; }
  Meter& meter() { return meter_; }
  Question& question() { return question_; }

  /// Solves `start`, or notes in the result which limit came first.
  void search(const State<G>& start, Budget& budget, Result<G>& result) {
    // An earlier search may have left states open. They are renewed when they are met again.
    frames_.clear();
    successors_.clear();
    waiting_.truncate(0);
    waiting_ids_.clear();
    first_current_ = store_.size();
    budget.stats().states = states_;
    budget.run(result, [&] {
      budget.tick();
      push_successor(start, Weight{});
      locate(successors_[0], budget);
      if (!solved_.contains(successors_[0].id)) enter(0, budget);
      while (!frames_.empty()) advance(budget);
    });
  }

  /// Null unless the state is solved.
  const Value* find(const State<G>& state) const {
    const Id id = store_.find(identity_of(*game_, state));
    return id != no_id && solved_.contains(id) ? &store_[id] : nullptr;
  }

  bool has_met(const State<G>& state) const {
    return store_.find(identity_of(*game_, state)) != no_id;
  }

  /// After a search that was stopped: the value of its start if every unsolved state off the
  /// current path were worth `guess(state, id)`. `line_from` then follows these estimates.
  template <class Guess>
  Value estimate(const State<G>& start, Guess guess) {
    if (const Value* value = find(start)) return *value;
    Id deeper = no_id;
    for (std::size_t depth = frames_.size(); depth-- > 0;) {
      const Frame& frame = frames_[depth];
      const Successor& self = successors_[frame.self];
      auto tally = question_.begin(self.state, turn_of(*game_, self.state));
      for (std::size_t i = frame.first; i < frame.end; ++i) {
        const Successor& next = successors_[i];
        const Id id = store_.find(next.key, next.hash);
        const bool known = id != no_id && (id == deeper || solved_.contains(id));
        const Value value = known ? store_[id] : guess(next.state, id);
        if (question_.add(tally, next.weight, value, known ? id : no_id)) break;
      }
      deeper = self.id;
      store_[deeper] = question_.finish(tally, self.state);
    }
    return deeper != no_id ? store_[deeper] : guess(start, first_current_);
  }

  /// The move from `state` to the stored state `next`; of several, the best for the mover.
  StepOf<G> step_to(const State<G>& state, Id next) const {
    return retrace(
        *game_, state,
        [&](const State<G>& to) { return store_.find(identity_of(*game_, to)) == next; },
        [&](const Move<G>& move, const State<G>& to) { return price(state, move, to); });
  }

  /// Follows each value's `next` until there is none or a state comes up a second time.
  Line<G> line_from(const State<G>& start) const {
    Line<G> line;
    Id id = store_.find(identity_of(*game_, start));
    for (std::size_t steps = id == no_id ? 0 : steps_from(id); steps > 0; --steps) {
      id = store_[id].next;
      line.push_back(step_to(detail::end_of(start, line), id));
    }
    return line;
  }

 private:
  struct Successor {
    State<G> state;
    Identity<G> key;
    std::uint64_t hash;
    [[no_unique_address]] Weight weight;
    Id id;
  };

  struct Frame {
    std::size_t self, first, next, end;  ///< positions among the successors
    typename Question::Tally tally;
    Id oldest;     ///< the oldest open state that this one reaches
    bool waits;    ///< for an open successor
    bool decided;  ///< whatever the remaining or open successors are worth
  };

  void push_successor(const State<G>& state, Weight weight) {
    Identity<G> key = identity_of(*game_, state);
    const std::uint64_t hash = hash_of(key);
    store_.prefetch_bucket(hash);
    successors_.push(state, std::move(key), hash, std::move(weight), no_id);
  }

  /// Gives the successor its number. True if this search has not met it and must now enter it.
  bool locate(Successor& next, Budget& budget) {
    next.id = store_.find(next.key, next.hash);
    if (next.id != no_id && (next.id >= first_current_ || solved_.contains(next.id))) return false;
    solved_.reach(store_.size());
    if (next.id == no_id) {
      budget.count_state();
      next.id = store_.add(next.key, next.hash);
      ++states_;
    } else {
      next.id = store_.renew(next.key, next.hash);
    }
    std::optional<Value> value = question_.leaf(next.state);
    if (!value) return true;
    solve(next.id, *std::move(value));
    return false;
  }

  void enter(std::size_t self, Budget& budget) {
    budget.count_expansion();
    const State<G> state = successors_[self].state;  // a copy, as the array may move
    const std::size_t first = successors_.size();
    const auto play = [&](const Move<G>& move, const State<G>& next) {
      push_successor(next, question_.weigh(state, move, next));
    };
    game_->moves(state, play);
    const std::size_t end = successors_.size();
    for (std::size_t i = first; i < end; ++i) store_.prefetch_entry(successors_[i].hash);
    frames_.push(self, first, first, end, question_.begin(state, turn_of(*game_, state)),
                 successors_[self].id, false, false);
    if (end > first) budget.reach_depth(std::int64_t(frames_.size()));
  }

  /// Works on the deepest frame until it is done or has a successor to enter.
  void advance(Budget& budget) {
    Frame& frame = frames_.back();
    for (; frame.next < frame.end && !frame.decided; ++frame.next) {
      Successor& next = successors_[frame.next];
      if (next.id == no_id) {
        if constexpr (requires { question_.skips(frame.tally, next.weight, next.state); }) {
          if (question_.skips(frame.tally, next.weight, next.state)) continue;
        }
        if (locate(next, budget)) return enter(frame.next, budget);
      }
      if (solved_.contains(next.id)) [[likely]] {
        frame.decided = question_.add(frame.tally, next.weight, store_[next.id], next.id);
      } else {
        frame.waits = true;
        frame.oldest = std::min<Id>(frame.oldest, next.id);
      }
    }
    leave(budget);
  }

  void leave(Budget& budget) {
    budget.tick();
    const Frame& frame = frames_.back();
    const Successor& self = successors_[frame.self];
    if (frame.decided || !frame.waits) {
      solve(self.id, question_.finish(frame.tally, self.state));
    } else {
      waiting_ids_.push(self.id);
      waiting_.add_node(turn_of(*game_, self.state));
      for (std::size_t i = frame.first; i < frame.end; ++i) {
        if (successors_[i].id != no_id) waiting_.add_edge(successors_[i].id, successors_[i].weight);
      }
    }
    const Id id = self.id;
    const Id oldest = frame.oldest;
    const bool all_over = frame.decided && requires { requires Question::ends_at_first; };
    successors_.truncate(frame.first);
    frames_.pop();
    if (oldest < id) {
      frames_.back().oldest = std::min<Id>(frames_.back().oldest, oldest);
    } else if (!all_over && !waiting_ids_.empty() && waiting_ids_.back() >= id) {
      resolve_from(id, budget);
    }
  }

  [[gnu::noinline]] void resolve_from(Id root, Budget& budget) {
    Id first = waiting_.size();
    while (first > 0 && waiting_ids_[first - 1] >= root) --first;
    Component<Weight, Value> component = gather(first, budget);
    waiting_.truncate(first);
    waiting_ids_.truncate(first);
    question_.resolve(component, budget);
    for (Id node = 0; node < component.members; ++node) {
      solve(component.ids[node], component.values[node]);
    }
  }

  Component<Weight, Value> gather(Id first, Budget& budget) {
    Component<Weight, Value> component(meter_);
    component.members = waiting_.size() - first;
    Store<std::uint64_t> nodes(meter_);
    const auto node_for = [&](Id id) {
      const Id node = nodes.find(id);
      if (node != no_id) return node;
      component.ids.push(id);
      component.values.push(store_[id]);
      return nodes.add(id, hash_of(id));
    };
    for (Id i = first; i < waiting_.size(); ++i) node_for(waiting_ids_[i]);
    for (Id i = first; i < waiting_.size(); ++i) {
      budget.tick();
      component.graph.add_node(waiting_.turn(i));
      for (const auto& edge : waiting_.edges(i)) {
        component.graph.add_edge(node_for(edge.to), edge.weight);
      }
    }
    while (component.graph.size() < nodes.size()) component.graph.add_node(Turn::player);
    return component;
  }

  void solve(Id id, Value value) {
    store_[id] = std::move(value);
    solved_.insert(id);
  }

  auto price(const State<G>& from, const Move<G>& move, const State<G>& to) const {
    if constexpr (requires { question_.price(from, move, to); }) {
      return question_.price(from, move, to);
    } else {
      return 0;
    }
  }

  /// Brent's cycle finding, on the chain of `next`.
  std::size_t steps_from(Id start) const {
    std::size_t steps = 0;
    std::size_t period = 0;
    for (Id mark = start, id = start; period == 0 || id != mark; ++steps, ++period) {
      if (period > steps / 2) {
        mark = id;
        period = 0;
      }
      id = store_[id].next;
      if (id == no_id) return steps;
    }
    Id ahead = start;
    for (steps = 0; steps < period; ++steps) ahead = store_[ahead].next;
    for (Id id = start; id != ahead; id = store_[id].next, ++steps) ahead = store_[ahead].next;
    return steps;
  }

  const G* game_;
  Meter meter_;
  Question question_;
  Store<Identity<G>, Value> store_;
  BitSet solved_;
  std::int64_t states_ = 0;
  Id first_current_ = 0;
  Array<Successor> successors_;
  Array<Frame> frames_;
  Graph<Weight> waiting_;
  Array<Id> waiting_ids_;
};

}  // namespace winline::detail
