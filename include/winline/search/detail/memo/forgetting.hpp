#pragma once

// How the memo forgets passing states, and solves them again when it is asked about them.

#include <cstdint>

#include <winline/detail/tables/stack_store.hpp>
#include <winline/options.hpp>
#include <winline/result.hpp>
#include <winline/search/detail/run/budget.hpp>

namespace winline::detail {

/// The choice of a lasting state whose best move leads to a passing state that may be gone.
inline constexpr Id forgotten = no_id - 1;

/// The cells of the passing states, on a stack. Their numbers have the top bit.
///
/// When a lasting state is solved, the passing states that came after it go. The law to keep is
/// that no passing state outlives the one that it chooses. That holds by itself for a state that is
/// solved in the turn that met it, unless a part of that turn must stay. In each other case, the
/// whole stack is pinned.
template <class Key, class Cell>
class PassingCells {
 public:
  static constexpr Id bit = Id{1} << 31;

  explicit PassingCells(Meter& meter) : store_(meter, path_chains) {}

  Id size() const { return store_.size(); }
  Id find(const Key& key, std::uint64_t hash) const { return store_.find(key, hash) | bit; }
  Id add(const Key& key, std::uint64_t hash) { return store_.add(key, hash) | bit; }
  const Key& key(Id id) const { return store_.key(id - bit); }
  Cell& operator[](Id id) const { return store_[id - bit]; }
  bool is_solved(Id id) const { return store_[id - bit].solved; }

  void mark_solved(Id id) {
    store_[id - bit].solved = true;
    if (id - bit < inherited_) pin();  // an earlier search left it open, outside of this turn
  }

  /// Keeps the states so far for good.
  void pin() { pinned_ = size(); }
  bool is_pinned(Id id) const { return id - bit < pinned_; }

  /// Forgets all but the first `count`, unless any of the others is pinned, as that may lead to the
  /// rest. Returns how many it forgot.
  Id forget_all_but(Id count) {
    if (pinned_ > count) pin();
    const Id before = size();
    while (size() > count && size() > pinned_) store_.pop();
    return before - size();
  }

  /// Forgets what it can of the last search. Returns how many states that was.
  Id start_afresh() {
    const Id gone = forget_all_but(inherited_);
    inherited_ = size();
    return gone;
  }

 private:
  struct Marked : Cell {
    bool solved = false;
  };

  StackStore<Key, Marked> store_;
  Id pinned_ = 0;
  Id inherited_ = 0;  ///< how many are from before the current search
};

/// Solves a state again and keeps its passing states. False if that takes a new lasting state, or
/// more memory than there is.
template <class Memo, class State>
bool recall(Memo& memo, const State& state) {
  const Options no_limits;
  Budget budget(no_limits, memo.meter);
  const auto search = [&] { memo.search(state, budget, true); };
  return detail::limit_reached_by(search) == Limit::none;
}

/// For a lasting state whose choice is `forgotten`. `no_id` if memory runs out. Whatever happens,
/// the state stays solved, since others choose it.
template <class Memo, class State>
Id recall_choice(Memo& memo, const State& state, Id id) {
  memo.table.reopen(id);
  try {
    if (detail::recall(memo, state)) return memo.last_choice();
  } catch (...) {
    memo.table.reclose(id);
    throw;
  }
  memo.table.reclose(id);
  return no_id;
}

}  // namespace winline::detail
