#pragma once

// What the memo's stack is made of.

#include <utility>

#include <winline/game.hpp>
#include <winline/search/detail/memo/table.hpp>

namespace winline::detail {

template <class G, class Ask>
struct Successor {
  State<G> state;
  typename MemoTable<G, Ask>::Address address;
  [[no_unique_address]] typename Ask::Weight weight;
  Id id = no_id;
  bool awaited = false;  ///< it was open when its turn came
};

/// What a folded frame keeps of a successor.
template <class G, class Ask>
struct SuccessorNote {
  explicit SuccessorNote(const Successor<G, Ask>& next)
      : weight(next.weight), id(next.id), awaited(next.awaited) {}

  void restore(Successor<G, Ask>& next) const {
    next.id = id;
    next.awaited = awaited;
  }

  [[no_unique_address]] typename Ask::Weight weight;
  Id id;
  bool awaited;
};

/// An open state.
template <class Tally>
struct MemoFrame {
  MemoFrame(Tally empty, Id own, Id first_successor, Id own_rank)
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

}  // namespace winline::detail
