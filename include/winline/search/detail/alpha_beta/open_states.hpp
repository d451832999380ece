#pragma once

#include <algorithm>
#include <cstdint>

#include <winline/detail/tables/stack_store.hpp>
#include <winline/search/detail/alpha_beta/aims.hpp>

namespace winline::detail {

/// The states on a search's current line, and those whose failure depends on one of them.
///
/// A shortest win repeats no state, so a search for a win may count a repetition as a failure. But
/// that holds only on this line (Kishimoto and Müller 2004), and must not reach the table. So such
/// a failure waits here, as in Tarjan's algorithm for strong components. If the oldest state that
/// it depends on fails too, the waiting states form a trap: the player has no move out of it but to
/// a failure, and the opponent always one within it. Then all have failed for good. If a state that
/// they may depend on wins, they are forgotten.
template <class Key>
class OpenStates {
 public:
  /// A frame's part in this.
  struct Visit {
    bool waits() const { return oldest < id; }

    Id id = no_id;
    Id oldest = no_id;  ///< of the open states that its failure depends on
  };

  explicit OpenStates(Meter& meter) : store_(meter, path_chains / 4) {}

  void begin(Cycles cycles) {
    cycles_ = cycles;
    credit_ = first_credit;
  }

  /// Call this before a frame tries its first move. False if its state is open already.
  bool enter(Visit& visit, const Key& key, std::uint64_t hash) {
    if (cycles_ == Cycles::are_ignored) return true;
    visit.oldest = store_.find(key, hash);
    if (visit.oldest != no_id) {
      if (cycles_ == Cycles::end_the_search || credit_ < 0) give_up_alpha_beta();
      return false;
    }
    ++credit_;
    visit.id = store_.add(key, hash);
    return true;
  }

  /// For a failure that `waits`. Its state stays open when the frame ends.
  static void hand_up(Visit& visit, Visit& parent) {
    parent.oldest = std::min<Id>(parent.oldest, visit.oldest);
    visit = {};
  }

  /// For any other failure. Calls `use(key)` for each state that waited for it.
  template <class Use>
  void close_trap(Visit visit, Use use) {
    for (; visit.id != no_id && store_.size() > visit.id + 1; store_.pop())
      use(store_.key(store_.size() - 1));
  }

  /// Call this when a frame ends.
  void leave(Visit visit) {
    if (visit.id == no_id) return;
    credit_ -= 2 * std::int64_t{store_.size() - visit.id - 1};
    while (store_.size() > visit.id) store_.pop();
  }

 private:
  /// Forgetting can make the time quadratic, so it gives up once it has forgotten half of its work.
  static constexpr std::int64_t first_credit = 1 << 14;

  StackStore<Key> store_;
  Cycles cycles_ = Cycles::end_the_search;
  std::int64_t credit_ = first_credit;
};

}  // namespace winline::detail
